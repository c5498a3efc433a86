/* Saved rooms and stored scores. */
#include <stdio.h>
#include <string.h>

#include "common/base/problem.h"
#include "server/rooms/saves/persist.h"
#include "server/rooms/saves/saved_room.h"
#include "tests/rooms/guests.h"

static MemoryServer *open_corridor(void)
{
    HubConfig config = memory_server_defaults();
    config.maze = CORRIDOR;
    config.lives = 1;
    return open_server(&config);
}

TEST(after_a_crash_play_goes_on_from_at_most_two_seconds_back)
{
    for (int crash_ms = 4000; crash_ms < 6000; crash_ms += 170) {
        open_server(NULL);
        Guest *ann = join("ann");
        say(ann, "{'type':'settings','bots':2,'maze':'random'}");
        start_playing(ann, ann);
        pass_ms(crash_ms);
        int tick = room_named("lobby")->match.game.tick;
        crash_and_restart();
        assert_in_range(room_named("lobby")->match.game.tick, tick - SAVE_EVERY_TICKS, tick);
        assert_true(room_named("lobby")->match.game.score > 0);
        Guest *back = rejoin(ann);
        assert_heard(back, "'phase':'countdown'");
        assert_heard(back, "'roster':[{'id':0,'name':'ann'}");
        pass_ms(3000);
        assert_heard(back, "'phase':'playing'");
    }
}

TEST(every_power_up_is_announced_and_what_is_left_of_it_outlasts_a_crash)
{
    for (Item item = 0; item < ITEM_COUNT; item++) {
        open_server(NULL);
        Guest *ann = join("ann");
        say(ann, "{'type':'settings','mode':'rush'}");
        start_playing(ann, ann);
        Game *game = &room_named("lobby")->match.game;
        game->teamwork.item = item;
        game->teamwork.item_tile = game_player_tile(game, 0);
        game->teamwork.item_ticks = TICKS_PER_SECOND;
        pass_ms(2100);
        char text[64];
        snprintf(text, sizeof text, "['%s',0,", item_words[item]);
        assert_int_equal(times_heard(ann, text), 1);
        bool lasts = item_facts[item].seconds != ACTS_AT_ONCE;
        snprintf(text, sizeof text, "'%s':true", item_words[item]);
        assert_int_equal(times_heard(ann, text) > 0, lasts);
        crash_and_restart();
        assert_int_equal(room_named("lobby")->match.game.teamwork.effect_ticks[item] > 0, lasts);
    }
}

#define assert_same(field) assert_memory_equal(&a->field, &b->field, sizeof a->field)

/* Field by field, so that one which the save leaves out is missed. A run only serves late turns,
 * and a transition's reason only explains; neither outlasts the countdown after a restore. */
static void assert_same_game(const Game *a, const Game *b)
{
    assert_same(difficulty), assert_same(rules), assert_same(rng), assert_same(tick);
    assert_same(first_tick), assert_same(next_shelter_tick);
    assert_same(phase), assert_same(phase_ticks), assert_same(level), assert_same(score);
    assert_same(lives), assert_same(food_left), assert_same(power_ticks);
    assert_same(ghosts_on_cookie), assert_same(fruit_ticks), assert_same(owed_falls);
    assert_same(twist);
    assert_same(ghost_count), assert_same(mode), assert_same(first_lives), assert_same(multiplier);
    assert_same(gates_open), assert_same(rush.clock_ticks), assert_same(rush.lost_multiplier);
    assert_same(stage.par_ticks), assert_same(stage.stars);
    assert_true(!modes[a->mode].has_stages || a->stage.lost_life == b->stage.lost_life);
    assert_same(stage.overtime), assert_same(stage.goal_seen);
    assert_same(stage.goal_count), assert_same(stage.light_ticks), assert_same(crown),
        assert_same(fight.boss);
    if (a->fight.boss) {
        assert_same(fight.health), assert_same(fight.ticks), assert_same(fight.mark);
        assert_same(fight.helper), assert_same(fight.cause_is_spent), assert_same(fight.blasts);
    }
    if (modes[a->mode].teamwork)
        assert_memory_equal(&a->teamwork, &b->teamwork, sizeof(Teamwork));
    assert_memory_equal(a->grid.tiles, b->grid.tiles, grid_area(&a->grid));
    for (int id = 0; id < MAX_PLAYERS; id++) {
        assert_same(players[id].state), assert_same(players[id].away);
        assert_same(players[id].away_ticks), assert_same(players[id].next_shelter_tick);
        assert_same(players[id].timer_ticks), assert_same(players[id].body);
        assert_same(players[id].steering.running), assert_same(players[id].steering.wanted);
        assert_same(players[id].stats);
    }
    for (int id = 0; id < a->ghost_count; id++) {
        assert_same(ghosts[id].id), assert_same(ghosts[id].state), assert_same(ghosts[id].body);
        assert_same(ghosts[id].wait_ticks), assert_same(ghosts[id].prey);
        assert_same(ghosts[id].eaten_on_cookie);
    }
}

/* A new field must be saved, and compared above, before these are changed. */
_Static_assert(sizeof(Player) == 100 && sizeof(Ghost) == 56, "an actor has a new field");
_Static_assert(offsetof(Game, players) - offsetof(Game, rng) - sizeof(Teamwork) - sizeof(Fight) -
                       sizeof(Crown) ==
                   168,
               "the game has a new field");

static void save_and_compare(ModeId mode, int stage)
{
    MemoryServer *server = open_server(NULL);
    Guest *ann = join("ann");
    say(ann, "{'type':'settings','bots':2,'mode':'%s','stage':%d}", modes[mode].name, stage);
    start_playing(ann, ann);
    int saves_with_power = 0;
    for (int round = 0; (round < 60 || (saves_with_power == 0 && round < 300)) &&
                        room_named("lobby")->status == ROOM_RUNNING;
         round++) {
        say(ann, "{'type':'input','dir':'%s'}", direction_names[round % DIRECTION_COUNT]);
        pass_ms(700);
        Room *room = room_named("lobby");
        Game *game = &room->match.game;
        Game unmarked = *game;
        game->owed_falls[3] = (OwedFall){game->tick + 5, 4, {2, 3}};
        game->first_tick = 3;
        game->next_shelter_tick = game->tick + 11;
        game->players[0].away = true;
        game->players[0].away_ticks = 7;
        game->players[0].next_shelter_tick = game->tick + 9;
        game->ghosts[0].eaten_on_cookie = true;
        Buffer json = {0};
        Room copy = {.env = room->env, .match.catalog = &server->hub->catalog};
        saved_room_write(room, &json);
        assert_true(saved_room_read(&copy, json.bytes, json.length, &(Problem){""}));
        assert_same_game(game, &copy.match.game);
        assert_memory_equal(room->match.credits.seats, copy.match.credits.seats,
                            sizeof copy.match.credits.seats);
        saves_with_power += game->power_ticks > 0 || game->fight.blasts.count > 0;
        *game = unmarked;
        match_free(&copy.match);
        buffer_free(&json);
    }
    assert_true(saves_with_power > 0);
}

TEST(a_restored_game_is_the_same_game)
{
    for (ModeId mode = 0; mode < MODE_COUNT; mode++)
        save_and_compare(mode, 11);
    for (int world = 1; world <= JOURNEY_WORLDS; world++)
        save_and_compare(MODE_JOURNEY, world * STAGES_PER_WORLD);
}

TEST(a_restart_forgets_no_kick_no_pause_and_nobody_who_left)
{
    open_server(NULL);
    Guest *ann = join("ann");
    Guest *bob = join("bob");
    Guest *cat = join("cat");
    say(cat, "{'type':'ready'}");
    start_playing(ann, bob);
    say(cat, "{'type':'input','dir':'left'}");
    pass_ms(1500);
    say(ann, "{'type':'kick','id':2}");
    for (int i = 0; i < PAUSE_RATE.burst; i++) {
        say(ann, "{'type':'pause'}");
        say(ann, "{'type':'resume'}");
    }
    pass_ms(2000);
    crash_and_restart();
    ann = rejoin(ann);
    rejoin(bob);
    assert_heard(ann, "'departed':[{'name':'cat','score':");
    cat = join("cat");
    assert_turned_away(cat, "kicked");
    say(ann, "{'type':'pause'}");
    assert_heard(ann, "out of pauses");
}

TEST(a_stop_stores_the_score_so_far_and_the_same_game_raises_it)
{
    MemoryServer *server = open_corridor();
    Guest *ann = join("ann");
    start_playing(ann, ann);
    say(ann, "{'type':'input','dir':'right'}");
    pass_ms(200);
    hub_shutdown(server->hub, SHUTDOWN_TO_RESUME, server->now_us);
    assert_int_equal(server->scores[0].entry.score, 10);
    const Buffer *save = &memory_server_save_of(server, "lobby")->json;
    GameScore of_save;
    assert_true(hub_score_of_save(save->bytes, save->length, &of_save));
    assert_string_equal(of_save.game_id, server->scores[0].game_id);
    assert_true(scores_share_table(&of_save.entry, &server->scores[0].entry));
    assert_int_equal(of_save.entry.score, 10);
    assert_string_equal(of_save.entry.names[0], "ann");

    pass_ms(1);
    crash_and_restart();
    ann = rejoin(ann);
    pass_ms(30000);
    assert_heard(ann, "'phase':'over'");
    assert_string_equal(server->scores[1].game_id, server->scores[0].game_id);
    assert_int_equal(server->scores[1].entry.score, 30);
}

TEST(a_restored_game_stays_on_its_own_maze_and_lives_under_other_flags)
{
    MemoryServer *server = open_corridor();
    Guest *ann = join("ann");
    start_playing(ann, ann);
    server->config.maze = "pocket";
    server->config.lives = 99;
    crash_and_restart();
    ann = rejoin(ann);
    say(ann, "{'type':'input','dir':'right'}");
    pass_ms(40000);
    assert_heard(ann, "'phase':'over','level':2");
    assert_int_equal(times_heard(ann, "'maze_name':'pocket'"), 0);
    assert_string_equal(server->scores[0].entry.maze, "corridor.lay");
    assert_int_equal(server->scores[0].entry.lives, 1);
    say(ann, "{'type':'ready'}");
    pass_ms(50);
    assert_heard(ann, "'maze_name':'pocket'");
}

TEST(the_score_of_an_unlisted_room_has_no_names)
{
    MemoryServer *server = open_corridor();
    Guest *ann = join_with("ann", "'unlisted':true");
    start_playing(ann, ann);
    say(ann, "{'type':'input','dir':'right'}");
    pass_ms(400);
    say(ann, "{'type':'leave'}");
    assert_int_equal(server->scores[0].entry.score, 20);
    assert_int_equal(server->scores[0].entry.name_count, 0);
}

TEST(a_shutdown_saves_the_very_tick_and_an_unclaimed_room_expires)
{
    MemoryServer *server = open_server(NULL);
    Guest *ann = join("ann");
    start_playing(ann, ann);
    pass_ms(700);
    int tick = room_named("lobby")->match.game.tick;
    hub_shutdown(server->hub, SHUTDOWN_TO_RESUME, server->now_us);
    assert_turned_away(ann, "shutdown");
    crash_and_restart();
    assert_int_equal(room_named("lobby")->match.game.tick, tick);
    pass_ms(SEAT_HOLD_MS + 100);
    assert_null(room_named("lobby"));
    assert_null(memory_server_save_of(server, "lobby"));
}

TEST(after_a_restart_a_token_takes_a_seat_and_no_name_does)
{
    open_server(NULL);
    Guest *ann = join("ann");
    start_playing(ann, ann);
    crash_and_restart();
    Guest *namesake = join("ann");
    assert_string_not_equal(namesake->token, ann->token);
    assert_heard(namesake, "'id':1,");
    assert_heard(rejoin(ann), "'leader':0");
}

TEST(a_paused_room_keeps_its_save_fresh)
{
    MemoryServer *server = open_server(NULL);
    Guest *ann = join("ann");
    start_playing(ann, ann);
    say(ann, "{'type':'pause'}");
    pass_ms(20 * 60000);
    assert_true(server->now_us - memory_server_save_of(server, "lobby")->saved_us < 70000000);
}

TEST(a_result_is_not_shown_before_it_is_stored)
{
    MemoryServer *server = open_corridor();
    Guest *ann = join("ann");
    start_playing(ann, ann);
    server->disk_hangs = true;
    while (server->score_count == 0)
        pass_ms(100);
    forget_heard(ann);
    pass_ms(1000);
    assert_int_equal(times_heard(ann, "'type':'tick'"), 30);
    assert_int_equal(times_heard(ann, "over"), 0);

    crash_and_restart();
    server->disk_hangs = false;
    Guest *back = rejoin(ann);
    pass_ms(100);
    assert_heard(back, "'phase':'over'");
    assert_heard(back, "'rank':1");
    assert_string_equal(server->scores[0].game_id, server->scores[1].game_id);
}

TEST(a_disk_that_hangs_holds_a_result_back_only_briefly_and_says_so)
{
    MemoryServer *server = open_corridor();
    Guest *ann = join("ann");
    start_playing(ann, ann);
    server->disk_hangs = true;
    pass_ms(20000);
    assert_heard(ann, "'phase':'over'");
    assert_heard(ann, "not stored yet");
    hub_storage_report(server->hub, "The disk is full.", server->now_us);
    assert_heard(ann, "can't save just now, so");
    assert_heard(join("bob"), "can't save just now, so");
    assert_contains(server->log.bytes, "storage: The disk is full.");
}

TEST(a_game_that_everybody_leaves_still_counts_for_the_whole_team)
{
    MemoryServer *server = open_corridor();
    Guest *ann = join("ann");
    Guest *bob = join("bob");
    start_playing(ann, bob);
    say(ann, "{'type':'input','dir':'right'}");
    pass_ms(400);
    say(ann, "{'type':'leave'}");
    say(bob, "{'type':'leave'}");
    assert_int_equal(server->score_count, 1);
    const ScoreEntry *entry = &server->scores[0].entry;
    assert_int_equal(entry->score, 20);
    assert_int_equal(entry->team_size, 2);
    assert_string_equal(entry->names[0], "ann");
    assert_string_equal(entry->maze, "corridor.lay");
}

TEST(a_score_is_filed_under_the_maze_and_the_team_that_made_it)
{
    MemoryServer *server = open_corridor();
    Guest *ann = join("ann");
    start_playing(ann, ann);
    say(ann, "{'type':'input','dir':'right'}");
    pass_ms(400);
    persist_room(room_named("lobby"));
    server->config.maze = "random";
    crash_and_restart();
    join("ann"); /* a new client, with no token */
    hub_shutdown(server->hub, SHUTDOWN_FOR_GOOD, server->now_us);
    assert_string_equal(server->scores[0].entry.maze, "corridor.lay");
    assert_int_equal(server->scores[0].entry.team_size, 1);
}

TEST(a_host_that_ends_the_game_leaves_a_score_and_no_room)
{
    MemoryServer *server = open_corridor();
    Guest *ann = join("ann");
    start_playing(ann, ann);
    say(ann, "{'type':'input','dir':'right'}");
    pass_ms(400);
    hub_shutdown(server->hub, SHUTDOWN_FOR_GOOD, server->now_us);
    assert_turned_away(ann, "closed");
    assert_int_equal(server->score_count, 1);
    assert_null(memory_server_save_of(server, "lobby"));
}

/* The sample with one part replaced; NULL if it is restored, or else why not. */
static const char *restore_sample(const char *part, const char *replacement)
{
    static Problem problem;
    char text[8192] = "";
    char edited[sizeof text + 64];
    FILE *file = fopen("tests/fuzz/samples/saved_room/version-1.json", "r");
    assert_non_null(file);
    assert_true(fread(text, 1, sizeof text - 1, file) > 0);
    fclose(file);
    const char *at = strstr(text, part);
    assert_non_null(at);
    snprintf(edited, sizeof edited, "%.*s%s%s", (int)(at - text), text, replacement,
             at + strlen(part));
    Hub *hub = open_server(NULL)->hub;
    return hub_restore_room(hub, edited, strlen(edited), &problem) ? NULL : problem.text;
}

TEST(a_version_1_save_opens_on_a_server_that_lacks_its_maze)
{
    assert_null(restore_sample("", ""));
    const Room *room = room_named("den");
    assert_int_equal(room->match.game.score, 20);
    assert_int_equal(room->match.game.food_left, 1);
    assert_string_equal(room->seats[0].name, "ann");
}

TEST(a_newer_or_damaged_save_is_refused_with_the_reason)
{
    assert_contains(restore_sample("\"version\":1", "\"version\":3"), "\"version\" must be");
    assert_contains(restore_sample("\"y\":16", "\"y\":0"), "Player 0 is in a wall");
    assert_contains(restore_sample("\"y\":16", "\"y\":4800"), "\"y\" must be");
    assert_contains(restore_sample("[[1,1]]", "[[99,99]]"), "must be open tiles");
    assert_null(room_named("den"));
}

AFTER_ALL(close_server);
