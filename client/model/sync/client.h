/* The client's side of the protocol: bytes and time in, bytes and a deadline out. It says hello,
 * acks, pings, paces what the player sends, and never stops trying to take a lost seat back.
 *
 * After any call here, call client_advance, make the connection match `connection`, and send and
 * drop as much of `outbox` as the connection takes. */
#pragma once

#include "client/model/profile/maze_folder.h"
#include "client/model/sync/prediction.h"
#include "client/model/sync/room_state.h"
#include "common/base/moment.h"
#include "common/base/problem.h"
#include "common/base/rate_limiter.h"
#include "protocol/client_message.h"

typedef enum {
    CONNECTION_DIALING,  /* open a connection, then call client_connected or client_disconnected */
    CONNECTION_GREETING, /* connected, but the room has not come yet */
    CONNECTION_SEATED,   /* `room_state` follows the room */
    CONNECTION_LEAVING,  /* connected, until the server has read the goodbye */
    CONNECTION_WAITING,  /* close any connection; it will dial again */
    CONNECTION_ENDED,    /* close any connection; `failure` is empty if the player chose to leave */
} ConnectionState;

typedef struct {
    ConnectionState connection;
    RoomState room_state;
    Greeting greeting; /* its next hello, with the room and the key that the server last gave */
    Buffer outbox;
    Buffer *recording;     /* optional and borrowed: the lines of a recording are added to it */
    Problem failure;       /* why it ended, or why it is reconnecting */
    int64_t lost_at_ms;    /* since when it is reconnecting, or NEVER_MS */
    bool knocking;         /* in CONNECTION_GREETING, it waits for the leader's answer */
    int round_trip_ms;     /* -1 until measured */
    int64_t poor_until_ms; /* for which the connection is called poor */

    /* What takes the seat back, or empty once that is gone. The caller may set it from an earlier
     * run, before client_connected. */
    char token[SECRET_SIZE];

    /* The caller may set it for a spectator, which then leaves once it has seen a game end. It
     * sends no acks, so that the server skips no tick, however fast the game runs. */
    bool takes_one_game;
    bool overlay_wanted;  /* the ghosts' plans; the caller sets it */
    bool found_room_full; /* when it last asked for a seat */
    bool key_refused;     /* that is why it has ended */
    NamedDrawing fetched; /* the answer to client_fetch_maze, until the caller takes it over */

    /* The rest is private. */
    LineReader reader;
    Prediction prediction;
    const RoomState *frame; /* the prediction's, until the next line */
    bool welcomed, overlay_sent, fetching;
    bool saw_play;
    bool wants_seat;     /* a spectator is dialling again, for a seat */
    int64_t deadline_ms; /* for the next dial, or for an answer */
    int retry_gap_ms;
    int acked_tick, ping_id;
    int64_t acked_at_ms, pinged_at_ms, heard_at_ms;
    RateLimiter requests;
    struct {
        Direction waiting, sent;
        int64_t sent_at_ms;
        bool is_in_outbox;
    } steering;
} Client;

/* Starts in CONNECTION_DIALING. The greeting's protocol is filled in. */
void client_init(Client *client, const Greeting *greeting, int64_t now_ms);
void client_free(Client *client);

void client_connected(Client *client, int64_t now_ms);
void client_receive(Client *client, const char *bytes, size_t length, int64_t now_ms);
/* The connection failed or closed; `sentence` says why, for a person. */
void client_disconnected(Client *client, const char *sentence, int64_t now_ms);
void client_note_poor_connection(Client *client, int64_t now_ms);
/* Does what is due, and returns when to call it next. */
int64_t client_advance(Client *client, int64_t now_ms);

/* Whether the outbox holds a key, which is worth sending in more than one way. */
static inline bool client_has_key_to_send(const Client *client)
{
    return client->outbox.length > 0 && client->steering.is_in_outbox;
}

/* Whether it is connected, and not as a spectator. */
static inline bool client_has_seat(const Client *client)
{
    return client->connection == CONNECTION_SEATED && client->room_state.welcome.id != NOBODY;
}

/* How much later than it is drawn a key can answer a frame, on a distant terminal. */
static inline void client_set_lag(Client *client, int lag_ms)
{
    client->prediction.clock.lag_ms = lag_ms;
}

/* Call before drawing. Until the next line is received, client_shown then has everybody where
 * they are to be drawn at this moment; otherwise it is the room state. */
void client_make_frame(Client *client, int64_t now_ms);
const RoomState *client_shown(const Client *client);

/* Safe to call at any rate: repeats are dropped, and the newest direction always goes out. */
void client_steer(Client *client, Direction dir, int64_t now_ms);
/* Sends any other message. False if it has no seat, or if too many came too fast. */
bool client_request(Client *client, const ClientMessage *message, int64_t now_ms);
/* The same, for one that has nothing but its type. */
static inline bool client_say(Client *client, ClientMessageType type, int64_t now_ms)
{
    return client_request(client, &(ClientMessage){.type = type}, now_ms);
}
/* False as for client_request. */
bool client_bring_maze(Client *client, const NamedDrawing *maze, int64_t now_ms);
/* False if it has no room, or is still waiting for the maze before. */
bool client_fetch_maze(Client *client, const char *name);
/* For a spectator, which goes on watching if the room is full, and for one that has ended. */
void client_ask_for_seat(Client *client, int64_t now_ms);
/* For one that has ended because the room was full. */
void client_watch(Client *client, int64_t now_ms);
void client_leave(Client *client, int64_t now_ms);
/* Ends at once, with no attempt to reconnect. */
void client_fail(Client *client, const char *sentence);

/* The rest is private. */

/* The wait for an answer starts when we dial, greet or ping, and not at the server's last line.
 * Otherwise a client that had been suspended would blame the server for the silence. */
enum { ANSWER_LIMIT_MS = 8000 };
void client_send(Client *client, ClientMessage message);
void client_restart_pacing(Client *client, int64_t now_ms);
/* Returns when a turn, an ack, a ping or an overlay request is next due. */
int64_t client_send_due(Client *client, int64_t now_ms);
