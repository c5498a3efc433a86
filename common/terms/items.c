#include "common/terms/items.h"

#define FACTS(id, word, seconds, sound, ink, sign, caption, remark) {seconds, sign, caption},

const char *const item_words[] = {ITEMS(ROW_WORD)};
const ItemFacts item_facts[] = {ITEMS(FACTS)};
