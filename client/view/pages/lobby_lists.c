#include "client/view/pages/pages.h"

#include "client/view/hud/hud.h"
#include "client/view/widgets/journey_map.h"
#include "common/base/numbers.h"
#include "common/base/text.h"
#include "common/grid/body.h"

enum {
    MODES_COLUMNS = 60,
    SUMMARY_COLUMN = 14,
    PROBLEM_COLUMNS = 50,
    MAX_PREVIEW_COLUMNS = 120,
    MAX_PREVIEW_ROWS = 48,
    FOOT_ROWS = 3,
};

static Pen open_box(Canvas *canvas, const char *title, int columns, int rows)
{
    Pen pen = pen_in_dialog(canvas, columns, rows, title, INK_KEY);
    Pen foot = pen_on_lower_edge(&pen);
    pen_centre_hint(&foot, hint_make(KEYS_LIST, " {hint}   {key} takes it   {hint} ", ACTION_UP,
                                     ACTION_ACCEPT, ACTION_BACK));
    return pen;
}

void lobby_lists_draw_modes(Canvas *canvas, const Lobby *lobby, const Welcome *welcome)
{
    Pen pen = open_box(canvas, "MODE", MODES_COLUMNS, MODE_COUNT + 4);
    for (ModeId mode = 0; mode < MODE_COUNT; mode++) {
        bool offered = lobby_offers_mode(welcome, mode);
        pen_down(&pen, 1);
        Style style = pen_begin_row(&pen, mode == lobby->mode);
        pen_print(&pen, offered ? style : style_plain(INK_FAINT), "%s", modes[mode].name);
        pen_to_column(&pen, SUMMARY_COLUMN);
        pen_print(&pen, style_plain(mode == lobby->mode ? INK_BRIGHT : INK_FAINT), "%s",
                  offered ? modes[mode].summary : "Not here: this server's maze is fixed");
    }
}

void lobby_lists_draw_stages(Canvas *canvas, const Lobby *lobby, const Welcome *welcome)
{
    Pen pen = open_box(canvas, "JOURNEY", JOURNEY_MAP_COLUMNS + FRAME_COLUMNS,
                       JOURNEY_MAP_ROWS + FRAME_ROWS);
    journey_map_write(&pen, &lobby->progress, &welcome->journey, lobby->stage);
}

static void draw_starts(Canvas *canvas, Projection projection, const Grid *drawing)
{
    int players = 0, ghosts = 0;
    for (int i = 0; i < grid_area(drawing); i++) {
        Place place = place_of_tile(projection, grid_point(drawing, i));
        if (drawing->tiles[i] == DRAWING_PLAYER && players < MAX_PLAYERS)
            canvas_player(canvas, place,
                          (PlayerPose){.dir = DIR_RIGHT, .ink = INK_PLAYER + players++});
        else if (drawing->tiles[i] == DRAWING_GHOST && ghosts < MAX_GHOSTS)
            canvas_ghost(
                canvas, place,
                (GhostPose){.state = GHOST_WANDER, .character = character_of_ghost(ghosts++)});
    }
}

/* Of a maze that is too large for the area, it shows the middle. */
static void draw_preview(Canvas *canvas, Rect area, const MazeList *list)
{
    const Grid *tiles = &list->preview.drawing;
    if (!tiles->tiles) {
        char reason[sizeof list->problem.text];
        text_sanitize(list->problem.text, reason, sizeof reason);
        int columns = min_int(PROBLEM_COLUMNS, area.width - 2);
        Pen pen = pen_in(canvas, rect_centred(area, columns, pen_count_rows(reason, columns)));
        pen_wrap(&pen, style_bold(INK_ALERT), reason);
        return;
    }
    Viewport viewport = viewport_fit(canvas, tiles, UNITS_PER_TILE, area.width, area.height);
    viewport_aim(&viewport, area, tiles, &(Camera){0},
                 (Point){tiles->width / 2, tiles->height / 2});
    Rect clip = canvas_clip(canvas, viewport.window);
    canvas_maze(canvas, viewport.projection,
                (MazePose){.tiles = tiles, .wall_ink = INK_WALL, .cookies_lit = true});
    draw_starts(canvas, viewport.projection, tiles);
    canvas->clip = clip;
}

/* It scrolls to keep the mark in its middle. */
static void write_mazes(Pen *pen, const MazeList *list, const Welcome *welcome)
{
    int count = maze_list_count(list, welcome);
    int own_heading_rows = list->own.count > 0 ? 2 : 0;
    int marked_row =
        1 + list->row + (list->row >= maze_list_offered(list, welcome) ? own_heading_rows : 0);
    pen_scroll(pen, marked_row, 1 + count + own_heading_rows);
    pen_print(pen, style_bold(INK_KEY), "On this server\n");
    for (int row = 0; row < count && pen_rows_left(pen) > 0; row++) {
        if (row == maze_list_offered(list, welcome)) {
            pen_down(pen, 1);
            pen_print(pen, style_bold(INK_KEY), "Your own\n");
        }
        char name[NAME_SIZE];
        maze_list_name(list, welcome, row, name);
        Style style = pen_begin_row(pen, row == list->row);
        pen_fit(pen, style, name, pen_columns_left(pen));
        pen_down(pen, 1);
    }
}

void lobby_lists_draw_mazes(Canvas *canvas, Rect area, const MazeList *list, const Welcome *welcome)
{
    area = rect_centred(area, MAX_PREVIEW_COLUMNS + WIDE_PANEL_COLUMNS, MAX_PREVIEW_ROWS);
    int columns = area.width >= 100 ? WIDE_PANEL_COLUMNS : PANEL_COLUMNS;
    area.width -= columns;
    draw_preview(canvas, area, list);
    Rect side = {area.x + area.width, area.y, columns, area.height - FOOT_ROWS - 1};
    Pen pen = pen_in(canvas, side);
    write_mazes(&pen, list, welcome);
    pen = pen_in(canvas, (Rect){side.x, side.y + side.height + 1, columns, FOOT_ROWS});
    if (list->preview.drawing.tiles)
        pen_print(&pen, style_plain(INK_FAINT), "%dx%d tiles", list->preview.drawing.width,
                  list->preview.drawing.height);
    pen_down(&pen, 1);
    pen_hint(&pen, hint_make(KEYS_LIST, "{key} {key} choose\n{hint}  {hint}", ACTION_UP,
                             ACTION_DOWN, ACTION_ACCEPT, ACTION_BACK));
}
