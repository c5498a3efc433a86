#include "client/term/device/probe.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/array.h"
#include "common/base/text.h"

enum {
    LEAST_CELL_WIDTH = 5,
    MAX_CELL_WIDTH = 64,
    MAX_CELL_HEIGHT = 128,
    MAX_WINDOW_PIXELS = 40 * 1000 * 1000, /* more than an 8K screen; an ssh guest can claim any */
    USUAL_CELL_WIDTH = 10,
    USUAL_CELL_HEIGHT = 20,
};

/* By the start of the name that XTVERSION gives. Some terminals accept kitty's protocol and then
 * lose, smear or hoard our placements, as xterm.js and WezTerm do, so sixel is the safer choice for
 * any that is not listed here. */
static const struct {
    const char *name;
    TerminalQuirk quirk;
} known_terminals[] = {
    {"kitty", QUIRK_PLACES_RIGHT},
    {"Konsole", QUIRK_PLACES_RIGHT},
    {"XTerm", QUIRK_FORGETS_SIXELS},
};

static TerminalQuirk quirk_of(const char *name)
{
    for (int i = 0; i < COUNT_OF(known_terminals); i++)
        if (text_after(name, known_terminals[i].name))
            return known_terminals[i].quirk;
    return QUIRK_NONE;
}

/* Multiplexers answer for themselves and not for the terminal around them, and take kitty's
 * question for a window's title. */
static bool is_in_multiplexer(void)
{
    const char *type = getenv("TERM");
    return getenv("ZELLIJ") || (type && (text_after(type, "screen") || text_after(type, "tmux"))) ||
           getenv("TMUX") || getenv("STY");
}

void probe_ask(Probe *probe, Buffer *out)
{
    bool multiplexed = is_in_multiplexer();
    if (probe->wish == GRAPHICS_CELLS || (probe->wish == GRAPHICS_AUTO && multiplexed))
        return;
    buffer_append_text(out, "\033[16t");
    /* A terminal that does not know these two questions may print them, so its row is wiped. */
    if (!probe->asked && !multiplexed)
        buffer_append_text(out, "\033[>q\033_Gi=1,a=q,s=1,v=1,f=24;AAAA\033\\\r\033[K");
    if (!probe->asked)
        buffer_append_text(out, "\033[c");
    probe->asked = true;
}

static bool is_cell_size(Point cell)
{
    return cell.x >= LEAST_CELL_WIDTH && cell.x <= MAX_CELL_WIDTH && cell.y >= cell.x &&
           cell.y <= MAX_CELL_HEIGHT;
}

/* "[6;HEIGHT;WIDTHt" */
static void take_cell_size(Probe *probe, const char *numbers)
{
    char *end;
    long height = strtol(numbers, &end, 10);
    long width = *end == ';' ? strtol(end + 1, &end, 10) : 0;
    if (*end == 't' && labs(width) <= MAX_CELL_WIDTH && labs(height) <= MAX_CELL_HEIGHT)
        probe->cell = (Point){(int)width, (int)height};
}

/* The answer that names sixel comes last, so the others count only once it is in. */
static ImageProtocol choose_protocol(const Probe *probe)
{
    if (probe->wish == GRAPHICS_KITTY || probe->wish == GRAPHICS_SIXEL)
        return probe->wish == GRAPHICS_KITTY ? IMAGES_KITTY : IMAGES_SIXEL;
    if (!probe->asked || !probe->answered || (!probe->has_kitty && !probe->has_sixel))
        return probe->wish == GRAPHICS_PIXELS ? IMAGES_SIXEL : IMAGES_NONE;
    return probe->has_kitty && (!probe->has_sixel || probe->quirk == QUIRK_PLACES_RIGHT)
               ? IMAGES_KITTY
               : IMAGES_SIXEL;
}

bool probe_take_reply(Probe *probe, const char *reply)
{
    Probe before = *probe;
    if (strcmp(reply, "_Gi=1;OK") == 0) {
        probe->has_kitty = true;
    } else if (strncmp(reply, "P>|", 3) == 0) {
        probe->quirk = quirk_of(reply + 3);
    } else if (strncmp(reply, "[?", 2) == 0) { /* its class, and then its features; 4 is sixel */
        probe->has_sixel |= strstr(reply, ";4;") || strstr(reply, ";4c");
        probe->answered = true;
    } else if (strncmp(reply, "[6;", 3) == 0) {
        take_cell_size(probe, reply + 3);
    }
    return choose_protocol(probe) != choose_protocol(&before) ||
           !point_equal(probe->cell, before.cell);
}

/* The cell size that the terminal reports is preferred, since a window's size may include borders.
 */
ImageSupport probe_verdict(const Probe *probe, Point cells, Point pixels)
{
    ImageProtocol protocol = choose_protocol(probe);
    Point cell = probe->cell;
    if (!is_cell_size(cell))
        cell = (Point){pixels.x / cells.x, pixels.y / cells.y};
    if (!is_cell_size(cell) && probe->wish != GRAPHICS_AUTO)
        cell = (Point){USUAL_CELL_WIDTH, USUAL_CELL_HEIGHT};
    if (protocol == IMAGES_NONE || !is_cell_size(cell) ||
        cells.x * cells.y > MAX_WINDOW_PIXELS / cell.x / cell.y)
        return (ImageSupport){IMAGES_NONE, {0, 0}};
    return (ImageSupport){protocol, cell};
}
