/* Sets the daily's medals, by having bots play that day's game. They depend only on the day and the
 * size of the team, so every server finds the same. The games are played a slice at a time. */
#pragma once

#include "server/rooms/match/match.h"

enum { KEPT_MEDALS = 2 * MAX_PLAYERS }; /* Yesterday's games may still be going on. */

/* One catch can halve a game's score, so the medals go by the mean of several. */
enum { MEDAL_GAMES = 6 };

typedef struct {
    int day;
    int team_size; /* 0 in a row that is not in use */
    Medals medals;
} MedalRow;

/* Zero it, and set `games`. */
typedef struct {
    MedalRow known[KEPT_MEDALS]; /* the newest first */
    MedalRow wanted;
    Match match;
    int games, games_played;
    int64_t total_score;
} Pacesetter;

void pacesetter_free(Pacesetter *pacesetter);

/* Returns NULL if they are not known yet. It then takes them on, unless it is busy with others, so
 * ask again whenever it has finished. */
const Medals *pacesetter_ask(Pacesetter *pacesetter, Catalog *catalog, int day, int team_size);

static inline bool pacesetter_is_busy(const Pacesetter *pacesetter)
{
    return pacesetter->wanted.team_size > 0;
}

/* Plays a few ticks, which take less than a millisecond. It must be busy. */
void pacesetter_work(Pacesetter *pacesetter);
