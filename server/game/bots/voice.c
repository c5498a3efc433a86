/* What the bots say to the people in their team. */
#include "server/game/bots/bots.h"
#include "server/game/bots/jobs.h"

#include <string.h>

enum { PAUSE_TICKS = 2 * TICKS_PER_SECOND, REPEAT_TICKS = 8 * TICKS_PER_SECOND };

void bot_answer(const Mind *mind, int id, const char *words)
{
    mind->bots->voices[id] = (Voice){words, mind->game->tick, .is_new = true};
}

void bot_say(const Mind *mind, int id, const char *words)
{
    for (int seat = 0; seat < MAX_PLAYERS; seat++) {
        const Voice *voice = &mind->bots->voices[seat];
        int age = mind->game->tick - voice->tick;
        if (voice->words && ((seat == id && age < PAUSE_TICKS) ||
                             (age < REPEAT_TICKS && strcmp(voice->words, words) == 0)))
            return;
    }
    if (mind->is_bot[id])
        bot_answer(mind, id, words);
}

const char *bots_take_words(Bots *bots, int id)
{
    Voice *voice = &bots->voices[id];
    bool is_new = voice->is_new;
    voice->is_new = false;
    return is_new ? voice->words : NULL;
}
