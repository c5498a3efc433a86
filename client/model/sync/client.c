#include "client/model/sync/client.h"

#include <assert.h>
#include <limits.h>
#include <string.h>

#include "client/model/sync/feed.h"
#include "client/model/sync/recording.h"
#include "common/base/numbers.h"
#include "common/base/text.h"

enum {
    GOODBYE_LIMIT_MS = 300,
    FIRST_RETRY_GAP_MS = 250,
    SEAT_HELD_RETRY_GAP_MS = 1000, /* the longest, while the server may still hold the seat */
    LONGEST_RETRY_GAP_MS = 5000,
    MAX_UNSENT_BYTES = 64 * 1024,
    POOR_SILENCE_MS = 400, /* in play, where it has begun to hold the picture still */
    POOR_ROUND_TRIP_MS = 300,
    POOR_NOTICE_MS = 3000,
};

static void enter(Client *client, ConnectionState connection, int64_t deadline_ms)
{
    client->connection = connection;
    client->deadline_ms = deadline_ms;
}

void client_init(Client *client, const Greeting *greeting, int64_t now_ms)
{
    *client = (Client){.greeting = *greeting,
                       .reader.max_line_bytes = MAX_SERVER_LINE_BYTES,
                       .lost_at_ms = NEVER_MS,
                       .round_trip_ms = -1};
    client->greeting.protocol = PROTOCOL_VERSION;
    client->greeting.wants_deltas = client->greeting.shows_cards = true;
    enter(client, CONNECTION_DIALING, now_ms + ANSWER_LIMIT_MS);
}

void client_free(Client *client)
{
    room_state_free(&client->room_state);
    prediction_free(&client->prediction);
    line_reader_free(&client->reader);
    buffer_free(&client->outbox);
    grid_free(&client->fetched.drawing);
}

void client_fail(Client *client, const char *sentence)
{
    TEXT_COPY(client->failure.text, sentence);
    buffer_clear(&client->outbox);
    enter(client, CONNECTION_ENDED, NEVER_MS);
}

void client_leave(Client *client, int64_t now_ms)
{
    if (client->connection == CONNECTION_GREETING || client->connection == CONNECTION_SEATED) {
        client_send(client, (ClientMessage){.type = CLIENT_LEAVE});
        client->token[0] = client->failure.text[0] = '\0';
        enter(client, CONNECTION_LEAVING, now_ms + GOODBYE_LIMIT_MS);
    } else if (client->connection == CONNECTION_DIALING ||
               client->connection == CONNECTION_WAITING) {
        client_fail(client, "");
    }
}

/* It hangs up first, since only a hello can ask for a seat or give one up. */
static void dial_again(Client *client, bool as_spectator, int64_t now_ms)
{
    client->greeting.spectator = as_spectator;
    client->token[0] = '\0';
    buffer_clear(&client->outbox);
    enter(client, CONNECTION_WAITING, now_ms);
}

void client_ask_for_seat(Client *client, int64_t now_ms)
{
    client->wants_seat = client->greeting.spectator;
    client->found_room_full = false;
    client->lost_at_ms = NEVER_MS;
    dial_again(client, false, now_ms);
}

void client_watch(Client *client, int64_t now_ms)
{
    client->failure.text[0] = '\0';
    client->found_room_full = false;
    dial_again(client, true, now_ms);
}

void client_connected(Client *client, int64_t now_ms)
{
    assert(client->connection == CONNECTION_DIALING);
    line_reader_free(&client->reader);
    buffer_clear(&client->outbox);
    client->welcomed = client->overlay_sent = client->fetching = false;
    memcpy(client->greeting.token, client->token, SECRET_SIZE);
    client_send(client, (ClientMessage){.type = CLIENT_HELLO, .greeting = client->greeting});
    enter(client, CONNECTION_GREETING, now_ms + ANSWER_LIMIT_MS);
}

void client_disconnected(Client *client, const char *sentence, int64_t now_ms)
{
    if (client->connection == CONNECTION_WAITING || client->connection == CONNECTION_ENDED)
        return;
    if (client->connection == CONNECTION_SEATED ||
        (client->wants_seat && client->connection != CONNECTION_LEAVING &&
         client->lost_at_ms == NEVER_MS)) {
        client->lost_at_ms = now_ms;
        client->retry_gap_ms = FIRST_RETRY_GAP_MS;
    } else if (client->connection == CONNECTION_LEAVING || client->lost_at_ms == NEVER_MS) {
        Problem why_it_left = client->failure;
        client_fail(client, client->connection == CONNECTION_LEAVING ? why_it_left.text : sentence);
        return;
    }
    TEXT_COPY(client->failure.text, sentence);
    client->knocking = false;
    buffer_clear(&client->outbox);
    enter(client, CONNECTION_WAITING, now_ms + client->retry_gap_ms);
    bool held = now_ms - client->lost_at_ms < SEAT_HOLD_MS;
    client->retry_gap_ms =
        min_int(2 * client->retry_gap_ms, held ? SEAT_HELD_RETRY_GAP_MS : LONGEST_RETRY_GAP_MS);
}

static void take_seat(Client *client, int64_t now_ms)
{
    if (client->lost_at_ms != NEVER_MS)
        room_state_remark(&client->room_state, REMARK_NOTICE, now_ms, "Back online.");
    client->connection = CONNECTION_SEATED;
    client->lost_at_ms = NEVER_MS;
    client->knocking = client->wants_seat = client->found_room_full = false;
    client->failure.text[0] = '\0';
    client_restart_pacing(client, now_ms);
}

static void take_error(Client *client, const ServerError *error, int64_t now_ms)
{
    client->fetching = false; /* the error may be the answer to the fetch */
    client->found_room_full = error->code == ERROR_ROOM_FULL;
    client->key_refused = error->code == ERROR_BAD_KEY;
    if (client->found_room_full && client->wants_seat && !client->greeting.spectator) {
        room_state_remark(&client->room_state, REMARK_ALERT, now_ms, "%s", error->message);
        dial_again(client, true, now_ms);
        return;
    }
    if (!error->fatal) {
        room_state_remark(&client->room_state, REMARK_ALERT, now_ms, "%s", error->message);
        return;
    }
    switch (error->code) {
    case ERROR_TIMEOUT:
    case ERROR_TOO_SLOW:
    case ERROR_SHUTDOWN:
    case ERROR_SERVER_FULL:
    case ERROR_ADDRESS_LIMIT:
    case ERROR_ROOM_FULL: /* these are temporary, so a client that had a seat tries again */
        client_disconnected(client, error->message, now_ms);
        return;
    case ERROR_REPLACED:
    case ERROR_KICKED:
    case ERROR_BANNED:
    case ERROR_IDLE:
    case ERROR_CLOSED:
        client->token[0] = '\0';
        break;
    default:
        break;
    }
    client_fail(client, error->message);
}

static void react(Client *client, const ServerMessage *message, int64_t now_ms)
{
    if (message->type == SERVER_WELCOME) {
        client->welcomed = true;
        memcpy(client->token, message->welcome.token, SECRET_SIZE);
        /* It comes back to the room that it was given. */
        TEXT_COPY(client->greeting.room, message->welcome.room);
        client->greeting.is_private = false;
        client->greeting.route[0] = '\0';
        if (message->welcome.room_key[0])
            TEXT_COPY(client->greeting.key, message->welcome.room_key);
    } else if (message->type == SERVER_ROOM_KEY && message->room_key[0]) {
        TEXT_COPY(client->greeting.key, message->room_key);
        TEXT_COPY(client->room_state.welcome.room_key, message->room_key);
        room_state_remark(&client->room_state, REMARK_NOTICE, now_ms,
                          "The room has a new invite. The old one no longer works.");
    } else if (message->type == SERVER_NOTICE && client->greeting.knock && !client->welcomed &&
               !client->knocking) {
        client->knocking = true;
        client->deadline_ms = now_ms + KNOCK_WAIT_MS + ANSWER_LIMIT_MS;
    } else if (message->type == SERVER_SNAPSHOT && client->connection == CONNECTION_GREETING &&
               client->welcomed) {
        take_seat(client, now_ms);
    } else if (message->type == SERVER_PONG && message->pong_id == client->ping_id) {
        client->round_trip_ms = (int)min_int64(now_ms - client->pinged_at_ms, INT_MAX);
        tick_clock_note_round_trip(&client->prediction.clock, client->round_trip_ms);
    } else if (message->type == SERVER_MAZE && client->fetching) {
        client->fetching = false;
        grid_free(&client->fetched.drawing);
        client->fetched.drawing = grid_copy(&message->maze.drawing);
        TEXT_COPY(client->fetched.name, message->maze.name);
    } else if (message->type == SERVER_ERROR) {
        take_error(client, &message->error, now_ms);
    }
    if (client->connection == CONNECTION_SEATED)
        client->deadline_ms = NEVER_MS;
}

/* The ticks that a line only implies go to the room state and the recording as if each had been
 * sent. */
static bool take_implied_ticks(Client *client, const ServerMessage *message, int64_t now_ms,
                               Problem *fault)
{
    if (message->type == SERVER_DELTA && !feed_can_take(&client->room_state, &message->delta))
        return problem_set(fault, "News came out of turn.");
    ServerMessage tick;
    while (client->connection == CONNECTION_SEATED &&
           feed_next_tick(&client->room_state, message, &tick)) {
        if (!room_state_apply(&client->room_state, &tick, now_ms, fault))
            return false;
        prediction_note_message(&client->prediction, &client->room_state, tick.type, now_ms);
        if (client->recording)
            tick_line_encode(&tick.tick, client->recording);
    }
    return true;
}

static bool take_message(Client *client, Line line, const ServerMessage *message, int64_t now_ms,
                         Problem *fault)
{
    /* A server that knows no private rooms has given it a seat in the default one. */
    if (message->type == SERVER_WELCOME && client->greeting.is_private &&
        !message->welcome.room_key[0]) {
        client_leave(client, now_ms);
        problem_set(&client->failure, "That server is too old for private rooms: ask whoever runs "
                                      "it to upgrade.");
        return true;
    }
    if (!take_implied_ticks(client, message, now_ms, fault) ||
        !room_state_apply(&client->room_state, message, now_ms, fault))
        return false;
    prediction_note_message(&client->prediction, &client->room_state, message->type, now_ms);
    if (client->recording && message->type != SERVER_DELTA && message->type != SERVER_MAZE)
        recording_add(client->recording, line, message);
    react(client, message, now_ms);
    if (client->takes_one_game && message->type == SERVER_SNAPSHOT) {
        if (!room_state_is_between_games(&client->room_state))
            client->saw_play = true;
        else if (client->saw_play)
            client_leave(client, now_ms);
    }
    return true;
}

static bool take_line(Client *client, Line line, int64_t now_ms, Problem *fault)
{
    ServerMessage message;
    if (!server_message_decode(line, &message, fault))
        return false;
    bool sound = take_message(client, line, &message, now_ms, fault);
    server_message_release(&message);
    return sound;
}

void client_receive(Client *client, const char *bytes, size_t length, int64_t now_ms)
{
    if (client->connection != CONNECTION_GREETING && client->connection != CONNECTION_SEATED)
        return;
    client->frame = NULL;
    client->heard_at_ms = now_ms;
    line_reader_feed(&client->reader, bytes, length);
    while (client->connection == CONNECTION_GREETING || client->connection == CONNECTION_SEATED) {
        Line line;
        LineStatus status = line_reader_next(&client->reader, &line);
        if (status == LINE_INCOMPLETE)
            break;
        Problem fault = {"The line is too long."};
        if (status == LINE_TOO_LONG || !take_line(client, line, now_ms, &fault))
            client_fail(client,
                        phrase_format("The server can't be understood: %s", fault.text).text);
    }
}

void client_make_frame(Client *client, int64_t now_ms)
{
    client->frame = client->connection == CONNECTION_SEATED
                        ? prediction_frame(&client->prediction, &client->room_state, now_ms)
                        : NULL;
}

const RoomState *client_shown(const Client *client)
{
    return client->frame ? client->frame : &client->room_state;
}

void client_note_poor_connection(Client *client, int64_t now_ms)
{
    client->poor_until_ms = now_ms + POOR_NOTICE_MS;
}

static void watch_connection(Client *client, int64_t now_ms)
{
    if ((client->prediction.ticking && now_ms - client->heard_at_ms > POOR_SILENCE_MS) ||
        client->round_trip_ms > POOR_ROUND_TRIP_MS - client->prediction.clock.lag_ms)
        client_note_poor_connection(client, now_ms);
    if (client->connection == CONNECTION_ENDED)
        return;
    if (now_ms >= client->deadline_ms && client->connection == CONNECTION_WAITING)
        enter(client, CONNECTION_DIALING, now_ms + ANSWER_LIMIT_MS);
    else if (now_ms >= client->deadline_ms || client->outbox.length > MAX_UNSENT_BYTES)
        client_disconnected(client, "The server does not answer.", now_ms);
}

int64_t client_advance(Client *client, int64_t now_ms)
{
    watch_connection(client, now_ms);
    if (client->connection == CONNECTION_ENDED || client->connection == CONNECTION_LEAVING)
        return client->deadline_ms;
    int64_t next_ms = NEVER_MS;
    if (client->connection == CONNECTION_SEATED)
        next_ms = min_int64(client_send_due(client, now_ms),
                            prediction_next_frame_ms(&client->prediction, now_ms));
    return min_int64(next_ms, client->deadline_ms);
}
