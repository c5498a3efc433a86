#include "common/maze/files/alphabet.h"

#include <assert.h>
#include <string.h>

#include "common/base/array.h"
#include "common/maze/maze.h"
#include "common/terms/limits.h"

bool alphabet_is_usual_wall(int32_t codepoint)
{
    static const int32_t usual[] = {'X', 'x', '*', 'W', '@', 0x2588, 0x2593, 0x25a0};
    for (int i = 0; i < COUNT_OF(usual); i++)
        if (codepoint == usual[i])
            return true;
    return false;
}

/* Once all codes are taken, further symbols share the last. By then the file has many that mean
 * nothing, and will be refused for the first of them. */
static inline uint8_t code_of(Alphabet *alphabet, const char *text, int length)
{
    if (length == 1 && (uint8_t)*text < ALPHABET_ASCII)
        return (uint8_t)*text;
    assert(length < LEGEND_SYMBOL_SIZE);
    char padded[LEGEND_SYMBOL_SIZE] = {0};
    memcpy(padded, text, length);
    for (int code = ALPHABET_ASCII; code < alphabet->size; code++)
        if (memcmp(alphabet->symbols[code].text, padded, sizeof padded) == 0)
            return (uint8_t)code;
    if (alphabet->size < ALPHABET_SIZE)
        memcpy(alphabet->symbols[alphabet->size++].text, padded, sizeof padded);
    return (uint8_t)(alphabet->size - 1);
}

void alphabet_start(Alphabet *alphabet, const Source *source, const Legend *legend)
{
    *alphabet = (Alphabet){.source = source, .size = ALPHABET_ASCII};
    for (const LegendEntry *at = legend->entries; at < legend->entries + legend->count; at++) {
        Symbol *symbol = &alphabet->symbols[code_of(alphabet, at->symbol, (int)strlen(at->symbol))];
        symbol->cell = at->cell;
        symbol->in_legend = true;
    }
}

uint8_t alphabet_count(Alphabet *alphabet, const SourceLine *line, int offset, int length)
{
    uint8_t code = code_of(alphabet, line->text + offset, length);
    Symbol *symbol = &alphabet->symbols[code];
    if (symbol->count++ == 0) {
        symbol->line = *line;
        symbol->offset = offset;
    }
    return code;
}

void alphabet_define(Alphabet *alphabet, const char *symbols, const char *cells)
{
    assert(strlen(symbols) == strlen(cells));
    for (int i = 0; symbols[i]; i++) {
        Symbol *symbol = &alphabet->symbols[(uint8_t)symbols[i]];
        if (!symbol->in_legend)
            symbol->cell = cells[i];
    }
}

static int count_cells(const Alphabet *alphabet, char cell)
{
    int count = 0;
    for (int code = 0; code < alphabet->size; code++)
        if (alphabet->symbols[code].cell == cell)
            count += alphabet->symbols[code].count;
    return count;
}

bool alphabet_has_cell(const Alphabet *alphabet, char cell)
{
    return count_cells(alphabet, cell) > 0;
}

/* A letter is taken for an end only if it stands once, and nothing else marks that end. */
static bool can_mark(const Alphabet *alphabet, const Symbol *letter, char cell)
{
    if (letter->in_legend)
        return letter->count > 0 && letter->cell == cell;
    return letter->count == 1 && !alphabet_has_cell(alphabet, cell);
}

void alphabet_find_ends(Alphabet *alphabet, const char *pairs)
{
    for (; *pairs; pairs += 2) {
        Symbol *start = &alphabet->symbols[(uint8_t)pairs[0]];
        Symbol *goal = &alphabet->symbols[(uint8_t)pairs[1]];
        if (can_mark(alphabet, start, CELL_PLAYER) && can_mark(alphabet, goal, CELL_GOAL)) {
            start->cell = CELL_PLAYER;
            goal->cell = CELL_GOAL;
        }
    }
    /* Only S is a start with no letter to go with it. Its goal, if any, is the E of every form. */
    if (can_mark(alphabet, &alphabet->symbols['S'], CELL_PLAYER))
        alphabet->symbols['S'].cell = CELL_PLAYER;
}

static bool comes_before(const Symbol *a, const Symbol *b)
{
    return a->line.number != b->line.number ? a->line.number < b->line.number
                                            : a->offset < b->offset;
}

static Symbol *first_with_cell(Alphabet *alphabet, char cell, int *kinds)
{
    Symbol *first = NULL;
    *kinds = 0;
    for (Symbol *at = alphabet->symbols; at < alphabet->symbols + alphabet->size; at++) {
        if (at->count == 0 || at->cell != cell)
            continue;
        ++*kinds;
        if (!first || comes_before(at, first))
            first = at;
    }
    return first;
}

Symbol *alphabet_first_unknown(Alphabet *alphabet, int *kinds)
{
    return first_with_cell(alphabet, 0, kinds ? kinds : &(int){0});
}

bool alphabet_doubt(const Alphabet *alphabet, char symbol, const SourceLine *line, int offset,
                    const char *doubt)
{
    return alphabet->symbols[(uint8_t)symbol].in_legend ||
           source_fail(alphabet->source, line, offset, "%s", doubt);
}

/* A start's number stands once, or once for each of a team. Any more, and it is likelier the wall.
 */
static bool check_numbered_starts(const Alphabet *alphabet)
{
    int most = alphabet_has_cell(alphabet, TILE_WALL) ? MAX_PLAYERS : 1;
    for (const char *digits = "123456789"; *digits; digits++) {
        char digit = *digits;
        const Symbol *symbol = &alphabet->symbols[(uint8_t)digit];
        if (symbol->count <= most ||
            !(symbol->cell == CELL_PLAYER || source_is_digit(symbol->cell)))
            continue;
        Problem doubt;
        problem_set(&doubt,
                    "'%c' would be %d starts; say what it is with --legend wall=%c, start=%c or "
                    "ghost=%c",
                    digit, symbol->count, digit, digit, digit);
        if (!alphabet_doubt(alphabet, digit, &symbol->line, symbol->offset, doubt.text))
            return false;
    }
    return true;
}

bool alphabet_check(Alphabet *alphabet, const char *complaint)
{
    const Symbol *unknown = alphabet_first_unknown(alphabet, NULL);
    if (unknown)
        return source_fail_on_character(alphabet->source, &unknown->line, unknown->offset,
                                        complaint);
    if (!check_numbered_starts(alphabet))
        return false;
    const Symbol *goal = first_with_cell(alphabet, CELL_GOAL, &(int){0});
    return count_cells(alphabet, CELL_GOAL) <= 1 ||
           source_fail_on_character(alphabet->source, &goal->line, goal->offset,
                                    "is one of several goals, and a maze has one at most; give it "
                                    "another role with --legend");
}

void alphabet_translate(const Alphabet *alphabet, Grid *grid)
{
    for (char *at = grid->tiles, *end = at + grid_area(grid); at < end; at++)
        *at = alphabet->symbols[(uint8_t)*at].cell;
}
