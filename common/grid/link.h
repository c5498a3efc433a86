/* Where two players must be for a link or a pincer. The rules judge by this, and a screen draws
 * from it, so that what the players see coming is what they get. */
#pragma once

#include "common/grid/body.h"
#include "common/terms/limits.h"

/* A move is armed once its two players have kept their places for a time. */
enum {
    LONGEST_LINK_TILES = 12,
    LINK_ARMING_TICKS = 2 * TICKS_PER_SECOND / 5,
    PINCER_TILES = 7,
    PINCER_ARMING_TICKS = 4 * TICKS_PER_SECOND / 5,
    MAX_PAIRS = MAX_PLAYERS * (MAX_PLAYERS - 1) / 2,
};

/* The players who can take part in a move, by seat. The others are NULL: those who are not
 * standing, and those who have not moved since they were placed. */
typedef struct {
    const Body *bodies[MAX_PLAYERS];
} Movers;

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names that it declares */
#define EACH_PAIR(a, b)                                                                            \
    for (int b = 1; b < MAX_PLAYERS; b++)                                                          \
        for (int a = 0; a < b; a++)
/* NOLINTEND(bugprone-macro-parentheses) */

/* Numbers the pairs of two different seats, in either order. */
static inline int pair_of(int a, int b)
{
    return max_int(a, b) * (max_int(a, b) - 1) / 2 + min_int(a, b);
}

/* Whether there is a link between the two tiles, with room for a ghost on it. */
bool link_spans(const Grid *grid, Point a, Point b);
/* Whether `tile` is in line with the two, and strictly between them. */
bool link_covers(Point a, Point b, Point tile);

/* One player's way to a ghost. */
typedef struct {
    unsigned sides; /* a bit for each of the ghost's sides that it takes up; 0 if it is too far */
    int steps;
    Direction way[PINCER_TILES]; /* from the ghost's tile to the player's */
} Jaw;

/* Fills in each seat's jaw for a ghost on this tile. Returns false, with nothing filled in, if
 * there are plainly not two players near it. */
bool pincer_measure(const Grid *grid, const Movers *movers, Point ghost, Jaw jaws[MAX_PLAYERS]);

/* The sides that a player takes up who is on the ghost's own tile. */
unsigned pincer_sides_on_tile(const Grid *grid, const Body *body);

/* Whether two players have the ghost between them. */
static inline bool pincer_holds(const Jaw *a, const Jaw *b)
{
    return a->sides && b->sides && !(a->sides & b->sides);
}

/* Adds the pairs that have this ghost between them. */
static inline void pincer_note_holds(const Jaw jaws[MAX_PLAYERS], bool holds[MAX_PAIRS])
{
    EACH_PAIR (a, b)
        holds[pair_of(a, b)] |= pincer_holds(&jaws[a], &jaws[b]);
}

/* For how long each pair has been in place for each move, up to the time that arms it. */
typedef struct {
    int link_ticks[MAX_PAIRS], pincer_ticks[MAX_PAIRS];
} Arming;

/* Counts one tick for the pairs that are in place, and starts the others again. `charged` is said
 * of the link, and `holds` says which pairs have a ghost between them. */
void arming_tick(Arming *arming, const Grid *grid, const Movers *movers, bool charged,
                 const bool holds[MAX_PAIRS]);
