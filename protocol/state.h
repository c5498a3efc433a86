/* The state of a room, as `tick`, `snapshot` and `plans` lines carry it. */
#pragma once

#include <stdbool.h>

#include "common/base/buffer.h"
#include "common/grid/blast.h"
#include "common/grid/link.h"
#include "common/terms/daily.h"
#include "common/terms/events.h"
#include "common/terms/ghosts.h"
#include "protocol/json.h"
#include "protocol/protocol.h"

enum {
    MAX_UNIT = 1024,
    MAX_EATEN_PER_TICK = 16,
    MAX_EVENTS_PER_TICK = 32,
    MAX_PLAN_TILES = 64,
    MAX_BOSS_HEALTH = 12,
    MAX_DEPARTED = 4,
    MAX_STANDINGS_ROWS = 5,
    TWIST_SIZE = 10 + 1,
    TWIST_TEXT_SIZE = 160 + 1,
    MAX_TIMER_TICKS = 3600 * TICKS_PER_SECOND,
    MAX_SPEED_PERCENT = 300, /* limits how far a hostile server can move an actor in a tick */
    /* In a course, players and ghosts are numbered together. */
    FIRST_GHOST_ACTOR = MAX_PLAYERS,
    MAX_ACTORS = MAX_PLAYERS + MAX_GHOSTS,
};

typedef enum {
    PHASE_LOBBY,
    PHASE_COUNTDOWN,
    PHASE_PLAYING,
    PHASE_CLEARED,
    PHASE_PAUSED,
    PHASE_OVER,
} Phase;
extern const char *const phase_names[PHASE_OVER + 1];

/* The phases in which every tick brings a line. */
static inline bool phase_is_ticking(Phase phase)
{
    return phase == PHASE_COUNTDOWN || phase == PHASE_PLAYING || phase == PHASE_CLEARED;
}

typedef enum { WIRE_ALIVE, WIRE_SAFE, WIRE_DOWN, WIRE_AWAY } WirePlayerState;
extern const char *const wire_player_state_names[WIRE_AWAY + 1];

/* In a tunnel's mouth x (or y) lies between the last tile's centre and width * unit, where it
 * wraps to 0. The codec only bounds it by the largest maze. */
typedef struct {
    int id;
    int x, y;
    Direction dir;  /* never DIR_NONE */
    int state;      /* a WirePlayerState or a GhostStateId */
    int down_ticks; /* until a downed player costs a life; 0 when there is none to spend */

    /* Its course, which `tick` lines leave out: see dead_reckoning.h. */
    int speed; /* in percent; 0 while it can't move */
    int effort;
    Direction wanted; /* a player's next turn; a ghost's at its next junction */
    bool running;
    int safe_ticks; /* until a safe player can be caught again */
    int key_number; /* of the player's latest key that the course includes */
    int run_units;  /* since it last turned; never sent */
} WireActor;

/* Whether its touch is deadly. */
static inline bool wire_ghost_is_hunter(const WireActor *ghost)
{
    return ghost_state_facts[ghost->state].contact == CONTACT_DEADLY;
}

/* The ghosts that are in a boss's states make up the boss. */
typedef struct {
    BossId kind;
    int health, full_health; /* the second is 0 where there is no boss */
    int mark;                /* the player whom it stalks, or NOBODY */
    Blasts blasts;           /* while it warns and strikes */
    int exposed_ticks;       /* left in which it can be hurt; else 0 */
} WireBoss;

typedef struct {
    int present;
    Point tile, throne; /* `tile` is where it lies while nobody carries it */
    int carrier;        /* or NOBODY */
    int carry_ticks;    /* until the carrier drops it */
} WireCrown;

/* What a mode with teamwork adds to every state line. */
typedef struct {
    bool present;
    bool gates_open, dark;
    bool no_link, no_pincer; /* the journey has not taught that move yet */
    bool active[ITEM_COUNT]; /* the power-ups that are running or kept */
    int link_ticks;          /* until the link is charged */
    int clock_ticks;         /* left of a timed game */
    int par_ticks;           /* left of a stage's par */
    int goal_left;           /* moves that the stage still asks for */
    int multiplier;
    Arming arming;
    Item item;
    Point item_tile;
    WireBoss boss;
    WireCrown crown;
} WireTeam;

/* What every state line holds. */
typedef struct {
    int tick;
    int score;
    int timer_ticks;  /* left of a countdown, or until lobby and over start a game; else 0 */
    int hunted_ticks; /* left of the power cookie; else 0 */
    int fruit_points; /* 0 when there is no fruit */
    Point fruit;
    int dining_speed; /* the players' speed with no cookie, on which the time to eat depends */
    WireTeam team;
    int player_count, ghost_count, eaten_count, event_count;
    WireActor players[MAX_PLAYERS];
    WireActor ghosts[MAX_GHOSTS];
    Point eaten[MAX_EATEN_PER_TICK];
    GameEvent events[MAX_EVENTS_PER_TICK];
} WireState;

/* The order that a bot is under. */
typedef struct {
    bool present;
    Callout kind;
} WireOrder;

typedef struct {
    int id;
    char name[NAME_SIZE];
    WireOrder order;
    bool bot, ready;
    bool offline;      /* its client is gone or silent */
    PlayerStats stats; /* in this game, as of this snapshot */
} RosterEntry;

/* What somebody did in this game before giving up a seat. */
typedef struct {
    char name[NAME_SIZE]; /* empty in a row that sums up several */
    PlayerStats stats;
    int ticks; /* of play */
} DepartedEntry;

/* Somebody with no seat: a spectator, or one who is knocking. */
typedef struct {
    int id; /* from 1; a kick or an answer to a knock names it */
    char name[NAME_SIZE];
} Visitor;

/* A row of the table that a game is ranked in. */
typedef struct {
    int rank, score;
    char names[NAME_SIZE]; /* of the team, cut to fit; empty for an unlisted room */
} StandingsRow;

typedef struct {
    int best; /* of the other games in the table: the score to beat, or 0 */
    int row_count;
    StandingsRow rows[MAX_STANDINGS_ROWS]; /* from the top, once this game's score is stored */
} Standings;

typedef struct {
    WireState state;
    Phase phase;
    int level, lives, sight;
    Grid maze; /* owned after decoding; borrowed for encoding */
    char maze_name[MAZE_NAME_SIZE];
    RosterEntry roster[MAX_PLAYERS];
    int roster_count;
    DepartedEntry departed[MAX_DEPARTED]; /* with the roster, they add up to the score */
    int departed_count;
    int leader;    /* who may change settings and kick, or NOBODY */
    int paused_by; /* NOBODY in a pause: the room is waiting for its people to come back */
    int spectators;
    Visitor watchers[MAX_SPECTATORS]; /* also those who talked and have just left; by id */
    int watcher_count;
    Visitor knock; /* who has waited longest for the leader's answer; its id is 0 for nobody */
    char knock_companion[NAME_SIZE]; /* whom that answer lets in too, or empty */
    int rank; /* in `over`, the place among the stored scores of this kind; else 0 */
    Standings standings;
    char twist[TWIST_SIZE], twist_text[TWIST_TEXT_SIZE]; /* of a daily; the text only in a lobby */
    Medals medals;
    int team_size, team_bots; /* in `over`, the team that the game is ranked as; else 0 */
    ModeId mode; /* of the game that is shown; at the results, the settings may have moved on */
    int stars;   /* of a stage that has just been cleared; with `over`, the journey is won */
    int barred_stars; /* with those: the ones that the difficulty or the bots ruled out */
    int stage_ticks;  /* with those: how long it took */
    bool brought;     /* the settings' maze is one that a leader brought */
    RoomSettings settings;
} Snapshot;

/* A ghost's latest change of state. */
typedef struct {
    bool present;
    GhostStateId from;
    TransitionReason reason;
    int player, tiles; /* for REASON_SAW_PREY: whom, and how far off; otherwise NOBODY and 0 */
} WireTransition;

/* Where a ghost is heading. `path` starts at the next tile centre that it reaches: A*'s in a
 * chase, the distance field's on the way home, and empty otherwise, when `target` means nothing. */
typedef struct {
    int id;
    int prey; /* or NOBODY */
    Point target;
    WireTransition transition;
    int path_length;
    Point path[MAX_PLAN_TILES];
} GhostPlan;

/* Whether some player is neither down nor away. */
bool wire_state_has_standing(const WireState *state);
/* Copies only the entries that are in use, which are a small part of the arrays. */
void wire_state_copy(WireState *to, const WireState *from);

/* These are the parts that a `news` line shares. */
void wire_heading_format(Json *items, WireActor *course);
void wire_course_format(Json *list, int *actor, WireActor *course);
void wire_arming_format(Json *json, Arming *arming);
void wire_blasts_format(Json *json, Blasts *blasts);
void wire_order_format(Json *json, WireOrder *order);
void wire_team_format(Json *json, WireTeam *team);
void wire_fruit_format(Json *json, WireState *state);
void wire_eaten_format(Json *json, WireState *state);
void wire_events_format(Json *json, WireState *state);

void wire_state_format(Json *json, WireState *state);
void snapshot_format(Json *json, Snapshot *snapshot);
void ghost_plan_format(Json *json, GhostPlan *plan);
void departed_list_format(Json *json, DepartedEntry departed[MAX_DEPARTED], int *count);
void room_settings_format(Json *json, RoomSettings *settings);
