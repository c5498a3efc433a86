#include "server/rooms/room.h"

#include "common/base/alloc.h"
#include "common/base/numbers.h"
#include "common/base/text.h"
#include "server/rooms/broadcast.h"
#include "server/rooms/report.h"
#include "server/rooms/saved_room.h"
#include "server/rooms/seats.h"

static void clear_commands(Room *room)
{
    for (int id = 0; id < MAX_PLAYERS; id++)
        room->commands[id] = NO_COMMAND;
}

static void set_stage(Room *room, RoomStage stage)
{
    room->stage = stage;
    room->stage_deadline_ms = HUB_NEVER;
    room->paused_by = NOBODY;
    room_changed(room);
    if (room_is_ticking(room))
        ticker_start(&room->hub->ticker, room->hub->now_us);
}

/* A game that another server saved keeps its maze's name, for its score, but goes on in ours. */
static const char *offered_maze(const Room *room)
{
    const Catalog *catalog = &room->hub->catalog;
    return catalog->choices[max_int(catalog_find(catalog, room->settings.maze), 0)];
}

static Board *board_for_level(Room *room, int level)
{
    Hub *hub = room->hub;
    NamedBoard named =
        catalog_board(&hub->catalog, offered_maze(room), level, room->seed, hub->search);
    TEXT_COPY(room->maze_name, named.name);
    return named.board;
}

static void set_up_game(Room *room)
{
    GameSetup setup = {.seed = room->seed,
                       .difficulty = room->settings.difficulty,
                       .lives = room->hub->config.lives,
                       .first_tick = room->game.tick};
    for (int id = 0; id < MAX_PLAYERS; id++)
        setup.seated[id] = room->seats[id].kind != SEAT_FREE;
    TEXT_COPY(room->settings.maze, offered_maze(room));
    Board *board = board_for_level(room, 1);
    game_free(&room->game);
    game_init(&room->game, board, setup);
    board_release(board);
    bots_free(room->bots);
    room->bots = NULL;
    room->rank = room->largest_team = 0;
    room->game_id[0] = '\0';
}

Room *room_new(Hub *hub)
{
    Room *room = alloc_zeroed(1, sizeof *room);
    room->hub = hub;
    room->save_turn = hub->last_save_turn = (hub->last_save_turn + 1) % SAVE_EVERY_TICKS;
    clear_commands(room);
    set_stage(room, ROOM_LOBBY);
    TAILQ_INSERT_TAIL(&hub->rooms, room, siblings);
    hub->room_count++;
    return room;
}

Room *room_open(Hub *hub, const char *name, bool unlisted)
{
    Room *room = room_new(hub);
    TEXT_COPY(room->name, name);
    room->unlisted = unlisted;
    room->settings.difficulty = DIFFICULTY_NORMAL;
    room->seed = hub->config.seed;
    if (!hub->config.seeded)
        hub->ports.random(hub->ports.context, &room->seed, sizeof room->seed);
    set_up_game(room);
    hub_log(hub, "room \"%s\": opened", name);
    return room;
}

static void forget_save(Room *room)
{
    if (room->was_saved)
        room->hub->ports.save_room(room->hub->ports.context, room->name, NULL);
    room->was_saved = false;
}

void room_close(Room *room)
{
    forget_save(room);
    hub_log(room->hub, "room \"%s\": closed", room->name);
    room_free(room);
}

void room_free(Room *room)
{
    Hub *hub = room->hub;
    if (hub->next_to_tick == room)
        hub->next_to_tick = TAILQ_NEXT(room, siblings);
    TAILQ_REMOVE(&hub->rooms, room, siblings);
    hub->room_count--;
    game_free(&room->game);
    bots_free(room->bots);
    free(room->bars);
    free(room);
}

bool room_is_empty(const Room *room)
{
    return LIST_EMPTY(&room->sessions) && seats_count(room, SEAT_PERSON) == 0;
}

void room_save(Room *room)
{
    Hub *hub = room->hub;
    room->unsaved = false;
    room->save_ms = hub->now_ms + SAVE_EVERY_MS;
    if (seats_count(room, SEAT_PERSON) == 0) {
        forget_save(room);
        return;
    }
    buffer_clear(&hub->other_line);
    saved_room_write(room, &hub->other_line);
    hub->ports.save_room(hub->ports.context, room->name, hub->other_line.bytes);
    room->was_saved = true;
}

static void store_score(Room *room)
{
    ScoreEntry entry;
    report_score(room, &entry);
    room->hub->ports.store_score(room->hub->ports.context, room->game_id, &entry);
    hub_log(room->hub, "room \"%s\": game ended at level %d with %d points", room->name,
            entry.level, entry.score);
}

void room_abandon(Room *room)
{
    if (!room_is_between_games(room) && room->stage != ROOM_SCORING && room->game.score > 0)
        store_score(room);
    seats_clear(room);
    forget_save(room);
    room->settings.bots = 0;
    room->seed++;
    set_up_game(room);
    set_stage(room, ROOM_LOBBY);
}

void room_configure(Room *room, const RoomSettings *settings)
{
    room->settings = *settings;
    if (room->stage == ROOM_LOBBY)
        set_up_game(room);
    room_changed(room);
}

void room_pause(Room *room, int seat)
{
    set_stage(room, ROOM_PAUSED);
    room->paused_by = seat;
    room->paused_ms = room->hub->now_ms;
}

void room_resume(Room *room)
{
    int64_t now_ms = room->hub->now_ms;
    /* Sitting out a pause is not idling. */
    for (Seat *seat = room->seats; seat < room->seats + MAX_PLAYERS && room->stage == ROOM_PAUSED;
         seat++)
        seat->last_key_ms = min_int64(seat->last_key_ms + now_ms - room->paused_ms, now_ms);
    game_count_down(&room->game);
    set_stage(room, ROOM_RUNNING);
}

static void start_game(Room *room)
{
    room->seed += room->stage == ROOM_OVER;
    set_up_game(room);
    clear_commands(room);
    hub_make_secret(room->hub, room->game_id, sizeof room->game_id);
    for (int id = 0; id < MAX_PLAYERS; id++) {
        Seat *seat = &room->seats[id];
        seat->ready = false;
        TEXT_COPY(seat->credit, seat->kind == SEAT_FREE ? "" : seat->name);
    }
    set_stage(room, ROOM_RUNNING);
    hub_log(room->hub, "room \"%s\": game started with a team of %d", room->name,
            game_team_size(&room->game));
}

static void start_game_if_ready(Room *room)
{
    int ready = 0;
    for (int id = 0; id < MAX_PLAYERS; id++)
        ready += room->seats[id].ready && room->seats[id].session;
    if (ready == 0)
        room->stage_deadline_ms = HUB_NEVER;
    else if (room->stage_deadline_ms == HUB_NEVER)
        room->stage_deadline_ms = room->hub->now_ms + READY_WAIT_MS;
    if (ready > 0 &&
        (ready == seats_connected(room) || hub_is_due(room->hub, room->stage_deadline_ms)))
        start_game(room);
}

void room_end_game(Room *room)
{
    set_stage(room, ROOM_SCORING);
    room->changed = false; /* clients are to see no change yet */
    room->stage_deadline_ms = room->hub->now_ms + SCORE_WAIT_MS;
    hub_sweep_by(room->hub, room->stage_deadline_ms);
    /* Saved first, so that no restart replays a game whose score is already stored. */
    room_save(room);
    store_score(room);
}

void room_show_result(Room *room, int rank)
{
    if (room->stage == ROOM_SCORING)
        set_stage(room, ROOM_OVER);
    room->rank = rank;
    room_changed(room);
    room_settle(room);
}

static void follow_stage(Room *room)
{
    if (room_is_between_games(room))
        start_game_if_ready(room);
    if (!room_is_between_games(room))
        room->largest_team =
            max_int(room->largest_team, seats_connected(room) + seats_count(room, SEAT_BOT));
    bool anybody_here = seats_mark_away(room);
    if (room->stage == ROOM_RUNNING && !anybody_here)
        set_stage(room, ROOM_WAITING);
    else if (room->stage == ROOM_WAITING && anybody_here)
        room_resume(room);
    if (room->stage == ROOM_SCORING &&
        (room->hub->storage_problem[0] || hub_is_due(room->hub, room->stage_deadline_ms))) {
        set_stage(room, ROOM_OVER);
        broadcast_notice(room, "This score is not stored yet: the server can't save just now.");
    }
}

void room_settle(Room *room)
{
    Hub *hub = room->hub;
    seats_expire(room);
    if (seats_count(room, SEAT_PERSON) == 0 && (room->stage != ROOM_LOBBY || room->settings.bots))
        room_abandon(room);
    seats_fill_with_bots(room);
    follow_stage(room);
    if (room_is_ticking(room))
        return; /* the next tick tells and saves */
    if (room->changed)
        broadcast_state(room, &(GameEvents){0});
    broadcast_heartbeat_if_due(room);
    if (hub_is_due(hub, room->save_ms + (room->unsaved ? 0 : KEEP_SAVE_FRESH_MS)))
        room_save(room);
}

static void let_bots_play(Room *room)
{
    bool is_bot[MAX_PLAYERS];
    for (int id = 0; id < MAX_PLAYERS; id++)
        is_bot[id] = room->seats[id].kind == SEAT_BOT;
    if (!room->bots)
        room->bots = bots_new();
    bots_think(room->bots, &room->game, room->hub->search, is_bot, room->commands);
}

void room_tick(Room *room)
{
    Game *game = &room->game;
    GameEvents events;
    if (room->settings.bots > 0)
        let_bots_play(room);
    game_step(game, room->commands, room->hub->search, &events);
    clear_commands(room);
    if (game_awaits_next_level(game)) {
        Board *board = board_for_level(room, game->level + 1);
        game_begin_next_level(game, board);
        board_release(board);
    }
    broadcast_state(room, &events);
    room->unsaved = true;
    if (game->phase == GAME_OVER && room->stage == ROOM_RUNNING)
        room_end_game(room);
    /* Rooms take turns, so that no one tick bears all the saves. */
    else if ((game->tick + room->save_turn) % SAVE_EVERY_TICKS == 0)
        room_save(room);
}
