/* Version 2 only adds fields to version 1, and each has a stated value where it is absent. */
#include "server/rooms/saves/saved_room.h"

#include <limits.h>
#include <string.h>

#include "common/base/alloc.h"
#include "common/base/text.h"
#include "common/maze/files/open.h"
#include "server/rooms/saves/saved_game.h"

enum { SAVED_ROOM_VERSION = 2, MAX_COUNT = INT_MAX / 8 /* so that any sum of them fits */ };

static const char *const stages[] = {
    [ROOM_LOBBY] = "lobby",     [ROOM_RUNNING] = "running", [ROOM_PAUSED] = "paused",
    [ROOM_WAITING] = "waiting", [ROOM_SCORING] = "scoring", [ROOM_OVER] = "over",
};
static const char *const seat_kinds[] = {
    [SEAT_FREE] = "free", [SEAT_PERSON] = "person", [SEAT_BOT] = "bot"};

/* The next server has another clock, so a moment is stored as the time that is left until it. */
static void moment_format(Json *json, const char *key, int64_t *at_ms, int64_t now_ms)
{
    int left_ms = (int)min_int64(max_int64(*at_ms - now_ms, 0), INT_MAX);
    json_optional_int(json, key, &left_ms, INT_MAX);
    if (json_reading(json))
        *at_ms = now_ms + left_ms;
}

static void seat_format(Json *json, Seat *seat, const Player *player, int64_t now_ms)
{
    JSON_WORD(json, "kind", seat->kind, seat_kinds);
    json_require(json, (seat->kind == SEAT_FREE) == (player->state == PLAYER_ABSENT), "kind",
                 "free just where the player is absent");
    moment_format(json, "pauses_full_in_ms", &seat->pauses.full_at_ms, now_ms);
    if (seat->kind != SEAT_FREE)
        json_text(json, "name", seat->name, NAME_SIZE);
    if (seat->kind != SEAT_PERSON)
        return;
    json_secret(json, "token", seat->token, TOKEN_SIZE);
    json_require(json, seat->token[0], "token", "a string that is not blank");
    json_optional_flag(json, "host", &seat->is_host);
    json_int(json, "arrival", &seat->arrival, 0, MAX_COUNT);
    json_bool(json, "ready", &seat->ready);
    json_optional_text(json, "address", seat->address, sizeof seat->address);
}

static void bans_format(Json *json, Bans *bans, int64_t now_ms)
{
    Json items = json_optional_array(json, "bans", &bans->count, MAX_BANS);
    if (json_reading(json) && bans->count > 0)
        bans->items = alloc_zeroed(bans->count, sizeof(Ban));
    for (int i = 0; i < bans->count; i++) {
        Ban *ban = &bans->items[i];
        Json fields = json_object(&items, "bans");
        moment_format(&fields, "left_ms", &ban->until_ms, now_ms);
        json_optional_text(&fields, "name", ban->name, sizeof ban->name);
        json_optional_text(&fields, "token", ban->token, sizeof ban->token);
        json_optional_text(&fields, "address", ban->address, sizeof ban->address);
        json_optional_flag(&fields, "shared", &ban->is_shared);
        json_optional_flag(&fields, "watching", &ban->bars_watching);
    }
}

/* Version 1 noted neither which file a game was on nor how many lives it began with. */
static void guess_table(Match *match, const RoomSettings *settings)
{
    TEXT_COPY(match->maze.name, settings->maze);
    TEXT_COPY(match->maze.file_id, maze_name_is_reserved(settings->maze) ? "" : UNKNOWN_MAZE_ID);
    bool ordinary = match->game.lives <= DEFAULT_LIVES + 1; /* one can be won */
    match->game.first_lives = ordinary ? DEFAULT_LIVES : min_int(match->game.lives, MAX_LIVES);
}

static void table_format(Json *json, Match *match, const RoomSettings *settings)
{
    if (!json_has(json, "table", true)) {
        guess_table(match, settings);
        return;
    }
    Json table = json_object(json, "table");
    json_text(&table, "maze", match->maze.name, MAZE_NAME_SIZE);
    json_optional_text(&table, "maze_id", match->maze.file_id, MAZE_ID_SIZE);
    json_optional_int(&table, "bringer", &match->maze.bringer, INT_MAX);
    json_int(&table, "lives", &match->game.first_lives, 0, MAX_LIVES);
}

/* All that a score is made from, after the game's own totals. */
static void heading_format(Json *json, Room *room)
{
    Match *match = &room->match;
    json_bool(json, "unlisted", &room->unlisted);
    JSON_WORD(json, "stage", room->status, stages);
    json_int(json, "largest_team", &match->team.size, 0, MAX_PLAYERS);
    json_optional_int(json, "team_bots", &match->team.bots, MAX_PLAYERS);
    room_settings_format(json, &room->settings);
    json_require(json, room->settings.skipped_stages < JOURNEY_STAGES, "settings",
                 "at a stage of the journey");
    json_optional_text(json, "game_id", match->id, GAME_ID_SIZE);
    json_require(json, room_is_between_games(room) || (match->team.size > 0 && match->id[0]),
                 "stage", "lobby or over where no game was begun");
    table_format(json, match, &room->settings);
}

static Json credit_format(Json *seats, Team *team, int id)
{
    Json fields = json_object(seats, "seats");
    json_optional_text(&fields, "credit", team->names[id], NAME_SIZE);
    /* Older saves do not count the team's bots. */
    if (!json_has(&fields, "share", true) && team->names[id][0] && team->bots < team->size - 1)
        team->bots += json_word(&fields, "kind", 0, seat_kinds, COUNT_OF(seat_kinds)) == SEAT_BOT;
    return fields;
}

static void share_format(Json *json, Match *match, int id, SeatKind kind)
{
    SeatShare *share = &match->credits.seats[id];
    /* Older saves tell only who was credited, and how many of them played at once. */
    if (!json_has(json, "share", true)) {
        int credited = 0;
        for (int seat = 0; seat <= id; seat++)
            credited += match->team.names[seat][0] != '\0';
        share->own_ticks = match->team.names[id][0] ? FULL_SHARE_TICKS : 0;
        share->ticks = credited <= match->team.size ? share->own_ticks : 0;
        share->bot_ticks = kind == SEAT_BOT ? share->ticks : 0;
        for (int row = 0; row < match->credits.departed_count; row++)
            if (strcmp(match->credits.departed[row].name, match->team.names[id]) == 0)
                match->credits.departed[row].ticks = share->own_ticks;
        return;
    }
    Json fields = json_object(json, "share");
    json_optional_int(&fields, "ticks", &share->ticks, MAX_COUNT);
    json_optional_int(&fields, "bot_ticks", &share->bot_ticks, share->ticks);
    json_optional_int(&fields, "own_ticks", &share->own_ticks, MAX_COUNT);
    json_optional_int(&fields, "earlier_score", &share->earlier_score, match->game.score);
    json_optional_int(&fields, "earlier_revives", &share->earlier_revives, MAX_COUNT);
}

static void room_format(Json *json, void *value)
{
    Room *room = value;
    Match *match = &room->match;
    int version = SAVED_ROOM_VERSION;
    json_int(json, "version", &version, 1, INT_MAX);
    json_require(json, version <= SAVED_ROOM_VERSION, "version", "one that this release knows");
    json_text(json, "name", room->name, ROOM_SIZE);
    json_secret(json, "room_key", room->key, ROOM_KEY_SIZE);
    Json game = json_object(json, "game");
    saved_game_format(&game, &match->game, match->catalog);
    heading_format(json, room);
    json_int(json, "paused_by", &room->paused_by, NOBODY, MAX_PLAYERS - 1);
    json_optional_int(json, "level_ticks", &match->level_ticks, MAX_TIMER_TICKS);
    json_optional_int(json, "level_bots", &match->level_bots, MAX_PLAYERS);
    json_int(json, "rank", &match->rank, 0, INT_MAX);
    saved_bits_format(json, "seed", &match->seed);
    json_text(json, "maze_name", match->level_name, MAZE_NAME_SIZE);
    departed_list_format(json, match->credits.departed, &match->credits.departed_count);
    if (json_has(json, "brought", room->brought.board)) {
        Json fields = json_object(json, "brought");
        json_text(&fields, "name", room->brought.name, MAZE_NAME_SIZE);
        json_text(&fields, "maze_id", room->brought.file_id, MAZE_ID_SIZE);
        json_optional_int(&fields, "bringer", &room->brought.bringer, INT_MAX);
        saved_board_format(&fields, &room->brought.board, match->catalog);
    }
    bans_format(json, &room->bans, room->env->now_ms);
    Json seats = json_tuple(json, "seats");
    for (int id = 0; id < MAX_PLAYERS; id++) {
        Json fields = credit_format(&seats, &match->team, id);
        seat_format(&fields, &room->seats[id], &match->game.players[id], room->env->now_ms);
        share_format(&fields, match, id, room->seats[id].kind);
    }
}

void saved_room_write(Room *room, Buffer *out)
{
    json_write(room_format, room, out);
}

bool saved_room_read(Room *room, const char *json, size_t length, Problem *problem)
{
    return json_read(json, length, room_format, room, problem);
}

static void score_format(Json *json, void *value)
{
    Room *room = value;
    Json game = json_object(json, "game");
    saved_totals_format(&game, &room->match.game);
    heading_format(json, room);
    Json seats = json_tuple(json, "seats");
    for (int id = 0; id < MAX_PLAYERS; id++)
        credit_format(&seats, &room->match.team, id);
}

bool saved_room_read_score(const char *json, size_t length, GameScore *score)
{
    Room room = {0};
    if (!json_read(json, length, score_format, &room, &(Problem){""}))
        return false;
    *score = match_score(&room.match, !room.unlisted);
    return !room_is_between_games(&room) && score->entry.score > 0;
}
