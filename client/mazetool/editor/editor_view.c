/* Draws the editor. */
#include "client/mazetool/editor/editor.h"

#include <string.h>

#include "client/mazetool/kit/diagram.h"
#include "common/base/numbers.h"
#include "common/terms/limits.h"

enum {
    PANEL_COLUMNS = 21,
    WIDE_PANEL_COLUMNS = 34,
    BRUSH_COLUMNS = 11,
    LEAST_MAZE_COLUMNS = 16,
    SCROLL_MARGIN_TILES = 2
};

/* Returns how far a range must move to have `place` inside it, and clear of its ends. */
static int shift_toward(int place, int first, int size)
{
    int margin = min_int(SCROLL_MARGIN_TILES, (size - 1) / 2);
    return place - clamp_int(place, first + margin, first + size - 1 - margin);
}

static void aim(Editor *editor, Rect area)
{
    Viewport *viewport = &editor->viewport;
    if (!editor->zoomed)
        viewport->zoom = viewport_best_zoom(area, &editor->sketch.rows, ZOOM_SQUARE, ZOOM_LARGE);
    viewport_place(viewport, area, &editor->sketch.rows);
    if (viewport->pinned)
        return;
    viewport->centre.x += shift_toward(editor->cursor.x, viewport->tiles.x, viewport->tiles.width);
    viewport->centre.y += shift_toward(editor->cursor.y, viewport->tiles.y, viewport->tiles.height);
    viewport_place(viewport, area, &editor->sketch.rows);
}

static void draw_catches(const Editor *editor, Canvas *canvas)
{
    const BotGames *games = &editor->games;
    const Viewport *viewport = &editor->viewport;
    if (games->rows.width != editor->sketch.rows.width ||
        games->rows.height != editor->sketch.rows.height)
        return;
    for (int i = 0; i < grid_area(&games->rows); i++) {
        int count = games->catches[i];
        if (count == 0 || games->rows.tiles[i] != editor->sketch.rows.tiles[i])
            continue;
        /* Only the worst places get a number, or neighbours would run together. */
        Point tile = grid_point(&games->rows, i);
        bool worst = 2 * count > games->most_catches;
        char text[16] = "x";
        if (worst &&
            snprintf(text, sizeof text, "%d", count) > viewport_cells_of(viewport, tile).width)
            snprintf(text, sizeof text, "XX");
        viewport_draw_text(canvas, viewport, tile, text,
                           worst ? style_on(INK_DARK, INK_ALERT) : style_plain(INK_ALERT));
    }
}

static void draw_highlighted(const Editor *editor, Canvas *canvas, Point tile, char cell, int paper)
{
    char text[] = {cell, '\0'};
    viewport_draw_text(canvas, &editor->viewport, tile, cell == TILE_WALL ? "%%" : text,
                       style_on(INK_DARK, paper));
}

/* Shows where the brush would draw. Without colour, mirror images would look like the cursor. */
static void draw_dabs(const Editor *editor, Canvas *canvas)
{
    Dab dabs[MAX_DABS];
    int count =
        sketch_dabs(&editor->sketch, editor->mirroring, editor->cursor, editor->brush->cell, dabs);
    for (int i = 0; i < count; i++)
        if (editor->brush->cell == BRUSH_BOX ? dabs[i].cell != TILE_FLOOR : canvas->coloured)
            draw_highlighted(editor, canvas, dabs[i].at, dabs[i].cell, INK_FAINT);
}

static void draw_maze(const Editor *editor, Canvas *canvas)
{
    const Grid *rows = &editor->sketch.rows;
    viewport_draw_rows(canvas, &editor->viewport, rows);
    draw_catches(editor, canvas);
    draw_dabs(editor, canvas);
    int cursor_paper = editor->pen_down ? INK_GOOD : INK_BRIGHT;
    draw_highlighted(editor, canvas, editor->cursor, (char)grid_at(rows, editor->cursor),
                     cursor_paper);

    const MazeSurvey *survey = &editor->survey;
    for (int i = 0; i < survey->unreachable_count; i++) {
        Point tile = survey->unreachable[i];
        char text[] = {SYMBOL_UNREACHABLE, (char)grid_at(rows, tile), '\0'};
        viewport_draw_text(canvas, &editor->viewport, tile, text,
                           point_equal(tile, editor->cursor) ? style_on(INK_DARK, cursor_paper)
                                                             : diagram_style(SYMBOL_UNREACHABLE));
    }
}

static void write_heading(const Editor *editor, Pen *pen)
{
    const char *note = editor_has_changes(editor) ? " unsaved" : "";
    pen_fit(pen, style_bold(INK_BRIGHT), editor->document.name,
            pen->area.width - (int)strlen(note));
    pen_right(pen, style_plain(INK_PLAYER), "%s", note);
    pen_down(pen, 1);
    pen_print(pen, style_plain(INK_FAINT), "%dx%d", editor->sketch.rows.width,
              editor->sketch.rows.height);
    pen_right(pen, style_plain(INK_FAINT), "at %d,%d", editor->cursor.x, editor->cursor.y);
    pen_down(pen, 1);
}

static void write_brushes(Editor *editor, Pen *pen)
{
    for (int i = 0; i < BRUSH_COUNT; i++) {
        const Brush *brush = &brushes[i];
        Key key = keymap_main_key(KEYS_EDITOR, (Action)(ACTION_PICK + i));
        pen_to_column(pen, i % 2 * BRUSH_COLUMNS);
        window_add_button(&editor->window, (Rect){pen->at.x, pen->at.y, BRUSH_COLUMNS - 1, 1}, key);
        pen_print(pen, style_bold(INK_KEY), "%c ", (char)key);
        pen_print(pen, diagram_style(brush->cell), "%c ",
                  brush->cell == BRUSH_BOX ? ' ' : brush->cell);
        pen_print(pen,
                  brush == editor->brush ? style_on(INK_DARK, INK_BRIGHT) : style_plain(INK_TEXT),
                  "%-6s", brush->name);
        if (i % 2)
            pen_down(pen, 1);
    }
}

static void write_verdict(const MazeSurvey *survey, const Grid *rows, Pen *pen)
{
    Style plain = style_plain(INK_TEXT);
    if (!survey->playable) {
        pen_wrap(pen, style_bold(INK_ALERT), "Not playable yet:");
        pen_wrap(pen, plain, survey->fault.text);
        return;
    }
    pen_wrap(pen, style_bold(INK_GOOD),
             survey->food_behind_gates > 0 ? "Playable by two" : "Playable");
    pen_print(pen, plain, "%d to eat", survey->dots + survey->cookies);
    pen_down(pen, 1);
    if (max_int(rows->width, rows->height) > MAX_BROUGHT_SIDE_TILES ||
        survey->ghost_starts > MAX_BROUGHT_GHOSTS) {
        Phrase advice =
            phrase_format("To bring it to a server, keep to %dx%d and %d ghosts.",
                          MAX_BROUGHT_SIDE_TILES, MAX_BROUGHT_SIDE_TILES, MAX_BROUGHT_GHOSTS);
        pen_wrap(pen, style_plain(INK_PLAYER), advice.text);
    }
}

static void write_games(const Editor *editor, Pen *pen)
{
    const BotGames *games = &editor->games;
    if (!games->rows.tiles)
        return;
    bool outdated = !maze_rows_equal(&games->rows, &editor->sketch.rows);
    pen_print(pen, style_bold(outdated ? INK_FAINT : INK_BRIGHT), "Bots clear %d of %d",
              games->cleared, games->played);
    pen_down(pen, 1);
    if (games->running)
        pen_meter(pen, INK_KEY, games->played, BOT_GAMES, PANEL_COLUMNS);
    else if (games->failed)
        pen_print(pen, style_bold(INK_ALERT), "the server failed");
    else if (outdated)
        pen_print(pen, style_plain(INK_FAINT), "before your changes");
    else if (games->stuck > 0)
        pen_print(pen, style_plain(INK_ALERT), "and get stuck in %d", games->stuck);
    else if (games->cleared > 0)
        pen_print(pen, style_plain(INK_TEXT), "in %d s on average",
                  games->cleared_seconds / games->cleared);
    pen_down(pen, 1);
}

static void write_hints(Editor *editor, Pen *pen)
{
    static const char *const mirrors[MIRROR_KINDS] = {"mirror", "mirror 2", "mirror 4"};
    static const Action first[] = {ACTION_FILL,     ACTION_RESIZE, ACTION_UNDO, ACTION_REDO,
                                   ACTION_PLAYTEST, ACTION_TRIAL,  ACTION_SAVE, ACTION_QUIT,
                                   ACTION_HELP,     ACTION_NONE};
    static const Action more[] = {ACTION_START_OVER, ACTION_SAVE_AS, ACTION_ZOOM, ACTION_NEXT_FAULT,
                                  ACTION_NONE};
    Window *window = &editor->window;
    window_hint(window, pen, KEYS_EDITOR, ACTION_PAINT, NULL);
    window_hint(window, pen, KEYS_EDITOR, ACTION_ERASE, NULL);
    window_hint(window, pen, KEYS_EDITOR, ACTION_PEN, editor->pen_down ? "up" : NULL);
    window_hint(window, pen, KEYS_EDITOR, ACTION_MIRROR, mirrors[editor->mirroring]);
    window_hints(window, pen, KEYS_EDITOR, first);
    if (pen->area.width > PANEL_COLUMNS)
        window_hints(window, pen, KEYS_EDITOR, more);
}

/* The hints keep their place, so that the verdict's length does not move them under the mouse. */
static void draw_panel(Editor *editor, Canvas *canvas, Rect area)
{
    enum { STATUS_ROWS = 7, ROOMY_STATUS_ROWS = 10, ROOMY_ROWS = 28 };
    int status_rows = area.height >= ROOMY_ROWS ? ROOMY_STATUS_ROWS : STATUS_ROWS;
    Pen pen = pen_in(canvas, area);
    write_heading(editor, &pen);
    pen_down(&pen, 1);
    write_brushes(editor, &pen);
    pen_down(&pen, 1);
    Pen status =
        pen_in(canvas, rect_overlap(area, (Rect){area.x, pen.at.y, area.width, status_rows}));
    write_verdict(&editor->survey, &editor->sketch.rows, &status);
    pen_down(&status, pen_rows_left(&status) > 2);
    write_games(editor, &status);
    pen_down(&pen, status.area.height);
    write_hints(editor, &pen);
}

static void write_next_step(Editor *editor, Pen *pen)
{
    const MazeSurvey *survey = &editor->survey;
    const BotGames *games = &editor->games;
    Window *window = &editor->window;
    if (games->running) {
        pen_print(pen, style_plain(INK_TEXT), "Two bots are playing it %d times.  ", BOT_GAMES);
        window_hint(window, pen, KEYS_EDITOR, ACTION_BACK, "stops them");
    } else if (editor->pen_down) {
        pen_print(pen, style_plain(INK_TEXT), "The pen is down, so moving draws.  ");
        window_hint(window, pen, KEYS_EDITOR, ACTION_PEN, "lifts it");
    } else if (survey->unreachable_count > 0) {
        pen_print(pen, style_plain(INK_TEXT), "%c marks what is out of reach.  ",
                  SYMBOL_UNREACHABLE);
        window_hint(window, pen, KEYS_EDITOR, ACTION_NEXT_FAULT, "goes to the next");
    } else if (survey->player_starts > 0 && survey->dots + survey->cookies == 0) {
        pen_print(pen, style_plain(INK_TEXT), "When the walls are done, ");
        window_hint(window, pen, KEYS_EDITOR, ACTION_FILL, "fills the corridors with dots.");
    } else if (games->most_catches > 0) {
        pen_print(pen, style_plain(INK_TEXT),
                  "x marks where bots were caught, and a number the worst places.  ");
        window_hint(window, pen, KEYS_EDITOR, ACTION_BACK, "hides them");
    } else {
        pen_print(pen, style_plain(INK_TEXT), "%s", editor->brush->advice);
    }
}

/* A long message grows upward and is never cut, since its end often gives the cause. */
static void draw_message(const Editor *editor, Canvas *canvas)
{
    int rows = min_int(pen_count_rows(editor->message.text, canvas->width), canvas->height);
    Rect area = {0, canvas->height - rows, canvas->width, rows};
    Style style = style_bold(editor->message_kind == WARNING ? INK_ALERT : INK_BRIGHT);
    canvas_fill(canvas, area, ' ', style);
    Pen pen = pen_in(canvas, area);
    pen_wrap(&pen, style, editor->message.text);
}

void editor_draw(void *self, Canvas *canvas)
{
    Editor *editor = self;
    editor_judge(editor);
    int rows = canvas->height - 1;
    aim(editor, (Rect){0, 0, max_int(canvas->width - PANEL_COLUMNS - 1, LEAST_MAZE_COLUMNS), rows});
    draw_maze(editor, canvas);
    int left = editor->viewport.cells.width + 1;
    if (canvas->width - left > PANEL_COLUMNS)
        left++;
    draw_panel(editor, canvas,
               (Rect){left, 0, min_int(canvas->width - left, WIDE_PANEL_COLUMNS), rows});

    Pen pen = pen_in(canvas, (Rect){0, rows, canvas->width, 1});
    if (editor->message.text[0])
        draw_message(editor, canvas);
    else
        write_next_step(editor, &pen);
}
