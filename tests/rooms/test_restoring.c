/* Which saves a server takes, and what it does with them. */
#include <stdio.h>
#include <string.h>

#include "server/rooms/saves/persist.h"
#include "server/rooms/saves/saved_room.h"
#include "tests/rooms/guests.h"

static Guest *ann;

static Room *begin(const char *settings)
{
    open_server(NULL);
    ann = join("ann");
    say(ann, "{'type':'settings',%s}", settings);
    start_playing(ann, ann);
    return room_named("lobby");
}

/* Saves the room as it is, with a part of the text replaced. Returns why that is refused, or "". */
static const char *refusal_with(Room *room, const char *part, const char *replacement)
{
    static Problem problem;
    Buffer json = {0}, edited = {0};
    saved_room_write(room, &json);
    const char *at = strstr(json.bytes, part);
    assert_non_null(at);
    buffer_append(&edited, json.bytes, (size_t)(at - json.bytes));
    buffer_append_text(&edited, replacement);
    buffer_append_text(&edited, at + strlen(part));
    MemoryServer other;
    memory_server_start(&other, memory_server_defaults());
    bool restored = hub_restore_room(other.hub, edited.bytes, edited.length, &problem);
    memory_server_free(&other);
    buffer_free(&json);
    buffer_free(&edited);
    return restored ? "" : problem.text;
}

static const char *refusal(Room *room)
{
    return refusal_with(room, "", "");
}

/* The save is sound, and is not while the field has that value. */
#define assert_spoils(room, field, value, reason)                                                  \
    do {                                                                                           \
        __typeof__((room)->field) before = (room)->field;                                          \
        assert_string_equal(refusal(room), "");                                                    \
        (room)->field = (value);                                                                   \
        assert_contains(refusal(room), reason);                                                    \
        (room)->field = before;                                                                    \
    } while (0)

static int first_tile(const Grid *grid, Tile tile)
{
    return (int)((char *)memchr(grid->tiles, tile, grid_area(grid)) - grid->tiles);
}

static Body body_on(const Grid *grid, Tile tile)
{
    return body_at(grid_point(grid, first_tile(grid, tile)), DIR_UP);
}

TEST(a_maze_that_can_not_have_come_from_its_layout_is_refused)
{
    Room *room = begin("'mode':'journey','stage':2");
    const Grid *grid = &room->match.game.grid;
    const Tile changes[][2] = {{TILE_WALL, TILE_FLOOR}, {TILE_DOOR, TILE_DOT},
                               {TILE_DOT, TILE_COOKIE}, {TILE_GATE, TILE_OPEN_GATE},
                               {TILE_GATE, TILE_FLOOR}, {TILE_PLATE, TILE_FLOOR}};
    for (int i = 0; i < COUNT_OF(changes); i++) {
        int index = first_tile(grid, changes[i][0]);
        assert_spoils(room, match.game.grid.tiles[index], (char)changes[i][1], "does not match");
    }
    assert_spoils(room, match.game.grid.height, grid->height - 1, "does not match");
    assert_spoils(room, match.game.teamwork.item_tile.x, grid->width, "does not match");

    open_server(NULL);
    ann = join("ann");
    say(ann, "%s", "{'type':'maze','name':'m','height':1,'rows':['%P^=.%G%']}");
    room = room_named("lobby");
    assert_spoils(room, match.game.grid.tiles[2], TILE_PLATE, "does not match");
    assert_spoils(room, match.game.grid.tiles[3], TILE_OPEN_GATE, "does not match");
}

TEST(an_actor_where_it_can_not_be_is_refused)
{
    Room *room = begin("'mode':'journey','stage':3,'bots':3");
    Game *game = &room->match.game;
    const Grid *grid = &game->grid;
    Body in_door = body_on(grid, TILE_DOOR), off_track = body_at((Point){2, 1}, DIR_RIGHT);
    Body into_wall = body_at((Point){2, 1}, DIR_UP), out_of_wall = body_at((Point){2, 1}, DIR_DOWN);
    off_track.y++, into_wall.y--, out_of_wall.y--;
    Body places[] = {in_door, body_on(grid, TILE_GATE), off_track, into_wall, out_of_wall};
    for (int id = 0; id < MAX_PLAYERS; id++) {
        game->ghosts[id].state = GHOST_WANDER;
        game->ghosts[id].body = game->players[id].body;
        for (int i = 0; i < COUNT_OF(places); i++) {
            assert_spoils(room, match.game.players[id].body, places[i], "is in a wall");
            assert_spoils(room, match.game.ghosts[id].body, places[i], "is in a wall");
        }
        game->ghosts[id].state = GHOST_RETURNING;
        game->ghosts[id].body = in_door;
        assert_spoils(room, match.game.players[id].stats.score, game->score + 1, "more points");
    }
}

TEST(a_game_that_its_mode_can_not_reach_is_refused)
{
    Room *room = begin("'mode':'journey','stage':20");
    assert_spoils(room, match.game.level, 21, "no such stage");
    assert_spoils(room, match.game.phase, GAME_CLEARED, "no such stage");
    assert_spoils(room, match.game.phase, GAME_COUNTDOWN, "no time left");
    assert_spoils(room, match.game.fight.health, MAX_BOSS_HEALTH, "no such boss");
    assert_spoils(room, match.game.fight.ticks, 0, "no such boss");
    assert_spoils(room, match.game.ghosts[0].state, GHOST_WANDER, "no such boss");
    assert_spoils(room, match.game.ghosts[1].state, GHOST_REELING, "no such boss");
    assert_spoils(room, match.game.level, 19, "no such boss");
    room = begin("'mode':'journey','stage':19");
    room->match.game.phase = GAME_CLEARED;
    assert_string_equal(refusal(room), "");
    room = begin("'mode':'journey','stage':11");
    assert_spoils(room, match.game.mode, MODE_RUSH, "no rush");
    room = begin("'mode':'rush'");
    assert_spoils(room, match.game.phase, GAME_CLEARED, "no rush");
    room = begin("'mode':'classic'");
    room->match.game.level = 13;
    assert_string_equal(refusal(room), "");
}

TEST(a_field_out_of_its_range_is_refused_by_name)
{
    Room *room = begin("'mode':'teamwork'");
    const Grid *grid = &room->match.game.grid;
    pass_ms(1500);
    assert_spoils(room, match.game.level, 0, "\"level\"");
    assert_spoils(room, match.game.multiplier, 9, "\"multiplier\"");
    assert_spoils(room, match.game.ghosts_on_cookie, 4, "\"ghosts_on_cookie\"");
    assert_spoils(room, match.game.ghosts[0].prey, MAX_PLAYERS, "\"prey\"");
    assert_spoils(room, match.game.teamwork.last_eater, MAX_PLAYERS, "\"last_eater\"");
    assert_spoils(room, match.game.players[0].body.x, grid->width * UNITS_PER_TILE, "\"x\"");
    assert_spoils(room, match.game.players[0].body.y, grid->height * UNITS_PER_TILE, "\"y\"");
    assert_spoils(room, match.game.power_ticks, 3600 * TICKS_PER_SECOND + 1, "\"power_ticks\"");
    assert_spoils(room, paused_by, MAX_PLAYERS, "\"paused_by\"");
    assert_spoils(room, seats[0].token[0], '\0', "\"token\"");
    assert_spoils(room, seats[0].kind, SEAT_FREE, "\"kind\"");
    assert_spoils(room, match.id[0], '\0', "\"stage\"");
    assert_spoils(room, match.team.size, 0, "\"stage\"");
    assert_spoils(room, match.game.board->maze.player_start_count, 0, "at least one tile");
    assert_spoils(room, match.game.board->maze.player_starts[0], ((Point){0, 0}), "open tiles");
    assert_spoils(room, match.game.board->maze.ghost_starts[0],
                  grid_point(grid, first_tile(grid, TILE_DOOR)), "open tiles");
    assert_contains(refusal_with(room, "\"seed\":\"0", "\"seed\":\"x"), "16 hex digits");
    room->paused_by = room->match.game.ghosts[0].prey = MAX_PLAYERS - 1;
    room->match.game.teamwork.last_eater = MAX_PLAYERS - 1;
    assert_string_equal(refusal(room), "");
}

TEST(a_second_save_of_one_room_is_refused)
{
    begin("'bots':0");
    const Buffer *save = &memory_server_save_of(the_server(), "lobby")->json;
    Problem problem;
    assert_false(hub_restore_room(the_server()->hub, save->bytes, save->length, &problem));
    assert_contains(problem.text, "already a room");
}

TEST(a_restart_keeps_what_the_room_and_its_seats_were)
{
    HubConfig config = memory_server_defaults();
    config.host_key = "a host's default room stays unlisted";
    MemoryServer *server = open_server(&config);
    ann = join_with("ann", "'unlisted':true");
    Guest *bob = join("bob");
    say(ann, "{'type':'settings','maze':'random','difficulty':'easy'}");
    say(ann, "{'type':'leave'}");
    ann = join("ann");
    say(ann, "{'type':'ready'}");
    pass_ms(1600);
    uint64_t seed = room_named("lobby")->match.seed;
    server->config.seed = 99;
    server->crashed = true;
    hang_up(ann); /* first, or the game would start when bob is gone */
    server->looked_up = (GameScore){0};
    crash_and_restart();
    assert_true(room_named("lobby")->unlisted && room_named("lobby")->match.seed == seed);
    assert_contains(server->log.bytes, "restored at level 1");
    assert_int_equal(server->looked_up.entry.team_size, 0); /* a lobby has no score to beat */
    bob = rejoin(bob);
    ann = rejoin(ann);
    assert_heard(ann, "'name':'ann','ready':true");
    assert_heard(ann, "'leader':1");
    assert_heard(ann, "'maze':'random','difficulty':'easy'");

    start_playing(ann, bob);
    say(bob, "{'type':'pause'}");
    pass_ms(1600);
    server->looked_up = (GameScore){0};
    crash_and_restart();
    assert_int_equal(server->looked_up.entry.team_size, 2);
    assert_heard(rejoin(ann), "'paused_by':1");
    assert_int_equal(room_named("lobby")->match.game.difficulty, DIFFICULTY_EASY);
}

TEST(a_save_is_dropped_as_soon_as_the_last_person_leaves_though_somebody_watches)
{
    begin("'bots':1");
    Guest *bob = join_with("bob", "'role':'spectator'");
    uint64_t seed = room_named("lobby")->match.seed;
    assert_non_null(memory_server_save_of(the_server(), "lobby"));
    say(ann, "{'type':'leave'}");
    assert_null(memory_server_save_of(the_server(), "lobby"));
    pass_ms(2000);
    assert_null(memory_server_save_of(the_server(), "lobby"));
    assert_heard(bob, "'phase':'lobby'");
    assert_heard(join("cat"), "'roster':[{'id':0,'name':'cat'}]");
    assert_int_not_equal(room_named("lobby")->match.seed, seed);
}

TEST(a_room_that_stands_still_is_saved_when_it_changes_but_not_more_than_every_1500_ms)
{
    MemoryServer *server = open_server(NULL);
    ann = join("ann");
    const MemorySave *save = memory_server_save_of(server, "lobby");
    int64_t first_us = save->saved_us;
    say(ann, "{'type':'settings','bots':1}");
    pass_ms(20000);
    assert_int_equal(save->saved_us - first_us, 1500000);
    assert_contains(save->json.bytes, "\"bots\":1");
}

TEST(a_game_that_ended_just_before_a_crash_is_stored_and_shown_after_it)
{
    Room *room = begin("'bots':0");
    MemoryServer *server = the_server();
    server->disk_hangs = true;
    room->match.game.phase = GAME_OVER;
    pass_ms(100);
    assert_int_equal(times_heard(ann, "snapshot"), 0);
    crash_and_restart();
    assert_int_equal(server->score_count, 2);
    assert_string_equal(server->scores[0].game_id, server->scores[1].game_id);
    server->disk_hangs = false;
    pass_ms(2000);
    crash_and_restart();
    ann = rejoin(ann);
    assert_heard(ann, "'phase':'over'");
    assert_heard(ann, "'rank':1");
    assert_heard(ann, "'team_size':1");
    assert_int_equal(times_heard(ann, "'stage'"), 0);
    assert_int_equal(server->score_count, 2);
}

TEST(only_a_journey_remembers_where_it_was_lost)
{
    Room *room = begin("'mode':'classic'");
    room->match.game.level = 3;
    room->match.game.phase = GAME_OVER;
    pass_ms(100);
    assert_int_equal(room->status, ROOM_OVER);
    assert_int_equal(room->settings.skipped_stages, 0);
}

/* Scores are filed under these, and players compare dailies, so no release may change them. The
 * values are those that release 2.0.0 gives. */
TEST(a_date_gives_the_same_daily_and_a_maze_the_same_digest_in_every_release)
{
    open_server(NULL)->unix_start_s = 1798761600;
    ann = join("ann");
    say(ann, "{'type':'settings','mode':'daily','difficulty':'hard'}");
    assert_heard(ann, "'maze_name':'2027-01-01'");
    assert_heard(ann, "'%.............%.............%','%o%%.%%%%%%%%.%.%%%%%%%%.%%o%','%.%%.%%%%%%"
                      "%%.%.%%%%%%%%.%%.%'");
    assert_int_equal(room_named("lobby")->match.game.difficulty, DIFFICULTY_NORMAL);
    say(ann, "{'type':'settings','mode':'classic'}");
    say(ann, "%s",
        "{'type':'maze','name':'attic','height':3,'rows':['%%%%%%%','%P..oG%','%%%%%%%']}");
    assert_string_equal(room_named("lobby")->match.maze.file_id, "hgn3vuaesslryj6u");
}

TEST(an_actor_may_be_on_the_very_seam_of_a_tunnel)
{
    open_server(NULL);
    say(join("ann"), "%s", "{'type':'maze','name':'m','height':3,'rows':['%.%',' P ','%G%']}");
    Room *room = room_named("lobby");
    Body *body = &room->match.game.players[0].body;
    for (int last = 0; last <= 1; last++) {
        int edge = last * (3 * UNITS_PER_TILE - 1);
        *body = (Body){.x = edge, .y = UNITS_PER_TILE, .dir = DIR_LEFT};
        assert_string_equal(refusal(room), "");
        *body = (Body){.x = UNITS_PER_TILE, .y = edge, .dir = DIR_UP};
        assert_string_equal(refusal(room), "");
    }
}

TEST(only_a_game_under_way_that_has_scored_leaves_a_score_when_it_is_broken_off)
{
    for (int round = 0; round < 4; round++) {
        Room *room = begin("'mode':'rush'");
        room->match.game.score = round > 0;
        room->match.game.phase = round == 2 ? GAME_OVER : GAME_PLAYING;
        room->unlisted = round == 3;
        pass_ms(100);
        MemoryServer *server = the_server();
        server->score_count = server->confirmed_count = 0;
        hub_shutdown(server->hub, SHUTDOWN_TO_RESUME, server->now_us);
        const Buffer *save = &memory_server_save_of(server, "lobby")->json;
        GameScore score;
        assert_int_equal(server->score_count, round % 2);
        assert_int_equal(hub_score_of_save(save->bytes, save->length, &score), round % 2);
        assert_int_equal(score.entry.name_count, round != 3);
        assert_int_equal(score.entry.lives, 3);
        assert_false(hub_score_of_save("{}", 2, &score));
    }
}

TEST(a_restored_game_shares_the_board_of_a_built_in_maze_only_if_it_is_that_maze)
{
    for (int change = 0; change <= 2; change++) {
        Maze *maze = &begin("'maze':'classic'")->match.game.board->maze;
        if (change > 0)
            *(change == 1 ? maze->player_starts : maze->ghost_starts) = (Point){1, 1};
        pass_ms(1600);
        crash_and_restart();
        join_with("bob", "'room':'den'");
        assert_int_equal(room_named("lobby")->match.game.board ==
                             room_named("den")->match.game.board,
                         change == 0);
    }
}

TEST(a_version_1_save_is_ranked_by_its_maze_and_by_the_lives_that_it_must_have_begun_with)
{
    static const int lives[][2] = {{0, 3}, {4, 3}, {5, 5}};
    for (int i = 0; i < COUNT_OF(lives); i++) {
        bool is_file = i > 0;
        Room *room = begin("'maze':'classic'");
        Buffer json = {0};
        GameScore score;
        room->match.game.score = 10;
        room->match.game.lives = lives[i][0];
        room->settings.maze[0] = is_file ? 'x' : 'c';
        saved_room_write(room, &json);
        strstr(json.bytes, "\"table\"")[1] = 'x'; /* version 1 had no such field */
        assert_true(hub_score_of_save(json.bytes, json.length, &score));
        buffer_free(&json);
        assert_string_equal(score.entry.maze, room->settings.maze);
        assert_string_equal(score.entry.maze_id, is_file ? "unknown" : "");
        assert_int_equal(score.entry.lives, lives[i][1]);
    }
}

TEST(the_kick_of_a_spectator_in_a_quiet_lobby_is_saved)
{
    open_server(NULL);
    ann = join("ann");
    join_with("eve", "'role':'spectator'");
    pass_ms(5000);
    say(ann, "{'type':'kick','id':1,'spectator':true}");
    pass_ms(2000);
    crash_and_restart();
    assert_heard(join("eve"), "'kicked'");
}

/* Restarts the server from the room's save, in which that field is under a name that none reads. */
static const Game *restart_without(Room *room, const char *field)
{
    persist_room(room);
    char *at = strstr(memory_server_save_of(the_server(), "lobby")->json.bytes, field);
    assert_non_null(at);
    *at = '_';
    crash_and_restart();
    return &room_named("lobby")->match.game;
}

TEST(a_fall_from_an_older_save_is_owed_at_its_seats_start_with_all_its_time)
{
    Room *room = begin("'bots':0");
    room->match.game.owed_falls[1] = (OwedFall){500, 4, {1, 1}};
    const Game *game = restart_without(room, "fall_tile");
    assert_int_equal(game->owed_falls[1].until_tick, 500);
    assert_int_equal(game->owed_falls[1].timer_ticks, 10 * TICKS_PER_SECOND);
    assert_true(point_equal(game->owed_falls[1].tile, board_player_start(game->board, 1)));
}

TEST(a_stages_record_and_a_rushs_lost_multiplier_outlast_a_restart)
{
    Room *room = begin("'mode':'journey','stage':20");
    Game *game = &room->match.game;
    game->stage = (StageRecord){.par_ticks = 1,
                                .stars = 7,
                                .goal_seen = 2,
                                .light_ticks = 3,
                                .lost_life = true,
                                .overtime = true};
    game->crown = (Crown){.carrier = 1, .carry_ticks = 4, .enthroned_ticks = 5};
    game->teamwork.moves[GOAL_CROWNS] = 6;
    game->fight.mark = game->fight.helper = MAX_PLAYERS - 1;
    game->fight.cause_is_spent = true;
    game->rush.lost_multiplier = 3;
    game->teamwork.moves[GOAL_RELAYS] = game->players[0].stats.moves = 8;
    Game old = *game;
    persist_room(room);
    crash_and_restart();
    game = &room_named("lobby")->match.game;
    assert_true(game->stage.par_ticks == 1 && game->stage.stars == 7 && game->stage.goal_seen == 2);
    assert_true(game->stage.light_ticks == 3 && game->stage.lost_life && game->stage.overtime);
    assert_memory_equal(&game->crown, &old.crown, sizeof old.crown);
    assert_int_equal(game->teamwork.moves[GOAL_CROWNS], 6);
    assert_true(game->fight.mark == 3 && game->fight.helper == 3 && game->fight.cause_is_spent);
    assert_true(game->rush.lost_multiplier == 3 && game->teamwork.moves[GOAL_RELAYS] == 8 &&
                game->players[0].stats.moves == 8);
}

AFTER_ALL(close_server);
