/* This is a bucket queue of tiles (Dial's). One step raises a priority by at most twice its own
 * cost, so all that wait fit a small ring of buckets, and a push or a pop takes constant time. Each
 * bucket is a stack: of equals the newest comes first, which for A* is the one nearest the goal. */
#pragma once

#include <assert.h>

#include "common/search/search.h"

enum { QUEUE_BUCKETS = 32 };
static_assert(QUEUE_BUCKETS > 2 * COST_DIAGONAL, "a step must not lap the ring");

typedef struct {
    uint16_t x, y;
    uint32_t below; /* This is the next entry of its bucket or of the spares, or 0 for none. */
} QueueEntry;

typedef struct {
    QueueEntry *entries; /* They are borrowed, and the first is never used. */
    uint32_t used;
    uint32_t spare; /* Popped entries are used again, which keeps the queue in the cache. */
    uint32_t length;
    uint32_t lowest;
    uint32_t tops[QUEUE_BUCKETS];
} Queue;

static inline void queue_reset(Queue *queue, int lowest_priority)
{
    *queue = (Queue){.entries = queue->entries, .lowest = (uint32_t)lowest_priority};
}

static inline void queue_push(Queue *queue, Point at, int priority)
{
    uint32_t slot = queue->spare;
    if (slot)
        queue->spare = queue->entries[slot].below;
    else
        slot = ++queue->used;
    uint32_t *top = &queue->tops[(uint32_t)priority % QUEUE_BUCKETS];
    queue->entries[slot] = (QueueEntry){(uint16_t)at.x, (uint16_t)at.y, *top};
    *top = slot;
    queue->length++;
}

/* The queue must not be empty. */
static inline Point queue_pop(Queue *queue)
{
    while (!queue->tops[queue->lowest % QUEUE_BUCKETS])
        queue->lowest++;
    uint32_t *top = &queue->tops[queue->lowest % QUEUE_BUCKETS];
    uint32_t slot = *top;
    QueueEntry *entry = &queue->entries[slot];
    *top = entry->below;
    entry->below = queue->spare;
    queue->spare = slot;
    queue->length--;
    return (Point){entry->x, entry->y};
}
