/* One team's game. Everything that changes it is an input of one pure function, which uses
 * integers and the game's own generator, and no clock, I/O or globals. So a setup and the inputs
 * replay a game. */
#pragma once

#include "common/base/problem.h"
#include "server/game/world/state.h"

typedef struct {
    uint64_t seed;
    Difficulty difficulty;
    int lives;
    int first_tick;
    ModeId mode;
    int skipped_levels; /* for a journey that starts at a later stage */
    bool seated[MAX_PLAYERS];
    int twist;
} GameSetup;

/* Starts the countdown to the first level. The game holds its own reference to the board. */
void game_init(Game *game, Board *board, GameSetup setup);
void game_free(Game *game);

/* Time passes only with INPUT_TICK, so a pause is a stretch with no ticks. */
typedef enum {
    INPUT_TICK,
    INPUT_JOIN,
    INPUT_LEAVE,
    INPUT_MAKE_WAY, /* a bot leaves, which does not cost the next newcomer its safe start */
    INPUT_AWAY,
    INPUT_BACK,
    INPUT_STOP,
    INPUT_RESUME, /* ends a pause: play goes on after a countdown */
    /* Only the next two inputs allocate memory. */
    INPUT_NEXT_LEVEL, /* only while game_awaits_next_level */
    INPUT_NEW_SHAPE,  /* only while game_awaits_new_shape: a rush refills half its maze */
} GameInputKind;

typedef struct {
    GameInputKind kind;
    union {
        Turn turns[MAX_PLAYERS]; /* for a tick */
        int player;              /* who joins, leaves, is away or is back */
        Board *board;            /* of the next level or the new shape; borrowed */
    };
} GameInput;

#define TICK_WITHOUT_KEYS ((GameInput){INPUT_TICK, .turns = {NO_TURN, NO_TURN, NO_TURN, NO_TURN}})

/* `search` is scratch memory, which many games may share. A tick fills `events`, a new shape adds
 * to those of its tick, and any other input empties them. */
void game_step(Game *game, const GameInput *input, Search *search, GameEvents *events);

/* Whether the rules can go on from this state. Positions must already lie within the grid. */
bool game_is_valid(const Game *game, Problem *problem);
/* Works out the fields that follow from the others, after those were read from a save. */
void game_derive(Game *game);
