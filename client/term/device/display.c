#include "client/term/device/display.h"

#include <utf8proc.h>

#include "client/view/draw/place.h"
#include "common/base/array.h"

typedef const uint_least16_t *Glyphs;

/* Beside ASCII, these are in both the kernel's own font (code page 437) and the Lat15 fonts that
 * Debian and Ubuntu load in its place. */
static const Glyphs console_font = u"¡¢£¥§ª«¬°±²µ¶·º»¼½¿ÄÅÆÇÉÑÖÜßàáâäåæçèéêëìíîïñòóôö÷ùúûüÿ"
                                   u"•←↑→↓∞─│┌┐└┘├┤┬┴┼═║█▒■▲▼♦";

/* Each is a stand-in, followed by the glyphs that it stands in for. */
static const Glyphs console_stand_ins[] = {u"─╴╶", u"│╵╷", u"┌╭",  u"┐╮", u"└╰", u"┘╯", u"═━",
                                           u"♦♥★", u"▒▀▄", u"-╌╍", u":╏", u" ░", u"/▟", u"\\▙"};
static const Glyphs ascii_stand_ins[] = {
    u"-─╴╶☆╍", u":╏", u"|│╵╷", u"+╭╮╰╯├┤┬┴┼", u".·",  u"o●",  u"#█■", u"\"▀", u",▄",
    u"=━═",    u"H║", u"~…╌",  u"<←◄",        u">→►", u"^↑▲", u"v↓▼", u"*♥★",
};

static bool holds(Glyphs glyphs, int32_t glyph)
{
    while (*glyphs && *glyphs != glyph)
        glyphs++;
    return *glyphs;
}

/* Returns 0 if there is none. */
static int32_t find_stand_in(const Glyphs *stand_ins, int count, int32_t glyph)
{
    for (int i = 0; i < count; i++)
        if (holds(stand_ins[i] + 1, glyph))
            return stand_ins[i][0];
    return 0;
}

static int32_t without_accents(int32_t glyph)
{
    utf8proc_int32_t parts[4];
    utf8proc_ssize_t count =
        utf8proc_decompose_char(glyph, parts, COUNT_OF(parts), UTF8PROC_DECOMPOSE, NULL);
    return count > 0 && parts[0] >= ' ' && parts[0] <= '~' ? parts[0] : '?';
}

int display_max_scale(Display display)
{
    return display_has_blocks(display) ? MAX_SCALE : TEXT_SCALE;
}

int32_t display_glyph(Display display, int32_t glyph)
{
    bool console = display.glyphs == GLYPHS_CONSOLE;
    if (glyph <= '~' || display.glyphs == GLYPHS_UNICODE || (console && holds(console_font, glyph)))
        return glyph;
    int32_t stand_in =
        console ? find_stand_in(console_stand_ins, COUNT_OF(console_stand_ins), glyph) : 0;
    if (!stand_in)
        stand_in = find_stand_in(ascii_stand_ins, COUNT_OF(ascii_stand_ins), glyph);
    return stand_in ? stand_in : without_accents(glyph);
}
