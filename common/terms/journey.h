/* The journey's stages, as far as both the map on a client and the rules know them. */
#pragma once

#include <stdbool.h>

#include "common/grid/grid.h"
#include "common/terms/bosses.h"

/* What a stage asks for beside its dots. The last column names one such move. */
// clang-format off
#define GOALS(ROW) \
    ROW(GOAL_STUNS,   "stun") \
    ROW(GOAL_PINCERS, "pincer") \
    ROW(GOAL_RELAYS,  "relay") \
    ROW(GOAL_CROWNS,  "crown")
// clang-format on

typedef enum { GOAL_NONE, GOALS(ROW_ID) GOAL_COUNT } StageGoal;

#define JOURNEY_SUMMARY "Twenty stages that take two, and five bosses"
#define JOURNEY_IN_BRIEF "twenty stages that take two"

/* A world has STAGES_PER_WORLD stages, though the last may have fewer. */
#define JOURNEY_WORLD_NAMES                                                                        \
    "The Gatehouse", "The Power Plant", "The Haunted Keep", "The Catacombs", "The Palace"

/* The columns are: the stage's drawing in server/game/modes/journey_mazes.c, and then the fields of
 * a JourneyStage. Stars and saved games know a stage by its number, so a new stage goes last. */
// clang-format off
#define STAGES(ROW) \
    ROW(SIDE_BY_SIDE, "Side by Side", 30, \
        "Eat every dot. If your friend is caught, a touch revives them.", \
        .ghosts = {{2, -25}, {2, -20}, {2, -15}}, .sight_tiles = 5, .old_number = 1) \
    ROW(AFTER_YOU, "After You", 45, \
        "The gate is open while one of you stands on a plate.", \
        .ghosts = {{2, -20}, {3, -12}, {3, -5}}, .sight_tiles = 6, .old_number = 2) \
    ROW(SWAP_OVER, "Swap Over", 60, \
        "Any plate opens every gate. Once you are through, let your friend in.", \
        .ghosts = {{3, -12}, {3, -5}, {4, 0}}, .sight_tiles = 7, .old_number = 3) \
    ROW(THE_WARDEN, "The Warden", 80, \
        "One holds a plate, one lures it into a gate. Step off to slam it shut!", \
        .ghosts = {{2, -6}, {2, 4}, {2, 5}}, .sight_tiles = 5, .boss = BOSS_WARDEN) \
    ROW(LIVE_WIRE, "Live Wire", 80, \
        "Line up in one corridor to link. A ghost between you is stunned.", \
        .ghosts = {{3, -8}, {4, -7}, {3, 6}}, .sight_tiles = 6, .old_number = 5, \
        .goal = GOAL_STUNS, .goal_count = 3) \
    ROW(SPARE_PARTS, "Spare Parts", 100, \
        "No cookies here. Take a power-up, and the whole team gets it.", \
        .ghosts = {{3, 2}, {4, 3}, {4, 5}}, .sight_tiles = 6, .old_number = 6, \
        .dots_per_item = 20, .goal = GOAL_STUNS, .goal_count = 5) \
    ROW(THE_DYNAMO, "The Dynamo", 140, \
        "Open the coils for each other. Every stun speeds the ghosts up.", \
        .ghosts = {{3, -2}, {3, 1}, {3, 4}}, .sight_tiles = 6, .old_number = 8, \
        .dots_per_item = 70, .goal = GOAL_STUNS, .goal_count = 6) \
    ROW(THE_WORM, "The Worm", 130, \
        "It rests after each strike. Then line up with it between you: a link!", \
        .ghosts = {{2, 13}, {2, 15}, {2, 25}}, .sight_tiles = 5, .dots_per_item = 70, \
        .boss = BOSS_WORM) \
    ROW(CORNERED, "Cornered", 70, \
        "Eat a cookie, then close in on a ghost from both sides: a pincer.", \
        .ghosts = {{4, 22}, {4, 30}, {4, 26}}, .sight_tiles = 9, .old_number = 9, \
        .dots_per_item = 70, .goal = GOAL_PINCERS, .goal_count = 9) \
    ROW(PASS_IT_ON, "Pass It On", 135, \
        "Take turns to eat ghosts: each relay makes the cookie last longer.", \
        .ghosts = {{4, 11}, {4, 20}, {4, 25}}, .sight_tiles = 9, .old_number = 10, \
        .dots_per_item = 70, .goal = GOAL_RELAYS, .goal_count = 6) \
    ROW(PORTCULLIS, "Portcullis", 105, \
        "Gates hold the ghosts in too, so be near a cookie when you open up.", \
        .ghosts = {{5, 10}, {5, 22}, {5, 31}}, .sight_tiles = 9, .old_number = 11, \
        .dots_per_item = 70, .goal = GOAL_PINCERS, .goal_count = 7) \
    ROW(THE_TWINS, "The Twins", 120, \
        "Eat a cookie. Then each bite a different twin, at the same time!", \
        .ghosts = {{4, 3}, {4, 21}, {4, 40}}, .sight_tiles = 8, .cookie_cut_percent = 50, \
        .boss = BOSS_TWINS) \
    ROW(BLACKOUT, "Blackout", 105, \
        "You see only what is near one of you. Keep together, and link.", \
        .ghosts = {{3, 0}, {4, 1}, {4, 5}}, .sight_tiles = 5, .old_number = 7, \
        .dots_per_item = 70, .dark = true, .goal = GOAL_STUNS, .goal_count = 6) \
    ROW(LAMPLIGHTERS, "Lamplighters", 140, \
        "A plate lights the maze for a while. Light it, and then hunt.", \
        .ghosts = {{5, 14}, {5, 31}, {5, 35}}, .sight_tiles = 7, .dots_per_item = 70, \
        .dark = true, .goal = GOAL_RELAYS, .goal_count = 7) \
    ROW(THE_VAULT, "The Vault", 135, \
        "One plate opens the vault and lights it. Rob it, and trap its guards.", \
        .ghosts = {{5, 8}, {5, 19}, {5, 29}}, .sight_tiles = 7, .old_number = 4, \
        .dots_per_item = 70, .dark = true, .goal = GOAL_PINCERS, .goal_count = 6) \
    ROW(THE_LANTERN, "The Lantern", 115, \
        "The one it chases steps on a plate to dazzle it. The other bites it!", \
        .ghosts = {{4, 3}, {4, 14}, {4, 36}}, .sight_tiles = 5, .dots_per_item = 70, \
        .dark = true, .boss = BOSS_LANTERN) \
    ROW(HEAVY_IS_THE_HEAD, "Heavy Is the Head", 115, \
        "Bring the crown to the throne. Link to pass it on before it drops.", \
        .ghosts = {{3, -2}, {4, -3}, {4, 2}}, .sight_tiles = 4, .dots_per_item = 70, \
        .goal = GOAL_CROWNS, .goal_count = 2, .crown = {1, 19}, .throne = {27, 1}) \
    ROW(MOONLIGHT_FLIT, "Moonlight Flit", 105, \
        "Carry the crowns out through the dark. A catch sends one back.", \
        .ghosts = {{3, 3}, {4, -6}, {4, 2}}, .sight_tiles = 4, .dots_per_item = 70, \
        .dark = true, .goal = GOAL_CROWNS, .goal_count = 3, .crown = {27, 20}, \
        .throne = {1, 1}) \
    ROW(THE_THRONE_ROOM, "The Throne Room", 150, \
        "One holds the gate while the other fetches the crown. Then link up.", \
        .ghosts = {{3, -11}, {4, -13}, {4, -12}}, .sight_tiles = 4, .old_number = 12, \
        .dots_per_item = 70, .goal = GOAL_CROWNS, .goal_count = 2, .crown = {14, 1}, \
        .throne = {27, 21}) \
    ROW(THE_KING, "The King", 160, \
        "Bring the crown to the throne. When he kneels, come from two sides!", \
        .ghosts = {{3, -7}, {3, 3}, {3, 9}}, .sight_tiles = 4, .dots_per_item = 70, \
        .boss = BOSS_KING, .crown = {1, 19}, .throne = {27, 1})
// clang-format on

#define STAGE_INDEX(drawing, ...) INDEX_OF_##drawing,
enum { STAGES(STAGE_INDEX) JOURNEY_STAGES };

enum {
    STAGES_PER_WORLD = 4,
    JOURNEY_WORLDS = (JOURNEY_STAGES + STAGES_PER_WORLD - 1) / STAGES_PER_WORLD,
};

/* A stage's stars are a set of these. */
enum { STAR_CLEARED = 1, STAR_NO_LIFE_LOST = 2, STAR_UNDER_PAR = 4, ALL_STARS = 7 };

typedef struct {
    int count;         /* beside the boss */
    int extra_percent; /* of speed, as Hunters */
} StageGhosts;

typedef struct {
    const char *name;
    int par_seconds;
    const char *lesson;     /* one sentence, shown before it begins */
    StageGhosts ghosts[3];  /* for a team of two, three and four */
    int sight_tiles;        /* of those, against two players on normal */
    int old_number;         /* of the stage of release 2.0.0 that it descends from, or 0 */
    int dots_per_item;      /* 0 for no power-ups */
    int cookie_cut_percent; /* by which a cookie is shorter than usual */
    StageGoal goal;
    int goal_count;      /* for two players */
    BossId boss;         /* beating it clears the stage, whatever dots are left */
    bool dark;           /* players see only what is near one of them, until a plate lights it */
    Point crown, throne; /* where the crown lies and where it must go; 0, 0 for no crown */
} JourneyStage;

extern const char *const journey_worlds[];
extern const char *const goal_names[GOAL_COUNT];

/* Stages are numbered from 1. */
const JourneyStage *journey_stage(int number);

/* In the dark, whether a player or a boss on one tile lights another. */
static inline bool journey_light_reaches(Point light, Point tile)
{
    enum { LIGHT_TILES = 5 };
    int dx = tile.x - light.x, dy = tile.y - light.y;
    return dx * dx + dy * dy <= LIGHT_TILES * (LIGHT_TILES + 1);
}

/* The first stage that asks for a move teaches it, and no earlier stage has it. */
bool journey_has_taught(StageGoal move, int stage);
