/* What a game consists of. Anybody may read it; only game.h changes it. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "common/base/rng.h"
#include "common/grid/motion.h"
#include "common/terms/limits.h"
#include "server/game/board.h"
#include "server/game/levels.h"

enum {
    NO_PLAYER = -1,
    COUNTDOWN_TICKS = 3 * TICKS_PER_SECOND - 3, /* under 3 s even as a client times it */
    SAFE_TICKS = 5 * TICKS_PER_SECOND / 2,
    REVIVE_TICKS = 10 * TICKS_PER_SECOND,
    MAX_SCORE = 2000000000,
    MAX_GAME_EVENTS = 48,
};

typedef enum { PLAYER_ABSENT, PLAYER_ALIVE, PLAYER_SAFE, PLAYER_DOWN } PlayerState;

typedef struct {
    int score, dots, ghosts, revives;
} PlayerStats;

typedef struct {
    PlayerState state;
    bool away;             /* out of the world, and its state and timer wait for it */
    int away_ticks;        /* of play that it has missed */
    int next_shelter_tick; /* before which coming back does not make it safe again */
    int timer_ticks;       /* left of being safe or down */
    Body body;
    Steering steering;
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

typedef enum {
    REASON_NEW_LEVEL,
    REASON_LEFT_BOX,
    REASON_SAW_PREY,
    REASON_LOST_PREY,
    REASON_COOKIE,
    REASON_COOKIE_ENDED,
    REASON_EATEN,
    REASON_CAME_HOME,
} TransitionReason;

/* A ghost's latest change of state. */
typedef struct {
    GhostStateId from;
    TransitionReason reason;
    int tick;
} Transition;

typedef struct {
    int id;
    GhostStateId state;
    Transition transition;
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
    int ghosts_on_cookie; /* eaten by the whole team, each worth twice the last */
    int fruit_ticks;
    /* By the seat of somebody who went while down: the next to join before then starts down. */
    int fall_owed_until_tick[MAX_PLAYERS];
    Player players[MAX_PLAYERS];
    DistanceField fields[MAX_PLAYERS]; /* by player, where the board keeps none */
    Ghost *ghosts;
    int ghost_count;
} Game;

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

static inline int game_team_size(const Game *game)
{
    int size = 0;
    for (int id = 0; id < MAX_PLAYERS; id++)
        size += game->players[id].state != PLAYER_ABSENT;
    return size;
}

static inline bool game_awaits_next_level(const Game *game)
{
    return game->phase == GAME_CLEARED && game->phase_ticks == 0;
}

static inline int game_player_percent(const Game *game)
{
    return game->power_ticks > 0 ? game->rules.powered_percent : game->rules.player_percent;
}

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
