/* The bosses and the crown, each on its own stage with no other ghost. */
#include "server/game/modes/stage.h"
#include "tests/rules/scenario.h"

enum { SECOND = TICKS_PER_SECOND };

static Scenario *s;
static Game *game;

static void begin_stage(int number)
{
    s = stage_maze(
        journey_maze(number), 2,
        (GameSetup){1, DIFFICULTY_NORMAL, 99, .mode = MODE_JOURNEY, .skipped_levels = number - 1});
    game = &s->game;
    game->ghost_count = game_boss(game)->parts;
}

static GhostStateId state_of(int part)
{
    return game->ghosts[part].state;
}

static void begin(BossId boss)
{
    begin_stage((int)boss * STAGES_PER_WORLD);
    RUN_UNTIL(s, state_of(0) == GHOST_STALKING, 5 * SECOND)
}

/* As one who has been moving, and so can take part in a move. It barely leaves its place. */
static void stand(int id, int x, int y)
{
    put_player(s, id, x, y);
    Player *player = &game->players[id];
    player->steering.running = true;
    player->body.effort = -MAX_EFFORT * 100;
}

static void shield_everybody(void)
{
    for (int id = 0; id < 2; id++) {
        game->players[id].state = PLAYER_SAFE;
        game->players[id].timer_ticks = 999 * SECOND;
    }
}

static void put_part(int part, int x, int y, Direction dir)
{
    game->ghosts[part].body = body_at((Point){x, y}, dir);
}

static int hits(void)
{
    return game_boss(game)->health - game->fight.health;
}

TEST(every_boss_warns_for_a_second_and_strikes_only_the_tiles_that_it_showed)
{
    for (BossId boss = BOSS_WARDEN; boss < BOSS_COUNT; boss++) {
        begin(boss);
        shield_everybody();
        RUN_UNTIL(s, state_of(0) == GHOST_WARNING, 7 * SECOND)
        Blasts shown = game->fight.blasts;
        Point tiles[MAX_BLAST_TILES], clear = {0, 0};
        Point struck = tiles[blasts_list_tiles(&shown, &game->grid, tiles) - 1];
        for (int i = 0; i < grid_area(&game->grid) && clear.x == 0; i++)
            if (game->grid.tiles[i] == TILE_DOT &&
                !blasts_cover(&shown, &game->grid, grid_point(&game->grid, i)))
                clear = grid_point(&game->grid, i);
        for (int part = 0; part < game->ghost_count; part++) /* so that none catches by touch */
            game->ghosts[part].body =
                body_at(game->board->maze.ghost_starts[game->ghost_count], DIR_UP);
        put_player(s, 0, struck.x, struck.y);
        put_player(s, 1, clear.x, clear.y);
        run(s, SECOND - 1);
        assert_true(state_of(0) == GHOST_WARNING && game->players[0].state == PLAYER_ALIVE);
        run(s, 1);
        assert_memory_equal(&shown, &game->fight.blasts, sizeof shown);
        assert_true(state_of(0) == GHOST_STRIKING && game->players[0].state == PLAYER_DOWN);
        assert_int_equal(game->players[1].state, PLAYER_ALIVE);
    }
}

TEST(a_boss_minds_no_cookie_touch_or_stun_and_is_hurt_only_while_exposed)
{
    begin(BOSS_KING);
    for (GhostStateId state = GHOST_WAKING; state < GHOST_STATE_COUNT; state++) {
        for (GhostEvent event = 0; event < GHOST_EVENT_COUNT; event++) {
            game->ghosts[0].state = state;
            ghost_notify(&(Step){game, s->search, &s->events}, game->ghosts, event);
            bool is_open = state == GHOST_EXPOSED || state == GHOST_PINNED;
            if (event < GHOST_HEARS_TIME_UP || state == GHOST_BEATEN)
                assert_int_equal(state_of(0), state);
            else if (event == GHOST_IS_HURT)
                assert_int_equal(state_of(0), is_open ? GHOST_REELING : state);
            else if (event == GHOST_HEARS_TIME_UP)
                assert_int_not_equal(state_of(0), state);
        }
    }
}

/* With the second player on a plate, the Warden comes through the left gate after the first. */
static void wedge_warden(void)
{
    begin(BOSS_WARDEN);
    put_player(s, 0, 9, 14);
    put_player(s, 1, 1, 17);
    put_part(0, 10, 8, DIR_RIGHT);
    RUN_UNTIL(s, state_of(0) == GHOST_EXPOSED, SECOND)
    assert_tile(ghost_tile(s, 0), 11, 9);
}

TEST(the_warden_is_hit_when_the_holder_steps_off_and_then_the_holder_is_the_bait)
{
    wedge_warden();
    run(s, 2 * SECOND);
    assert_int_equal(hits(), 0);
    put_player(s, 1, 2, 17);
    run(s, 1);
    assert_true(hits() == 1 && state_of(0) == GHOST_REELING && game->fight.mark == 1);
    assert_true(game->players[0].stats.moves == 1 && game->players[1].stats.moves == 1);
}

TEST(the_warden_gets_free_if_nobody_steps_off_and_the_baits_own_plate_does_nothing)
{
    wedge_warden();
    RUN_UNTIL(s, state_of(0) == GHOST_STALKING, 5 * SECOND)
    run(s, 10);
    assert_true(hits() == 0 && state_of(0) == GHOST_STALKING);

    begin(BOSS_WARDEN);
    put_player(s, 0, 1, 17);
    put_part(0, 10, 8, DIR_RIGHT);
    RUN_UNTIL(s, state_of(0) == GHOST_EXPOSED, SECOND)
    put_player(s, 0, 2, 17);
    run(s, SECOND);
    assert_int_equal(hits(), 0);
}

TEST(the_worm_keeps_together_and_a_link_across_it_at_rest_cuts_its_tail_off)
{
    begin(BOSS_WORM);
    shield_everybody();
    while (state_of(0) != GHOST_EXPOSED) {
        run(s, 1);
        for (int part = 1; part < game->ghost_count; part++)
            assert_int_equal(body_units_apart(&game->ghosts[part].body,
                                              &game->ghosts[part - 1].body, &game->grid),
                             UNITS_PER_TILE);
    }
    for (int part = 0; part < game->ghost_count; part++)
        put_part(part, 8 + part, 5, DIR_LEFT);
    stand(0, 2, 5);
    stand(1, 7, 5);
    run(s, SECOND);
    assert_int_equal(hits(), 0);
    stand(1, 10, 5);
    run(s, 1);
    assert_true(hits() == 1 && state_of(6) == GHOST_BEATEN && state_of(5) == GHOST_REELING);
}

TEST(a_player_who_stands_on_the_resting_worm_can_be_one_end_of_the_link)
{
    begin(BOSS_WORM);
    shield_everybody();
    RUN_UNTIL(s, state_of(0) == GHOST_EXPOSED, 10 * SECOND)
    for (int part = 0; part < game->ghost_count; part++)
        put_part(part, 8 + part, 5, DIR_LEFT);
    stand(0, 2, 5);
    stand(1, 7, 5);
    run(s, SECOND);
    stand(1, 8, 5);
    run(s, 1);
    assert_int_equal(hits(), 1);
}

static void bite_twin(int id, int part)
{
    put_part(part, 8 + 10 * part, 9, DIR_LEFT);
    stand(id, 8 + 10 * part, 9);
    run(s, 1);
}

TEST(the_twins_must_be_bitten_by_two_players_within_moments)
{
    static const struct {
        int second_biter, gap_ticks, hits;
    } cases[] = {{1, 2 * SECOND, 1}, {0, 0, 0}, {1, 5 * SECOND / 2, 0}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        begin(BOSS_TWINS);
        put_player(s, 0, 7, 5);
        run(s, 2);
        assert_true(state_of(0) == GHOST_EXPOSED && state_of(1) == GHOST_EXPOSED);
        bite_twin(0, 0);
        assert_int_equal(state_of(0), GHOST_PINNED);
        run(s, cases[i].gap_ticks);
        bite_twin(cases[i].second_biter, 1);
        assert_int_equal(hits(), cases[i].hits);
    }
}

TEST(a_second_cookie_exposes_the_twins_again_while_the_first_still_runs)
{
    begin(BOSS_TWINS);
    shield_everybody();
    put_player(s, 0, 7, 5);
    run(s, 2);
    bite_twin(0, 0);
    bite_twin(1, 1);
    game->power_ticks = 99 * SECOND;
    RUN_UNTIL(s, state_of(0) == GHOST_STALKING, 5 * SECOND)
    run(s, 5);
    assert_int_equal(state_of(0), GHOST_STALKING);
    grid_set(&game->grid, (Point){7, 5}, TILE_COOKIE);
    put_player(s, 0, 7, 5);
    run(s, 2);
    assert_int_equal(state_of(0), GHOST_EXPOSED);
}

TEST(only_the_flame_dazzles_the_lantern_and_only_another_can_bite_it)
{
    begin(BOSS_LANTERN);
    put_player(s, 1, 1, 17);
    run(s, 2);
    assert_int_equal(state_of(0), GHOST_STALKING);
    assert_true(stage_is_dark(game));
    put_player(s, 0, 27, 17);
    run(s, 2);
    assert_true(state_of(0) == GHOST_EXPOSED && !stage_is_dark(game));
    for (int id = 0; id < 2; id++) {
        put_part(0, 8, 4, DIR_LEFT);
        stand(id, 8, 4);
        run(s, 1);
        assert_int_equal(hits(), id);
    }
    assert_int_equal(game->fight.mark, 1);
}

static void take_crown(void)
{
    Point crown = journey_stage(game->level)->crown;
    stand(0, crown.x, crown.y);
    run(s, 1);
    assert_int_equal(game->crown.carrier, 0);
}

static void deliver_crown(void)
{
    Point throne = journey_stage(game->level)->throne;
    stand(game->crown.carrier, throne.x, throne.y);
    run(s, 1);
}

TEST(the_crown_slows_its_carrier_and_goes_back_if_it_is_kept_too_long_or_caught)
{
    begin_stage(17);
    take_crown();
    assert_int_equal(game_percent_of(game, 0), game_percent_of(game, 1) - CROWN_PERCENT);
    stand(0, 1, 5);
    run(s, CARRY_TICKS - 1);
    assert_int_equal(game->crown.carrier, 0);
    run(s, 1);
    assert_true(game->crown.carrier == NOBODY && s->events.items[0].kind == EVENT_DROPPED);
    take_crown();
    game->players[0].state = PLAYER_DOWN;
    game->players[0].timer_ticks = REVIVE_TICKS;
    run(s, 1);
    assert_int_equal(game->crown.carrier, NOBODY);
}

TEST(a_link_passes_the_crown_with_fresh_time_and_the_throne_counts_it)
{
    begin_stage(17);
    int left = stage_goal_left(game);
    take_crown();
    stand(0, 1, 1);
    stand(1, 9, 1);
    RUN_UNTIL(s, game->crown.carrier == 1, 2 * SECOND)
    assert_int_equal(game->crown.carry_ticks, CARRY_TICKS);
    deliver_crown();
    assert_true(game->crown.carrier == NOBODY && stage_goal_left(game) == left - 1);
}

static void pincer_king(void)
{
    take_crown();
    deliver_crown();
    RUN_UNTIL(s, state_of(0) == GHOST_EXPOSED, 3 * SECOND)
    int before = hits();
    put_part(0, 14, 11, DIR_LEFT);
    stand(0, 14, 11);
    stand(1, 1, 1);
    run(s, SECOND);
    assert_int_equal(hits(), before);
    stand(0, 12, 11);
    stand(1, 17, 11);
    run(s, SECOND);
    game->players[0].body = body_at((Point){13, 11}, DIR_RIGHT);
    RUN_UNTIL(s, hits() > before, SECOND)
}

TEST(the_king_kneels_to_the_crown_grows_faster_with_pincers_and_ends_the_journey)
{
    begin(BOSS_KING);
    int first_percent = game->rules.ghost_percent[PACE_BOSS];
    int first_ticks = game->rules.exposed_ticks;
    grid_replace(&game->grid, TILE_DOT, TILE_FLOOR);
    game_derive(game);
    for (pincer_king(); game->fight.health > 0; pincer_king()) {
        shield_everybody();
        RUN_UNTIL(s, game->crown.enthroned_ticks == 0, 4 * SECOND)
    }
    assert_true(game->rules.ghost_percent[PACE_BOSS] > first_percent);
    assert_true(game->rules.exposed_ticks < first_ticks);
    run(s, 1);
    assert_true(game->phase == GAME_OVER && game->stage.stars && game->food_left > 100);
}

TEST(a_boss_lets_more_of_its_guard_out_in_each_phase)
{
    s = stage_maze(journey_maze(STAGES_PER_WORLD), MAX_PLAYERS,
                   (GameSetup){1, DIFFICULTY_NORMAL, 99, .mode = MODE_JOURNEY,
                               .skipped_levels = STAGES_PER_WORLD - 1});
    game = &s->game;
    int last_loose = -1;
    for (int phase = 0; phase < BOSS_PHASES; phase++) {
        game->fight.health = game_boss(game)->health * (BOSS_PHASES - phase) / BOSS_PHASES;
        run(s, 15 * SECOND);
        int loose = 0;
        for (int id = 1; id < game->ghost_count; id++)
            loose += state_of(id) != GHOST_IN_BOX;
        assert_true(loose > last_loose);
        last_loose = loose;
    }
    assert_int_equal(last_loose, game->ghost_count - 1);
}

TEST(hits_outlast_a_wipe_and_the_mark_leaves_one_who_goes)
{
    wedge_warden();
    put_player(s, 1, 2, 17);
    run(s, 1);
    game->players[0].state = game->players[1].state = PLAYER_DOWN;
    RUN_UNTIL(s, game->stage.lost_life && state_of(0) == GHOST_STALKING, 4 * SECOND)
    assert_int_equal(hits(), 1);
    int gone = game->fight.mark;
    apply(s, INPUT_LEAVE, gone);
    Route route;
    ghost_route(game, s->search, 0, &route);
    assert_int_equal(route.length, 0);
    run(s, 2);
    ghost_route(game, s->search, 0, &route);
    assert_true(game->fight.mark == 1 - gone && route.length > 0);
}

AFTER_ALL(strike_stage);
