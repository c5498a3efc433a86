#include "client/term/device/terminfo.h"

#include <ctype.h>
#include <langinfo.h>
#include <stdlib.h>
#include <string.h>
#include <term.h>
#include <unistd.h>

#include "common/base/array.h"
#include "common/base/text.h"

#define FULL_XTERM "xterm-256color"

static bool is_plain_name(const char *name)
{
    while (isalnum((unsigned char)*name) || (*name && strchr("+-._", *name)))
        name++;
    return !*name;
}

/* A type that this machine has no entry for is most likely a newer terminal, such as an ssh
 * guest's, and those all understand xterm. Plain "xterm" is what xterm and PuTTY call themselves,
 * and its entry has only 8 of their 256 colours. Returns the type that was loaded, or NULL. */
static const char *load_entry(const char *given)
{
    const char *const types[] = {strcmp(given, "xterm") == 0 ? FULL_XTERM : given, FULL_XTERM,
                                 given};
    int found = 0; /* 1 with a failure means a known terminal that prints on paper */
    for (int i = 0; i < COUNT_OF(types) && found != 1; i++)
        if (setupterm(types[i], STDOUT_FILENO, &found) == 0)
            return types[i];
    return NULL;
}

/* Delays such as "$<5>" are left out, since only a slow serial line needed them. */
static void append_capability(char to[TERMINFO_STRING_BYTES], const char *name)
{
    size_t length = strlen(to);
    for (const char *at = tigetstr(name); at && *at && length + 1 < TERMINFO_STRING_BYTES; at++) {
        if (at[0] == '$' && at[1] == '<' && strchr(at, '>'))
            at = strchr(at, '>');
        else
            to[length++] = *at;
    }
    to[length] = '\0';
}

static void describe(Terminfo *info, const char *type, bool ascii)
{
    const char *no_colour = getenv("NO_COLOR");
    bool has_colours = tigetnum("colors") >= 8;
    *info = (Terminfo){.display = {GLYPHS_UNICODE, has_colours && !(no_colour && no_colour[0])},
                       .has_256_colours = tigetnum("colors") >= 256,
                       .erases_in_colour = tigetflag("bce") > 0,
                       .scrolls_at_corner = tigetflag("am") > 0 && tigetflag("xenl") <= 0};
    /* A type with no colour at all, such as vt100, is older than Unicode too. */
    if (ascii || !has_colours || strcmp(nl_langinfo(CODESET), "UTF-8") != 0)
        info->display.glyphs = GLYPHS_ASCII;
    else if (text_after(type, "linux"))
        info->display.glyphs = GLYPHS_CONSOLE;
    append_capability(info->enter, "smcup");
    append_capability(info->enter, "sgr0");
    append_capability(info->enter, "smkx");
    append_capability(info->leave, "rmcup");
    append_capability(info->leave, "rmkx");
    append_capability(info->clear, "clear");
}

bool terminfo_read(Terminfo *info, bool ascii, Problem *problem)
{
    const char *given = getenv("TERM");
    const char *type = given && given[0] && is_plain_name(given) ? load_entry(given) : NULL;
    if (type) {
        const char *move = tigetstr("cup");
        bool fit = move && strncmp(move, "\033[", 2) == 0;
        describe(info, type, ascii);
        del_curterm(cur_term);
        if (fit)
            return true;
    }
    char name[64];
    text_sanitize(given ? given : "", name, sizeof name);
    return problem_set(problem, "The game can't draw on a terminal of type \"%s\"; try TERM=xterm.",
                       name);
}
