/* The figures that the manual gives players, each written out here and not taken from the code. */
#include <string.h>

#include "server/game/modes/stage.h"
#include "tests/rules/journey_try.h"
#include "tests/rules/scenario.h"

enum { SECOND = TICKS_PER_SECOND };

TEST(speeds_cookies_and_fruit_are_the_arcades_on_every_level)
{
    static const int seconds[] = {6, 5, 4, 3, 2, 5, 2, 2, 1, 5, 2, 1, 1, 3, 1, 1, 0, 1};
    static const int fruit[] = {100, 300, 500, 500, 700, 700, 1000, 1000, 2000, 2000, 3000, 3000};
    static const int percents[][5] = {
        {80, 90, 75, 50, 40}, {90, 95, 85, 55, 45}, {100, 100, 95, 60, 50}, {90, 90, 95, 60, 50}};
    for (int level = 1; level <= 50; level++) {
        LevelRules rules = level_rules(level, DIFFICULTY_NORMAL, 1);
        int found[] = {rules.player_percent, rules.powered_percent,
                       rules.ghost_percent[PACE_HUNTER], rules.ghost_percent[PACE_HUNTED],
                       rules.tunnel_percent};
        assert_memory_equal(found, percents[(level >= 2) + (level >= 5) + (level >= 21)],
                            sizeof found);
        assert_int_equal(rules.hunted_ticks, level <= 18 ? seconds[level - 1] * SECOND : 0);
        assert_int_equal(rules.fruit_points, level <= 12 ? fruit[level - 1] : 5000);
        assert_true(rules.ghost_percent[PACE_BOX] < rules.ghost_percent[PACE_HUNTER]);
        assert_in_range(rules.ghost_percent[PACE_EYES], 101, 200);
    }
}

TEST(difficulty_level_and_team_size_make_a_game_harder)
{
    static const struct {
        int hunter_percent, hunted_ticks, sight_tiles, revived_ticks;
    } first[] = {[DIFFICULTY_EASY] = {65, 270, 6, 80},
                 [DIFFICULTY_NORMAL] = {75, 180, 8, 60},
                 [DIFFICULTY_HARD] = {78, 135, 10, 55}};
    for (int each = 0; each < DIFFICULTY_COUNT; each++) {
        assert_int_equal(level_rules(1, each, 1).ghost_percent[PACE_HUNTER],
                         first[each].hunter_percent);
        assert_int_equal(level_rules(1, each, 1).hunted_ticks, first[each].hunted_ticks);
        for (int level = 1; level <= 25; level++) {
            for (int mates = 0; mates < MAX_PLAYERS; mates++) {
                LevelRules alone = level_rules(level, each, 1);
                LevelRules rules = level_rules(level, each, 1 + mates);
                int ramp = min_int(level, 9) - 1;
                assert_int_equal(rules.sight_tiles, first[each].sight_tiles + ramp + 2 * mates);
                assert_int_equal(rules.ghost_percent[PACE_HUNTER],
                                 alone.ghost_percent[PACE_HUNTER] + 8 * mates * ramp / 10);
                assert_int_equal(rules.revived_ticks,
                                 first[each].revived_ticks - (min_int(level, 6) - 1) * SECOND / 3);
                assert_int_equal(rules.extra_ghosts, mates >= 2 && level >= 3);
            }
        }
    }
}

TEST(ghosts_leave_the_box_sooner_for_larger_teams_and_on_later_levels)
{
    for (int size = 1; size <= MAX_PLAYERS; size++) {
        int gap = level_rules(1, DIFFICULTY_NORMAL, size).release_gap_ticks;
        assert_in_range(gap, SECOND / 2, 3 * SECOND);
        assert_true(level_rules(2, DIFFICULTY_NORMAL, size).release_gap_ticks < gap);
        assert_true(level_rules(1, DIFFICULTY_NORMAL, size + 1).release_gap_ticks < gap);
    }
}

static Game *begin_stage(int stage, int players)
{
    GameSetup setup = {1, DIFFICULTY_NORMAL, 3, .mode = MODE_JOURNEY, .skipped_levels = stage - 1};
    return &stage_maze(journey_maze(stage), players, setup)->game;
}

TEST(every_stage_has_its_par_its_cookie_and_a_quick_link_if_it_asks_for_stuns)
{
    for (int stage = 1; stage <= JOURNEY_STAGES; stage++) {
        const Game *game = begin_stage(stage, 2);
        assert_int_equal(game->stage.par_ticks, journey_stage(stage)->par_seconds * SECOND);
        const JourneyStage *row = journey_stage(stage);
        assert_int_equal(game->rules.hunted_ticks, (row->boss == BOSS_TWINS ? 3 : 6) * SECOND);
        bool needs_links =
            row->goal == GOAL_STUNS || row->boss == BOSS_WORM || journey_has_crown(row);
        assert_int_equal(game->rules.link_ticks, (needs_links ? 2 : 6) * SECOND);
        assert_int_equal(game->rules.dots_per_item > 0, stage >= 6 && row->boss != BOSS_TWINS);
    }
}

/* A ghost on the other side of a wall keeps out of the way. */
static const char corridor[] = "%P  P                         .%G%\n";

static int ticks_while_in(Scenario *s, int id, PlayerState state)
{
    int ticks = 0;
    for (; s->game.players[id].state == state && ticks < 60 * SECOND; ticks++)
        run(s, 1);
    return ticks;
}

static void knock_down(Scenario *s, int id)
{
    Point tile = player_tile(s, id);
    put_ghost(s, 0, tile.x, tile.y, DIR_RIGHT, GHOST_WANDER);
    run(s, 1);
    assert_int_equal(s->game.players[id].state, PLAYER_DOWN);
    s->game.ghost_count = 0;
}

TEST(a_player_is_down_for_ten_seconds_and_then_safe_for_two_and_a_half)
{
    Scenario *s = stage(corridor, 2);
    knock_down(s, 1);
    assert_int_equal(ticks_while_in(s, 1, PLAYER_DOWN), 10 * SECOND);
    assert_int_equal(s->events.items[0].kind, EVENT_LIFE_LOST);
    assert_int_equal(s->events.items[0].player, 1);
    assert_int_equal(s->events.items[0].points, 0);
    assert_int_equal(ticks_while_in(s, 1, PLAYER_SAFE), 5 * SECOND / 2);
    assert_int_equal(s->game.players[1].timer_ticks, 0);
}

TEST(a_revived_player_is_safe_for_two_seconds_and_a_lone_one_waits_only_one)
{
    Scenario *s = stage(corridor, 2);
    knock_down(s, 1);
    put_player(s, 0, 4, 0);
    run(s, 1);
    assert_int_equal(ticks_while_in(s, 1, PLAYER_SAFE), 2 * SECOND);
    assert_int_equal(s->game.score, 0);

    s = stage(corridor, 1);
    knock_down(s, 0);
    assert_int_equal(ticks_while_in(s, 0, PLAYER_DOWN), SECOND);
}

TEST(a_cleared_level_shows_for_two_seconds_and_the_next_counts_down_for_two)
{
    Scenario *s = stage("%P.o%G%\n", 1);
    press(s, 0, DIR_RIGHT);
    RUN_UNTIL(s, s->game.phase == GAME_CLEARED, SECOND)
    assert_int_equal(s->game.score, 60);
    assert_int_equal(s->game.power_ticks, 0);
    run(s, 2 * SECOND - 1);
    apply(s, INPUT_RESUME, 0);
    assert_false(game_awaits_next_level(&s->game));
    run(s, 1);
    apply(s, INPUT_NEXT_LEVEL, 0);
    run(s, 2 * SECOND - 1);
    assert_int_equal(s->game.phase, GAME_COUNTDOWN);
    run(s, 1);
    assert_int_equal(s->game.phase, GAME_PLAYING);
    assert_int_equal(s->game.rules.player_percent, 90);
}

TEST(the_rules_follow_the_size_of_the_team_as_people_come_and_go)
{
    Scenario *s = stage(corridor, 1);
    apply(s, INPUT_JOIN, 3);
    assert_int_equal(s->game.rules.sight_tiles, 10);
    apply(s, INPUT_LEAVE, 0);
    assert_int_equal(s->game.rules.sight_tiles, 8);
}

TEST(fruit_comes_after_70_and_170_of_244_dots_and_pays_once)
{
    char drawing[256] = "%P";
    memset(drawing + 2, '.', 244);
    memcpy(drawing + 246, "%G%\n", 5);
    Scenario *s = stage(drawing, 1);
    for (int eaten = 1; eaten < 200; eaten++) {
        put_player(s, 0, 1 + eaten, 0);
        run(s, 1);
        assert_int_equal(s->game.fruit_ticks > 0, eaten == 70 || eaten == 170);
        s->game.fruit_ticks = 0;
    }
    s->game.fruit_ticks = SECOND;
    put_player(s, 0, s->game.board->fruit_tile.x, 0);
    run(s, 3);
    assert_int_equal(s->game.score, 199 * 10 + 100);
}

TEST(fruit_lies_just_below_the_middle)
{
    Scenario *s = stage("%%%%%%%\n"
                        "%P....%\n"
                        "%.....%\n"
                        "%.....%\n"
                        "%.....%\n"
                        "%....G%\n"
                        "%%%%%%%\n",
                        1);
    assert_tile(s->game.board->fruit_tile, 3, 4);
}

TEST(ghosts_slow_down_in_the_five_tiles_at_each_end_of_a_tunnel_but_eyes_do_not)
{
    enum { SIDE = 15, MIDDLE = 7 };
    char drawing[SIDE * (SIDE + 1) + 1] = "";
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x <= SIDE; x++)
            drawing[y * (SIDE + 1) + x] = (char)(x == SIDE                    ? '\n'
                                                 : x == MIDDLE || y == MIDDLE ? '.'
                                                                              : '%');
    drawing[MIDDLE * (SIDE + 1) + MIDDLE] = 'P';
    Scenario *s = stage(drawing, 1);
    static const struct {
        GhostStateId state;
        int outside, inside;
    } paces[] = {{GHOST_WANDER, 75, 40},
                 {GHOST_CHASE, 75, 40},
                 {GHOST_HUNTED, 50, 40},
                 {GHOST_RETURNING, 150, 150},
                 {GHOST_STUNNED, 0, 0}};
    for (int i = 0; i < COUNT_OF(paces); i++) {
        for (int at = 0; at < SIDE; at++) {
            int percent = at < 5 || at >= SIDE - 5 ? paces[i].inside : paces[i].outside;
            put_ghost(s, 0, at, MIDDLE, DIR_LEFT, paces[i].state);
            assert_int_equal(ghost_speed_percent(&s->game, s->game.ghosts), percent);
            put_ghost(s, 0, MIDDLE, at, DIR_UP, paces[i].state);
            assert_int_equal(ghost_speed_percent(&s->game, s->game.ghosts), percent);
        }
    }
}

TEST(a_wipe_names_a_player_who_fell)
{
    for (int id = 0; id < MAX_PLAYERS; id++) {
        Scenario *s = stage(corridor, MAX_PLAYERS);
        for (int other = 0; other < MAX_PLAYERS; other++)
            if (other != id)
                apply(s, INPUT_LEAVE, other);
        knock_down(s, id);
        assert_true(s->events.items[0].kind == EVENT_CAUGHT && s->events.items[0].points == 0);
        RUN_UNTIL(s, s->game.lives == 2, 2 * SECOND)
        assert_int_equal(s->events.items[0].player, id);
    }
}

TEST(on_level_17_a_cookie_makes_no_ghost_hunted)
{
    Scenario *s = stage("%Po                    .%G%\n", 1);
    s->game.level = 17;
    game_derive(&s->game);
    put_ghost(s, 0, 22, 0, DIR_LEFT, GHOST_WANDER);
    put_player(s, 0, 2, 0);
    run(s, 1);
    assert_int_equal(s->game.score, 50);
    assert_int_equal(ghost_contact(s->game.ghosts), CONTACT_DEADLY);
}

TEST(a_tunnel_may_lie_along_any_edge_and_ends_at_a_junction)
{
    Scenario *s = stage("  P          .   \n"
                        "%%%%%%%%%%%%%%% %\n"
                        "%G%%%%%%%%%%%%%%%\n"
                        "%%%%%%%%%%%%%%%%%\n",
                        1);
    for (int x = 0; x < 17; x++)
        assert_int_equal(s->game.board->in_tunnel[x], x < 5 || x == 16);
    s = stage("P%%\n.%G\n %%\n", 1);
    assert_true(s->game.board->in_tunnel[0]);
}

TEST(a_maze_of_under_thirty_dots_has_no_fruit)
{
    for (int dots = 29; dots <= 30; dots++) {
        char drawing[40] = "%P";
        memset(drawing + 2, '.', dots);
        memcpy(drawing + 2 + dots, "%G%\n", 5);
        Scenario *s = stage(drawing, 1);
        press(s, 0, DIR_RIGHT);
        RUN_UNTIL(s, s->game.food_left == dots - 9, 3 * SECOND)
        assert_int_equal(s->game.fruit_ticks > 0, dots == 30);
    }
}

TEST(the_first_ghost_leaves_after_a_second_and_a_half_and_the_last_within_eight_more)
{
    static const char *const boxes[] = {"%P.%GG%\n", "%P.%GGGGGGGGG%\n"};
    for (int i = 0; i < COUNT_OF(boxes); i++) {
        Scenario *s = stage(boxes[i], 1);
        Game *game = &s->game;
        ghosts_place(&(Step){.game = game});
        for (int id = 0; id < game->ghost_count; id++)
            assert_int_equal(game->ghosts[id].wait_ticks,
                             3 * SECOND / 2 + id * (i ? SECOND : game->rules.release_gap_ticks));
    }
}

AFTER_ALL(strike_stage);
