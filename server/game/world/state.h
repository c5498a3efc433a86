/* What a game consists of. Anybody may read it; only game.h changes it. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "common/base/rng.h"
#include "common/grid/blast.h"
#include "common/grid/link.h"
#include "common/grid/motion.h"
#include "common/terms/events.h"
#include "common/terms/ghosts.h"
#include "common/terms/journey.h"
#include "common/terms/limits.h"
#include "common/terms/modes.h"
#include "server/game/world/board.h"
#include "server/game/world/levels.h"

enum {
    COUNTDOWN_TICKS = 3 * TICKS_PER_SECOND - 3, /* under 3 s even as a client times it */
    SAFE_TICKS = 5 * TICKS_PER_SECOND / 2,
    REVIVE_TICKS = 10 * TICKS_PER_SECOND,
    CLEARED_TICKS = 2 * TICKS_PER_SECOND,
    FRUIT_TICKS = 9 * TICKS_PER_SECOND,
    WARNING_TICKS = TICKS_PER_SECOND, /* before a boss strikes */
    CARRY_TICKS = 5 * TICKS_PER_SECOND,
    CROWN_PERCENT = 20, /* that its carrier is slower */
    BOOST_PERCENT = 20,
    DOTS_PER_BONUS = 15,
    MAX_MULTIPLIER = 8,
    MAX_SCORE = 2000000000,
    MAX_GAME_EVENTS = 48,
};

typedef enum { PLAYER_ABSENT, PLAYER_ALIVE, PLAYER_SAFE, PLAYER_DOWN } PlayerState;

typedef struct {
    PlayerState state;
    bool away;             /* it is out of play, and its state and timer stand still */
    int away_ticks;        /* of play that it has missed */
    int next_shelter_tick; /* before which coming back does not make it safe again */
    int timer_ticks;       /* left of being safe or down */
    Body body;
    Steering steering;
    PlayerStats stats;
} Player;

/* What somebody leaves behind by going while down or about to be caught. The next newcomer takes
 * it over; otherwise it costs a life when its time is up. */
typedef struct {
    int until_tick; /* after which it is forgotten */
    int timer_ticks;
    Point tile;
} OwedFall;

/* A ghost's latest change of state. */
typedef struct {
    GhostStateId from;
    TransitionReason reason;
    int tick;
    int prey, tiles; /* for REASON_SAW_PREY: whom, and how far off */
} Transition;

typedef struct {
    int id;
    GhostStateId state;
    Transition transition;
    Body body;
    int wait_ticks;       /* in the box, or stunned */
    int prey;             /* in a chase; otherwise NOBODY */
    bool eaten_on_cookie; /* it was eaten on this cookie, which can't make it Hunted again */
} Ghost;

typedef enum { GAME_COUNTDOWN, GAME_PLAYING, GAME_CLEARED, GAME_OVER } GamePhase;

/* What a mode with teamwork keeps track of. It starts afresh with each level. */
typedef struct {
    int gate_ticks;        /* until the gates shut */
    int link_ticks;        /* until the link is charged */
    int bonus_dots;        /* eaten, and not yet spent on a link's or a rescue's points */
    int last_eater;        /* of a ghost on this cookie, or NOBODY */
    int moves[GOAL_COUNT]; /* made of each kind that a stage can ask for */
    Arming arming;
    int item_dots;  /* eaten since the last power-up appeared */
    int item_ticks; /* until the one in the maze is gone; 0 when there is none */
    Item item;
    Point item_tile;
    int effect_ticks[ITEM_COUNT]; /* left of each power-up; one that is kept stays at 1 */
} Teamwork;

/* How the team is doing in a stage of the journey. */
typedef struct {
    int par_ticks;   /* left */
    int stars;       /* once it is cleared */
    int goal_count;  /* for the team that began it */
    int goal_seen;   /* the moves toward its goal that the ghosts have reacted to */
    int light_ticks; /* until it is dark again */
    bool lost_life;
    bool overtime; /* its cookies have grown back, and only its dots still pay */
} StageRecord;

/* All parts of a boss change state together, by one clock. */
typedef struct {
    BossId boss;
    int health;
    int ticks;           /* left of the boss's state */
    int mark;            /* the player whom it stalks, or NOBODY */
    int helper;          /* who has done the first half of a hit while it is exposed, or NOBODY */
    bool cause_is_spent; /* what exposed it must end before it can expose it again */
    Blasts blasts;       /* while it warns and strikes */
} Fight;

/* With no carrier, it is on the throne for a moment after it got there, and else on its stand. */
typedef struct {
    int carrier;     /* or NOBODY */
    int carry_ticks; /* until the carrier drops it */
    int enthroned_ticks;
} Crown;

typedef struct {
    int clock_ticks;     /* left */
    int lost_multiplier; /* to the latest catch, while a rescue can still win it back */
    bool bare[2];        /* by MazeHalf: it is waiting for its new shape */
} Rush;

typedef struct {
    Board *board;
    Grid grid;          /* the board's, less what has been eaten */
    int layout_changes; /* counts the times that tiles have changed other than by eating */
    ModeId mode;
    int twist;   /* of a daily: see twists.h */
    int edition; /* of the rules that it began under */
    Difficulty difficulty;
    LevelRules rules;
    Rng rng;
    int tick;       /* the room's count, which goes on from game to game */
    int first_tick; /* of this game */
    GamePhase phase;
    int phase_ticks; /* left of countdown or cleared */
    int level, score, lives;
    int first_lives;
    int multiplier;
    int food_left;
    int power_ticks;
    int ghosts_on_cookie; /* eaten by the whole team, each worth twice the last */
    int fruit_ticks;
    OwedFall owed_falls[MAX_PLAYERS]; /* by the seat of the one who went */
    int next_shelter_tick; /* before which a newcomer is not safe, as it may be one who just went */
    bool gates_open;
    Teamwork teamwork;
    StageRecord stage;
    Fight fight;
    Crown crown;
    Rush rush;
    Player players[MAX_PLAYERS];
    DistanceField fields[MAX_PLAYERS]; /* by player, where the board keeps none */
    Ghost *ghosts;
    int ghost_count;
} Game;

typedef struct {
    int count;
    GameEvent items[MAX_GAME_EVENTS];
} GameEvents;

static inline const Mode *game_mode(const Game *game)
{
    return &modes[game->mode];
}

/* Everything periodic is timed by this, so that a seed gives the same game in any room. */
static inline int game_age_ticks(const Game *game)
{
    return game->tick - game->first_tick;
}

static inline const Navigation *game_navigation(const Game *game)
{
    return &game->board->navigation[game->gates_open];
}

static inline int game_ways_on(const Game *game, Point tile, Direction heading,
                               Direction ways[DIRECTION_COUNT])
{
    return motion_ways_on(&game->grid, tile, heading, false, ways);
}

static inline Point game_player_tile(const Game *game, int id)
{
    return body_tile(&game->players[id].body, &game->grid);
}

static inline Point game_ghost_tile(const Game *game, int id)
{
    return body_tile(&game->ghosts[id].body, &game->grid);
}

static inline bool game_player_touches(const Game *game, int id, Body body)
{
    return bodies_touch(&game->players[id].body, &body, &game->grid);
}

static inline int game_player_zone(const Game *game, int id)
{
    return board_zone(game->board, game_player_tile(game, id));
}

static inline bool game_has_spare_life(const Game *game)
{
    return game->lives > 0 || game_mode(game)->clock_ticks > 0;
}

static inline bool game_awaits_new_shape(const Game *game)
{
    return game->rush.bare[0] || game->rush.bare[1];
}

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
    return (game->power_ticks > 0 ? game->rules.powered_percent : game->rules.player_percent) +
           (game->teamwork.effect_ticks[ITEM_BOOST] > 0 ? BOOST_PERCENT : 0);
}

static inline int game_percent_of(const Game *game, int id)
{
    return game_player_percent(game) - (id == game->crown.carrier ? CROWN_PERCENT : 0);
}

static inline bool game_has_taught(const Game *game, StageGoal move)
{
    return !(game->rules.untaught >> move & 1);
}

/* With no fight, this is a boss with no health and no parts. */
static inline const Boss *game_boss(const Game *game)
{
    return &bosses[game->fight.boss];
}

/* From 0. */
static inline int game_boss_phase(const Game *game)
{
    int full = max_int(game_boss(game)->health, 1);
    return min_int((full - game->fight.health) * BOSS_PHASES / full, BOSS_PHASES - 1);
}

static inline bool game_boss_is_exposed(const Game *game)
{
    return game->fight.boss &&
           (game->ghosts[0].state == GHOST_EXPOSED || game->ghosts[0].state == GHOST_PINNED);
}

static inline bool player_is_standing(const Player *player)
{
    return !player->away && (player->state == PLAYER_ALIVE || player->state == PLAYER_SAFE);
}

/* A link or a pincer must be meant, so one who has not moved since being placed has no part. */
static inline bool player_can_team_up(const Player *player)
{
    return player_is_standing(player) && player->steering.running;
}

static inline bool player_is_prey(const Player *player)
{
    return !player->away && player->state == PLAYER_ALIVE;
}

static inline bool player_needs_reviving(const Player *player)
{
    return !player->away && player->state == PLAYER_DOWN;
}

static inline bool game_is_on_plate(const Game *game, int id)
{
    return player_is_standing(&game->players[id]) &&
           grid_at(&game->grid, game_player_tile(game, id)) == TILE_PLATE;
}

static inline bool game_is_plate_held(const Game *game)
{
    for (int id = 0; id < MAX_PLAYERS; id++)
        if (game_is_on_plate(game, id))
            return true;
    return false;
}

/* The first standing player in the seats after `id`, going round to `id` itself; or NOBODY. */
static inline int game_next_standing(const Game *game, int id)
{
    for (int next = id + 1; next <= id + MAX_PLAYERS; next++)
        if (player_is_standing(&game->players[next % MAX_PLAYERS]))
            return next % MAX_PLAYERS;
    return NOBODY;
}
