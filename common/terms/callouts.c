#include "common/terms/callouts.h"

#define PHRASE(id, word, phrase) phrase,

const char *const callout_names[] = {CALLOUTS(ROW_WORD)};
const char *const callout_phrases[] = {CALLOUTS(PHRASE)};
