#include "client/view/figure.h"

const GhostLikeness ghost_likenesses[] = {
    {"Otto", "hound", u'ö', u'Ö'},   {"Ada", "ambusher", u'ä', u'Ä'},
    {"Edda", "flanker", u'ë', u'Ë'}, {"Uma", "stalker", u'ü', u'Ü'},
    {"Ivo", "scout", u'ï', u'Ï'},
};

/* Blocks make solid bodies, on which only colour can draw a face. */
static bool is_solid(const Canvas *canvas)
{
    return canvas->look.unicode && canvas->look.colour;
}

static void put_beside(Canvas *canvas, Point at, int dx, int32_t glyph, Style style)
{
    canvas_put(canvas, (Point){at.x + dx, at.y}, glyph, style);
}

static void put_sides(Canvas *canvas, Point at, int32_t left, int32_t right, Style style)
{
    put_beside(canvas, at, -1, left, style);
    put_beside(canvas, at, 1, right, style);
}

/* A square two columns wide, with a wedge cut out of it. */
static void draw_solid_player(Canvas *canvas, Point at, const PlayerPose *pose)
{
    Style body = {INK_DARK, (uint8_t)pose->ink, true};
    bool sideways = direction_dx(pose->dir) != 0;
    if (!sideways)
        put_sides(canvas, at, u'▐', u'▌', style_plain(pose->ink));
    canvas_put(canvas, at, (pose->mouth == MOUTH_SHUT ? u"|-|-" : u"V◄Λ►")[pose->dir], body);
    if (sideways || pose->number > 0)
        put_beside(canvas, at, pose->dir == DIR_LEFT ? 1 : -1,
                   pose->number > 0 ? '0' + pose->number : u'˙', body);
}

/* Only the player at this screen is filled in. */
static void draw_typed_player(Canvas *canvas, Point at, const PlayerPose *pose)
{
    Style body = pose->number == 0 ? style_on(INK_DARK, pose->ink) : style_bold(pose->ink);
    if (pose->dir != DIR_LEFT)
        put_beside(canvas, at, -1, '(', body);
    if (pose->dir != DIR_RIGHT)
        put_beside(canvas, at, 1, ')', body);
    canvas_put(canvas, at, (pose->mouth == MOUTH_SHUT ? "|-|-" : "V<^>")[pose->dir], body);
    if (pose->number > 0)
        put_beside(canvas, at, pose->dir == DIR_LEFT ? 1 : -1, '0' + pose->number, body);
}

void figure_player(Canvas *canvas, Point at, const PlayerPose *pose)
{
    Point left = {at.x - 1, at.y};
    if (pose->state == WIRE_DOWN)
        canvas_text(canvas, left, "x_x",
                    pose->blink ? style_on(INK_DARK, pose->ink) : style_bold(pose->ink));
    else if (pose->state == WIRE_AWAY)
        canvas_text(canvas, left, "zzz", style_plain(pose->ink));
    else if (is_solid(canvas))
        draw_solid_player(canvas, at, pose);
    else
        draw_typed_player(canvas, at, pose);
    if (pose->state == WIRE_SAFE && pose->blink)
        put_sides(canvas, at, '{', '}', style_bold(INK_BRIGHT));
}

static void draw_hunted(Canvas *canvas, Point at, bool flash)
{
    int ink = flash ? INK_BRIGHT : INK_HUNTED;
    Style face = style_on(flash ? INK_ALERT : INK_BRIGHT, ink);
    if (is_solid(canvas)) {
        put_sides(canvas, at, u'▟', u'▙', style_plain(ink));
        canvas_put(canvas, at, flash ? '!' : '~', face);
    } else {
        canvas_text(canvas, (Point){at.x - 1, at.y}, flash ? "~!~" : "~w~",
                    canvas->look.colour ? face : style_bold(INK_BRIGHT));
    }
}

void figure_ghost(Canvas *canvas, Point at, const GhostPose *pose)
{
    const GhostLikeness *likeness = &ghost_likenesses[pose->character];
    int ink = INK_GHOST + pose->character;
    bool fierce = pose->state == WIRE_CHASE;
    int32_t face = fierce ? likeness->fierce_face : likeness->calm_face;
    if (pose->state == WIRE_RETURNING) {
        canvas_put(canvas, at, canvas->look.unicode ? u'∞' : '"', style_bold(INK_BRIGHT));
    } else if (pose->state == WIRE_HUNTED) {
        draw_hunted(canvas, at, pose->flash);
    } else if (is_solid(canvas)) {
        bool resting = pose->state == WIRE_IN_BOX;
        put_sides(canvas, at, resting ? u'▗' : u'▟', resting ? u'▖' : u'▙', style_plain(ink));
        canvas_put(canvas, at, face, (Style){fierce ? INK_BRIGHT : INK_DARK, (uint8_t)ink, true});
    } else {
        const char *sides = fierce ? "!!" : pose->state == WIRE_IN_BOX ? "__" : "/\\";
        put_sides(canvas, at, sides[0], sides[1], style_bold(ink));
        canvas_put(canvas, at, face, style_bold(ink));
    }
}

void figure_fruit(Canvas *canvas, Point at)
{
    put_sides(canvas, at, u'●', u'●', style_bold(INK_ALERT));
    canvas_put(canvas, at, '^', style_bold(INK_GOOD));
}
