#include "client/term/probe.h"

#include <stdlib.h>
#include <string.h>

enum {
    LEAST_CELL_WIDTH = 5,
    MAX_CELL_WIDTH = 64,
    MAX_CELL_HEIGHT = 128,
    MAX_WINDOW_PIXELS = 40 * 1000 * 1000, /* more than an 8K screen; an ssh guest can claim any */
    USUAL_CELL_WIDTH = 10,
    USUAL_CELL_HEIGHT = 20,
};

/* These answer for themselves and not for the terminal that they run in, and take kitty's question
 * for a window's title. */
static bool is_in_multiplexer(void)
{
    const char *type = getenv("TERM");
    return getenv("ZELLIJ") ||
           (type && (strncmp(type, "screen", strlen("screen")) == 0 ||
                     strncmp(type, "tmux", strlen("tmux")) == 0)) ||
           getenv("TMUX") || getenv("STY");
}

void probe_ask(Probe *probe, Buffer *out)
{
    bool multiplexed = is_in_multiplexer();
    if (probe->wish == GRAPHICS_CELLS || (probe->wish == GRAPHICS_AUTO && multiplexed))
        return;
    buffer_append_text(out, "\033[16t");
    /* A terminal that does not know kitty's question may print it, so its row is wiped. */
    if (!probe->asked && !multiplexed)
        buffer_append_text(out, "\033_Gi=1,a=q,s=1,v=1,f=24;AAAA\033\\\r\033[K");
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

bool probe_take_reply(Probe *probe, const char *reply)
{
    Probe before = *probe;
    if (strcmp(reply, "_Gi=1;OK") == 0)
        probe->has_kitty = true;
    else if (strncmp(reply, "[?", 2) == 0) /* its class, and then its features; 4 is sixel */
        probe->has_sixel |= strstr(reply, ";4;") || strstr(reply, ";4c");
    else if (strncmp(reply, "[6;", 3) == 0)
        take_cell_size(probe, reply + 3);
    return probe->has_kitty != before.has_kitty || probe->has_sixel != before.has_sixel ||
           !point_equal(probe->cell, before.cell);
}

/* The terminal's own word on a cell comes first, since some count their borders into the window. */
ImageSupport probe_verdict(const Probe *probe, Point cells, Point pixels)
{
    bool forced = probe->wish == GRAPHICS_PIXELS;
    Point cell = probe->cell;
    if (!is_cell_size(cell))
        cell = (Point){pixels.x / cells.x, pixels.y / cells.y};
    if (!is_cell_size(cell) && forced)
        cell = (Point){USUAL_CELL_WIDTH, USUAL_CELL_HEIGHT};
    bool able = forced || (probe->asked && (probe->has_kitty || probe->has_sixel));
    if (!able || !is_cell_size(cell) || cells.x * cells.y > MAX_WINDOW_PIXELS / cell.x / cell.y)
        return (ImageSupport){IMAGES_NONE, {0, 0}};
    return (ImageSupport){probe->has_kitty ? IMAGES_KITTY : IMAGES_SIXEL, cell};
}
