/* Food, fruit, and all else that lies in a maze. */
#include "client/term/art/shapes.h"
#include "common/base/array.h"

enum { INK_ORANGE = INK_GHOST + 3, INK_PURPLE = INK_PLAYER + 2 };

/* A round fruit with a glint. */
static Paint berry(Spot at, double x, double y, double radius, int ink)
{
    if (!in_disc(at, x, y, radius))
        return NO_PAINT;
    return paint(in_disc(at, x - 0.4 * radius, y - 0.35 * radius, 0.2 * radius) ? INK_BRIGHT : ink);
}

static Paint over(Paint front, Paint back)
{
    return front.opacity ? front : back;
}

static Paint paint_if(bool covers, int ink)
{
    return covers ? paint(ink) : NO_PAINT;
}

static Paint sprig(Spot at)
{
    bool leaf = in_disc(at, 0.4, -0.28, 0.38) && in_disc(at, 0.18, -0.8, 0.38);
    return over(paint_if(leaf, INK_GOOD),
                paint_if(on_line(at, (Spot){0, -0.32}, (Spot){-0.06, -0.62}, 0.11), INK_STALK));
}

static Paint cherries(Spot at)
{
    static const Spot stalks[] = {{-.3, .05}, {-.05, -.35}, {.5, -.62}, {.27, -.25}, {.27, .15}};
    Paint stalk = paint_if(on_path(at, stalks, COUNT_OF(stalks), 0.1), INK_GOOD);
    if (in_disc(at, 0.28, 0.38, 0.38))
        return over(berry(at, 0.28, 0.38, 0.32, INK_GHOST), stalk);
    return over(berry(at, -0.34, 0.22, 0.32, INK_GHOST), stalk);
}

static Paint strawberry(Spot at)
{
    Spot half = {fabs(at.x), at.y};
    if (on_line(half, (Spot){0, -0.48}, (Spot){0.34, -0.4}, 0.18) ||
        on_line(at, (Spot){0, -0.64}, (Spot){0, -0.3}, 0.14))
        return paint(INK_GOOD);
    if (!in_oval((Spot){at.x * (1 + 0.55 * at.y), at.y}, 0, 0.1, 0.53, 0.6))
        return NO_PAINT;
    bool seed = in_disc(half, 0.3, -0.1, 0.06) || in_disc(half, 0, -0.03, 0.06) ||
                in_disc(half, 0.18, 0.2, 0.06) || in_disc(half, 0, 0.44, 0.06);
    return paint(seed ? INK_DOT : INK_GHOST);
}

static Paint orange(Spot at)
{
    return over(sprig(at), berry(at, 0, 0.13, 0.56, INK_ORANGE));
}

static Paint apple(Spot at)
{
    Paint cheek = paint_if(in_oval(at, 0.2, 0.14, 0.42, 0.52), INK_GHOST);
    return over(sprig(at), over(berry((Spot){at.x, 0.14 + (at.y - 0.14) * 0.42 / 0.52}, -0.2, 0.14,
                                      0.42, INK_GHOST),
                                cheek));
}

static Paint grapes(Spot at)
{
    static const Spot middles[] = {{-.4, -.16}, {0, -.16}, {.4, -.16},
                                   {-.2, .18},  {.2, .18}, {0, .52}};
    Paint front = NO_PAINT;
    for (int i = 0; i < COUNT_OF(middles); i++)
        front = over(front, berry(at, middles[i].x, middles[i].y, 0.2, INK_PURPLE));
    return over(front, sprig(at));
}

static Paint pear(Spot at)
{
    Paint neck = paint_if(on_line(at, (Spot){0, -0.18}, (Spot){0, 0.2}, 0.48), INK_PLAYER + 1);
    return over(sprig(at), over(berry(at, 0, 0.28, 0.45, INK_PLAYER + 1), neck));
}

static bool freeze_sign(Spot at)
{
    Spot quarter = {fabs(at.x), fabs(at.y)};
    return on_line(quarter, (Spot){0, 0}, (Spot){0, 0.36}, 0.12) ||
           on_line(quarter, (Spot){0, 0}, (Spot){0.31, 0.18}, 0.12);
}

static bool shield_sign(Spot at)
{
    Spot half = {fabs(at.x), at.y};
    return at.y > -0.32 && half.x < 0.31 && in_disc(half, -0.2, -0.08, 0.54);
}

static bool medic_sign(Spot at)
{
    return fmin(fabs(at.x), fabs(at.y)) < 0.12 && fmax(fabs(at.x), fabs(at.y)) < 0.36;
}

static bool boost_sign(Spot at)
{
    static const Spot bolt[] = {{.12, -.38}, {-.16, .02}, {.16, -.02}, {-.12, .38}};
    return on_path(at, bolt, COUNT_OF(bolt), 0.15);
}

#define SIGN(id, word, ...) word##_sign,

/* A power-up is its sign on a round token. */
static Paint power_up(SpriteKey sprite, Spot at)
{
    static bool (*const signs[])(Spot) = {ITEMS(SIGN)};
    bool sign = signs[sprite.frame](at);
    double out = distance_to(at, 0, 0) - 0.6;
    return out < 0 ? paint(sign ? INK_DARK : sprite.ink) : glow(sprite.ink, 130, out, 0.3);
}

/* These lie along the x axis, and reach the walls on both sides. */
static Paint barrier(SpriteKey sprite, Spot at)
{
    double along = fabs(at.x), across = fabs(at.y);
    if (along > 0.82)
        return NO_PAINT;
    if (sprite.state == PROP_DOOR)
        return paint_if(across < 0.08, sprite.ink);
    bool post = along > 0.62 && across < 0.28;
    bool bar = across < 0.2 && (across > 0.1 || zigzag(at.x * 4) < 0.45);
    return paint_if(post || (bar && sprite.state == PROP_SHUT_GATE), sprite.ink);
}

static Paint plate(SpriteKey sprite, Spot at)
{
    double out = distance_to((Spot){fmax(fabs(at.x), 0.45), fmax(fabs(at.y), 0.45)}, 0.45, 0.45);
    bool button = fabs(at.x) + fabs(at.y) < 0.34;
    bool held = sprite.state == PROP_HELD_PLATE;
    return paint_if(out < 0.2 && (held ? !button : button || out > 0.08), sprite.ink);
}

/* A spark from this tile's centre to the next one's. */
static Paint link_step(SpriteKey sprite, Spot at)
{
    double off = fabs(at.y - 0.28 * (zigzag(2 * at.x + 0.25 + 0.5 * sprite.frame) - 0.5));
    if (at.x < 0)
        return NO_PAINT;
    return off < 0.13 ? paint(sprite.ink) : glow(sprite.ink, 120, fabs(at.y), 0.5);
}

/* A star with four points. */
static Paint spark(SpriteKey sprite, Spot at)
{
    double reach = 0.36 + 0.16 * sprite.frame;
    double out = sqrt(fabs(at.x) / reach) + sqrt(fabs(at.y) / reach);
    return out < 1.12 ? paint(sprite.ink) : glow(sprite.ink, 150, distance_to(at, 0, 0), reach);
}

static bool warden_hat(Spot at)
{
    return at.y < 0.2 && at.y > -0.25 && fabs(at.x) < (at.y > 0.08 ? 0.72 : 0.48);
}

static bool worm_hat(Spot at)
{
    Spot half = {fabs(at.x), at.y};
    return on_line(half, (Spot){0.22, 0.1}, (Spot){0.42, -0.25}, 0.08) ||
           in_disc(half, 0.44, -0.28, 0.12);
}

static bool twins_hat(Spot at)
{
    return at.y < 0.2 && fabs(fabs(at.x) - 0.4) < 0.4 * (at.y + 0.35);
}

static bool lantern_hat(Spot at)
{
    return in_disc(at, 0, -0.05, 0.24) || (at.y < -0.05 && fabs(at.x) < 0.45 * (at.y + 0.58));
}

static bool king_hat(Spot at)
{
    return fabs(at.x) < 0.5 && at.y < 0.2 && at.y > -0.38 + 0.34 * zigzag(2.2 * at.x);
}

#define HAT(id, word, ...) [id] = word##_hat,

static Paint hat(SpriteKey sprite, Spot at)
{
    static bool (*const hats[])(Spot) = {BOSSES(HAT)};
    return paint_if(hats[sprite.frame] && hats[sprite.frame](at), sprite.ink);
}

static Paint throne(SpriteKey sprite, Spot at)
{
    double x = fabs(at.x);
    bool back = x < 0.42 && at.y > -0.75 + 0.5 * x && at.y < 0.4;
    bool arm = x > 0.48 && x < 0.68 && at.y > -0.1 && at.y < 0.7;
    return paint_if(back || arm || (x < 0.6 && at.y > 0.25 && at.y < 0.45), sprite.ink);
}

/* The warning is a sign with an exclamation mark, and the strike fills its tile. */
static Paint blast(SpriteKey sprite, Spot at)
{
    double out = fmax(fabs(at.x), fabs(at.y));
    bool mark = fabs(at.x) < 0.08 && fabs(at.y) < 0.33 && fabs(at.y - 0.14) > 0.05;
    if (sprite.frame)
        return out < 0.52 ? paint(sprite.ink) : glow(INK_ALERT, 200, out - 0.52, 0.3);
    return out < 0.45 ? paint(mark ? INK_DARK : sprite.ink) : NO_PAINT;
}

static Paint tail(SpriteKey sprite, Spot at)
{
    bool mark = sprite.frame
                    ? fabs(at.x) < 0.4 && fabs(at.y + 0.07 - 0.14 * zigzag(at.x * 3)) < 0.06
                    : fabs(distance_to(at, 0, 0) - 0.3) < 0.06;
    return paint_if(in_disc(at, 0, 0, 0.62), mark ? INK_BRIGHT : sprite.ink);
}

Paint art_prop(SpriteKey sprite, Spot at)
{
    static Paint (*const fruits[FRUIT_KINDS])(Spot) = {cherries, strawberry, orange,
                                                       apple,    grapes,     pear};
    Spot turned = facing(at, sprite.dir);
    switch ((PropKind)sprite.state) {
    case PROP_DOT:
        return paint_if(in_disc(at, 0, 0, 0.135), sprite.ink);
    case PROP_COOKIE: {
        double out = distance_to(at, 0, 0) - (sprite.frame ? 0.44 : 0.34);
        return out < 0 ? paint(INK_DOT) : glow(INK_DOT, sprite.frame ? 130 : 0, out, 0.34);
    }
    case PROP_FRUIT:
        return fruits[sprite.frame](at);
    case PROP_PATH_STEP:
        return paint_if(
            on_line((Spot){turned.x, fabs(turned.y)}, (Spot){0.6, 0}, (Spot){0.42, 0.18}, 0.11),
            sprite.ink);
    case PROP_POINTER: {
        double out = fmax(fabs(at.x) * 0.8 + at.y * 0.6 - 0.15, -at.y - 0.16);
        return out < 0.08 && at.y < 0.34 ? paint(out < 0 ? INK_BRIGHT : INK_DARK) : NO_PAINT;
    }
    case PROP_SPARK:
        return spark(sprite, at);
    case PROP_LINK_STEP:
        return link_step(sprite, turned);
    case PROP_DOTTED_STEP: /* these lie between the dots, and can't be taken for them */
        return paint_if(fabs(turned.x - 0.5) < 0.22 && fabs(turned.y) < 0.08, sprite.ink);
    case PROP_DOOR:
    case PROP_SHUT_GATE:
    case PROP_OPEN_GATE:
        return barrier(sprite, turned);
    case PROP_PLATE:
    case PROP_HELD_PLATE:
        return plate(sprite, at);
    case PROP_CROWN:
        return paint_if(king_hat((Spot){0.7 * at.x, 0.7 * at.y - 0.1}), sprite.ink);
    case PROP_THRONE:
        return throne(sprite, at);
    case PROP_BLAST:
        return blast(sprite, at);
    case PROP_HAT:
        return hat(sprite, at);
    case PROP_TAIL:
        return tail(sprite, at);
    case PROP_GLINT:
        return paint_if(
            on_line((Spot){fabs(at.x), at.y}, (Spot){0.18, 0}, (Spot){0.42, -0.16}, 0.18),
            sprite.ink);
    default:
        return power_up(sprite, at);
    }
}
