#include "client/term/cells/block_figure.h"

#include "client/term/cells/figure.h"
#include "client/term/cells/mosaic.h"

enum { SMALL_DIAMETER = 20, LARGE_DIAMETER = 28 };

static void put_near(CellGrid *grid, Footprint footprint, int dx, int dy, int32_t glyph,
                     Style style)
{
    cells_put(grid, (Point){footprint.cell.x + dx, footprint.cell.y + dy}, glyph, style);
}

/* The column that lies as far left of the middle as column `dx` lies right of it. */
static int mirrored(Footprint footprint, int dx)
{
    return (footprint.middle.x == CELL_WIDTH) - dx;
}

/* How many columns right of the middle a figure's cheek is. */
static int cheek_of(Footprint footprint)
{
    return footprint.middle.x == CELL_WIDTH      ? 2
           : footprint.diameter < LARGE_DIAMETER ? 1
                                                 : footprint.diameter / 14;
}

static void put_pair(CellGrid *grid, Footprint footprint, int dx, int32_t glyph, Style style)
{
    put_near(grid, footprint, mirrored(footprint, dx), 0, glyph, style);
    put_near(grid, footprint, dx, 0, glyph, style);
}

/* Two eyes, and a mouth between them. */
static void put_face(CellGrid *grid, Footprint footprint, const uint_least16_t *face, Style style)
{
    put_pair(grid, footprint, cheek_of(footprint), face[0], style);
    for (int dx = mirrored(footprint, cheek_of(footprint)) + 1; dx < cheek_of(footprint); dx++)
        put_near(grid, footprint, dx, 0, face[1], style);
}

static void draw_biting_player(CellGrid *grid, Footprint footprint, SpriteKey sprite, int number)
{
    Style mark = style_on(INK_DARK, sprite.ink);
    int dx = direction_dx(sprite.dir);
    bool small = footprint.diameter <= SMALL_DIAMETER;
    bool wide = sprite.frame >= WIDEST_GAPE - 1;
    bool level = dx && footprint.middle.y == CELL_HEIGHT / 2; /* the mouth lies along one row */
    /* A shut mouth would leave a blob that faces nowhere. */
    sprite.frame = !wide ? 1 : small && !level ? WIDEST_GAPE - 1 : WIDEST_GAPE;
    mosaic_draw(grid, footprint, sprite);
    if (level) { /* blocks leave its corner square */
        int corner = small && !wide ? 1 : 0;
        put_near(grid, footprint, dx > 0 ? corner : mirrored(footprint, corner), 0,
                 dx > 0 ? u'◄' : u'►', mark);
    }
    if (number > 0)
        put_near(grid, footprint,
                 dx < 0 ? cheek_of(footprint) : mirrored(footprint, cheek_of(footprint)), 0,
                 '0' + number, mark);
}

void block_figure_draw_player(CellGrid *grid, Place place, const PlayerPose *pose)
{
    Footprint footprint = place_footprint(place);
    SpriteKey sprite = sprite_key_of_player(pose);
    sprite.number = 0;
    if (pose->state == POSE_ALIVE || pose->state == POSE_SAFE) {
        draw_biting_player(grid, footprint, sprite, pose->number);
    } else {
        sprite.ink = sprite.blink ? sprite.ink : INK_SHADOW;
        mosaic_draw(grid, footprint, sprite);
        put_face(grid, footprint, pose->state == POSE_DOWN ? u"x_" : u"zz",
                 style_on(sprite.blink ? INK_DARK : pose->ink, sprite.ink));
    }
    if (pose->state == POSE_SAFE && pose->blink) {
        int side = (footprint.middle.x + footprint.diameter / 2 + CELL_WIDTH - 1) / CELL_WIDTH;
        put_near(grid, footprint, mirrored(footprint, side), 0, '(', style_plain(INK_BRIGHT));
        put_near(grid, footprint, side, 0, ')', style_plain(INK_BRIGHT));
    }
    if (pose->marked)
        put_near(grid, footprint, 0,
                 divide_down(footprint.middle.y - footprint.diameter / 2, CELL_HEIGHT) - 1, u'▼',
                 style_plain(INK_BRIGHT));
}

/* Round pupils gaze about, and square ones are on the hunt or on the way home. */
static void put_small_eyes(CellGrid *grid, Footprint footprint, const GhostPose *pose, int body)
{
    static const uint_least16_t pupils[DIRECTION_COUNT][3] = {u"▝▘", u"▗▗", u"▗▖", u"▖▖"};
    const uint_least16_t *pair = pose->state == GHOST_WANDER ? u"••" : pupils[pose->dir];
    Style eye = style_on(INK_PUPIL, INK_BRIGHT);
    put_near(grid, footprint, mirrored(footprint, cheek_of(footprint)), 0, pair[0], eye);
    put_near(grid, footprint, cheek_of(footprint), 0, pair[1], eye);
    if (footprint.diameter >= SMALL_DIAMETER && grid->display.colour) { /* half a column wider */
        bool inwards = footprint.middle.x == CELL_WIDTH;
        int dx = cheek_of(footprint) + (inwards ? -1 : 1);
        put_near(grid, footprint, mirrored(footprint, dx), 0, inwards ? u'▌' : u'▐',
                 style_on(INK_BRIGHT, body));
        put_near(grid, footprint, dx, 0, inwards ? u'▐' : u'▌', style_on(INK_BRIGHT, body));
    }
}

/* Each is two columns wide, with a lid above that slants in a chase. */
static void put_large_eye(CellGrid *grid, Footprint footprint, const GhostPose *pose, int body,
                          int side)
{
    static const uint_least16_t pupils[DIRECTION_COUNT][3] = {u"▝▘", u" ▄", u"▗▖", u"▄ "};
    const uint_least16_t *pupil = pupils[pose->dir];
    int left = side < 0 ? -cheek_of(footprint) : cheek_of(footprint) - 1;
    for (int i = 0; i < 2; i++) {
        bool inner = (i == 0) == (side > 0);
        bool round = pose->state == GHOST_WANDER && pupil[i] == u'▄';
        put_near(grid, footprint, left + i, 0, round ? u'●' : pupil[i],
                 style_on(INK_PUPIL, INK_BRIGHT));
        if (grid->display.colour && !(inner && pose->state == GHOST_CHASE))
            put_near(grid, footprint, left + i, -1, u'▂', style_on(INK_BRIGHT, body));
    }
}

void block_figure_draw_ghost(CellGrid *grid, Place place, const GhostPose *pose)
{
    Footprint footprint = place_footprint(place);
    SpriteKey sprite = sprite_key_of_ghost(pose);
    bool colour = grid->display.colour;
    int body = pose->state == GHOST_RETURNING ? INK_DARK : sprite.ink;
    sprite.dir = 0;
    if (footprint.diameter <= SMALL_DIAMETER && footprint.middle.y == CELL_HEIGHT)
        footprint.middle.y -= 2; /* or its eyes would stick out of the top of its head */
    if (pose->state != GHOST_RETURNING)
        mosaic_draw(grid, footprint, sprite);
    if (pose->state == GHOST_HUNTED && pose->flash) {
        put_face(grid, footprint, u"•!", style_on(INK_ALERT, body));
    } else if (pose->state == GHOST_HUNTED) {
        put_face(grid, footprint, u"•~", style_on(INK_DOT, colour ? body : INK_DARK));
    } else if (pose->state == GHOST_IN_BOX || pose->state == GHOST_STUNNED) {
        put_face(grid, footprint, pose->state == GHOST_IN_BOX ? u"━ " : u"@ ",
                 style_on(INK_DARK, body));
    } else if (footprint.diameter < LARGE_DIAMETER) {
        put_small_eyes(grid, footprint, pose, body);
    } else {
        put_large_eye(grid, footprint, pose, body, -1);
        put_large_eye(grid, footprint, pose, body, 1);
    }
    if (!colour && pose->state != GHOST_HUNTED && pose->state != GHOST_RETURNING)
        put_near(grid, footprint, 0, 0, figure_ghost_letter(pose), style_on(INK_DARK, body));
}
