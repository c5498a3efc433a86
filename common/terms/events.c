#include "common/terms/events.h"

#define OF_EVENT(id, word, sound, popup, remark) {popup, remark},
#define OF_ITEM(id, word, seconds, sound, ink, sign, caption, remark) {#word "!", remark},

const char *const event_words[] = {EVENTS(ROW_WORD) ITEMS(ROW_WORD)};
const EventFacts event_facts[] = {EVENTS(OF_EVENT) ITEMS(OF_ITEM){"", ""}};
