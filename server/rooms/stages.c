#include "server/rooms/stages.h"

#include "common/base/text.h"
#include "server/rooms/saving.h"

static void set_stage(Room *room, RoomStage stage)
{
    room->stage = stage;
    room->stage_deadline_ms = HUB_NEVER;
    room->paused_by = NOBODY;
    room_changed(room);
    if (room_is_ticking(room))
        ticker_start(&room->env->ticker, room->env->now_us);
}

static void set_up_match(Room *room, uint64_t seed)
{
    Match *match = &room->match;
    GameSetup setup = {.seed = seed,
                       .difficulty = room->settings.difficulty,
                       .lives = room->env->config.lives,
                       .first_tick = match->game.tick};
    for (int id = 0; id < MAX_PLAYERS; id++)
        setup.seated[id] = room->seats[id].kind != SEAT_FREE;
    /* A restored room may have chosen a maze that this server does not offer. */
    const MazeChoice *maze = catalog_find(match->catalog, room->settings.maze);
    match_set_up(match, maze ? maze : &match->catalog->choices[0], setup);
    TEXT_COPY(room->settings.maze, match->maze.name);
    room->env->work += WORK_OF_NEW_GAME + grid_area(&match->game.grid) / WORK_SET_UP_TILES;
}

void stages_open_lobby(Room *room, uint64_t seed)
{
    set_up_match(room, seed);
    set_stage(room, ROOM_LOBBY);
}

void stages_configure(Room *room, const RoomSettings *settings)
{
    room->settings = *settings;
    if (room->stage == ROOM_LOBBY)
        set_up_match(room, room->match.seed);
    room_changed(room);
}

static void start_game(Room *room)
{
    Match *match = &room->match;
    set_up_match(room, match->seed + (room->stage == ROOM_OVER));
    env_make_secret(room->env, match->id, sizeof match->id);
    for (int id = 0; id < MAX_PLAYERS; id++) {
        room->seats[id].ready = false;
        TEXT_COPY(match->credits[id], room->seats[id].name);
    }
    set_stage(room, ROOM_RUNNING);
    env_log(room->env, "room \"%s\": game started with a team of %d", room->name,
            game_team_size(&match->game));
}

void stages_start_if_ready(Room *room)
{
    int ready = 0;
    for (int id = 0; id < MAX_PLAYERS; id++)
        ready += room->seats[id].ready && room->seats[id].connected;
    if (ready == 0)
        room->stage_deadline_ms = HUB_NEVER;
    else if (room->stage_deadline_ms == HUB_NEVER)
        room->stage_deadline_ms = room->env->now_ms + READY_WAIT_MS;
    if (ready > 0 &&
        (ready == seats_connected(room->seats) || env_is_due(room->env, room->stage_deadline_ms)))
        start_game(room);
}

void stages_pause(Room *room, int seat)
{
    set_stage(room, ROOM_PAUSED);
    room->paused_by = seat;
    room->paused_ms = room->env->now_ms;
}

void stages_wait_for_people(Room *room)
{
    set_stage(room, ROOM_WAITING);
}

void stages_resume(Room *room)
{
    int64_t now_ms = room->env->now_ms;
    /* Sitting out a pause is not idling. */
    for (Seat *seat = room->seats; seat < room->seats + MAX_PLAYERS && room->stage == ROOM_PAUSED;
         seat++)
        seat->last_key_ms = min_int64(seat->last_key_ms + now_ms - room->paused_ms, now_ms);
    match_resume(&room->match);
    set_stage(room, ROOM_RUNNING);
}

void stages_end_game(Room *room)
{
    set_stage(room, ROOM_SCORING);
    room->audience.needs_snapshot = false; /* clients are to see no change yet */
    room->stage_deadline_ms = room->env->now_ms + SCORE_WAIT_MS;
    env_sweep_by(room->env, room->stage_deadline_ms);
    /* Saved first, so that no restart replays a game whose score is already stored. */
    saving_save(room);
    saving_store_score(room);
}

void stages_show_result(Room *room, int rank)
{
    if (room->stage == ROOM_SCORING)
        set_stage(room, ROOM_OVER);
    room->match.rank = rank;
    room_changed(room);
}
