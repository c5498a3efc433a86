#include "common/terms/modes.h"

#include <string.h>

#define MODE(id, word, hooks, summary, least_team, ...) {#word, summary, least_team, __VA_ARGS__},

const char *const mode_words[] = {MODES(ROW_WORD)};
const Mode modes[] = {MODES(MODE)};

ModeId mode_named(const char *name)
{
    ModeId id = MODE_CLASSIC;
    while (id < MODE_COUNT && strcmp(modes[id].name, name) != 0)
        id++;
    return id;
}
