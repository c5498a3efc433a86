/* A scenario in which bots think and nobody moves, to look at one decision at a time. */
#pragma once

#include "server/game/bots/bots.h"
#include "server/game/bots/jobs.h"
#include "server/game/bots/sight.h"
#include "tests/rules/scenario.h"

enum { SECOND = TICKS_PER_SECOND };

static Scenario *s;
static bool is_bot[MAX_PLAYERS];
static Mind mind;

static inline int strike(void **cmocka_state)
{
    bots_free(mind.bots);
    mind.bots = NULL;
    return strike_stage(cmocka_state);
}

/* Each letter of `team` is a seat: p for a person, b for a bot. */
static inline void begin(const char *drawing, const char *team, ModeId mode)
{
    int size = 0;
    strike(NULL);
    for (int id = 0; id < MAX_PLAYERS; id++) {
        is_bot[id] = team[size] == 'b';
        size += team[size] != '\0';
    }
    s = stage_mode(drawing, size, mode);
    mind = (Mind){bots_new(BOTS_COOPERATE), &s->game, s->search, is_bot};
}

/* Time passes for the bots, but nobody moves. */
static inline void think_for(int ticks)
{
    while (ticks-- > 0) {
        s->game.tick++;
        bots_think(mind.bots, &s->game, s->search, is_bot, s->tick.turns);
    }
}

static inline void think(void)
{
    think_for(SECOND / 2);
}

static inline const Bot *bot(int id)
{
    return &mind.bots->bot[id];
}

static inline bool has_job(int id)
{
    return bot(id)->job.worth > 0;
}

static inline void lay_down(int id, int x, int y)
{
    put_player(s, id, x, y);
    s->game.players[id].state = PLAYER_DOWN;
    s->game.players[id].timer_ticks = 10 * SECOND;
}

static inline void set_tile(int x, Tile tile)
{
    grid_set(&s->game.grid, (Point){x, 0}, tile);
}

static const char corridor[] = "%P                                                         .%GG%\n";

static const char ring[] = "%%%%%%%%%%%%%%%%%%%\n"
                           "%P                %\n"
                           "% %%%%%%% %%%%%%% %\n"
                           "% %%%%%%% %%%%%%% %\n"
                           "% %%%%%%% %%%%%%% %\n"
                           "%                .%\n"
                           "%%%%%%%%%%%%%%%%%%%\n"
                           "%GG%%%%%%%%%%%%%%%%\n"
                           "%%%%%%%%%%%%%%%%%%%\n";

typedef enum { DOT, FRUIT, GHOST, POWER_UP, TEAMMATE, PRIZE_COUNT } Prize;

static inline void offer(Prize prize, int x)
{
    Game *game = &s->game;
    if (prize == DOT) {
        set_tile(x, TILE_DOT);
    } else if (prize == FRUIT) {
        game->board->fruit_tile = (Point){x, 0};
        game->fruit_ticks = SECOND;
    } else if (prize == GHOST) {
        put_ghost(s, 0, x, 0, DIR_LEFT, GHOST_HUNTED);
        game->power_ticks = 6 * SECOND;
    } else if (prize == POWER_UP) {
        game->teamwork.item_tile = (Point){x, 0};
        game->teamwork.item_ticks = SECOND;
    } else {
        lay_down(0, x, 0);
    }
}

static inline void call(int caller, Callout callout)
{
    bots_hear(mind.bots, &s->game, caller, callout);
    think();
}
