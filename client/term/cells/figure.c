#include "client/term/cells/figure.h"

#include <stdlib.h>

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

/* Blocks can't make anything round within one row, so it is a glyph that is round itself. */
static void draw_round_player(CellGrid *grid, Point at, const PlayerPose *pose)
{
    cells_put(grid, at, is_mouth_shut(pose) ? u'●' : u'◕', style_bold(pose->ink));
    if (pose->number > 0)
        put_beside(grid, at, -1, '0' + pose->number, style_bold(pose->ink));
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

void figure_draw_player(CellGrid *grid, Point at, const PlayerPose *pose)
{
    Point left = {at.x - 1, at.y};
    if (pose->state == POSE_DOWN)
        cells_text(grid, left, "x_x",
                   pose->blink ? style_on(INK_DARK, pose->ink) : style_bold(pose->ink));
    else if (pose->state == POSE_AWAY)
        cells_text(grid, left, "zzz", style_plain(pose->ink));
    else if (is_solid(grid))
        draw_round_player(grid, at, pose);
    else
        draw_typed_player(grid, at, pose);
    if (pose->state == POSE_SAFE && pose->blink)
        put_sides(grid, at, '{', '}', style_bold(INK_BRIGHT));
}

/* In a line of text it is a face. As in the maze, eyes are round, and square in a chase. */
static void draw_solid_ghost(CellGrid *grid, Point at, const GhostPose *pose)
{
    static const struct {
        const char *text;
        int ink;
    } faces[] = {
        [GHOST_IN_BOX] = {"━ ━", INK_DARK},      [GHOST_WANDER] = {"● ●", INK_BRIGHT},
        [GHOST_CHASE] = {"■ ■", INK_BRIGHT},     [GHOST_HUNTED] = {"•~•", INK_DOT},
        [GHOST_RETURNING] = {"■ ■", INK_BRIGHT}, [GHOST_STUNNED] = {"@ @", INK_DARK},
    };
    int body = pose->state == GHOST_RETURNING ? INK_DARK : sprite_key_of_ghost(pose).ink;
    bool flash = pose->state == GHOST_HUNTED && pose->flash;
    cells_text(grid, (Point){at.x - 1, at.y}, flash ? "•!•" : faces[pose->state].text,
               style_on(flash ? INK_ALERT : faces[pose->state].ink, body));
}

void figure_draw_ghost(CellGrid *grid, Point at, const GhostPose *pose)
{
    int ink = INK_GHOST + pose->character;
    if (is_solid(grid)) {
        draw_solid_ghost(grid, at, pose);
    } else if (pose->state == GHOST_RETURNING) {
        cells_put(grid, at, grid->display.glyphs == GLYPHS_ASCII ? '"' : u'∞',
                  style_bold(INK_BRIGHT));
    } else if (pose->state == GHOST_HUNTED) {
        Style face =
            pose->flash ? style_on(INK_ALERT, INK_BRIGHT) : style_on(INK_BRIGHT, INK_HUNTED);
        cells_text(grid, (Point){at.x - 1, at.y}, pose->flash ? "~!~" : "~w~",
                   grid->display.colour ? face : style_bold(INK_BRIGHT));
    } else if (pose->state == GHOST_STUNNED) {
        cells_text(grid, (Point){at.x - 1, at.y}, "*@*", style_plain(ink));
    } else {
        const char *sides = pose->state == GHOST_CHASE    ? "!!"
                            : pose->state == GHOST_IN_BOX ? "__"
                                                          : "/\\";
        put_sides(grid, at, sides[0], sides[1], style_bold(ink));
        cells_put(grid, at, figure_ghost_letter(pose), style_bold(ink));
    }
}

/* It reaches from wall to wall, and leaves the middle free while it is open. */
static void draw_gate(CellGrid *grid, Point at, const PropPose *pose, int size)
{
    Point reach = direction_dx(pose->dir) ? (Point){2 * size - 1, 0} : (Point){1, size - 1};
    for (int y = -reach.y; y <= reach.y; y++) {
        for (int x = -reach.x; x <= reach.x; x++) {
            Point part = {at.x + x, at.y + y};
            if (pose->kind == PROP_SHUT_GATE)
                cells_put(grid, part, '#', style_on(INK_DARK, pose->ink));
            else if (abs(x) == reach.x && abs(y) == reach.y)
                cells_put(grid, part, ':', style_bold(pose->ink));
        }
    }
}

void figure_draw_prop(CellGrid *grid, Point at, const PropPose *pose, int size)
{
    static const int fruit_inks[FRUIT_KINDS] = {INK_ALERT, INK_GHOST + 1,  INK_GHOST + 3,
                                                INK_GHOST, INK_PLAYER + 2, INK_PLAYER + 1};
    if (pose->kind == PROP_DOT) {
        cells_put(grid, at, u'·', style_plain(pose->ink));
    } else if (pose->kind == PROP_FRUIT) {
        put_sides(grid, at, u'●', u'●', style_bold(fruit_inks[pose->variant]));
        cells_put(grid, at, '^', style_bold(INK_GOOD));
    } else if (pose->kind == PROP_SPARK) {
        cells_put(grid, at, u"+*★"[pose->variant], style_bold(pose->ink));
    } else if (pose->kind == PROP_PATH_STEP) {
        cells_put(grid, at, u"↑→↓←"[pose->dir], style_bold(pose->ink));
    } else if (pose->kind == PROP_SHUT_GATE || pose->kind == PROP_OPEN_GATE) {
        draw_gate(grid, at, pose, size);
    } else if (pose->kind == PROP_PLATE) {
        cells_text(grid, (Point){at.x - 1, at.y}, "[_]", style_bold(pose->ink));
    } else if (pose->kind == PROP_HELD_PLATE || pose->kind == PROP_ITEM) {
        const char *sign = pose->kind == PROP_ITEM ? item_facts[pose->variant].sign : "[=]";
        cells_text(grid, (Point){at.x - 1, at.y}, sign, style_on(INK_DARK, pose->ink));
    }
}
