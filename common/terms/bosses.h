/* The bosses that end the journey's worlds. Each stalks a marked player, warns, and strikes, and
 * can be hurt only while it is exposed. They differ in what exposes them and in what then hurts. */
#pragma once

#include <stdbool.h>

#include "common/terms/rows.h"

/* A boss enters its next phase with each third of its health that it loses. */
enum { BOSS_PHASES = 3 };

#define STRIKE_ADVICE "It strikes! Get off the ! ! ! tiles, and keep off."
#define PINNED_ADVICE "Now! One twin is bitten. Whoever didn't bite it must run into the other."

/* The columns are: id, word, and then the fields of a Boss. Its hooks are WORD_is_exposed and
 * WORD_find_hit in server/game/modes/boss.c, and the bots' half is WORD_plan in
 * server/game/bots/bosses.c. Its hat in pixels is WORD_hat in client/term/art/art_props.c. */
// clang-format off
#define BOSSES(ROW) \
    ROW(BOSS_WARDEN, warden, "Warden", "_[*]_", "is stuck!", .has_bait = true, \
        .to_expose = {"Stand on any plate: it opens both gates. The bait lures the Warden into one.", \
            "You are the bait. Run through an open gate, so that the Warden follows you."}, \
        .to_hurt = {"Now! Step off your plate, and the gate slams on it.", \
            "Now your friend must step off the plate, and the gate slams on it."}, \
        .health = 6, .parts = 1, \
        .percent = 58, .exposed_tenths = 30, .own_reach = {4, 5, 6}, .player_reach = {0, 0, 2}) \
    ROW(BOSS_WORM, worm, "Worm", "\\   /", "is resting!", \
        .to_expose = {"Stay near the Worm, but don't touch it. It rests after its next strike."}, \
        .to_hurt = {"Now it's harmless! Line up in a straight corridor, with any of it between you."}, \
        .health = 7, .parts = 7, \
        .is_chain = true, \
        .percent = 60, .exposed_tenths = 45, .own_reach = {5, 6, 7}, .player_reach = {0, 2, 3}) \
    ROW(BOSS_TWINS, twins, "Twins", "/\\ /\\", "is edible!", .part_name = "Twin", \
        .to_expose = {"Eat a cookie (a big dot) while each of you is near a different twin."}, \
        .to_hurt = {"Now! Run into one twin, and your friend into the other within 2 seconds."}, \
        .health = 9, .parts = 2, \
        .percent = 58, .flee_percent = 40, \
        .exposed_tenths = 80, .own_reach = {5, 7, 9}) \
    ROW(BOSS_LANTERN, lantern, "Lantern", "-(O)-", "is dazzled!", .has_bait = true, \
        .to_expose = {"Stay near the Lantern, but don't touch it until the bait steps on a plate.", \
            "You are the bait. When your friend is near the Lantern, step onto a plate."}, \
        .to_hurt = {"Now! Run into the Lantern while the lights are on.", \
            "Now your friend must run into it. To dazzle it again, step off and on."}, \
        .health = 8, .parts = 1, \
        .percent = 62, .flee_percent = 35, \
        .exposed_tenths = 45, .own_reach = {0, 3, 5}, .player_reach = {2, 3, 3}) \
    ROW(BOSS_KING, king, "King", "\\WWW/", "kneels!", \
        .to_expose = {"Get the crown to the throne. Line up with its carrier, and it passes to you.", \
            "Reach the throne before the crown drops, or line up with a friend to pass it."}, \
        .to_hurt = {"Now! Stand on two sides of him until a solid line joins you. Then run into him."}, \
        .health = 4, .parts = 1, \
        .percent = 50, .exposed_tenths = 90, .own_reach = {5, 6, 7}, .player_reach = {0, 1, 2})
// clang-format on

/* A client takes a boss of a later release for BOSS_NONE, which has a plain name and look. */
typedef enum { BOSS_NONE, BOSSES(ROW_ID) BOSS_COUNT } BossId;

typedef struct {
    const char *name;
    const char *hat;       /* in text cells */
    const char *plight;    /* follows its name while it is exposed */
    const char *part_name; /* if its parts go their own ways */
    bool has_bait;         /* the marked player has a job of its own */
    /* What a player should do. The second, if any, is for the bait or the crown's carrier. */
    const char *to_expose[2], *to_hurt[2];
    int health;
    int parts;     /* how many ghosts it is: they come first, and have the maze's first starts */
    bool is_chain; /* its parts follow one another, and it loses one with each hit */
    int percent, flee_percent; /* its speeds in the first phase: stalking, and exposed */
    int exposed_tenths;        /* of a second, in the first phase */
    /* By phase: how far a blast reaches from itself, and from each player. 0 is no blast. */
    int own_reach[BOSS_PHASES], player_reach[BOSS_PHASES];
} Boss;

extern const char *const boss_words[BOSS_COUNT];
extern const Boss bosses[BOSS_COUNT];
