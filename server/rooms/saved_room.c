#include "server/rooms/saved_room.h"

#include <limits.h>

#include "common/base/numbers.h"
#include "server/rooms/saved_game.h"

enum { SAVED_ROOM_VERSION = 1, MAX_ARRIVALS = INT_MAX / 2 };

static const char *const stages[] = {
    [ROOM_LOBBY] = "lobby",     [ROOM_RUNNING] = "running", [ROOM_PAUSED] = "paused",
    [ROOM_WAITING] = "waiting", [ROOM_SCORING] = "scoring", [ROOM_OVER] = "over",
};
static const char *const seat_kinds[] = {
    [SEAT_FREE] = "free", [SEAT_PERSON] = "person", [SEAT_BOT] = "bot"};

static void seat_format(Json *json, Seat *seat, const Player *player)
{
    JSON_WORD(json, "kind", seat->kind, seat_kinds);
    json_require(json, (seat->kind == SEAT_FREE) == (player->state == PLAYER_ABSENT), "kind",
                 "free just where the player is absent");
    json_optional_text(json, "credit", seat->credit, NAME_SIZE, NAME_COLUMNS);
    if (seat->kind != SEAT_FREE)
        json_text(json, "name", seat->name, NAME_SIZE, NAME_COLUMNS);
    if (seat->kind != SEAT_PERSON)
        return;
    json_text(json, "token", seat->token, TOKEN_SIZE, TOKEN_SIZE);
    json_int(json, "arrival", &seat->arrival, 0, MAX_ARRIVALS);
    json_bool(json, "ready", &seat->ready);
}

static void room_format(Json *json, void *value)
{
    Room *room = value;
    int version = SAVED_ROOM_VERSION;
    json_int(json, "version", &version, 1, INT_MAX);
    json_require(json, version <= SAVED_ROOM_VERSION, "version", "one that this release knows");
    json_text(json, "name", room->name, ROOM_SIZE, ROOM_COLUMNS);
    json_bool(json, "unlisted", &room->unlisted);
    JSON_WORD(json, "stage", room->stage, stages);
    json_int(json, "paused_by", &room->paused_by, NOBODY, MAX_PLAYERS - 1);
    json_int(json, "rank", &room->rank, 0, INT_MAX);
    json_int(json, "largest_team", &room->largest_team, 0, MAX_PLAYERS);
    saved_bits_format(json, "seed", &room->seed);
    room_settings_format(json, &room->settings);
    json_optional_text(json, "game_id", room->game_id, GAME_ID_SIZE, GAME_ID_SIZE);
    json_text(json, "maze_name", room->maze_name, MAZE_NAME_SIZE, MAZE_NAME_COLUMNS);
    Json game = json_object(json, "game");
    saved_game_format(&game, &room->game, room->hub);
    Json seats = json_tuple(json, "seats");
    bool credited = false;
    for (int id = 0; id < MAX_PLAYERS; id++) {
        Json fields = json_object(&seats, "seats");
        seat_format(&fields, &room->seats[id], &room->game.players[id]);
        credited |= room->seats[id].credit[0] != '\0';
    }
    json_require(json,
                 room_is_between_games(room) ||
                     (credited && room->largest_team > 0 && room->game_id[0]),
                 "stage", "lobby or over where no game was begun");
}

void saved_room_write(Room *room, Buffer *out)
{
    json_write(room_format, room, out);
}

static void await_people(Room *room)
{
    Hub *hub = room->hub;
    for (Seat *seat = room->seats; seat < room->seats + MAX_PLAYERS; seat++) {
        seat->held_until_ms = hub->now_ms + hub->config.seat_hold_ms;
        seat->goes_by_name = hub->config.hosted;
        room->arrivals = max_int(room->arrivals, seat->arrival + 1);
    }
    if (room->stage == ROOM_LOBBY)
        room_configure(room, &room->settings); /* this server may offer other mazes */
    if (room->stage == ROOM_RUNNING)
        room->stage = ROOM_WAITING;
    if (room->stage == ROOM_SCORING)
        room_end_game(room); /* storing a game twice keeps it once */
    room->paused_ms = hub->now_ms;
    room->was_saved = true;
    hub_sweep_by(hub, hub->now_ms);
}

Room *saved_room_read(Hub *hub, const char *json, size_t length, Problem *problem)
{
    Room *room = room_new(hub);
    bool usable = json_read(json, length, room_format, room, problem);
    if (usable && hub_find_room(hub, room->name) != room)
        usable = problem_set(problem, "There is already a room of that name.");
    if (!usable) {
        room_free(room);
        return NULL;
    }
    await_people(room);
    return room;
}
