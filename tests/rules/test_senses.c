/* What ghosts know of distances must be the truth, however it is cached, and what they do with it
 * must be what they announced. */
#include "server/game/ghosts/senses.h"
#include "tests/rules/scenario.h"

static Step step_of(Scenario *s)
{
    return (Step){&s->game, s->search, &s->events};
}

TEST(distances_follow_a_gate_while_the_player_stands_still)
{
    for (int shared = 0; shared <= 1; shared++) {
        for (int id = 0; id < MAX_PLAYERS; id++) {
            Scenario *s = stage_mode("%^ P =  .%G%\n", MAX_PLAYERS, MODE_TEAMWORK);
            Step step = step_of(s);
            int holder = (id + 1) % MAX_PLAYERS;
            if (shared)
                board_share_fields(s->game.board);
            assert_int_equal(senses_steps(&step, id, (Point){7, 0}, 8), STEPS_FAR);
            put_player(s, holder, 1, 0);
            run(s, 1);
            assert_int_equal(senses_steps(&step, id, (Point){7, 0}, 8), 4);
            put_player(s, holder, 3, 0);
            RUN_UNTIL(s, !s->game.gates_open, 3 * TICKS_PER_SECOND)
            assert_int_equal(senses_steps(&step, id, (Point){7, 0}, 8), STEPS_FAR);
        }
    }
}

TEST(a_distance_is_exact_up_to_its_radius_whatever_was_asked_before)
{
    enum { LENGTH = 60 };
    Scenario *s = stage("%P                                                          .%G%\n", 2);
    Step step = step_of(s);
    Rng rng = {1};
    for (int i = 0; i < 3000; i++) {
        int x[] = {1 + rng_below(&rng, LENGTH), 1 + rng_below(&rng, 3)};
        int from = 1 + rng_below(&rng, LENGTH), radius = rng_below(&rng, 20);
        int steps[] = {abs(x[0] - from), abs(x[1] - from)};
        int least = min_int(steps[0], steps[1]), present = rng_below(&rng, 2);
        put_player(s, 0, x[0], 0);
        put_player(s, 1, x[1], 0);
        put_ghost(s, 0, from, 0, DIR_LEFT, GHOST_CHASE);
        s->game.ghosts[0].prey = present;
        int nearest = steps[present] == least ? present : 1 - present;
        assert_int_equal(senses_steps(&step, 1, (Point){from, 0}, radius),
                         steps[1] <= radius ? steps[1] : STEPS_FAR);
        assert_int_equal(senses_nearest_prey(&step, s->game.ghosts, radius),
                         least <= radius ? nearest : NOBODY);
        assert_int_equal(senses_steps_to_threat(&step, (Point){from, 0}, 3 * radius),
                         least <= 3 * radius ? least : STEPS_FAR);
    }
}

static const char crossroads[] = "%%%%%%%%%%%%%%%%%%%%%\n"
                                 "%.                  %\n"
                                 "% %%%%%%%% %%%%%%%% %\n"
                                 "% %%%%%%%% %%%%%%%% %\n"
                                 "% %%%%%%%% %%%%%%%% %\n"
                                 "% %%%%%%%% %%%%%%%% %\n"
                                 "%         P         %\n"
                                 "% %%%%%%%% %%%%%%%% %\n"
                                 "% %%%%%%%% %%%%%%%% %\n"
                                 "% %%%%%%%% %%%%%%%% %\n"
                                 "% %%%%%%%% %%%%%%%% %\n"
                                 "%                   %\n"
                                 "%%%%%%%%%%%%%%%%%%%%%\n"
                                 "%GGGGGGGGGGG%%%%%%%%%\n"
                                 "%%%%%%%%%%%%%%%%%%%%%\n";

static Scenario *face_right_at_crossroads(void)
{
    Scenario *s = stage(crossroads, 1);
    s->game.rules.sight_tiles = 16;
    s->game.players[0].body.dir = DIR_RIGHT;
    return s;
}

static Route route_of(Scenario *s, int id)
{
    Route route;
    ghost_route(&s->game, s->search, id, &route);
    assert_true(route.length > 0);
    return route;
}

TEST(each_ghost_aims_as_its_character_says_while_the_hound_comes_from_above)
{
    static const Point targets[] = {{10, 6}, {14, 6}, {10, 8}, {7, 6}, {10, 10}, {10, 6}};
    for (int id = 1; id <= 10; id++) {
        Scenario *s = face_right_at_crossroads();
        put_ghost(s, 0, 10, 2, DIR_DOWN, GHOST_CHASE);
        put_ghost(s, id, 15, 11, DIR_LEFT, GHOST_CHASE);
        Point target = targets[id > 5 ? id - 5 : id];
        assert_tile(route_of(s, id).target, target.x, target.y);
        assert_tile(route_of(s, 0).target, 10, 6);
    }
}

TEST(a_target_bends_with_the_corridor_and_from_close_by_it_is_the_player)
{
    Scenario *s = face_right_at_crossroads();
    put_player(s, 0, 17, 1);
    put_ghost(s, 1, 19, 10, DIR_UP, GHOST_CHASE);
    assert_tile(route_of(s, 1).target, 19, 3);
    for (int steps = 1; steps <= 8; steps++) {
        s = face_right_at_crossroads();
        put_ghost(s, 1, 10 - steps, 6, DIR_RIGHT, GHOST_CHASE);
        assert_tile(route_of(s, 1).target, steps <= 5 ? 10 : 14, 6);
    }
}

TEST(a_ghost_goes_round_a_chaser_that_is_ahead_of_it_and_no_other)
{
    for (int other = 0; other <= 10; other += 10) {
        for (int chases = 0; chases <= 1; chases++) {
            Scenario *s = face_right_at_crossroads();
            put_ghost(s, other, 10, 3, DIR_DOWN, chases ? GHOST_CHASE : GHOST_WANDER);
            put_ghost(s, 5, 10, 1, DIR_RIGHT, GHOST_CHASE);
            assert_tile(route_of(s, 5).tiles[1], chases ? 11 : 10, chases ? 1 : 2);
        }
    }
    Scenario *s = face_right_at_crossroads();
    put_ghost(s, 10, 8, 1, DIR_RIGHT, GHOST_CHASE);
    put_ghost(s, 5, 10, 1, DIR_RIGHT, GHOST_CHASE);
    assert_tile(route_of(s, 5).tiles[1], 10, 2);
}

TEST(of_two_that_are_as_near_the_first_keeps_its_way)
{
    Scenario *s = face_right_at_crossroads();
    put_ghost(s, 5, 10, 1, DIR_RIGHT, GHOST_CHASE);
    put_ghost(s, 10, 10, 1, DIR_RIGHT, GHOST_CHASE);
    assert_tile(route_of(s, 5).tiles[1], 10, 2);
    assert_tile(route_of(s, 10).tiles[1], 11, 1);
}

TEST(only_the_hound_turns_round_in_a_corridor)
{
    for (int id = 0; id <= 5; id++) {
        Scenario *s = face_right_at_crossroads();
        put_ghost(s, id, 14, 6, DIR_RIGHT, GHOST_CHASE);
        assert_tile(route_of(s, id).tiles[1], id == 0 ? 13 : 15, 6);
        run(s, 2);
        assert_int_equal(s->game.ghosts[id].body.dir, id == 0 ? DIR_LEFT : DIR_RIGHT);
    }
}

TEST(a_ghost_turns_at_once_toward_its_prey_away_from_a_cookie_and_toward_home)
{
    Scenario *s = stage("%.P              G%\n", 1);
    Step step = step_of(s);
    Ghost *ghost = s->game.ghosts;
    put_ghost(s, 0, 6, 0, DIR_RIGHT, GHOST_WANDER);
    ghost->body.x += 4;
    run(s, 1);
    assert_int_equal(ghost->body.dir, DIR_LEFT);
    assert_true(ghost->transition.prey == 0 && ghost->transition.tiles == 4);
    ghost->body.x = 6 * UNITS_PER_TILE + 8;
    ghost_notify(&step, ghost, GHOST_HEARS_COOKIE);
    assert_int_equal(ghost->body.dir, DIR_RIGHT);
    assert_int_equal(ghost->prey, NOBODY);
    ghost->body.dir = DIR_LEFT;
    ghost_notify(&step, ghost, GHOST_IS_TOUCHED);
    assert_int_equal(ghost->body.dir, DIR_RIGHT);

    Route route = route_of(s, 0);
    assert_int_equal(route.length, 11);
    assert_tile(route.tiles[10], 17, 0);
    assert_tile(route.target, 17, 0);
    RUN_UNTIL(s, ghost->state == GHOST_IN_BOX, 2 * TICKS_PER_SECOND)
    run(s, 2 * TICKS_PER_SECOND - 1);
    assert_int_equal(ghost->state, GHOST_IN_BOX);
    RUN_UNTIL(s, ghost->state != GHOST_IN_BOX, 2)
}

TEST(a_hunted_ghost_turns_back_only_from_a_player_in_sight)
{
    for (int x = 3; x <= 14; x++) {
        Scenario *s = stage("%.P                 %G%\n", 1);
        put_ghost(s, 0, x + 1, 0, DIR_LEFT, GHOST_HUNTED);
        run(s, 1);
        assert_int_equal(s->game.ghosts[0].body.dir, x - 1 <= 8 ? DIR_RIGHT : DIR_LEFT);
    }
}

TEST(with_teamwork_that_is_at_most_eight_tiles_however_far_it_sees)
{
    for (int x = 8; x <= 11; x++) {
        for (int teamwork = 0; teamwork <= 1; teamwork++) {
            Scenario *s =
                stage_mode("%.P                 %G%\n", 1, teamwork ? MODE_TEAMWORK : MODE_CLASSIC);
            s->game.rules.sight_tiles = 14;
            put_ghost(s, 0, x + 1, 0, DIR_LEFT, GHOST_HUNTED);
            run(s, 1);
            assert_int_equal(s->game.ghosts[0].body.dir,
                             x - 1 <= 8 || !teamwork ? DIR_RIGHT : DIR_LEFT);
        }
    }
}

TEST(a_wandering_ghost_tries_every_way_likes_its_own_corner_and_announces_its_turn)
{
    static const Direction liked[][2] = {
        {DIR_UP, DIR_RIGHT}, {DIR_UP, DIR_LEFT}, {DIR_DOWN, DIR_RIGHT}, {DIR_DOWN, DIR_LEFT}};
    Scenario *s = stage(crossroads, 1);
    Game *game = &s->game;
    apply(s, INPUT_AWAY, 0);
    for (int id = 0; id < COUNT_OF(liked); id++) {
        int times[DIRECTION_COUNT] = {0};
        for (int i = 0; i < 400; i++) {
            Direction heading = i % DIRECTION_COUNT;
            game->tick = 3 * TICKS_PER_SECOND * i;
            put_ghost(s, id, 10 - direction_dx(heading), 6 - direction_dy(heading), heading,
                      GHOST_WANDER);
            Direction announced = ghost_next_turn(game, s->search, id);
            assert_int_not_equal(announced, heading);
            announced = announced == DIR_NONE ? heading : announced;
            run(s, 8);
            assert_int_equal(game->ghosts[id].body.dir, announced);
            assert_int_not_equal(announced, direction_opposite(heading));
            times[announced]++;
        }
        for (int i = 0; i < 2; i++) {
            assert_in_range(times[liked[id][i]], 115, 175);
            assert_in_range(times[direction_opposite(liked[id][i])], 25, 85);
        }
    }
}

TEST(a_field_is_searched_for_once_while_its_player_stays_on_a_tile)
{
    for (int shared = 0; shared <= 1; shared++) {
        Scenario *s = stage(crossroads, 2);
        Step step = step_of(s);
        if (shared)
            board_share_fields(s->game.board);
        const uint16_t *field = senses_field(&step, 0, 8);
        assert_int_equal(senses_field(&step, 1, 8) == field, shared);
        step.search = NULL; /* any further search would crash */
        assert_ptr_equal(senses_field(&step, 0, 8), field);
        assert_int_equal(senses_steps(&step, 0, (Point){12, 6}, 3), 2);
        assert_int_equal(senses_steps(&step, 0, (Point){1, 1}, 9), STEPS_FAR);
    }
}

TEST(a_turn_is_announced_within_two_tiles_of_its_junction)
{
    Scenario *s = face_right_at_crossroads();
    for (int x = 2; x <= 10; x++) {
        put_ghost(s, 0, x, 1, DIR_RIGHT, GHOST_CHASE);
        assert_int_equal(ghost_next_turn(&s->game, s->search, 0), x > 8 ? DIR_DOWN : DIR_NONE);
    }
}

TEST(a_ghost_whose_side_is_taken_or_walled_takes_the_next_that_is_free)
{
    Scenario *s = face_right_at_crossroads();
    put_ghost(s, 0, 13, 6, DIR_LEFT, GHOST_CHASE);
    put_ghost(s, 1, 15, 11, DIR_LEFT, GHOST_CHASE);
    assert_tile(route_of(s, 1).target, 10, 10);
    put_ghost(s, 5, 10, 8, DIR_UP, GHOST_CHASE);
    assert_tile(route_of(s, 1).target, 6, 6);
    put_ghost(s, 2, 5, 1, DIR_RIGHT, GHOST_CHASE);
    assert_tile(route_of(s, 2).target, 8, 6); /* opposite the first chaser, not the last */

    s = face_right_at_crossroads();
    put_player(s, 0, 19, 6);
    put_ghost(s, 1, 10, 11, DIR_RIGHT, GHOST_CHASE);
    assert_tile(route_of(s, 1).target, 19, 10);
}

TEST(with_every_side_covered_a_ghost_goes_straight_for_the_player)
{
    Scenario *s = face_right_at_crossroads();
    put_player(s, 0, 5, 6);
    put_ghost(s, 0, 3, 6, DIR_RIGHT, GHOST_CHASE);
    put_ghost(s, 5, 7, 6, DIR_LEFT, GHOST_CHASE);
    put_ghost(s, 1, 10, 2, DIR_DOWN, GHOST_CHASE);
    Route route = route_of(s, 1);
    assert_tile(route.target, 5, 6);
    assert_int_equal(route.length, 10);
    s->game.players[0].state = PLAYER_DOWN;
    ghost_route(&s->game, s->search, 1, &route);
    assert_int_equal(route.length, 0);
}

TEST(a_maze_with_no_ghost_start_gets_one_at_the_farthest_tile_that_can_be_reached)
{
    assert_tile(board_ghost_start(stage("  .  P %  %\n", 1)->game.board, 0), 0, 0);
    assert_tile(board_ghost_start(stage("% P .  %  %\n", 1)->game.board, 0), 6, 0);
}

TEST(a_chase_records_whom_the_ghost_saw)
{
    Scenario *s = stage("%.P              P      %G%\n", 2);
    put_ghost(s, 0, 20, 0, DIR_LEFT, GHOST_WANDER);
    run(s, 1);
    assert_int_equal(s->game.ghosts[0].transition.prey, 1);
    assert_int_equal(s->game.ghosts[0].transition.tick, s->game.tick);
}

AFTER_ALL(strike_stage);
