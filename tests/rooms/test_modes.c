/* The journey, the rush and the daily, as rooms play them. */
#include <string.h>

#include "common/maze/maze.h"
#include "server/game/game.h"
#include "server/game/modes/rush.h"
#include "server/game/modes/stage.h"
#include "tests/rooms/guests.h"

static Game *the_game(void)
{
    return &room_named("lobby")->match.game;
}

static Guest *start(const char *settings)
{
    Guest *ann = join("ann");
    say(ann, "{'type':'settings',%s}", settings);
    start_playing(ann, ann);
    return ann;
}

/* Leaves one dot, under the first player. */
static void eat_all(Game *game, int from_x, int to_x)
{
    for (Point at = {0, 0}; at.y < game->grid.height; at.y++)
        for (at.x = from_x; at.x < to_x; at.x++)
            if (tile_is_food(grid_at(&game->grid, at)) && game->food_left-- > 0)
                grid_set(&game->grid, at, TILE_FLOOR);
    game->players[0].body = body_at(board_player_start(game->board, 0), DIR_LEFT);
    grid_set(&game->grid, board_player_start(game->board, 0), TILE_DOT);
    game->food_left++;
}

static void win_stage(Game *game)
{
    game->teamwork.moves[GOAL_STUNS] = game->teamwork.moves[GOAL_PINCERS] =
        game->teamwork.moves[GOAL_RELAYS] = 99;
    game->fight.health = 0;
    eat_all(game, 0, game->grid.width);
    pass_ms(50);
}

TEST(teamwork_starts_on_mazes_with_gates_which_classic_is_not_offered)
{
    open_server(NULL);
    Guest *ann = join("ann");
    const Room *room = room_named("lobby");
    assert_heard(ann,
                 "'subway','vault','random'],'team_mazes':['gates','airlock','sluice','moat']");
    say(ann, "{'type':'settings','maze':'moat'}");
    assert_heard(ann, "not_allowed");
    say(ann, "{'type':'settings','mode':'teamwork'}");
    assert_string_equal(room->match.level_name, "airlock");
    say(ann, "{'type':'settings','maze':'moat'}");
    assert_string_equal(room->match.level_name, "moat");
    say(ann, "{'type':'settings','mode':'classic'}");
    assert_string_equal(room->settings.maze, "tour");
    say(ann, "{'type':'settings','mode':'teamwork','maze':'tour'}");
    assert_string_equal(room->match.level_name, "classic");
}

TEST(an_order_reaches_people_as_a_call_and_a_bot_answers_it)
{
    open_server(NULL);
    Guest *ann = join("ann");
    say(ann, "{'type':'settings','bots':1}");
    start_playing(ann, ann);
    say(ann, "{'type':'callout','kind':'follow'}");
    pass_ms(100);
    assert_heard(ann, "{'type':'callout','id':0,'kind':'help','order':'follow'}");
    assert_heard(ann, "{'type':'says','id':1,'text':'with you!','order':'follow'}");
    Guest *eve = join_with("eve", "'role':'spectator'");
    pass_ms(100);
    assert_heard(eve, "'bot':true,'order':'follow'");
}

TEST(alone_on_the_journey_you_get_a_partner_who_makes_way_for_a_friend)
{
    open_server(NULL);
    Guest *ann = join("ann");
    say(ann, "{'type':'settings','mode':'journey','stage':5}");
    assert_heard(ann, "'level':5");
    assert_heard(ann, "'bots':0,'mode':'journey','stage':5}");
    assert_int_equal(seats_count(room_named("lobby")->seats, SEAT_BOT), 1);
    assert_heard(join("bob"), "'welcome','protocol':1,'id':1,");
    assert_int_equal(seats_count(room_named("lobby")->seats, SEAT_BOT), 0);
}

/* Starts teamwork for Bob and Ann, and returns Ann, who is down. */
static Guest *start_with_ann_down(void)
{
    Guest *bob = join("bob");
    Guest *ann = join("ann");
    say(bob, "{'type':'settings','mode':'teamwork'}");
    start_playing(bob, ann);
    the_game()->players[1].state = PLAYER_DOWN;
    the_game()->players[1].timer_ticks = REVIVE_TICKS;
    return ann;
}

TEST(hanging_up_while_down_brings_nobody_who_could_revive)
{
    for (int comes_back = 0; comes_back <= 1; comes_back++) {
        open_server(NULL);
        hang_up(start_with_ann_down());
        if (comes_back)
            join("ann");
        pass_ms(DROPPED_STAYS_MS + 100);
        assert_int_equal(room_named("lobby")->seats[2].kind, comes_back ? SEAT_PERSON : SEAT_BOT);
        assert_int_equal(the_game()->players[2].state, PLAYER_DOWN);
    }
}

TEST(a_fall_that_a_stand_in_has_paid_for_costs_no_second_life)
{
    open_server(NULL);
    Guest *ann = start_with_ann_down();
    Game *game = the_game();
    game->ghost_count = 0;
    game->players[1].body = body_at((Point){1, 1}, DIR_LEFT);
    hang_up(ann);
    pass_ms(DROPPED_STAYS_MS + 10500);
    assert_int_equal(game->lives, DEFAULT_LIVES - 1);
    rejoin(ann);
    pass_ms(10500);
    assert_int_equal(game->lives, DEFAULT_LIVES - 1);
}

TEST(a_bot_that_stood_in_over_a_restart_is_not_named_in_the_score)
{
    open_server(NULL);
    Guest *ann = join("ann");
    Guest *bob = join("bob");
    say(ann, "{'type':'settings','mode':'journey'}");
    start_playing(ann, bob);
    crash_and_restart();
    rejoin(ann);
    assert_int_equal(seats_count(room_named("lobby")->seats, SEAT_BOT), 1);
    pass_ms(500);
    rejoin(bob);
    assert_int_equal(match_score(&room_named("lobby")->match, true).entry.name_count, 2);
}

TEST(the_room_list_names_what_is_played_and_not_what_was_chosen)
{
    open_server(NULL);
    start("'mode':'daily','difficulty':'hard'");
    Guest *asker = connect_from("x");
    say(asker, "{'type':'query','protocol':1,'topic':'rooms'}");
    assert_heard(asker, "'difficulty':'normal','mode':'daily'");
    assert_int_equal(times_heard(asker, "tour"), 0);
}

TEST(a_stage_gives_stars_for_clearing_it_for_no_life_lost_and_for_par)
{
    for (int stars = 0; stars <= ALL_STARS; stars += 2) {
        open_server(NULL);
        Guest *ann = start("'mode':'journey'");
        Game *game = the_game();
        game->stage.lost_life = !(stars & STAR_NO_LIFE_LOST);
        game->lives -= game->stage.lost_life;
        if (!(stars & STAR_UNDER_PAR))
            game->stage.par_ticks = 1;
        win_stage(game);
        assert_int_equal(game->stage.stars, stars | STAR_CLEARED);
        assert_heard(ann, "'stars':");
        pass_ms(2100);
        assert_true(game->level == 2 && game->lives == 3 && game->stage.stars == 0);
    }
}

TEST(a_stage_with_a_goal_waits_for_it_and_its_cookies_grow_back_unpaid)
{
    open_server(NULL);
    Guest *ann = start("'mode':'journey','stage':9");
    Game *game = the_game();
    game->ghost_count = 1;
    game->ghosts[0].wait_ticks = 10000;
    eat_all(game, 0, game->grid.width);
    pass_ms(8100);
    int score = game->score;
    assert_true(game->phase == GAME_PLAYING && stage_goal_left(game) > 0);
    assert_true(game->stage.overtime);
    assert_heard(ann, "'goal':");
    pass_ms(20000);
    assert_true(game->score == score &&
                grid_count(&game->grid, TILE_COOKIE) + game->power_ticks > 0);
}

TEST(the_journey_ends_after_its_last_stage_and_a_lost_one_is_taken_up_again)
{
    MemoryServer *server = open_server(NULL);
    Guest *ann = start("'mode':'journey','stage':20");
    win_stage(the_game());
    pass_ms(100);
    assert_heard(ann, "'phase':'over','level':20");
    assert_heard(ann, "'mode':'journey','stars':7");
    assert_string_equal(server->scores[0].entry.maze, "stage 20");
    assert_int_equal(server->scores[0].entry.mode, MODE_JOURNEY);

    start_playing(ann, ann);
    assert_int_equal(the_game()->level, 1);
    win_stage(the_game());
    pass_ms(4500);
    the_game()->lives = 0;
    the_game()->players[0].state = the_game()->players[1].state = PLAYER_DOWN;
    pass_ms(1500);
    assert_heard(ann, "'mode':'journey','stage':2}");
}

static Guest *start_reading_cards(void)
{
    Guest *ann = join_from("192.0.2.1", "ann", "'cards':true");
    Guest *bob = join("bob");
    say(ann, "{'type':'settings','mode':'journey'}");
    start_playing(ann, bob);
    win_stage(the_game());
    return ann;
}

TEST(the_card_waits_only_for_those_who_read_it_and_not_for_long)
{
    open_server(NULL);
    Guest *ann = start_reading_cards();
    assert_heard(ann, "'stars':7,'stage_ticks':");
    pass_ms(10000);
    assert_int_equal(the_game()->level, 1);
    say(ann, "{'type':'ready'}");
    pass_ms(5000);
    assert_int_equal(the_game()->level, 2);
    win_stage(the_game());
    pass_ms(29000);
    assert_int_equal(the_game()->level, 2);
    pass_ms(4000);
    assert_int_equal(the_game()->level, 3);
    win_stage(the_game());
    hang_up(ann);
    pass_ms(2100);
    assert_int_equal(the_game()->level, 4);
}

TEST(a_client_of_release_2_0_0_is_shown_no_new_stage_and_the_others_play_on)
{
    open_server(NULL);
    Guest *ann = join("ann"), *old = join_from("192.0.2.1", "old", "'feed':'courses'");
    old->connection.session->is_encrypted = true;
    say(ann, "{'type':'settings','mode':'journey','stage':3}");
    start_playing(ann, old);
    win_stage(the_game());
    pass_ms(5000);
    assert_turned_away(old, "outdated");
    assert_int_equal(times_heard(old, "'level':4"), 0);
    assert_true(the_game()->level == 4 && the_game()->phase == GAME_PLAYING);
    assert_int_equal(room_named("lobby")->seats[1].kind, SEAT_BOT);
}

TEST(a_retry_is_a_new_game_at_that_stage_and_the_last_keeps_its_score)
{
    MemoryServer *server = open_server(NULL);
    Guest *ann = start_reading_cards();
    say(ann, "{'type':'ready'}");
    pass_ms(5000);
    say(ann, "{'type':'retry'}");
    assert_heard(ann, "no stage to try again");
    win_stage(the_game());
    int score = the_game()->score;
    say(ann, "{'type':'retry'}");
    pass_ms(100);
    assert_true(the_game()->level == 2 && the_game()->phase == GAME_COUNTDOWN);
    assert_int_equal(the_game()->score, 0);
    assert_int_equal(server->scores[0].entry.score, score);
    assert_string_equal(room_named("lobby")->match.maze.name, "stage 2");
}

TEST(easy_and_a_second_bot_each_cost_a_star_even_across_a_restart)
{
    static const char *const cases[][2] = {
        {"'bots':1", "'stars':7,"},
        {"'difficulty':'easy'", "'stars':5,'barred_stars':2"},
        {"'bots':2,'difficulty':'hard'", "'stars':3,'barred_stars':4"},
        {"'bots':3,'difficulty':'easy'", "'stars':1,'barred_stars':6"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        open_server(NULL);
        Guest *ann = start(phrase_format("'mode':'journey',%s", cases[i][0]).text);
        win_stage(the_game());
        assert_heard(ann, cases[i][1]);
        say(ann, "{'type':'pause'}");
        pass_ms(3000);
        crash_and_restart();
        assert_heard(rejoin(ann), cases[i][1]);
    }
}

TEST(a_rush_lasts_four_minutes_whoever_is_caught)
{
    MemoryServer *server = open_server(NULL);
    Guest *ann = start("'mode':'rush'");
    pass_ms(50);
    assert_heard(ann, "'clock':719");
    int first_tick = the_game()->tick + the_game()->rush.clock_ticks - 4 * 60 * TICKS_PER_SECOND;
    int falls = 0;
    while (the_game()->phase == GAME_PLAYING) {
        falls += times_heard(ann, "caught");
        forget_heard(ann);
        say(ann, "{'type':'wake'}");
        pass_ms(20);
    }
    assert_true(falls > 10);
    assert_int_equal(the_game()->tick - first_tick, 4 * 60 * TICKS_PER_SECOND);
    assert_int_equal(server->scores[0].entry.mode, MODE_RUSH);
}

TEST(a_cleared_half_refills_in_a_new_shape_and_the_pace_rises_until_a_catch)
{
    open_server(NULL);
    Guest *ann = start("'mode':'rush'");
    Game *game = the_game();
    Grid before = grid_copy(&game->grid);
    int percent = game->rules.player_percent;
    eat_all(game, 0, game->grid.width / 2);
    pass_ms(50);
    assert_heard(ann, "'refill'");
    assert_heard(ann, "'multiplier':2");
    int changed_walls[2] = {0};
    for (int i = 0; i < grid_area(&before); i++)
        changed_walls[i % before.width > before.width / 2 + 1] +=
            (before.tiles[i] == TILE_WALL) != (game->grid.tiles[i] == TILE_WALL);
    assert_true(changed_walls[0] > 0 && changed_walls[1] == 0);
    assert_true(game->food_left > 200 && game->rules.player_percent > percent);
    grid_free(&before);
    while (game->players[0].state != PLAYER_DOWN)
        pass_ms(30);
    assert_true(game->multiplier == 1 && game->rules.player_percent == percent);
}

static void assert_box_is_shut(const Grid *grid)
{
    for (int i = 0; i < grid_area(grid); i++)
        if (grid->tiles[i] == TILE_DOOR)
            assert_memory_equal(&grid->tiles[i - 1], "%-%", 3);
}

TEST(every_new_shape_can_be_finished_and_keeps_the_tiles_in_use)
{
    for (uint64_t seed = 0; seed < 60; seed++) {
        Rng rng = {seed};
        Maze maze;
        Problem problem;
        assert_true(maze_generate(MAZE_DEFAULT_WIDTH, MAZE_DEFAULT_HEIGHT, seed, &maze, &problem));
        for (int shape = 1; shape <= 20; shape++) {
            Point kept[4];
            for (int i = 0; i < COUNT_OF(kept); i++)
                do
                    kept[i] = grid_point(&maze.grid, rng_below(&rng, grid_area(&maze.grid)));
                while (grid_at(&maze.grid, kept[i]) != TILE_DOT);
            Maze next = maze_reshape(&maze, seed, shape, rng_below(&rng, 2), kept, COUNT_OF(kept));
            assert_memory_equal(next.player_starts, maze.player_starts,
                                MAX_PLAYERS * sizeof(Point));
            assert_memory_equal(next.ghost_starts, maze.ghost_starts, 4 * sizeof(Point));
            assert_box_is_shut(&next.grid);
            maze_free(&maze);
            maze = next;
            for (int i = 0; i < COUNT_OF(kept); i++) {
                assert_int_not_equal(grid_at(&maze.grid, kept[i]), TILE_WALL);
                if (grid_at(&maze.grid, kept[i]) == TILE_FLOOR)
                    grid_set(&maze.grid, kept[i], TILE_DOT); /* so that it must be reachable */
            }
            if (!maze_is_playable(&maze, &problem))
                fail_msg("seed %d, shape %d: %s", (int)seed, shape, problem.text);
        }
        maze_free(&maze);
    }
}

static uint64_t play_daily(uint64_t server_seed, int64_t unix_s, const char *date)
{
    HubConfig config = memory_server_defaults();
    config.seed = server_seed;
    MemoryServer *server = open_server(&config);
    server->unix_start_s = unix_s - server->now_us / 1000000;
    start("'mode':'daily','difficulty':'easy'");
    assert_string_equal(room_named("lobby")->match.maze.name, date);
    assert_int_equal(the_game()->difficulty, DIFFICULTY_NORMAL);
    uint64_t digest = the_game()->rng.state;
    for (int i = 0; i < grid_area(&the_game()->grid); i++)
        digest = digest * 31 + the_game()->grid.tiles[i];
    return digest;
}

TEST(the_daily_is_the_same_on_every_server_until_midnight_utc)
{
    const int64_t midnight_s = 1798761600;
    uint64_t today = play_daily(1, midnight_s, "2027-01-01");
    assert_int_equal(play_daily(2, midnight_s + 86399, "2027-01-01"), today);
    assert_int_not_equal(play_daily(1, midnight_s + 86400, "2027-01-02"), today);
}

TEST(a_room_in_each_mode_survives_a_crash)
{
    for (ModeId mode = 0; mode < MODE_COUNT; mode++) {
        HubConfig config = memory_server_defaults();
        config.lives = 99;
        open_server(&config);
        Guest *ann = join("ann");
        say(ann, "{'type':'settings','mode':'%s','bots':3,'stage':4}", modes[mode].name);
        start_playing(ann, ann);
        for (int crash = 0; crash < 6; crash++) {
            pass_ms(9000);
            int score = the_game()->score;
            pass_ms(2000);
            crash_and_restart();
            ann = rejoin(ann);
            assert_true(the_game()->mode == mode && the_game()->score >= score && score > 0);
            assert_true(game_is_valid(the_game(), &(Problem){""}));
        }
    }
}

TEST(a_bot_answers_a_callout)
{
    for (int asked = 0; asked <= 1; asked++) {
        open_server(NULL);
        Guest *ann = start("'bots':1");
        Game *game = the_game();
        for (int id = 0; id < game->ghost_count; id++)
            game->ghosts[id].wait_ticks = 10000;
        if (asked)
            say(ann, "{'type':'callout','kind':'cookie'}");
        pass_ms(4000);
        assert_int_equal(game->power_ticks > 0, asked);
    }
}

TEST(a_server_with_one_maze_refuses_the_modes_that_have_their_own)
{
    HubConfig config = memory_server_defaults();
    config.maze = "pocket";
    open_server(&config);
    Guest *ann = join("ann");
    assert_heard(ann, "'fixed_maze':true");
    say(ann, "{'type':'settings','mode':'rush'}");
    assert_heard(ann, "rush has its own");
    say(ann, "{'type':'settings','mode':'teamwork'}");
    assert_heard(ann, "'mode':'teamwork'");
}

TEST(the_score_to_beat_is_looked_up_for_the_team_that_plays)
{
    MemoryServer *server = open_server(NULL);
    Guest *ann = start("'bots':1");
    assert_int_equal(server->looked_up.entry.team_size, 2);
    StoreReply reply = {.request = {STORE_FIND_STANDINGS, .key = server->looked_up.game_id},
                        .standings.best = 4200};
    hub_store_replied(server->hub, &reply, server->now_us);
    pass_ms(50);
    assert_heard(ann, "'best':4200");
}

AFTER_ALL(close_server);
