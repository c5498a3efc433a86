/* One team's game. A step is a pure function of the state and the commands: integers only, its
 * own generator, and no clock, I/O, globals or allocation. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "common/base/rng.h"
#include "common/terms/limits.h"
#include "server/game/board.h"
#include "server/game/body.h"
#include "server/game/levels.h"

enum {
    NO_PLAYER = -1,
    COUNTDOWN_TICKS = 3 * TICKS_PER_SECOND - 3, /* under 3 s even as a client times it */
    SAFE_TICKS = 5 * TICKS_PER_SECOND / 2,
    REVIVE_TICKS = 10 * TICKS_PER_SECOND,
    LATE_TURN_TICKS = TICKS_PER_SECOND / 5,
    MAX_SCORE = 2000000000,
    MAX_GAME_EVENTS = 48,
};

typedef enum { PLAYER_ABSENT, PLAYER_ALIVE, PLAYER_SAFE, PLAYER_DOWN } PlayerState;

typedef struct {
    int score, dots, ghosts, revives;
} PlayerStats;

/* The straight run that a player is on, for honouring a turn that arrives late. */
typedef struct {
    int units;                              /* since it last turned, started or was placed */
    int gain_units;                         /* where on the run it last ate or revived */
    int units_at_tick[LATE_TURN_TICKS + 1]; /* a ring, by tick; 0 for ticks before the run */
} Run;

typedef struct {
    PlayerState state;
    bool away;             /* out of the world, and its state and timer wait for it */
    int away_ticks;        /* of play that it has missed */
    int next_shelter_tick; /* before which coming back does not make it safe again */
    int timer_ticks;       /* left of being safe or down */
    Body body;
    bool running;
    Direction wanted;
    Run run;
    PlayerStats stats;
} Player;

typedef enum {
    GHOST_IN_BOX,
    GHOST_WANDER,
    GHOST_CHASE,
    GHOST_HUNTED,
    GHOST_RETURNING,
    GHOST_STATE_COUNT,
} GhostStateId;

typedef struct {
    int id;
    GhostStateId state;
    Body body;
    int wait_ticks;       /* in the box */
    int prey;             /* in a chase; otherwise NO_PLAYER */
    bool eaten_on_cookie; /* the latest one, which therefore can't make it Hunted again */
} Ghost;

typedef enum { GAME_COUNTDOWN, GAME_PLAYING, GAME_CLEARED, GAME_OVER } GamePhase;

typedef struct {
    Board *board;
    Grid grid; /* the board's, less what has been eaten */
    Difficulty difficulty;
    LevelRules rules;
    Rng rng;
    int tick;
    GamePhase phase;
    int phase_ticks; /* left of countdown or cleared */
    int level, score, lives;
    int food_left;
    int power_ticks;
    int ghosts_on_cookie; /* the team's chain */
    int fruit_ticks;
    int fall_owed_until_tick; /* somebody left while down, and the next to come takes its place */
    Player players[MAX_PLAYERS];
    Scent scents[MAX_PLAYERS]; /* by player, where the board keeps none */
    Ghost *ghosts;
    int ghost_count;
} Game;

typedef struct {
    Direction dir; /* DIR_NONE for no key */
    int seen_tick; /* the newest tick that the player had seen, or -1 */
} Command;

#define NO_COMMAND ((Command){DIR_NONE, -1})

typedef enum {
    EVENT_DOT,
    EVENT_COOKIE,
    EVENT_GHOST,
    EVENT_FRUIT,
    EVENT_CAUGHT,
    EVENT_REVIVE,
    EVENT_LIFE_LOST,
    EVENT_EXTRA_LIFE,
} GameEventKind;

typedef struct {
    GameEventKind kind;
    int player;
    Point tile;
    int points;
} GameEvent;

typedef struct {
    int count;
    GameEvent items[MAX_GAME_EVENTS];
} GameEvents;

typedef struct {
    uint64_t seed;
    Difficulty difficulty;
    int lives;
    int first_tick;
    bool seated[MAX_PLAYERS];
} GameSetup;

/* Level 1, counting down. The game holds its own reference to a board. */
void game_init(Game *game, Board *board, GameSetup setup);
void game_free(Game *game);

/* `search` is scratch memory, which many games may share. */
void game_step(Game *game, const Command commands[MAX_PLAYERS], Search *search, GameEvents *events);

/* The step allocates nothing, so it is the caller that brings each further level's board. */
bool game_awaits_next_level(const Game *game);
void game_begin_next_level(Game *game, Board *board);

/* Holds a game in play for a countdown, as after a pause. */
void game_count_down(Game *game);

void game_add_player(Game *game, int id);
void game_remove_player(Game *game, int id);
void game_set_away(Game *game, int id, bool away);
int game_team_size(const Game *game);
/* How many `ghosts` has room for. */
int game_most_ghosts(const Game *game);

/* After the fields were set from outside: works out the ones that follow from them. */
void game_derive(Game *game);

static inline bool player_is_standing(const Player *player)
{
    return !player->away && (player->state == PLAYER_ALIVE || player->state == PLAYER_SAFE);
}

static inline bool player_is_prey(const Player *player)
{
    return !player->away && player->state == PLAYER_ALIVE;
}

static inline bool player_needs_reviving(const Player *player)
{
    return !player->away && player->state == PLAYER_DOWN;
}
