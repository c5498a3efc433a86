#include "common/terms/ghosts.h"

#define FACTS(id, word, label, contact, passes_doors) {label, contact, passes_doors},
#define PHRASE(id, word, phrase) phrase,

const char *const ghost_state_words[] = {GHOST_STATES(ROW_WORD)};
const GhostStateFacts ghost_state_facts[] = {GHOST_STATES(FACTS)};
const char *const reason_words[] = {REASONS(ROW_WORD)};
const char *const reason_phrases[] = {REASONS(PHRASE) ""};
