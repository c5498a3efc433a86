/* What a client sends once it is in a room, and how often. */
#include <assert.h>
#include <limits.h>

#include "client/model/sync/client.h"
#include "common/base/numbers.h"
#include "common/base/text.h"

enum {
    /* These gaps keep the client under 100 lines a second, well within what a server allows. */
    ACK_GAP_MS = 300,
    PING_GAP_PLAYING_MS = 1000,
    QUIET_LIMIT_MS = 700, /* in play; a third of the silence for which the server drops a player */
    PING_GAP_IDLE_MS = 5000,
    TURN_GAP_MS = 20,
    REPEATED_TURN_GAP_MS = 150,
    REQUEST_GAP_MS = 50,
    REQUEST_BURST = 20,
};

void client_send(Client *client, ClientMessage message)
{
    client->steering.is_in_outbox = client_has_key_to_send(client) || message.type == CLIENT_INPUT;
    client_message_encode(&message, &client->outbox);
}

void client_restart_pacing(Client *client, int64_t now_ms)
{
    client->acked_tick = NO_TICK;
    client->acked_at_ms = now_ms - QUIET_LIMIT_MS;
    client->pinged_at_ms = now_ms - PING_GAP_IDLE_MS;
    client->steering.waiting = client->steering.sent = DIR_NONE;
    client->steering.sent_at_ms = now_ms - TURN_GAP_MS;
}

bool client_request(Client *client, const ClientMessage *message, int64_t now_ms)
{
    if (client->connection != CONNECTION_SEATED ||
        !rate_limiter_take(&client->requests, (Rate){REQUEST_BURST, REQUEST_GAP_MS}, now_ms))
        return false;
    client_send(client, *message);
    return true;
}

bool client_bring_maze(Client *client, const NamedDrawing *maze, int64_t now_ms)
{
    ClientMessage piece = client_message_maze_piece(maze->name, &maze->drawing, 0);
    if (!client_request(client, &piece, now_ms))
        return false;
    for (int row = piece.maze.row_count; row < maze->drawing.height; row += piece.maze.row_count) {
        piece = client_message_maze_piece(maze->name, &maze->drawing, row);
        client_send(client, piece);
    }
    return true;
}

bool client_fetch_maze(Client *client, const char *name)
{
    if (client->connection != CONNECTION_SEATED || client->fetching)
        return false;
    ClientMessage message = {.type = CLIENT_FETCH_MAZE};
    TEXT_COPY(message.fetched_maze, name);
    client_send(client, message);
    client->fetching = true;
    return true;
}

/* Each of the next senders sends one kind of line if it is due, and returns when the next is. */
static int64_t send_turn(Client *client, int64_t now_ms)
{
    if (client->steering.waiting == DIR_NONE)
        return NEVER_MS;
    if (now_ms < client->steering.sent_at_ms + TURN_GAP_MS)
        return client->steering.sent_at_ms + TURN_GAP_MS;
    client_send(client, prediction_press(&client->prediction, &client->room_state,
                                         client->steering.waiting, now_ms));
    client->steering.sent = client->steering.waiting;
    client->steering.waiting = DIR_NONE;
    client->steering.sent_at_ms = now_ms;
    return NEVER_MS;
}

/* Each packet costs the server more than a line does. So in play acks and pings go along with
 * other lines, and alone only before the client has been quiet for too long. */
static int64_t send_ack(Client *client, int64_t now_ms)
{
    if (client->acked_tick == client->room_state.snapshot.state.tick || client->takes_one_game)
        return NEVER_MS;
    int64_t due_ms = client->acked_at_ms + (client->outbox.length ? ACK_GAP_MS : QUIET_LIMIT_MS);
    if (now_ms < due_ms)
        return due_ms;
    client->acked_tick = client->room_state.snapshot.state.tick;
    client->acked_at_ms = now_ms;
    client_send(client, (ClientMessage){.type = CLIENT_ACK, .acked_tick = client->acked_tick});
    return NEVER_MS;
}

/* While the feed is stalled there is nothing to ack, so pings show that the client is alive. */
static int64_t ping_due_ms(const Client *client)
{
    if (!phase_is_ticking(client->room_state.snapshot.phase))
        return client->pinged_at_ms + PING_GAP_IDLE_MS;
    return min_int64(client->outbox.length ? client->pinged_at_ms + PING_GAP_PLAYING_MS : NEVER_MS,
                     max_int64(client->pinged_at_ms, client->acked_at_ms) + QUIET_LIMIT_MS);
}

static int64_t send_ping(Client *client, int64_t now_ms)
{
    if (now_ms >= ping_due_ms(client)) {
        client->ping_id = client->ping_id % INT_MAX + 1;
        client->pinged_at_ms = now_ms;
        client->deadline_ms = min_int64(client->deadline_ms, now_ms + ANSWER_LIMIT_MS);
        client_send(client, (ClientMessage){.type = CLIENT_PING, .ping_id = client->ping_id});
    }
    return ping_due_ms(client);
}

static int64_t send_overlay(Client *client, int64_t now_ms)
{
    if (client->overlay_sent == client->overlay_wanted)
        return NEVER_MS;
    ClientMessage message = {.type = CLIENT_OVERLAY, .overlay_on = client->overlay_wanted};
    if (!client_request(client, &message, now_ms))
        return now_ms + REQUEST_GAP_MS;
    client->overlay_sent = client->overlay_wanted;
    return NEVER_MS;
}

void client_steer(Client *client, Direction dir, int64_t now_ms)
{
    assert(dir != DIR_NONE);
    if (client->connection != CONNECTION_SEATED)
        return;
    /* A repeat goes out now and then, as the server forgets a turn when the player respawns. */
    bool repeat =
        dir == client->steering.sent && now_ms < client->steering.sent_at_ms + REPEATED_TURN_GAP_MS;
    client->steering.waiting = repeat ? DIR_NONE : dir;
    send_turn(client, now_ms);
}

int64_t client_send_due(Client *client, int64_t now_ms)
{
    int64_t next_ms = send_turn(client, now_ms);
    int64_t ack_ms = send_ack(client, now_ms);
    int64_t ping_ms = send_ping(client, now_ms);
    if (!client->prediction.ticking) /* otherwise they can wait for the next frame's wake-up */
        next_ms = min_int64(next_ms, min_int64(ack_ms, ping_ms));
    return min_int64(next_ms, send_overlay(client, now_ms));
}
