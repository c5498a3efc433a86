#include "server/rooms/play/lifecycle.h"

#include <stdio.h>
#include <string.h>

#include "common/base/text.h"
#include "common/maze/files/open.h"
#include "server/game/modes/twists.h"
#include "server/rooms/play/broadcast.h"
#include "server/rooms/saves/persist.h"

enum { SEEDED_DAYS = 100000 };

static void set_status(Room *room, RoomStatus status)
{
    room->status = status;
    room->deadline_ms = HUB_NEVER;
    room->paused_by = NOBODY;
    room_changed(room);
    room->tick_is_due = status == ROOM_RUNNING;
    if (room_is_ticking(room) && !room->env->config.lockstep)
        ticker_start(&room->env->ticker, room->env->now_us);
}

/* What names the table of a game's scores, in a mode with mazes of its own. */
static MazeChoice own_mazes(const Room *room)
{
    const Mode *mode = &modes[room->settings.mode];
    const HubConfig *config = &room->env->config;
    /* All of a daily follows from its date, so in lockstep the seed picks that. */
    int day = config->lockstep && config->seeded
                  ? (int)(config->seed % SEEDED_DAYS)
                  : (int)(env_unix_time(room->env) / SECONDS_PER_DAY);
    MazeChoice choice = {.name = MAZE_RANDOM};
    if (mode->daily)
        TEXT_COPY(choice.name, daily_date(day).text);
    else if (mode->has_stages)
        snprintf(choice.name, sizeof choice.name, "stage %d", room->settings.skipped_stages + 1);
    return choice;
}

static void drop_brought_maze(Room *room)
{
    board_release(room->brought.board);
    room->brought = (MazeChoice){0};
}

/* A restored room may have chosen what this server does not offer. */
static const MazeChoice *fit_settings(Room *room)
{
    RoomSettings *settings = &room->settings;
    const Catalog *catalog = room->match.catalog;
    settings_change_apply(&room->env->config.fixed, settings);
    if (room->env->config.maze)
        drop_brought_maze(room);
    const MazeChoice *maze = room_find_maze(room, settings->mode, settings->maze);
    maze = maze ? maze : catalog_first(catalog, settings->mode);
    TEXT_COPY(settings->maze, maze->name);
    if (config_clash(&room->env->config, settings->mode))
        settings->mode = MODE_CLASSIC;
    return maze;
}

static void set_up_match(Room *room, uint64_t seed)
{
    Match *match = &room->match;
    RoomSettings *settings = &room->settings;
    const HubConfig *config = &room->env->config;
    MazeChoice maze = *fit_settings(room);
    const Mode *mode = &modes[settings->mode];
    GameSetup setup = {
        .seed = config->lockstep && config->seeded ? config->seed : seed,
        .mode = settings->mode,
        .difficulty = mode->daily ? DIFFICULTY_NORMAL : settings->difficulty,
        .lives = mode->clock_ticks ? 0 : config->lives,
        .skipped_levels = mode->has_stages ? settings->skipped_stages : 0,
        .first_tick = match->game.tick,
    };
    for (int id = 0; id < MAX_PLAYERS; id++)
        setup.seated[id] = room->seats[id].kind != SEAT_FREE;
    if (!mode->takes_maze)
        maze = own_mazes(room);
    match_set_up(match, &maze, setup);
    room->env->work += WORK_OF_NEW_GAME + grid_area(&match->game.grid) / WORK_SET_UP_TILES;
}

void lifecycle_open_lobby(Room *room, uint64_t seed)
{
    set_up_match(room, seed);
    set_status(room, ROOM_LOBBY);
}

void lifecycle_follow_date(Room *room)
{
    if (room->status != ROOM_LOBBY || !modes[room->settings.mode].daily)
        return;
    Env *env = room->env;
    int64_t left_s =
        SECONDS_PER_DAY - env->callbacks.unix_time(env->callbacks.context) % SECONDS_PER_DAY;
    env_sweep_by(env, env->now_ms + 1000 * (left_s - 1)); /* the clock tells only whole seconds */
    if (strcmp(own_mazes(room).name, room->match.maze.name) == 0)
        return;
    set_up_match(room, room->match.seed);
    room_changed(room);
}

void lifecycle_configure(Room *room, const RoomSettings *settings)
{
    room->settings = *settings;
    if (strcmp(settings->maze, room->brought.name) != 0)
        drop_brought_maze(room);
    if (room->status == ROOM_LOBBY)
        set_up_match(room, room->match.seed);
    else
        fit_settings(room);
    room_changed(room);
}

void lifecycle_bring_maze(Room *room, MazeChoice maze)
{
    RoomSettings settings = room->settings;
    drop_brought_maze(room);
    room->brought = maze;
    TEXT_COPY(settings.maze, maze.name);
    lifecycle_configure(room, &settings);
}

static void start_game(Room *room)
{
    Match *match = &room->match;
    set_up_match(room, match->seed + (room->status == ROOM_OVER));
    env_make_secret(room->env, HEX_DIGITS, match->id, sizeof match->id);
    for (int id = 0; id < MAX_PLAYERS; id++)
        room->seats[id].ready = false;
    set_status(room, ROOM_RUNNING);
    persist_room_key(room);
    /* A game that starts from the results has had no lobby to tell of its twist. */
    const Twist *twist = &twists[match->game.twist];
    if (match->game.twist)
        broadcast_notice(room, phrase_format("%s: %s", twist->name, twist->text).text);
    env_log(room->env, "room \"%s\": game started with a team of %d", room->name,
            game_team_size(&match->game));
}

void lifecycle_retry_stage(Room *room)
{
    persist_unfinished_score(room);
    room->settings.skipped_stages = room->match.game.level - 1;
    start_game(room);
}

void lifecycle_start_if_ready(Room *room)
{
    int ready = 0;
    for (int id = 0; id < MAX_PLAYERS; id++)
        ready += room->seats[id].ready && room->seats[id].connected;
    if (ready == 0 || room->env->config.lockstep)
        room->deadline_ms = HUB_NEVER;
    else if (room->deadline_ms == HUB_NEVER)
        room->deadline_ms = room->env->now_ms + READY_WAIT_MS;
    if (ready > 0 &&
        (ready == seats_connected(room->seats) || env_is_due(room->env, room->deadline_ms)))
        start_game(room);
}

void lifecycle_pause(Room *room, int seat)
{
    set_status(room, ROOM_PAUSED);
    room->paused_by = seat;
    room->paused_ms = room->env->now_ms;
}

void lifecycle_wait_for_people(Room *room)
{
    set_status(room, ROOM_WAITING);
}

void lifecycle_resume(Room *room)
{
    int64_t now_ms = room->env->now_ms;
    /* Sitting out a pause is not idling. */
    for (Seat *seat = room->seats; seat < room->seats + MAX_PLAYERS && room->status == ROOM_PAUSED;
         seat++)
        seat->last_key_ms = min_int64(seat->last_key_ms + now_ms - room->paused_ms, now_ms);
    match_apply(&room->match, (GameInput){.kind = INPUT_RESUME});
    set_status(room, ROOM_RUNNING);
}

void lifecycle_end_game(Room *room)
{
    /* The next journey takes up where this one failed, and after a win begins again. */
    const Game *game = &room->match.game;
    if (game_mode(game)->has_stages && !room->env->config.lockstep)
        room->settings.skipped_stages = game->stage.stars ? 0 : game->level - 1;
    set_status(room, ROOM_SCORING);
    room->audience.needs_snapshot = false; /* clients are to see no change yet */
    room->deadline_ms = room->env->now_ms + SCORE_WAIT_MS;
    env_sweep_by(room->env, room->deadline_ms);
    /* Saved first, so that no restart replays a game whose score is already stored. */
    persist_room(room);
    persist_score(room);
    if (room->env->config.lockstep) /* which stores nothing */
        lifecycle_show_result(room, 0);
}

void lifecycle_show_result(Room *room, int rank)
{
    if (room->status == ROOM_SCORING)
        set_status(room, ROOM_OVER);
    room->match.rank = rank;
    room_changed(room);
}
