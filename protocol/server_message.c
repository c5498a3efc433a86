#include "protocol/server_message.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/alloc.h"
#include "protocol/json.h"
#include "protocol/room_names.h"

static const char *const type_names[] = {SERVER_MESSAGES(ROW_NAME)};

const char *const error_code_names[] = {ERROR_CODES(ROW_NAME)};

static void room_key_format(Json *json, char key[ROOM_KEY_SIZE])
{
    json_secret(json, "room_key", key, ROOM_KEY_SIZE);
    json_require(json, !key[0] || room_name_of_key(key, (char[ROOM_SIZE]){0}), "room_key",
                 "a private room's key");
}

static void maze_names_format(Json *json, const char *key, char names[][MAZE_NAME_SIZE], int *count,
                              int max_count)
{
    Json list = json_optional_array(json, key, count, max_count);
    for (int i = 0; i < *count; i++)
        json_text(&list, key, names[i], MAZE_NAME_SIZE);
}

static void welcome_format(Json *json, Welcome *welcome)
{
    json_int(json, "protocol", &welcome->protocol, INT_MIN, INT_MAX);
    if (json_reading(json) && welcome->protocol != PROTOCOL_VERSION)
        return;
    json_int(json, "id", &welcome->id, NOBODY, MAX_PLAYERS - 1);
    json_secret(json, "token", welcome->token, SECRET_SIZE);
    json_text(json, "room", welcome->room, ROOM_SIZE);
    room_key_format(json, welcome->room_key);
    json_optional_text(json, "ssh", welcome->ssh, FINGERPRINT_SIZE);
    json_int(json, "tick_hz", &welcome->tick_hz, 1, 1000);
    json_int(json, "unit", &welcome->unit, 1, MAX_UNIT);
    json_optional_flag(json, "lockstep", &welcome->lockstep);
    json_optional_flag(json, "fixed_maze", &welcome->fixed_maze);
    journey_plan_format(json, &welcome->journey);
    maze_names_format(json, "mazes", welcome->mazes, &welcome->maze_count, MAX_MAZE_CHOICES);
    maze_names_format(json, "team_mazes", welcome->team_mazes, &welcome->team_maze_count,
                      MAX_TEAM_MAZES);
}

static void error_format(Json *json, ServerError *error)
{
    JSON_WORD_OR(json, "code", error->code, error_code_names, ERROR_OTHER);
    json_text(json, "message", error->message, SENTENCE_SIZE);
    if (json_has(json, "fatal", !error->fatal))
        json_bool(json, "fatal", &error->fatal);
    else
        error->fatal = true;
}

static void plan_list_format(Json *json, PlanList *list)
{
    Json items = json_array(json, "plans", &list->count, MAX_GHOSTS);
    if (json_reading(json))
        list->plans = alloc_zeroed(list->count, sizeof *list->plans);
    for (int i = 0; i < list->count; i++) {
        Json fields = json_object(&items, "plans");
        ghost_plan_format(&fields, &list->plans[i]);
    }
}

/* Release 1.0.0 knows only the first three kinds, so an order has a field of its own. */
static void callout_format(Json *json, Callout *kind)
{
    WireOrder order = {.present = *kind >= CALLOUT_FOLLOW, .kind = *kind};
    Callout call = order.present ? CALLOUT_HELP : *kind;
    JSON_WORD_OR(json, "kind", call, callout_names, CALLOUT_HELP);
    wire_order_format(json, &order);
    *kind = order.present ? order.kind : call;
}

static void message_format(Json *json, void *value)
{
    ServerMessage *message = value;
    JSON_WORD_OR(json, "type", message->type, type_names, SERVER_UNKNOWN);
    switch (message->type) {
    case SERVER_TICK:
        wire_state_format(json, &message->tick);
        break;
    case SERVER_DELTA:
        delta_format(json, &message->delta);
        break;
    case SERVER_SNAPSHOT:
        snapshot_format(json, &message->snapshot);
        break;
    case SERVER_PLANS:
        plan_list_format(json, &message->plans);
        break;
    case SERVER_WELCOME:
        welcome_format(json, &message->welcome);
        break;
    case SERVER_ERROR:
        error_format(json, &message->error);
        break;
    case SERVER_PONG:
        json_int(json, "id", &message->pong_id, 0, INT_MAX);
        break;
    case SERVER_CHAT:
        json_int(json, "id", &message->chat.id, NOBODY, MAX_PLAYERS - 1);
        json_text(json, "name", message->chat.name, NAME_SIZE);
        json_text(json, "text", message->chat.text, CHAT_SIZE);
        break;
    case SERVER_CALLOUT:
        json_int(json, "id", &message->callout.id, 0, MAX_PLAYERS - 1);
        callout_format(json, &message->callout.kind);
        break;
    case SERVER_SAYS:
        json_int(json, "id", &message->says.id, 0, MAX_PLAYERS - 1);
        json_text(json, "text", message->says.text, NAME_SIZE);
        wire_order_format(json, &message->says.order);
        break;
    case SERVER_NOTICE:
        json_text(json, "text", message->notice, SENTENCE_SIZE);
        break;
    case SERVER_MAZE:
        json_text(json, "name", message->maze.name, MAZE_NAME_SIZE);
        json_drawing(json, "rows", &message->maze.drawing);
        break;
    case SERVER_ROOM_KEY:
        room_key_format(json, message->room_key);
        break;
    case SERVER_ROOMS:
        room_list_format(json, &message->rooms);
        break;
    case SERVER_SCORES:
        score_list_format(json, &message->scores);
        break;
    case SERVER_STATUS:
        server_status_format(json, &message->status);
        break;
    case SERVER_HEARTBEAT:
    case SERVER_UNKNOWN:
        break;
    }
}

static void tick_line_format(Json *json, void *state)
{
    json_word(json, "type", SERVER_TICK, type_names, COUNT_OF(type_names));
    wire_state_format(json, state);
}

void tick_line_encode(WireState *state, Buffer *out)
{
    json_write(tick_line_format, state, out);
}

static void delta_line_format(Json *json, void *delta)
{
    json_word(json, "type", SERVER_DELTA, type_names, COUNT_OF(type_names));
    delta_format(json, delta);
}

void delta_line_encode(Delta *delta, Buffer *out)
{
    json_write(delta_line_format, delta, out);
}

void server_message_encode(const ServerMessage *message, Buffer *out)
{
    ServerMessage copy = *message; /* a format also reads, so it takes no const */
    json_write(message_format, &copy, out);
}

bool server_message_decode(Line line, ServerMessage *message, Problem *problem)
{
    memset(message, 0, sizeof *message);
    if (json_read(line.text, line.length, message_format, message, problem))
        return true;
    server_message_release(message);
    return false;
}

void server_message_release(ServerMessage *message)
{
    if (message->type == SERVER_SNAPSHOT)
        grid_free(&message->snapshot.maze);
    else if (message->type == SERVER_MAZE)
        grid_free(&message->maze.drawing);
    else if (message->type == SERVER_PLANS)
        free(message->plans.plans);
    else if (message->type == SERVER_ROOMS)
        free(message->rooms.rooms);
    else if (message->type == SERVER_SCORES)
        free(message->scores.scores);
    message->type = SERVER_UNKNOWN;
}
