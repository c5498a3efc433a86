/* Carries out what the keys and the mouse do in the editor. */

#include "client/mazetool/editor/editor.h"
#include "client/mazetool/editor/pick.h"
#include "common/base/numbers.h"
#include "common/terms/limits.h"

enum { WHEEL_TILES = 3 };

static Point within(const Grid *rows, Point at)
{
    return (Point){clamp_int(at.x, 0, rows->width - 1), clamp_int(at.y, 0, rows->height - 1)};
}

/* Draws a line from that tile to the cursor. */
static void paint(Editor *editor, Point from, char cell)
{
    if (!sketch_draw(&editor->sketch, editor->mirroring, from, editor->cursor, cell))
        editor_say(editor, WARNING, "A box needs a maze of at least %dx%d tiles.", BOX_WIDTH + 2,
                   BOX_HEIGHT + 2);
}

static void move(Editor *editor, Direction dir)
{
    Point at = editor->cursor;
    editor->cursor =
        within(&editor->sketch.rows, (Point){at.x + direction_dx(dir), at.y + direction_dy(dir)});
    if (editor->pen_down)
        paint(editor, editor->cursor, editor->brush->cell);
}

static void fill(Editor *editor)
{
    editor_judge(editor);
    int count = sketch_fill(&editor->sketch);
    if (editor->survey.player_starts == 0)
        editor_say(editor, WARNING,
                   "Draw a player start first: dots go wherever a player can get to.");
    else
        editor_say(editor, NOTICE, "%d dot%s added.", count, count == 1 ? "" : "s");
}

static void go_to_next_fault(Editor *editor)
{
    editor_judge(editor);
    const MazeSurvey *survey = &editor->survey;
    const Grid *rows = &editor->sketch.rows;
    if (survey->unreachable_count == 0) {
        editor_say(editor, NOTICE, "Nothing is marked as out of reach.");
        return;
    }
    int next = 0;
    while (next < survey->unreachable_count &&
           grid_index(rows, survey->unreachable[next]) <= grid_index(rows, editor->cursor))
        next++;
    editor->cursor = survey->unreachable[next % survey->unreachable_count];
}

static void change_mirror(Editor *editor)
{
    static const char *const sentences[MIRROR_KINDS] = {
        "The mirror is off.", "What you draw is mirrored left and right.",
        "What you draw is mirrored left and right, and up and down."};
    editor->mirroring = (Mirroring)((editor->mirroring + 1) % MIRROR_KINDS);
    editor_say(editor, NOTICE, "%s", sentences[editor->mirroring]);
}

static void resize(Editor *editor)
{
    const Grid *rows = &editor->sketch.rows;
    char typed[24];
    snprintf(typed, sizeof typed, "%dx%d", rows->width, rows->height);
    Phrase question = phrase_format(
        "Type a width and a height, from %dx%d to %dx%d. Up to %dx%d shows whole at 80x24.",
        SKETCH_MIN_SIDE_TILES, SKETCH_MIN_SIDE_TILES, MAX_PLAY_SIDE_TILES, MAX_PLAY_SIDE_TILES,
        MAZE_DEFAULT_WIDTH, MAZE_DEFAULT_HEIGHT);
    while (prompt_text(&editor->page, "Resize", question.text, typed, sizeof typed)) {
        int width, height;
        if (parse_pair(typed, "xX, ", &width, &height) &&
            min_int(width, height) >= SKETCH_MIN_SIDE_TILES &&
            max_int(width, height) <= MAX_PLAY_SIDE_TILES) {
            sketch_resize(&editor->sketch, width, height);
            if (!grid_contains(rows, editor->cursor))
                editor->cursor = (Point){width / 2, height / 2};
            return;
        }
        question = phrase_format("That is no size from %dx%d to %dx%d. Type one such as %dx%d.",
                                 SKETCH_MIN_SIDE_TILES, SKETCH_MIN_SIDE_TILES, MAX_PLAY_SIDE_TILES,
                                 MAX_PLAY_SIDE_TILES, MAZE_DEFAULT_WIDTH, MAZE_DEFAULT_HEIGHT);
    }
}

static void start_over(Editor *editor)
{
    Grid rows = pick_origin(&editor->window, editor->sketch.rows.width, editor->sketch.rows.height);
    if (!rows.tiles)
        return;
    sketch_replace(&editor->sketch, rows);
    editor_say(editor, NOTICE, "Press %s to get the earlier maze back.",
               keymap_key_name(KEYS_EDITOR, ACTION_UNDO).text);
}

static bool check_playable(Editor *editor)
{
    editor_judge(editor);
    if (!editor->survey.playable)
        editor_say(editor, WARNING, "Not playable yet: %s.", editor->survey.fault.text);
    return editor->survey.playable;
}

/* Most of these leave the page, where no time passes meanwhile, so the draft is written first. */
static void run_command(Editor *editor, Action action)
{
    Problem problem;
    if (editor->drafted_revision != editor->sketch.revision)
        editor_keep_draft(editor);
    if (action == ACTION_SAVE)
        editor_save(editor);
    else if (action == ACTION_SAVE_AS)
        editor_save_as(editor);
    else if (action == ACTION_QUIT)
        editor->has_left = editor_may_leave(editor);
    else if (action == ACTION_RESIZE)
        resize(editor);
    else if (action == ACTION_START_OVER)
        start_over(editor);
    else if (action == ACTION_HELP)
        prompt_help(&editor->page, KEYS_EDITOR);
    else if (action == ACTION_PLAYTEST && check_playable(editor))
        editor_playtest(editor);
    else if (action == ACTION_TRIAL && check_playable(editor) &&
             !bot_games_start(&editor->games, &editor->window.loop, &editor->sketch.rows, &problem))
        editor_say(editor, WARNING, "%s", problem.text);
}

static void act(Editor *editor, Action action)
{
    bool was_down = editor->pen_down;
    if (action_direction(action) == DIR_NONE && action != ACTION_NONE)
        editor->pen_down = false;
    switch (action) {
    case ACTION_PEN:
        editor->pen_down = !was_down && editor->brush->cell != BRUSH_BOX;
        if (!was_down)
            paint(editor, editor->cursor, editor->brush->cell);
        break;
    case ACTION_PAINT:
        paint(editor, editor->cursor, editor->brush->cell);
        break;
    case ACTION_ERASE:
        paint(editor, editor->cursor, TILE_FLOOR);
        break;
    case ACTION_MIRROR:
        change_mirror(editor);
        break;
    case ACTION_FILL:
        fill(editor);
        break;
    case ACTION_UNDO:
        if (!sketch_undo(&editor->sketch))
            editor_say(editor, NOTICE, "There is nothing to undo.");
        break;
    case ACTION_REDO:
        if (!sketch_redo(&editor->sketch))
            editor_say(editor, NOTICE, "There is nothing to redo.");
        break;
    case ACTION_NEXT_FAULT:
        go_to_next_fault(editor);
        break;
    case ACTION_ZOOM:
        editor->zoomed = true;
        editor->viewport.zoom =
            editor->viewport.zoom < ZOOM_LARGE ? editor->viewport.zoom + 1 : ZOOM_NARROW;
        break;
    case ACTION_BACK:
        if (!was_down)
            (editor->games.running ? bot_games_stop : bot_games_clear)(&editor->games);
        break;
    default:
        if (action_direction(action) != DIR_NONE) {
            move(editor, action_direction(action));
        } else if (action_picked(action) >= 0) {
            editor->brush = &brushes[action_picked(action)];
            editor_say(editor, NOTICE, "%s", editor->brush->advice);
        } else if (action != ACTION_NONE) {
            run_command(editor, action);
        }
    }
}

/* Any other key leaves the view where the wheel has put it. */
static bool uses_cursor(Action action)
{
    return action_direction(action) != DIR_NONE || action == ACTION_PAINT ||
           action == ACTION_ERASE || action == ACTION_PEN || action == ACTION_NEXT_FAULT ||
           action == ACTION_ZOOM || action == ACTION_RESIZE;
}

static void press(Editor *editor, Action action)
{
    editor->message.text[0] = '\0';
    editor->dragged_cell = 0;
    editor->viewport.pinned &= !uses_cursor(action);
    sketch_commit(&editor->sketch); /* A drag may still be under way. */
    act(editor, action);
    sketch_commit(&editor->sketch);
    editor->cursor = within(&editor->sketch.rows, editor->cursor);
}

static void point(Editor *editor, Mouse mouse)
{
    Point from = editor->cursor;
    if (mouse.action == MOUSE_WHEEL) {
        viewport_scroll(&editor->viewport, mouse.wheel, WHEEL_TILES);
        return;
    }
    if (mouse.action != MOUSE_DRAG) { /* A whole drag is one step of undo. */
        sketch_commit(&editor->sketch);
        editor->dragged_cell = 0;
    }
    if (mouse.action == MOUSE_PRESS && rect_contains(editor->viewport.cells, mouse.cell))
        editor->dragged_cell = (char)(mouse.right ? TILE_FLOOR : editor->brush->cell);
    if (!editor->dragged_cell)
        return;
    editor->message.text[0] = '\0';
    editor->pen_down = false;
    editor->viewport.pinned = true; /* The maze must not move under the mouse. */
    editor->cursor = within(&editor->sketch.rows, viewport_tile_at(&editor->viewport, mouse.cell));
    paint(editor, mouse.action == MOUSE_PRESS ? editor->cursor : from, editor->dragged_cell);
    if (editor->dragged_cell == BRUSH_BOX)
        editor->dragged_cell = 0;
}

void editor_follow_input(Editor *editor)
{
    editor_say(editor, NOTICE,
               "Move with the arrows and draw with Space, or use the mouse. %s lists the keys.",
               keymap_key_name(KEYS_EDITOR, ACTION_HELP).text);
    for (Input input; !editor->has_left && window_read(&editor->page, &input);)
        if (input.key)
            press(editor, keymap_action(KEYS_EDITOR, input.key));
        else
            point(editor, input.mouse);
    if (editor->has_left)
        draft_drop(&editor->draft);
    else
        editor_keep_draft(editor);
}
