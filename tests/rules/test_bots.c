#include "common/maze/maze.h"
#include "server/game/bots/bots.h"
#include "tests/rules/scenario.h"

/* Lets the bots play until `done`, and returns whether that came in time. */
static bool play(Scenario *s, const bool is_bot[MAX_PLAYERS], bool (*done)(const Game *), int ticks)
{
    Bots *bots = bots_new(BOTS_COOPERATE);
    while (!done(&s->game) && ticks-- > 0) {
        bots_think(bots, &s->game, s->search, is_bot, s->tick.turns);
        run(s, 1);
    }
    bots_free(bots);
    return done(&s->game);
}

static bool cleared(const Game *game)
{
    return game->phase == GAME_CLEARED;
}

static bool first_player_is_up(const Game *game)
{
    return player_is_standing(&game->players[0]);
}

static bool first_player_is_down(const Game *game)
{
    return game->players[0].state == PLAYER_DOWN;
}

TEST(two_bots_share_out_every_maze)
{
    for (int maze = 0; maze < maze_builtin_count(); maze++) {
        Scenario *s = stage_maze(maze_builtin(maze), 2, (GameSetup){.lives = 99});
        assert_true(play(s, (bool[MAX_PLAYERS]){true, true}, cleared, 180 * TICKS_PER_SECOND));
        for (int id = 0; id < 2; id++)
            assert_true(s->game.players[id].stats.dots * 4 > s->game.board->food_count);
    }
}

TEST(a_bot_leaves_its_dots_to_revive_a_teammate)
{
    Scenario *s = stage("%P            P.............................................G%\n", 2);
    s->game.players[0].state = PLAYER_DOWN;
    s->game.players[0].timer_ticks = REVIVE_TICKS;
    assert_true(play(s, (bool[MAX_PLAYERS]){false, true}, first_player_is_up, 70));
    assert_int_equal(s->game.lives, 3);
}

TEST(a_bot_dodges_a_ghost_in_time_but_not_one_that_it_has_not_noticed_yet)
{
    const char *corridor = "%                    P         .G%\n";
    Scenario *s = stage(corridor, 1);
    put_ghost(s, 0, 30, 0, DIR_LEFT, GHOST_CHASE);
    assert_false(play(s, (bool[MAX_PLAYERS]){true}, first_player_is_down, 60));
    assert_true(player_tile(s, 0).x < 21);

    s = stage(corridor, 1);
    put_ghost(s, 0, 24, 0, DIR_LEFT, GHOST_CHASE);
    assert_true(play(s, (bool[MAX_PLAYERS]){true}, first_player_is_down, BOT_REACTION_TICKS));
}

TEST(a_bot_does_not_hide_for_ever_from_a_ghost_that_guards_the_last_dot)
{
    Scenario *s = stage("%P                           .G%\n", 1);
    Bots *bots = bots_new(BOTS_COOPERATE);
    for (int tick = 0; tick < 40 * TICKS_PER_SECOND && !cleared(&s->game); tick++) {
        put_ghost(s, 0, 30, 0, DIR_RIGHT, GHOST_WANDER);
        bots_think(bots, &s->game, s->search, (bool[MAX_PLAYERS]){true}, s->tick.turns);
        run(s, 1);
        assert_true(tick > 30 * TICKS_PER_SECOND || !cleared(&s->game));
    }
    bots_free(bots);
    assert_true(cleared(&s->game));
}

TEST(a_bot_finds_a_dot_that_is_far_beyond_its_flood)
{
    Grid drawing = grid_new(128, 128, TILE_FLOOR);
    grid_set(&drawing, (Point){0, 0}, (Tile)CELL_PLAYER);
    grid_set(&drawing, (Point){60, 60}, TILE_DOT);
    Scenario *s = stage_maze(maze_from_drawing(drawing, DIGITS_ARE_GHOSTS), 1, (GameSetup){0});
    s->game.ghost_count = 0;
    /* It is 120 tiles away, at 7.6 a second. */
    assert_true(play(s, (bool[MAX_PLAYERS]){true}, cleared, 20 * TICKS_PER_SECOND));
}

/* A room's ticks go on from game to game. */
TEST(a_seed_gives_the_same_game_whatever_tick_it_begins_at)
{
    for (ModeId mode = MODE_CLASSIC; mode <= MODE_JOURNEY; mode++) {
        Player ends[2];
        for (int late = 0; late <= 1; late++) {
            GameSetup setup = {7, DIFFICULTY_NORMAL, 99, .first_tick = late * 1237, .mode = mode};
            Scenario *s = stage_maze(maze_builtin(0), 2, setup);
            play(s, (bool[MAX_PLAYERS]){true, true}, cleared, 25 * TICKS_PER_SECOND);
            ends[late] = s->game.players[0];
        }
        assert_true(ends[0].stats.dots > 50);
        assert_memory_equal(&ends[0].stats, &ends[1].stats, sizeof(PlayerStats));
        assert_memory_equal(&ends[0].body, &ends[1].body, sizeof(Body));
    }
}

AFTER_ALL(strike_stage);
