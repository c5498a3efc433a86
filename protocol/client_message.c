#include "protocol/client_message.h"

#include <limits.h>
#include <string.h>

#include "common/base/numbers.h"
#include "common/base/text.h"
#include "protocol/room_names.h"
#include "protocol/state.h"

static const char *const type_names[] = {CLIENT_MESSAGES(ROW_NAME)};
static const char *const topic_names[] = {"rooms", "scores", "status"};
static const char *const feed_names[] = {"ticks", "courses"};
static const char *const role_names[] = {"player", "spectator"};

static void greeting_format(Json *json, ClientMessageType type, Greeting *greeting)
{
    json_int(json, "protocol", &greeting->protocol, INT_MIN, INT_MAX);
    if (json_reading(json) && greeting->protocol != PROTOCOL_VERSION)
        return; /* another version's fields may mean anything */
    if (json_has(json, "room", greeting->room[0]))
        json_typed_text(json, "room", greeting->room, ROOM_SIZE, ROOM_COLUMNS);
    json_secret(json, "key", greeting->key, SECRET_SIZE);
    json_optional_flag(json, "unlisted", &greeting->unlisted);
    if (type == CLIENT_QUERY) {
        JSON_WORD(json, "topic", greeting->topic, topic_names);
        json_optional_int(json, "page", &greeting->page, INT_MAX);
        return;
    }
    if (json_has(json, "name", greeting->name[0]))
        json_typed_text(json, "name", greeting->name, NAME_SIZE, NAME_COLUMNS);
    json_secret(json, "token", greeting->token, SECRET_SIZE);
    if (json_has(json, "role", greeting->spectator))
        JSON_WORD(json, "role", greeting->spectator, role_names);
    if (json_has(json, "feed", greeting->wants_deltas))
        JSON_WORD_OR(json, "feed", greeting->wants_deltas, feed_names, false);
    json_optional_flag(json, "cards", &greeting->shows_cards);
    json_optional_flag(json, "knock", &greeting->knock);
    json_optional_flag(json, "private", &greeting->is_private);
    json_require(json, !greeting->is_private || !greeting->room[0], "room",
                 "left out of a private room's hello, since the server names it");
    json_secret(json, "route", greeting->route, ROUTE_SIZE);
    json_require(json,
                 !greeting->route[0] || strspn(greeting->route, ROUTE_LETTERS) == ROUTE_SIZE - 1,
                 "route", "three hex digits");
    if (json_has(json, "with", greeting->companion[0]))
        json_typed_text(json, "with", greeting->companion, NAME_SIZE, NAME_COLUMNS);
}

static void settings_format(Json *json, SettingsChange *change)
{
    if (json_has(json, "maze", change->values.maze[0]))
        json_typed_text(json, "maze", change->values.maze, MAZE_NAME_SIZE, MAZE_NAME_COLUMNS);
    change->has_difficulty = json_has(json, "difficulty", change->has_difficulty);
    if (change->has_difficulty)
        JSON_WORD(json, "difficulty", change->values.difficulty, difficulty_names);
    change->has_bots = json_has(json, "bots", change->has_bots);
    if (change->has_bots)
        json_int(json, "bots", &change->values.bots, 0, MAX_BOTS);
    change->has_mode = json_has(json, "mode", change->has_mode);
    if (change->has_mode)
        JSON_WORD(json, "mode", change->values.mode, mode_words);
    int stage = change->values.skipped_stages + 1;
    change->has_stage = json_has(json, "stage", change->has_stage);
    if (change->has_stage)
        json_int(json, "stage", &stage, 1, JOURNEY_STAGES);
    change->values.skipped_stages = stage - 1;
}

void settings_change_apply(const SettingsChange *change, RoomSettings *settings)
{
    if (change->values.maze[0])
        TEXT_COPY(settings->maze, change->values.maze);
    if (change->has_difficulty)
        settings->difficulty = change->values.difficulty;
    if (change->has_bots)
        settings->bots = change->values.bots;
    if (change->has_mode)
        settings->mode = change->values.mode;
    if (change->has_stage)
        settings->skipped_stages = change->values.skipped_stages;
}

ClientMessage client_message_maze_piece(const char *name, const Grid *drawing, int first_row)
{
    enum { OTHER_BYTES = 256, BYTES_AROUND_ROW = 3 };
    int most_rows = (MAX_CLIENT_LINE_BYTES - OTHER_BYTES) / (drawing->width + BYTES_AROUND_ROW);
    ClientMessage message = {
        .type = CLIENT_MAZE,
        .maze = {.width = drawing->width,
                 .height = drawing->height,
                 .first_row = first_row,
                 .row_count = min_int(most_rows, drawing->height - first_row)}};
    TEXT_COPY(message.maze.name, name);
    memcpy(message.maze.tiles, drawing->tiles + first_row * drawing->width,
           (size_t)message.maze.row_count * drawing->width);
    return message;
}

static void maze_piece_format(Json *json, MazePiece *piece)
{
    json_typed_text(json, "name", piece->name, MAZE_NAME_SIZE, MAZE_NAME_COLUMNS);
    json_int(json, "height", &piece->height, 1, INT_MAX);
    json_optional_int(json, "first_row", &piece->first_row, MAX_PLAY_SIDE_TILES);
    if (!json_reading(json)) {
        json_drawing(json, "rows", &(Grid){piece->width, piece->row_count, piece->tiles});
        return;
    }
    Grid rows = {0};
    json_drawing(json, "rows", &rows);
    json_require(json, grid_area(&rows) <= (int)sizeof piece->tiles, "rows", "within one line");
    if (!json_failed(json))
        memcpy(piece->tiles, rows.tiles, grid_area(&rows));
    piece->width = rows.width;
    piece->row_count = rows.height;
    grid_free(&rows);
}

static void message_format(Json *json, void *value)
{
    ClientMessage *message = value;
    JSON_WORD_OR(json, "type", message->type, type_names, CLIENT_UNKNOWN);
    switch (message->type) {
    case CLIENT_HELLO:
    case CLIENT_QUERY:
        greeting_format(json, message->type, &message->greeting);
        break;
    case CLIENT_INPUT:
        message->input.dir =
            json_word(json, "dir", message->input.dir, direction_names, DIRECTION_COUNT);
        if (json_has(json, "tick", message->input.tick != NO_TICK))
            json_int(json, "tick", &message->input.tick, INT_MIN, INT_MAX);
        else
            message->input.tick = NO_TICK;
        json_optional_int(json, "at", &message->input.at, INT_MAX);
        json_optional_int(json, "key", &message->input.number, KEY_NUMBERS - 1);
        break;
    case CLIENT_ACK:
        json_int(json, "tick", &message->acked_tick, INT_MIN, INT_MAX);
        break;
    case CLIENT_PING:
        json_int(json, "id", &message->ping_id, 0, INT_MAX);
        break;
    case CLIENT_SETTINGS:
        settings_format(json, &message->settings);
        break;
    case CLIENT_MAZE:
        maze_piece_format(json, &message->maze);
        break;
    case CLIENT_FETCH_MAZE:
        json_text(json, "name", message->fetched_maze, MAZE_NAME_SIZE);
        break;
    case CLIENT_CHAT:
        json_typed_text(json, "text", message->chat, CHAT_SIZE, CHAT_COLUMNS);
        break;
    case CLIENT_CALLOUT:
        JSON_WORD(json, "kind", message->callout, callout_names);
        break;
    case CLIENT_KICK:
        json_optional_flag(json, "spectator", &message->kick.spectator);
        json_int(json, "id", &message->kick.id, 0,
                 message->kick.spectator ? INT_MAX : MAX_PLAYERS - 1);
        break;
    case CLIENT_ANSWER:
        json_int(json, "id", &message->answer.id, 0, INT_MAX);
        json_bool(json, "admit", &message->answer.admit);
        break;
    case CLIENT_OVERLAY:
        json_bool(json, "on", &message->overlay_on);
        break;
    default:
        break;
    }
}

void client_message_encode(const ClientMessage *message, Buffer *out)
{
    ClientMessage copy = *message; /* a format also reads, so it takes no const */
    json_write(message_format, &copy, out);
}

bool client_message_decode(Line line, ClientMessage *message, Problem *problem)
{
    memset(message, 0, sizeof *message);
    return json_read(line.text, line.length, message_format, message, problem);
}
