#include "common/terms/bosses.h"

#define BOSS(id, word, ...) {__VA_ARGS__},

const char *const boss_words[] = {"none", BOSSES(ROW_WORD)};
const Boss bosses[] = {{"Boss", "", "is exposed!", .health = 0}, BOSSES(BOSS)};
