/* One player's keys that wait for their ticks. A client that predicts its own figure names the
 * tick for each key, so that the server turns exactly where the screen did. */
#pragma once

#include "common/grid/motion.h"

enum { TURN_QUEUE_SIZE = 8 };

typedef struct {
    Turn turn;
    int due_tick;
    int number; /* the client's own, which is only sent back to it */
} QueuedTurn;

/* Starts zeroed. */
typedef struct {
    QueuedTurn waiting[TURN_QUEUE_SIZE];
    int count;
    int taken_number; /* of the latest key that has had its tick */
} TurnQueue;

/* A key replaces the last one if that is due no earlier, so sending faster gains nothing. */
void turn_queue_add(TurnQueue *queue, QueuedTurn key, int tick);
/* The newest key that is due by `tick`, or NO_TURN. */
Turn turn_queue_take(TurnQueue *queue, int tick);
