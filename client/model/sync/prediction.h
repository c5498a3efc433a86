/* Where to draw everybody now.
 *
 * The player's own figure runs a round trip ahead of the server's last state, at the tick at which
 * a key pressed now will act, so a key shows at once. A ghost that is near is drawn at that same
 * tick, so what the player sees of it is what the server will judge. All others are drawn at the
 * time of that state, where there is nothing to predict. A misprediction is smoothed out over a few
 * frames. */
#pragma once

#include "client/model/sync/tick_clock.h"
#include "client/model/sync/timeline.h"
#include "protocol/client_message.h"

/* One actor on the screen. Positions are in units. */
typedef struct {
    bool drawn;
    double ahead;            /* from 0 at `server_tick` to 1 at `own_tick` */
    double tick;             /* at which it was last drawn */
    double x, y;             /* where the timeline then had it */
    double error_x, error_y; /* what is left to smooth out */
} Figure;

/* Starts zeroed. */
typedef struct {
    TickClock clock;
    Timeline timeline;
    bool ticking, was_down;
    int64_t advanced_ms, drawn_ms;
    double server_tick, own_tick;
    int seen_tick; /* the player's own, in the last frame */
    int key_number;
    Figure figures[MAX_ACTORS];
    RoomState *frame; /* owned, with its maze; the rest of what it points to is the room state's */
} Prediction;

void prediction_free(Prediction *prediction);

/* Call it after each message that the room state takes, also for a tick that is only implied. */
void prediction_note_message(Prediction *prediction, const RoomState *room, ServerMessageType type,
                             int64_t now_ms);

/* The message for a key that is being sent. From here on the frames show it. */
ClientMessage prediction_press(Prediction *prediction, const RoomState *room, Direction dir,
                               int64_t now_ms);

/* The room as it is to be drawn now. Valid until the next call here, or change of the room state.
 */
const RoomState *prediction_frame(Prediction *prediction, const RoomState *room, int64_t now_ms);
/* When the frame will have changed by itself, or NEVER_MS. */
int64_t prediction_next_frame_ms(const Prediction *prediction, int64_t now_ms);
