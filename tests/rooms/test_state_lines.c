/* The lines of state say what the protocol promises, field by field. */
#include <string.h>

#include "server/game/rules/player.h"
#include "tests/rooms/guests.h"

static Guest *ann, *bob;

static Room *open_room(const char *mode)
{
    open_server(NULL);
    ann = join("ann");
    bob = join("bob");
    say(ann, "{'type':'settings','mode':'%s','stage':5}", mode);
    return room_named("lobby");
}

static Game *begin(const char *mode)
{
    Room *room = open_room(mode);
    start_playing(ann, bob);
    return &room->match.game;
}

static const char *next_line(void)
{
    const Game *game = &room_named("lobby")->match.game;
    forget_heard(ann);
    for (int tick = game->tick, ms = 0; game->tick == tick; ms++) {
        assert_true(ms < 100);
        pass_ms(1);
    }
    return heard(ann);
}

static const char *fresh_snapshot(void)
{
    return strstr(heard(join_with("cat", "'role':'spectator'")), "{'type':'snapshot'");
}

#define assert_lacks(text, part) assert_null(strstr(text, part))

TEST(classic_has_no_optional_field_until_it_applies)
{
    static const char *const absent[] = {"fruit", "power",   "timer", "clock",  "'team'",
                                         "stars", "rank",    "ready", "'bot'",  "offline",
                                         "knock", "brought", "best",  "paused", "departed"};
    Game *game = begin("classic");
    const char *snapshot = fresh_snapshot();
    for (int i = 0; i < COUNT_OF(absent); i++)
        assert_lacks(snapshot, absent[i]);
    game->fruit_ticks = game->power_ticks = 2;
    assert_contains(next_line(), "],100]");
    assert_heard(ann, "'power':1");
    assert_lacks(next_line(), "fruit");
    assert_lacks(heard(ann), "power");
    assert_lacks(heard(ann), "snapshot");
}

TEST(the_timer_counts_the_wait_for_the_others_and_then_the_countdown)
{
    open_room("classic");
    say(ann, "{'type':'settings','bots':1}");
    assert_heard(ann, "'name':'Gizmo (bot)','bot':true,'ready':true");
    assert_lacks(heard(ann), "timer");
    say(ann, "{'type':'ready'}");
    assert_heard(ann, "'timer':450");
    pass_ms(5000);
    assert_contains(fresh_snapshot(), "'timer':300");
    pass_ms(9990);
    assert_contains(fresh_snapshot(), "'timer':1,");
    say(bob, "{'type':'ready'}");
    assert_contains(next_line(), "'timer':86");
    assert_lacks(heard(ann), "ready");
}

TEST(the_team_shows_its_link_its_perks_and_the_power_up_in_the_maze)
{
    Game *game = begin("teamwork");
    Teamwork *teamwork = &game->teamwork;
    assert_contains(next_line(), "'team':{'multiplier':1}");
    teamwork->link_ticks = teamwork->item_ticks = teamwork->effect_ticks[ITEM_BOOST] = 2;
    teamwork->item = ITEM_SHIELD;
    teamwork->item_tile = (Point){1, 2};
    assert_contains(next_line(), "'link':1");
    assert_heard(ann, "'boost':true");
    assert_heard(ann, "'item':[[1,2],'shield']");
    assert_contains(next_line(), "'team':{'multiplier':1}");

    teamwork->link_ticks = teamwork->item_ticks = 100;
    game->food_left = 0;
    assert_contains(next_line(), "'phase':'cleared'");
    assert_heard(ann, "'team':{'multiplier':1}");
}

TEST(a_journey_shows_its_par_and_goal_from_the_lobby_on_and_a_rush_its_clock)
{
    open_room("journey");
    char expected[64];
    snprintf(expected, sizeof expected, "'par':%d,'goal':%d",
             journey_stage(5)->par_seconds * TICKS_PER_SECOND, journey_stage(5)->goal_count);
    assert_heard(ann, expected);
    assert_heard(ann, "'maze_name':'Live Wire'");
    open_room("rush");
    assert_heard(ann, "'clock':7200");
    assert_heard(ann, "'lives':0");
    assert_heard(ann, "'maze_name':'random'");
    assert_lacks(fresh_snapshot(), "goal");
}

TEST(a_player_who_is_down_shows_its_time_left_and_a_lost_life_brings_a_snapshot)
{
    Game *game = begin("classic");
    game->lives = 1;
    game->players[1].state = PLAYER_DOWN;
    game->players[1].timer_ticks = 3;
    assert_contains(next_line(), "'down',2]");
    assert_contains(next_line(), "'down',1]");
    assert_contains(next_line(), "'down',1]");
    assert_contains(next_line(), "'type':'snapshot'");
    assert_heard(ann, "['life_lost',1,");
    assert_heard(ann, "'safe']");
    say(ann, "{'type':'pause'}");
    say(ann, "{'type':'resume'}");
    assert_lacks(next_line(), "'safe'");
    pass_ms(3000);
    game->players[1].state = PLAYER_DOWN;
    assert_contains(next_line(), "'down']");
}

TEST(every_meal_of_a_tick_is_told_and_only_the_cookie_is_an_event)
{
    Game *game = begin("classic");
    grid_set(&game->grid, (Point){1, 1}, TILE_DOT);
    grid_set(&game->grid, (Point){2, 1}, TILE_COOKIE);
    player_place(&game->players[0], (Point){1, 1}, PLAYER_ALIVE);
    player_place(&game->players[1], (Point){2, 1}, PLAYER_ALIVE);
    assert_contains(next_line(), "'eaten':[[1,1],[2,1]]");
    assert_heard(ann, "'events':[['cookie',1,[2,1],50]]");
    assert_contains(fresh_snapshot(), "'name':'bob','score':50,'dots':1}");
}

TEST(plans_give_each_ghosts_prey_path_and_last_change)
{
    HubConfig config = memory_server_defaults();
    config.maze = CORRIDOR;
    open_server(&config);
    ann = join("ann");
    assert_heard(ann, "'fixed_maze':true");
    say(ann, "{'type':'overlay','on':true}");
    assert_heard(ann, "{'id':0,'path':[],'transition':{'from':'in_box','reason':'new_level'}}");
    start_playing(ann, ann);
    for (int tick = 0; !strstr(next_line(), "'chase'"); tick++)
        assert_true(tick < 100);
    assert_heard(ann, "'prey':0,'path':[[9,1],[8,1],[7,1],[6,1],[5,1],[4,1],[3,1],"
                      "[2,1],[1,1]],'target':[1,1]");
    assert_heard(ann, "{'from':'wander','reason':'saw_prey','player':0,'tiles':8}");
    forget_heard(ann);
    say(ann, "{'type':'overlay','on':true}");
    assert_string_equal(heard(ann), "");

    hub_shutdown(the_server()->hub, SHUTDOWN_TO_RESUME, the_server()->now_us);
    assert_turned_away(ann, "shutdown");
    crash_and_restart();
    ann = rejoin(ann);
    say(ann, "{'type':'overlay','on':true}");
    assert_contains(next_line(), "'prey':0");
    assert_lacks(heard(ann), "transition");
}

TEST(spectators_are_listed_in_the_order_in_which_they_came)
{
    open_room("classic");
    Guest *first = join_with("dan", "'role':'spectator'");
    join_with("eve", "'role':'spectator'");
    join_from("elsewhere", "eve", "'role':'spectator'");
    say(first, "{'type':'chat','text':'bye'}");
    assert_heard(ann, "'type':'chat','id':-1,'name':'dan','text':'bye'");
    hang_up(first);
    assert_contains(fresh_snapshot(), "'watchers':[{'id':1,'name':'dan'},{'id':2,'name':'eve'},"
                                      "{'id':3,'name':'eve 3'},{'id':4,'name':'cat'}]");
}

TEST(a_room_that_stands_still_sends_a_line_at_least_every_five_seconds_and_no_more_than_needed)
{
    open_room("classic");
    for (int i = 0; i < 6; i++) {
        forget_heard(ann);
        say(ann, "{'type':'unready'}");
        memory_server_run(the_server(), 4500);
        assert_in_range(times_heard(ann, "heartbeat"), 1, 2);
        assert_int_equal(times_heard(ann, "snapshot"), 0);
    }
}

TEST(a_client_gets_sixty_ticks_past_its_ack_and_any_line_ends_its_silence_at_once)
{
    Game *game = begin("classic");
    say(bob, "{'type':'ack','tick':%d}", game->tick);
    for (int tick = 1; tick <= 70; tick++) {
        next_line();
        assert_int_equal(game->players[1].away, tick >= 60);
    }
    assert_int_equal(times_heard(bob, "'tick':"), 60);
    assert_contains(fresh_snapshot(), "'name':'bob','offline':true");
    say(bob, "{'type':'ping','id':7}");
    assert_heard(bob, "{'type':'pong','id':7}");
    assert_false(game->players[1].away);
    assert_contains(next_line(), "snapshot");
    assert_lacks(heard(ann), "offline");

    say(ann, "{'type':'pause'}");
    forget_heard(bob);
    say(bob, "{'type':'ack','tick':%d}", game->tick);
    assert_heard(bob, "'phase':'paused'");
}

TEST(the_others_hear_at_once_that_a_connection_in_the_lobby_has_ended)
{
    open_room("classic");
    hang_up(ann);
    assert_heard(bob, "'name':'ann','offline':true");
    assert_heard(bob, "'leader':1");
}

TEST(a_snapshot_between_ticks_tells_of_nothing_eaten)
{
    open_room("classic");
    assert_lacks(heard(ann), "eaten");
    assert_lacks(heard(ann), "events");
}

static void answer_from_store(StoreKind kind, int best)
{
    StoreReply reply = {.request = {.kind = kind, .key = room_named("lobby")->match.id},
                        .rank = 2,
                        .standings = {best, 1, {{.rank = 1, .score = best}}}};
    forget_heard(ann);
    hub_store_replied(the_server()->hub, &reply, the_server()->now_us);
}

TEST(a_game_shows_the_score_to_beat_and_only_its_result_shows_the_table)
{
    Game *game = begin("classic");
    answer_from_store(STORE_FIND_STANDINGS, 70);
    assert_contains(next_line(), "'best':70");
    assert_lacks(heard(ann), "standings");
    answer_from_store(STORE_FIND_STANDINGS, 70);
    assert_lacks(next_line(), "snapshot");

    the_server()->disk_hangs = true;
    game->phase = GAME_OVER;
    pass_ms(2900);
    assert_lacks(heard(ann), "'over'");
    assert_int_equal(the_server()->score_count, 1);
    answer_from_store(STORE_ADD_SCORE, 80);
    assert_heard(ann, "'rank':2");
    assert_heard(ann, "'standings':[{'rank':1,'score':80}]");
    answer_from_store(STORE_FIND_STANDINGS, 90);
    assert_heard(ann, "'standings':[{'rank':1,'score':90}]");
}

TEST(a_result_waits_three_seconds_for_the_disk_and_not_at_all_for_one_that_is_known_to_fail)
{
    for (int fails = 0; fails <= 1; fails++) {
        begin("classic")->phase = GAME_OVER;
        the_server()->disk_hangs = true;
        if (fails)
            hub_storage_report(the_server()->hub, "The disk is full.", the_server()->now_us);
        pass_ms(100);
        say(ann, "{'type':'wake'}");
        assert_int_equal(times_heard(ann, "not stored yet"), fails);
        pass_ms(3050);
        assert_int_equal(times_heard(ann, "not stored yet"), 1);
        assert_heard(ann, "'phase':'over'");
        assert_lacks(heard(ann), "'rank'");
    }
}

TEST(the_next_game_has_another_seed_and_id_and_settings_leave_the_results_showing)
{
    begin("classic")->phase = GAME_OVER;
    const Match *match = &room_named("lobby")->match;
    Match first = *match;
    assert_int_equal(first.seed, the_server()->config.seed);
    pass_ms(100);
    say(ann, "{'type':'settings','mode':'rush'}");
    assert_int_equal(match->game.mode, MODE_CLASSIC);
    start_playing(ann, bob);
    assert_int_equal(match->seed, first.seed + 1);
    assert_string_not_equal(match->id, first.id);
}

TEST(a_flood_of_changes_in_a_lobby_is_told_thirty_times_a_second_and_the_last_always)
{
    open_room("classic");
    pass_ms(2000);
    forget_heard(bob);
    for (int i = 0; i <= 60; i++)
        say(ann, "{'type':'%s'}", i % 2 ? "unready" : "ready");
    assert_int_equal(times_heard(bob, "snapshot"), 30);
    forget_heard(bob);
    pass_ms(60);
    assert_heard(bob, "'ready':true");

    pass_ms(2000);
    forget_heard(bob);
    for (int i = 0; i < 10; i++)
        fresh_snapshot();
    assert_int_equal(times_heard(bob, "snapshot"), 4);
    pass_ms(1060);
    assert_heard(bob, "'spectators':10");
}

TEST(plans_come_only_after_a_line_of_state)
{
    open_server(NULL);
    Guest *ann = join_with("ann", "'feed':'courses'");
    start_playing(ann, ann);
    say(ann, "{'type':'overlay','on':true}");
    pass_ms(1000);
    assert_in_range(times_heard(ann, "'type':'news'"), 1, 20);
    assert_int_equal(times_heard(ann, "'type':'plans'"), times_heard(ann, "'type':'news'"));
}

static Game *begin_stage(int stage)
{
    Room *room = open_room("journey");
    say(ann, "{'type':'settings','stage':%d}", stage);
    start_playing(ann, bob);
    return &room->match.game;
}

TEST(a_stage_shows_its_darkness_its_boss_and_the_moves_that_are_not_taught_yet)
{
    static const struct {
        int stage;
        bool no_link, no_pincer, dark, boss, crown;
    } stages[] = {{1, true, true, false, false, false},   {5, false, true, false, false, false},
                  {9, false, false, false, false, false}, {16, false, false, true, true, false},
                  {18, false, false, true, false, true},  {20, false, false, false, true, true}};
    for (int i = 0; i < COUNT_OF(stages); i++) {
        begin_stage(stages[i].stage);
        next_line();
        assert_int_equal(times_heard(ann, "'no_link':true"), stages[i].no_link);
        assert_int_equal(times_heard(ann, "'no_pincer':true"), stages[i].no_pincer);
        assert_int_equal(times_heard(ann, "'dark':true"), stages[i].dark);
        assert_int_equal(times_heard(ann, "'boss':"), stages[i].boss);
        assert_int_equal(times_heard(ann, "'crown':"), stages[i].crown);
    }
}

TEST(the_crown_lies_on_its_stand_and_for_a_moment_on_the_throne)
{
    Game *game = begin_stage(17);
    game->crown.enthroned_ticks = 2;
    assert_contains(next_line(), "'crown':[[27,1],[27,1],-1,0]");
    assert_contains(next_line(), "'crown':[[1,19],[27,1],-1,0]");
}

TEST(outside_the_journey_the_settings_name_no_stage_that_release_2_0_0_lacks)
{
    for (int stage = 12; stage <= 13; stage++) {
        open_room("classic");
        forget_heard(ann);
        say(ann, "{'type':'settings','stage':%d}", stage);
        assert_int_equal(times_heard(ann, "'stage':"), stage == 12);
    }
}

AFTER_ALL(close_server);
