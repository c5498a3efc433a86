/* Who has done what in one game, and so whom its score names and which team it is ranked as. It
 * goes by what people did, and not by who happens to be there. */
#pragma once

#include "protocol/state.h"
#include "server/game/world/state.h"
#include "server/rooms/match/seats.h"

/* Enough play to be one of the team, however long the game. */
enum { FULL_SHARE_TICKS = 30 * TICKS_PER_SECOND };

typedef struct {
    int ticks, bot_ticks, own_ticks; /* of play: by anybody, by bots, and by whoever has it now */
    int earlier_score, earlier_revives; /* of those who had it before */
} SeatShare;

/* Starts zeroed. */
typedef struct {
    SeatShare seats[MAX_PLAYERS];
    DepartedEntry departed[MAX_DEPARTED];
    int departed_count;
} Credits;

typedef struct {
    int size, bots;
    char names[MAX_PLAYERS][NAME_SIZE]; /* some may be empty */
} Team;

void credits_count_tick(Credits *credits, const Game *game, const bool is_bot[MAX_PLAYERS]);
/* Before the player in that seat leaves the game. */
void credits_note_departure(Credits *credits, const Game *game, int id, const char *name);
void credits_name_team(const Credits *credits, const Game *game, const Seat seats[MAX_PLAYERS],
                       Team *team);
