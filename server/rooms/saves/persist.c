#include "server/rooms/saves/persist.h"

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
    if (seats_count(room->seats, SEAT_PERSON) == 0) {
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

void persist_score(Room *room)
{
    GameScore score = match_score(&room->match, !room->unlisted);
    env_ask_store(room->env, &(StoreRequest){STORE_ADD_SCORE, score.game_id, .score = score});
    persist_room_key(room);
    env_log(room->env, "room \"%s\": game %s at level %d with %d points", room->name,
            room->match.game.phase == GAME_OVER ? "ended" : "left off", score.entry.level,
            score.entry.score);
}

void persist_unfinished_score(Room *room)
{
    if (!room_is_between_games(room) && room->status != ROOM_SCORING && room->match.game.score > 0)
        persist_score(room);
}
