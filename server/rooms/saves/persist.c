#include "server/rooms/saves/persist.h"

#include <inttypes.h>
#include <limits.h>
#include <stdio.h>

#include "server/rooms/saves/saved_room.h"

void persist_forget_room(Room *room)
{
    if (room->save.exists)
        env_ask_store(room->env, &(StoreRequest){.kind = STORE_SAVE_ROOM, .key = room->name});
    room->save.exists = false;
}

void persist_room(Room *room)
{
    Env *env = room->env;
    room->save.outdated = false;
    room->save.next_ms = env->now_ms + SAVE_EVERY_MS;
    if (seats_count(room->seats, SEAT_PERSON) == 0 || env->config.lockstep) {
        persist_forget_room(room);
        return;
    }
    buffer_clear(&env->other_line);
    saved_room_write(room, &env->other_line);
    env_ask_store(room->env,
                  &(StoreRequest){STORE_SAVE_ROOM, room->name, .text = env->other_line.bytes});
    env->work += (int64_t)env->other_line.length / WORK_ENCODE_BYTES;
    room->save.exists = true;
}

void persist_room_if_due(Room *room)
{
    Env *env = room->env;
    if (!env_is_due(env, room->save.next_ms + (room->save.outdated ? 0 : KEEP_SAVE_FRESH_MS)))
        return;
    if (env_can_afford(env, PRIORITY_QUIET))
        persist_room(room);
    else
        env_sweep_by(env, env->now_ms);
}

void persist_room_key(Room *room)
{
    if (room_is_private(room))
        env_ask_store(room->env,
                      &(StoreRequest){STORE_KEEP_PRIVATE_ROOM, room->name, .text = room->key});
}

void persist_find_standings(Room *room)
{
    GameScore score = match_score(&room->match, false);
    env_ask_store(room->env, &(StoreRequest){STORE_FIND_STANDINGS, score.game_id, .score = score});
}

static void report_format(Json *json, void *value)
{
    Room *room = value;
    Match *match = &room->match;
    ScoreEntry entry = match_score(match, true).entry;
    int ticks = game_age_ticks(&match->game);
    char seed[24]; /* a JSON number could not hold it */
    snprintf(seed, sizeof seed, "%" PRIu64, match->seed);
    json_text(json, "room", room->name, ROOM_SIZE);
    Json names = json_array(json, "names", &entry.name_count, MAX_PLAYERS);
    for (int i = 0; i < entry.name_count; i++)
        json_text(&names, "names", entry.names[i], NAME_SIZE);
    room_settings_format(json, &room->settings);
    json_int(json, "lives", &match->game.first_lives, 0, MAX_LIVES);
    json_text(json, "seed", seed, sizeof seed);
    json_int(json, "ticks", &ticks, 0, INT_MAX);
    json_int(json, "level", &entry.level, 0, INT_MAX);
    json_int(json, "score", &entry.score, 0, INT_MAX);
}

static void report_game(Room *room)
{
    Env *env = room->env;
    buffer_clear(&env->other_line);
    json_write(report_format, room, &env->other_line);
    env->callbacks.report_game(env->callbacks.context, env->other_line.bytes);
}

void persist_score(Room *room)
{
    if (room->env->config.lockstep) {
        report_game(room);
        return;
    }
    GameScore score = match_score(&room->match, !room->unlisted);
    env_ask_store(room->env, &(StoreRequest){STORE_ADD_SCORE, score.game_id, .score = score});
    persist_room_key(room);
    env_log(room->env, "room \"%s\": game %s at level %d with %d points", room->name,
            room->match.game.phase == GAME_OVER ? "ended" : "left off", score.entry.level,
            score.entry.score);
}

void persist_unfinished_score(Room *room)
{
    if (!room_is_between_games(room) && room->status != ROOM_SCORING &&
        (room->match.game.score > 0 || room->env->config.lockstep))
        persist_score(room);
}
