/* Whole seeded games of bots. The tests play a few of each, and the benchmark plays many. */
#pragma once

#include "server/game/bots/skill.h"
#include "server/game/game.h"

/* What happened in some games together. */
typedef struct {
    int64_t score;
    int events[EVENT_KINDS];
    int last_seat_moves;
} Tally;

/* Plays a rush on normal, and adds it to the tally. The seats after the bots' press no key. */
void trial_rush(Search *search, uint64_t seed, int seats, int bot_count, BotManners manners,
                Tally *tally);

/* A playable maze with gates and plates wherever the seed puts them. */
Maze trial_gated_maze(uint64_t seed);
/* Plays one level of `teamwork` with ten lives, and takes the maze over. Returns the phase that it
 * ends in, which is GAME_PLAYING if the team is stuck: two minutes pass with no meal and no loss.
 */
GamePhase trial_level(Search *search, Maze maze, uint64_t seed, int team_size, bool has_ghosts);
/* The same in the seed's gated maze, with a team that depends on the seed too. */
GamePhase trial_gated_level(Search *search, uint64_t seed);
