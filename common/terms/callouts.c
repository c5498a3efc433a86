#include "common/terms/callouts.h"

#define PHRASE(id, word, phrase, duty) phrase,
#define DUTY(id, word, phrase, duty) duty,

const char *const callout_names[] = {CALLOUTS(ROW_WORD)};
const char *const callout_phrases[] = {CALLOUTS(PHRASE)};
const char *const callout_duties[] = {CALLOUTS(DUTY)};
