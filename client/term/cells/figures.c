/* Players and ghosts. Where there is room they are mosaics, with a face that falls on whole cells,
 * and reach the walls beside them. In a line of text, or with no blocks, they are three characters.
 */
#include "client/term/cells/cell_art.h"

enum { SMALL_DIAMETER = 20, LARGE_DIAMETER = 28 };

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

static void draw_text_player(CellGrid *grid, Point at, const PlayerPose *pose)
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

/* It is a capital in a chase. */
static int32_t ghost_letter(const GhostPose *pose, const GhostLook *look)
{
    return characters[pose->character].letters[look->eyes == EYES_FROWNING];
}

static void put_three(CellGrid *grid, Point at, const uint_least16_t *glyphs, Style style)
{
    for (int i = 0; i < 3; i++)
        put_beside(grid, at, i - 1, glyphs[i], style);
}

static void draw_text_ghost(CellGrid *grid, Point at, const GhostPose *pose)
{
    SpriteKey sprite = sprite_key_of_ghost(pose);
    const GhostLook *look = &ghost_looks[sprite.state];
    if (is_solid(grid) && look->body != NO_BODY) { /* a dome, with room for one sign */
        int32_t sign = look->eyes == EYES_ROUND      ? u'∞'
                       : look->eyes == EYES_FROWNING ? '!'
                                                     : look->face[look->face[1] != ' '];
        put_sides(grid, at, u'▟', u'▙', style_plain(sprite.ink));
        cells_put(grid, at, sign, style_on(look->face_ink, sprite.ink));
    } else if (look->body == NO_BODY) {
        cells_put(grid, at, grid->display.glyphs == GLYPHS_ASCII ? '"' : u'∞',
                  style_bold(look->typed_ink));
    } else if (look->typed_ink != OWN_INK) {
        put_three(grid, at, look->typed,
                  grid->display.colour ? style_on(look->typed_ink, sprite.ink)
                                       : style_bold(INK_BRIGHT));
    } else if (look->typed[1] == ' ') {
        put_three(grid, at, look->typed, style_bold(sprite.ink));
        cells_put(grid, at, ghost_letter(pose, look), style_bold(sprite.ink));
    } else {
        put_three(grid, at, look->typed, style_plain(sprite.ink));
    }
}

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

/* Two eyes, and a mouth between them. */
static void put_face(CellGrid *grid, Footprint footprint, const uint_least16_t *face, Style style)
{
    int right = cheek_of(footprint), left = mirrored(footprint, right);
    for (int dx = left; dx <= right; dx++)
        put_near(grid, footprint, dx, 0, face[(dx > left) + (dx == right)], style);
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

static void draw_block_player(CellGrid *grid, Place place, const PlayerPose *pose)
{
    Footprint footprint = place_footprint(place);
    SpriteKey sprite = sprite_key_of_player(pose);
    sprite.number = 0;
    if (pose->state == POSE_ALIVE || pose->state == POSE_SAFE) {
        draw_biting_player(grid, footprint, sprite, pose->number);
    } else {
        sprite.ink = sprite.blink ? sprite.ink : INK_SHADOW;
        mosaic_draw(grid, footprint, sprite);
        put_face(grid, footprint, pose->state == POSE_DOWN ? u"x_x" : u"zzz",
                 style_on(sprite.blink ? INK_DARK : pose->ink, sprite.ink));
    }
    if (pose->state == POSE_SAFE && pose->blink) {
        int side = (footprint.middle.x + footprint.diameter / 2 + CELL_WIDTH - 1) / CELL_WIDTH;
        put_near(grid, footprint, mirrored(footprint, side), 0, '(', style_plain(INK_BRIGHT));
        put_near(grid, footprint, side, 0, ')', style_plain(INK_BRIGHT));
    }
}

/* Round pupils gaze about, and square ones are on the hunt or on the way home. */
static void put_small_eyes(CellGrid *grid, Footprint footprint, SpriteKey sprite)
{
    static const uint_least16_t pupils[DIRECTION_COUNT][3] = {u"▝▘", u"▗▗", u"▗▖", u"▖▖"};
    const uint_least16_t *pair =
        ghost_looks[sprite.state].eyes == EYES_ROUND ? u"••" : pupils[sprite.dir];
    Style eye = style_on(INK_PUPIL, INK_BRIGHT);
    put_near(grid, footprint, mirrored(footprint, cheek_of(footprint)), 0, pair[0], eye);
    put_near(grid, footprint, cheek_of(footprint), 0, pair[1], eye);
    if (footprint.diameter >= SMALL_DIAMETER && grid->display.colour) { /* half a column wider */
        bool inwards = footprint.middle.x == CELL_WIDTH;
        int dx = cheek_of(footprint) + (inwards ? -1 : 1);
        put_near(grid, footprint, mirrored(footprint, dx), 0, inwards ? u'▌' : u'▐',
                 style_on(INK_BRIGHT, sprite.ink));
        put_near(grid, footprint, dx, 0, inwards ? u'▐' : u'▌', style_on(INK_BRIGHT, sprite.ink));
    }
}

/* Each is two columns wide, with a lid above that slants in a chase. */
static void put_large_eye(CellGrid *grid, Footprint footprint, SpriteKey sprite, int side)
{
    static const uint_least16_t pupils[DIRECTION_COUNT][3] = {u"▝▘", u" ▄", u"▗▖", u"▄ "};
    const uint_least16_t *pupil = pupils[sprite.dir];
    int left = side < 0 ? -cheek_of(footprint) : cheek_of(footprint) - 1;
    for (int i = 0; i < 2; i++) {
        bool inner = (i == 0) == (side > 0);
        bool round = ghost_looks[sprite.state].eyes == EYES_ROUND && pupil[i] == u'▄';
        put_near(grid, footprint, left + i, 0, round ? u'●' : pupil[i],
                 style_on(INK_PUPIL, INK_BRIGHT));
        if (grid->display.colour && !(inner && ghost_looks[sprite.state].eyes == EYES_FROWNING))
            put_near(grid, footprint, left + i, -1, u'▂', style_on(INK_BRIGHT, sprite.ink));
    }
}

static void draw_block_ghost(CellGrid *grid, Place place, const GhostPose *pose)
{
    Footprint footprint = place_footprint(place);
    SpriteKey sprite = sprite_key_of_ghost(pose), outline = sprite;
    const GhostLook *look = &ghost_looks[sprite.state];
    bool colour = grid->display.colour;
    outline.dir = 0; /* so that all directions share one mosaic */
    if (footprint.diameter <= SMALL_DIAMETER && footprint.middle.y == CELL_HEIGHT)
        footprint.middle.y -= 2; /* or its eyes would stick out of the top of its head */
    if (look->body != NO_BODY)
        mosaic_draw(grid, footprint, outline);
    bool is_typed = !colour && ghost_state_is_boss(pose->state); /* as in the panel */
    if (is_typed || !ghost_eyes_move(look)) {
        put_face(grid, footprint, is_typed ? look->typed : look->face,
                 style_on(look->face_ink, look->hollow && !colour ? INK_DARK : sprite.ink));
    } else if (footprint.diameter < LARGE_DIAMETER) {
        put_small_eyes(grid, footprint, sprite);
    } else {
        put_large_eye(grid, footprint, sprite, -1);
        put_large_eye(grid, footprint, sprite, 1);
    }
    if (!colour && !is_typed && look->body == OWN_INK)
        put_near(grid, footprint, 0, 0, ghost_letter(pose, look), style_on(INK_DARK, sprite.ink));
}

/* Without colour, small figures would be hard to tell apart by their outlines. */
static bool is_mosaic(const CellGrid *grid, Place place)
{
    int least_pitch = grid->display.colour ? TEXT_PITCH : TEXT_PITCH + 1;
    return display_has_blocks(grid->display) && place.projection.pitch >= least_pitch;
}

/* Without colour all solid things look alike, so whatever would touch a player loses its fill. */
static void fade_around(CellGrid *grid, Rect figure)
{
    Rect area = rect_overlap(rect_grown(figure), grid->clip);
    for (int y = area.y; y < area.y + area.height; y++) {
        for (int x = area.x; x < area.x + area.width; x++) {
            Cell *cell = &grid->cells[y * grid->width + x];
            bool is_block = cell->glyph >= u'▀' && cell->glyph <= u'▟' && cell->glyph != u'░' &&
                            cell->style.ink != INK_DOT;
            if (!cell->pictured || (!is_block && cell->style.paper == INK_DARK))
                continue;
            if (is_block || (cell->glyph == ' ' && display_has_blocks(grid->display)))
                cell->glyph = u'▒';
            cell->style = style_plain(INK_TEXT);
        }
    }
}

void figures_draw_player(CellGrid *grid, Place place, const PlayerPose *pose)
{
    Point at = place_cell(place);
    bool is_block = is_mosaic(grid, place);
    Rect cells = is_block ? place_figure_cells(place) : (Rect){at.x - 1, at.y, 3, 1};
    if (!grid->display.colour)
        fade_around(grid, cells);
    if (is_block)
        draw_block_player(grid, place, pose);
    else
        draw_text_player(grid, at, pose);
    if (pose->marked && display_has_blocks(grid->display))
        cells_put(grid, (Point){is_block ? place_footprint(place).cell.x : at.x, cells.y - 1}, u'▼',
                  style_plain(INK_BRIGHT));
}

void figures_draw_ghost(CellGrid *grid, Place place, const GhostPose *pose)
{
    Point at = place_cell(place);
    /* A boss is too large for a player to hide, even with no blocks. */
    if (!is_mosaic(grid, place) && place.projection.pitch > TEXT_PITCH) {
        Style body = style_bold(sprite_key_of_ghost(pose).ink);
        cells_text(grid, (Point){at.x - 2, at.y}, "/   \\", body);
        cells_text(grid, (Point){at.x - 2, at.y + 1}, "|/^\\|", body);
    }
    if (is_mosaic(grid, place))
        draw_block_ghost(grid, place, pose);
    else
        draw_text_ghost(grid, at, pose);
}
