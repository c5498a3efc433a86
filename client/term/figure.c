/* Figures of three characters. */
#include "client/term/art.h"
#include "client/term/terrain.h"

static bool is_mouth_shut(const PlayerPose *pose)
{
    return pose_bite_frame(pose, 2) == 1;
}

/* Blocks make solid bodies, on which only colour can draw a face. */
static bool is_solid(const CellGrid *grid)
{
    return display_has_blocks(grid->display) && grid->display.colour;
}

static void put_beside(CellGrid *grid, Point at, int dx, int32_t glyph, Style style)
{
    cells_put(grid, (Point){at.x + dx, at.y}, glyph, style);
}

static void put_sides(CellGrid *grid, Point at, int32_t left, int32_t right, Style style)
{
    put_beside(grid, at, -1, left, style);
    put_beside(grid, at, 1, right, style);
}

/* A square two columns wide, with a wedge cut out of it. */
static void draw_solid_player(CellGrid *grid, Point at, const PlayerPose *pose)
{
    Style body = {INK_DARK, (uint8_t)pose->ink, true};
    bool sideways = direction_dx(pose->dir) != 0;
    if (!sideways)
        put_sides(grid, at, u'▐', u'▌', style_plain(pose->ink));
    cells_put(grid, at, (is_mouth_shut(pose) ? u"|-|-" : u"V◄Λ►")[pose->dir], body);
    if (sideways || pose->number > 0)
        put_beside(grid, at, pose->dir == DIR_LEFT ? 1 : -1,
                   pose->number > 0 ? '0' + pose->number : u'˙', body);
}

/* Only the player at this screen is filled in. */
static void draw_typed_player(CellGrid *grid, Point at, const PlayerPose *pose)
{
    Style body = pose->number == 0 ? style_on(INK_DARK, pose->ink) : style_bold(pose->ink);
    if (pose->dir != DIR_LEFT)
        put_beside(grid, at, -1, '(', body);
    if (pose->dir != DIR_RIGHT)
        put_beside(grid, at, 1, ')', body);
    cells_put(grid, at, (is_mouth_shut(pose) ? "|-|-" : "V<^>")[pose->dir], body);
    if (pose->number > 0)
        put_beside(grid, at, pose->dir == DIR_LEFT ? 1 : -1, '0' + pose->number, body);
}

static void draw_player(CellGrid *grid, Place place, const PlayerPose *pose)
{
    Point at = place_cell(place);
    Point left = {at.x - 1, at.y};
    if (pose->state == POSE_DOWN)
        cells_text(grid, left, "x_x",
                   pose->blink ? style_on(INK_DARK, pose->ink) : style_bold(pose->ink));
    else if (pose->state == POSE_AWAY)
        cells_text(grid, left, "zzz", style_plain(pose->ink));
    else if (is_solid(grid))
        draw_solid_player(grid, at, pose);
    else
        draw_typed_player(grid, at, pose);
    if (pose->state == POSE_SAFE && pose->blink)
        put_sides(grid, at, '{', '}', style_bold(INK_BRIGHT));
}

static void draw_hunted(CellGrid *grid, Point at, bool flash)
{
    int ink = flash ? INK_BRIGHT : INK_HUNTED;
    Style face = style_on(flash ? INK_ALERT : INK_BRIGHT, ink);
    if (is_solid(grid)) {
        put_sides(grid, at, u'▟', u'▙', style_plain(ink));
        cells_put(grid, at, flash ? '!' : '~', face);
    } else {
        cells_text(grid, (Point){at.x - 1, at.y}, flash ? "~!~" : "~w~",
                   grid->display.colour ? face : style_bold(INK_BRIGHT));
    }
}

static void draw_ghost(CellGrid *grid, Place place, const GhostPose *pose)
{
    Point at = place_cell(place);
    int ink = INK_GHOST + pose->character;
    bool fierce = pose->state == POSE_CHASE;
    int32_t face = art_ghost_face(pose);
    if (pose->state == POSE_RETURNING) {
        cells_put(grid, at, grid->display.glyphs == GLYPHS_ASCII ? '"' : u'∞',
                  style_bold(INK_BRIGHT));
    } else if (pose->state == POSE_HUNTED) {
        draw_hunted(grid, at, pose->flash);
    } else if (is_solid(grid)) {
        bool resting = pose->state == POSE_IN_BOX;
        put_sides(grid, at, resting ? u'▗' : u'▟', resting ? u'▖' : u'▙', style_plain(ink));
        cells_put(grid, at, face, (Style){fierce ? INK_BRIGHT : INK_DARK, (uint8_t)ink, true});
    } else {
        const char *sides = fierce ? "!!" : pose->state == POSE_IN_BOX ? "__" : "/\\";
        put_sides(grid, at, sides[0], sides[1], style_bold(ink));
        cells_put(grid, at, face, style_bold(ink));
    }
}

static void draw_fruit(CellGrid *grid, Place place)
{
    Point at = place_cell(place);
    put_sides(grid, at, u'●', u'●', style_bold(INK_ALERT));
    cells_put(grid, at, '^', style_bold(INK_GOOD));
}

static void draw_dot(CellGrid *grid, Place place)
{
    cells_put(grid, place_cell(place), u'·', style_plain(INK_DOT));
}

static void draw_cookie(CellGrid *grid, Place place)
{
    cells_put(grid, place_cell(place), 'O', style_plain(INK_DOT));
}

static void draw_path_step(CellGrid *grid, Place place, Direction dir, int ink)
{
    cells_put(grid, place_cell(place), u"↑→↓←"[dir], style_bold(ink));
}

const Art figure_art = {
    .maze = terrain_draw_in_text,
    .player = draw_player,
    .ghost = draw_ghost,
    .fruit = draw_fruit,
    .dot = draw_dot,
    .cookie = draw_cookie,
    .path_step = draw_path_step,
};
