#include "server/rooms/match/turn_queue.h"

#include <string.h>

enum { LONGEST_WAIT_TICKS = TICKS_PER_SECOND };

void turn_queue_add(TurnQueue *queue, QueuedTurn key, int tick)
{
    key.due_tick = clamp_int(key.due_tick, tick, tick + LONGEST_WAIT_TICKS);
    while (queue->count > 0 && (queue->count == TURN_QUEUE_SIZE ||
                                queue->waiting[queue->count - 1].due_tick >= key.due_tick))
        queue->count--;
    queue->waiting[queue->count++] = key;
}

Turn turn_queue_take(TurnQueue *queue, int tick)
{
    Turn turn = NO_TURN;
    while (queue->count > 0 && queue->waiting[0].due_tick <= tick) {
        turn = queue->waiting[0].turn;
        queue->taken_number = queue->waiting[0].number;
        memmove(queue->waiting, queue->waiting + 1, --queue->count * sizeof(QueuedTurn));
    }
    return turn;
}
