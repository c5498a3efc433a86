#include "server/rooms/table/room_table.h"

#include <search.h>
#include <string.h>

#include "common/base/alloc.h"
#include "common/base/text.h"
#include "server/rooms/people/knocks.h"
#include "server/rooms/play/lifecycle.h"
#include "server/rooms/saves/persist.h"
#include "server/rooms/saves/saved_room.h"
#include "server/rooms/saves/upgrade.h"
#include "server/rooms/table/room_update.h"

enum { ROOMS_PER_SLICE = 32 };

static int compare_names(const void *a, const void *b)
{
    return strcmp(a, b);
}

static Room *add_room(RoomTable *table)
{
    Room *room = alloc_zeroed(1, sizeof *room);
    room->env = table->env;
    room->index = &table->index;
    room->pacesetter = &table->pacesetter;
    room->match.catalog = table->catalog;
    room->deadline_ms = HUB_NEVER;
    table->last_save_turn = (table->last_save_turn + 1) % SAVE_EVERY_TICKS;
    room->save.turn = table->last_save_turn;
    list_append(&table->rooms, &room->in_table, room);
    return room;
}

static void remove_room(RoomTable *table, Room *room)
{
    if (table->next_to_tick == room)
        table->next_to_tick = list_item(room->in_table.next);
    list_remove(&room->in_table);
    list_remove(&room->in_index);
    list_remove(&room->in_opener);
    if (room_table_find(table, room->name) == room)
        tdelete(room->name, &table->by_name, compare_names);
    if (room->opener)
        room->opener->references--;
    match_free(&room->match);
    baseline_free(&room->audience.baseline);
    board_release(room->brought.board);
    free(room->bans.items);
    free(room);
}

void room_table_free(RoomTable *table)
{
    LIST_EACH (Room, room, &table->rooms, in_table)
        remove_room(table, room);
    pacesetter_free(&table->pacesetter);
}

Room *room_table_find(const RoomTable *table, const char *name)
{
    char **found = tfind(name, &table->by_name, compare_names);
    return found ? (Room *)(*found - offsetof(Room, name)) : NULL;
}

void room_table_close(RoomTable *table, Room *room)
{
    knocks_refuse_all(room);
    persist_forget_room(room);
    env_log(room->env, "room \"%s\": closed", room->name);
    remove_room(table, room);
}

static bool is_full(const RoomTable *table)
{
    return table->rooms.count >= table->env->config.max_rooms;
}

bool room_table_make_way_for(RoomTable *table, PeerAddress *opener)
{
    Room *lobby = list_first(&opener->abandoned_lobbies);
    if (opener->abandoned_lobbies.count + opener->abandoned_games.count <
        table->env->config.max_per_address)
        return true;
    if (lobby)
        room_table_close(table, lobby);
    return lobby != NULL;
}

Room *room_table_open(RoomTable *table, const char *name, PeerAddress *opener, bool unlisted)
{
    Env *env = table->env;
    /* Lobbies that are kept only for held seats must not use up the limit on rooms. */
    const List *lobbies = &table->index.abandoned_lobbies;
    if (lobbies->count >= MAX_ABANDONED_LOBBIES || (lobbies->count > 0 && is_full(table)))
        room_table_close(table, list_first(lobbies));
    if (is_full(table))
        return NULL;
    Room *room = add_room(table);
    TEXT_COPY(room->name, name);
    alloc_checked(tsearch(room->name, &table->by_name, compare_names));
    room->opener = opener;
    opener->references++;
    room->unlisted = unlisted;
    room->settings.difficulty = DIFFICULTY_NORMAL;
    uint64_t seed = env->config.seed;
    if (!env->config.seeded)
        env->callbacks.random(env->callbacks.context, &seed, sizeof seed);
    lifecycle_open_lobby(room, seed);
    env_log(env, "room \"%s\": opened", name);
    return room;
}

static void await_people(Room *room)
{
    Env *env = room->env;
    for (Seat *seat = room->seats; seat < room->seats + MAX_PLAYERS; seat++)
        seat->changed_ms = env->now_ms;
    room->paused_ms = env->now_ms;
    room->save.exists = true;
    room_changed(room);
    if (room->status == ROOM_LOBBY)
        lifecycle_open_lobby(room, room->match.seed); /* this server may offer other mazes */
    else if (room->status == ROOM_RUNNING)
        lifecycle_wait_for_people(room);
    else if (room->status == ROOM_SCORING)
        lifecycle_end_game(room); /* storing a game twice keeps it once */
    if (room->status != ROOM_LOBBY && room->status != ROOM_SCORING)
        persist_find_standings(room);
    env_sweep_by(env, env->now_ms);
}

bool room_table_restore(RoomTable *table, const char *json, size_t length, Problem *problem)
{
    Room *room = add_room(table);
    bool usable = saved_room_read(room, json, length, problem);
    if (usable && room_table_find(table, room->name))
        usable = problem_set(problem, "There is already a room of that name.");
    if (!usable) {
        remove_room(table, room);
        return false;
    }
    alloc_checked(tsearch(room->name, &table->by_name, compare_names));
    upgrade_game(room);
    await_people(room);
    env_log(room->env, "room \"%s\": restored at level %d", room->name, room->match.game.level);
    room_update(room);
    room->env->work = 0; /* nobody is being served yet */
    return true;
}

void room_table_sweep(RoomTable *table)
{
    LIST_EACH (Room, room, &table->rooms, in_table) {
        room_update(room);
        env_charge(table->env);
        if (room_is_empty(room))
            room_table_close(table, room);
    }
}

void room_table_tick_some(RoomTable *table)
{
    Env *env = table->env;
    if (!table->next_to_tick) {
        ticker_begin_tick(&env->ticker, env->now_us);
        table->next_to_tick = list_first(&table->rooms);
        table->rooms_ticked = 0;
    }
    int slice_end = table->rooms_ticked + ROOMS_PER_SLICE;
    while (table->next_to_tick && table->rooms_ticked < slice_end) {
        Room *room = table->next_to_tick;
        table->next_to_tick = list_item(room->in_table.next);
        if (room_is_ticking(room)) {
            room_tick(room);
            table->rooms_ticked++;
        }
    }
    env->work = 0; /* ticks are not charged: the budgets limit only other work */
    if (table->rooms_ticked == 0)
        env->ticker.running = false;
}
