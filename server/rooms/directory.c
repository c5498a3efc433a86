#include "server/rooms/directory.h"

#include <string.h>

#include "common/base/alloc.h"
#include "common/base/text.h"
#include "server/rooms/people/knocks.h"
#include "server/rooms/play/broadcast.h"
#include "server/rooms/play/lifecycle.h"
#include "server/rooms/saves/saved_room.h"
#include "server/rooms/saves/saving.h"
#include "server/rooms/upkeep.h"

enum { ROOMS_PER_SLICE = 32 };

static Room *add_room(Directory *directory)
{
    Room *room = alloc_zeroed(1, sizeof *room);
    room->env = directory->env;
    room->match.catalog = directory->catalog;
    room->deadline_ms = HUB_NEVER;
    directory->last_save_turn = (directory->last_save_turn + 1) % SAVE_EVERY_TICKS;
    room->save.turn = directory->last_save_turn;
    list_append(&directory->rooms, &room->in_directory, room);
    return room;
}

static void remove_room(Directory *directory, Room *room)
{
    if (directory->next_to_tick == room)
        directory->next_to_tick = list_item(room->in_directory.next);
    list_remove(&directory->rooms, &room->in_directory);
    match_free(&room->match);
    broadcast_free(&room->audience);
    board_release(room->brought.board);
    bans_free(&room->bans);
    free(room);
}

void directory_free(Directory *directory)
{
    LIST_EACH (Room, room, &directory->rooms, in_directory)
        remove_room(directory, room);
}

Room *directory_find(const Directory *directory, const char *name)
{
    LIST_EACH (Room, room, &directory->rooms, in_directory)
        if (strcmp(room->name, name) == 0)
            return room;
    return NULL;
}

int directory_games_kept_by(const Directory *directory, const char *address)
{
    int count = 0;
    LIST_EACH (const Room, room, &directory->rooms, in_directory)
        count += room->status != ROOM_LOBBY && room->audience.sessions.count == 0 &&
                 strcmp(room->keeper, address) == 0;
    return count;
}

void directory_close(Directory *directory, Room *room)
{
    knocks_refuse_all(room);
    saving_forget(room);
    env_log(room->env, "room \"%s\": closed", room->name);
    remove_room(directory, room);
}

static bool is_full(const Directory *directory)
{
    return directory->rooms.count >= directory->env->config.max_rooms;
}

/* Holding seats in lobbies is a courtesy, and must not let passers-by use the rooms up. */
static void trim_abandoned_lobbies(Directory *directory)
{
    Room *oldest = NULL;
    int count = 0;
    LIST_EACH (Room, room, &directory->rooms, in_directory)
        if (room->status == ROOM_LOBBY && room->audience.sessions.count == 0 && count++ == 0)
            oldest = room;
    if (oldest && (count >= MAX_ABANDONED_LOBBIES || is_full(directory)))
        directory_close(directory, oldest);
}

Room *directory_open(Directory *directory, const char *name, bool unlisted)
{
    Env *env = directory->env;
    trim_abandoned_lobbies(directory);
    if (is_full(directory))
        return NULL;
    Room *room = add_room(directory);
    TEXT_COPY(room->name, name);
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
        seat->held_until_ms = env->now_ms + env->config.seat_hold_ms;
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
        saving_find_standings(room);
    env_sweep_by(env, env->now_ms);
}

bool directory_restore(Directory *directory, const char *json, size_t length, Problem *problem)
{
    Room *room = add_room(directory);
    bool usable = saved_room_read(room, json, length, problem);
    if (usable && directory_find(directory, room->name) != room)
        usable = problem_set(problem, "There is already a room of that name.");
    if (!usable) {
        remove_room(directory, room);
        return false;
    }
    await_people(room);
    env_log(room->env, "room \"%s\": restored at level %d", room->name, room->match.game.level);
    upkeep_settle(room);
    room->env->work = 0; /* nobody is being served yet */
    return true;
}

void directory_sweep(Directory *directory)
{
    LIST_EACH (Room, room, &directory->rooms, in_directory) {
        upkeep_settle(room);
        env_charge(directory->env);
        if (room_is_empty(room))
            directory_close(directory, room);
    }
}

void directory_tick_some(Directory *directory)
{
    Env *env = directory->env;
    if (!directory->next_to_tick) {
        ticker_begin_tick(&env->ticker, env->now_us);
        directory->next_to_tick = list_first(&directory->rooms);
        directory->rooms_ticked = 0;
    }
    int slice_end = directory->rooms_ticked + ROOMS_PER_SLICE;
    while (directory->next_to_tick && directory->rooms_ticked < slice_end) {
        Room *room = directory->next_to_tick;
        directory->next_to_tick = list_item(room->in_directory.next);
        if (room_is_ticking(room)) {
            upkeep_tick(room);
            directory->rooms_ticked++;
        }
    }
    env->work = 0; /* the ticks are what all other work must leave time for */
    if (directory->rooms_ticked == 0)
        ticker_stop(&env->ticker);
}
