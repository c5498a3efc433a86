#include "common/maze/files/legend.h"

#include <string.h>
#include <strings.h>

#include "common/base/array.h"
#include "common/base/text.h"
#include "common/maze/files/source.h"
#include "common/maze/maze.h"

static const struct {
    const char *name;
    char cell;
} ROLES[] = {
    {"wall", TILE_WALL}, {"floor", TILE_FLOOR},   {"start", CELL_PLAYER}, {"goal", CELL_GOAL},
    {"dot", TILE_DOT},   {"cookie", TILE_COOKIE}, {"door", TILE_DOOR},    {"ghost", CELL_GHOST},
    {"gate", TILE_GATE}, {"plate", TILE_PLATE},
};

char legend_cell(const Legend *legend, const char *symbol, int length)
{
    for (int i = 0; i < legend->count && length < LEGEND_SYMBOL_SIZE; i++) {
        const LegendEntry *entry = &legend->entries[i];
        if (!entry->symbol[length] && memcmp(entry->symbol, symbol, length) == 0)
            return entry->cell;
    }
    return 0;
}

bool legend_has_cell(const Legend *legend, char cell)
{
    for (int i = 0; i < legend->count; i++)
        if (legend->entries[i].cell == cell)
            return true;
    return false;
}

static bool refuse(const char *item, const char *complaint, Problem *problem)
{
    char safe[80];
    text_sanitize(item, safe, sizeof safe);
    return problem_set(problem, "--legend, at \"%s\": %s", safe, complaint);
}

static char cell_of_role(const char *name, size_t length)
{
    for (int i = 0; i < COUNT_OF(ROLES); i++)
        if (strlen(ROLES[i].name) == length && strncasecmp(name, ROLES[i].name, length) == 0)
            return ROLES[i].cell;
    return 0;
}

/* Returns the bytes of the whole number or the printable character that starts the text, or 0. */
static int symbol_length(const char *text)
{
    int sign = *text == '-', digits = (int)strspn(text + sign, "0123456789");
    if (digits > 0)
        return sign + digits < LEGEND_SYMBOL_SIZE ? sign + digits : 0;
    int32_t codepoint = -1;
    SourceLine line = {.text = text, .length = (int)strnlen(text, LEGEND_SYMBOL_SIZE)};
    int length = *text ? source_character(&line, 0, &codepoint) : 0;
    return text_is_printable(codepoint) ? length : 0;
}

/* Reads one ROLE=SYMBOL, and steps past it. A symbol may itself be a comma, a blank or '='. */
static bool read_item(const char **text, Legend *legend, Problem *problem)
{
    const char *item = *text;
    size_t name_length = strcspn(item, "=,");
    char cell = cell_of_role(item, name_length);
    if (!cell || item[name_length] != '=')
        return refuse(item,
                      "write ROLE=SYMBOL, where ROLE is wall, floor, start, goal, dot, cookie, "
                      "door, ghost, gate or plate",
                      problem);
    const char *symbol = item + name_length + 1;
    int length = symbol_length(symbol);
    if (length == 0 || (symbol[length] && symbol[length] != ','))
        return refuse(item,
                      "a symbol is one character or one number; for more, repeat the role, as in "
                      "wall=+,wall=-",
                      problem);
    char earlier = legend_cell(legend, symbol, length);
    if (earlier && earlier != cell)
        return refuse(item, "this symbol has another role already", problem);
    if (legend->count == LEGEND_MAX_SYMBOLS)
        return problem_set(problem, "--legend is over the limit of %d symbols", LEGEND_MAX_SYMBOLS);

    LegendEntry *entry = &legend->entries[legend->count++];
    memcpy(entry->symbol, symbol, length);
    entry->cell = cell;
    *text = symbol + length + strspn(symbol + length, ", ");
    return true;
}

bool legend_parse(const char *text, Legend *legend, Problem *problem)
{
    *legend = (Legend){0};
    if (!text)
        return true;
    do {
        if (!read_item(&text, legend, problem))
            return false;
    } while (*text);
    return true;
}
