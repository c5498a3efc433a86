/* What the keys and the mouse do while one draws. */

#include "client/mazetool/editor/editor.h"
#include "common/base/numbers.h"

enum { DRAFT_MS = 200, WHEEL_TILES = 3 };

static Point within(const Grid *rows, Point at)
{
    return (Point){clamp_int(at.x, 0, rows->width - 1), clamp_int(at.y, 0, rows->height - 1)};
}

/* Draws a line from that tile to the cursor, or a box at the cursor. */
static void paint(Editor *editor, Point from, char cell)
{
    Sketch *sketch = &editor->sketch;
    Point corner;
    if (cell != BRUSH_BOX)
        sketch_draw(sketch, editor->mirroring, from, editor->cursor, cell);
    else if (sketch_place_box(sketch, editor->cursor, &corner))
        sketch_draw_box(sketch, corner);
    else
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
    if (editor->verdict.players == 0)
        editor_say(editor, WARNING,
                   "Draw a player start first: dots go wherever a player can get to.");
    else
        editor_say(editor, NOTICE, "%d dot%s added.", count, count == 1 ? "" : "s");
}

static void go_to_next_fault(Editor *editor)
{
    editor_judge(editor);
    const MazeSurvey *survey = &editor->verdict.survey;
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

/* False for an action that is not this page's to carry out. */
static bool act(Editor *editor, Action action)
{
    bool was_down = editor->pen_down;
    if (action_direction(action) == DIR_NONE && action != ACTION_NONE)
        editor->pen_down = false;
    switch (action) {
    case ACTION_PEN:
        editor->pen_down = !was_down && editor->brush->cell != BRUSH_BOX;
        if (!was_down)
            paint(editor, editor->cursor, editor->brush->cell);
        return true;
    case ACTION_PAINT:
        paint(editor, editor->cursor, editor->brush->cell);
        return true;
    case ACTION_ERASE:
        paint(editor, editor->cursor, TILE_FLOOR);
        return true;
    case ACTION_MIRROR:
        change_mirror(editor);
        return true;
    case ACTION_FILL:
        fill(editor);
        return true;
    case ACTION_UNDO:
        if (!sketch_undo(&editor->sketch))
            editor_say(editor, NOTICE, "There is nothing to undo.");
        return true;
    case ACTION_REDO:
        if (!sketch_redo(&editor->sketch))
            editor_say(editor, NOTICE, "There is nothing to redo.");
        return true;
    case ACTION_NEXT_FAULT:
        go_to_next_fault(editor);
        return true;
    case ACTION_ZOOM:
        editor->zoomed = true;
        editor->zoom = editor->zoom < ZOOM_LARGE ? editor->zoom + 1 : ZOOM_NARROW;
        return true;
    case ACTION_BACK:
        return was_down;
    default:
        break;
    }
    if (action_direction(action) != DIR_NONE) {
        move(editor, action_direction(action));
    } else if (action_picked(action) >= 0) {
        editor->brush = &brushes[action_picked(action)];
        editor_say(editor, NOTICE, "%s", editor->brush->advice);
    } else {
        return action == ACTION_NONE;
    }
    return true;
}

/* Any other key leaves the view where the wheel has put it. */
static bool uses_cursor(Action action)
{
    return action_direction(action) != DIR_NONE || action == ACTION_PAINT ||
           action == ACTION_ERASE || action == ACTION_PEN || action == ACTION_NEXT_FAULT ||
           action == ACTION_ZOOM || action == ACTION_RESIZE;
}

static bool press(void *self, Key key)
{
    Editor *editor = self;
    editor->message.text[0] = '\0';
    editor->dragged_cell = 0;
    editor->cursor = within(&editor->sketch.rows, editor->cursor);
    editor->request = keymap_action(KEYS_EDITOR, key);
    editor->follows_cursor |= uses_cursor(editor->request);
    sketch_commit(&editor->sketch); /* a drag may still be under way */
    bool done_here = act(editor, editor->request);
    sketch_commit(&editor->sketch);
    return !done_here;
}

static bool point(void *self, Mouse mouse)
{
    Editor *editor = self;
    const Grid *rows = &editor->sketch.rows;
    Point from = within(rows, editor->cursor);
    if (mouse.action == MOUSE_WHEEL) {
        editor->follows_cursor = false;
        editor->centre.x += WHEEL_TILES * direction_dx(mouse.wheel);
        editor->centre.y += WHEEL_TILES * direction_dy(mouse.wheel);
        return false;
    }
    if (mouse.action != MOUSE_DRAG) { /* a whole drag is one step of undo */
        sketch_commit(&editor->sketch);
        editor->dragged_cell = 0;
    }
    if (mouse.action == MOUSE_PRESS && rect_contains(editor->viewport.cells, mouse.cell))
        editor->dragged_cell = (char)(mouse.right ? TILE_FLOOR : editor->brush->cell);
    if (!editor->dragged_cell)
        return false;
    editor->message.text[0] = '\0';
    editor->pen_down = editor->follows_cursor = false; /* the maze must not move under the mouse */
    editor->cursor = within(rows, viewport_tile_at(&editor->viewport, mouse.cell));
    paint(editor, mouse.action == MOUSE_PRESS ? editor->cursor : from, editor->dragged_cell);
    if (editor->dragged_cell == BRUSH_BOX)
        editor->dragged_cell = 0;
    return false;
}

/* A change goes into the draft at once, and those that follow it closely go together. */
static int64_t advance(void *self, int64_t now_ms)
{
    Editor *editor = self;
    if (editor->drafted_revision == editor->sketch.revision)
        return NEVER_MS;
    if (now_ms < editor->next_draft_ms)
        return editor->next_draft_ms;
    editor_keep_draft(editor);
    editor->next_draft_ms = now_ms + DRAFT_MS;
    return NEVER_MS;
}

static void draw(void *self, Canvas *canvas)
{
    Editor *editor = self;
    editor->cursor = within(&editor->sketch.rows, editor->cursor);
    editor_judge(editor);
    editor_view_draw(editor, canvas);
}

const Page editor_page = {draw, press, point, advance};
