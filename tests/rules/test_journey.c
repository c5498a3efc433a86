/* The twelve stages: that they are sound, that the set pieces take two, and that a bot will do as
 * the second. */
#include <string.h>

#include "server/game/bots/bots.h"
#include "server/game/modes/stage.h"
#include "tests/rules/scenario.h"

enum {
    MOST_TILES = MAZE_DEFAULT_WIDTH * MAZE_DEFAULT_HEIGHT,
    MINUTE_TICKS = 60 * TICKS_PER_SECOND
};

static Scenario *begin(int number, int players, Difficulty difficulty)
{
    return stage_maze(journey_maze(number), players,
                      (GameSetup){number, difficulty, .lives = 999, .mode = MODE_JOURNEY,
                                  .skipped_levels = number - 1});
}

/* Steps to the nearest tile of a kind. Returns how many there are. */
static int map_way_to(const Scenario *s, Tile tile, bool gates_open, uint16_t steps[MOST_TILES])
{
    const Grid *grid = tile == TILE_GATE ? board_grid(s->game.board) : &s->game.grid;
    Point goals[MOST_TILES];
    int count = 0;
    for (int i = 0; i < grid_area(grid); i++)
        if (grid->tiles[i] == (char)tile)
            goals[count++] = grid_point(grid, i);
    dijkstra_field(s->search, s->game.board->navigation[gates_open].graph, goals, count, MOST_TILES,
                   steps);
    return count;
}

static int count_exits(const Grid *grid, Point tile)
{
    int exits = 0;
    for (Direction dir = 0; dir < DIR_NONE; dir++)
        exits += motion_is_open(grid, tile, dir);
    return exits;
}

/* In a corner, so that one stops on it from either side, and can flee by the other. */
static bool is_corner(const Grid *grid, Point tile)
{
    return motion_is_open(grid, tile, DIR_UP) != motion_is_open(grid, tile, DIR_DOWN) &&
           motion_is_open(grid, tile, DIR_LEFT) != motion_is_open(grid, tile, DIR_RIGHT);
}

TEST(every_stage_fits_the_screen_and_can_be_finished)
{
    for (int number = 1; number <= JOURNEY_STAGES; number++) {
        const Game *game = &begin(number, MAX_PLAYERS, DIFFICULTY_NORMAL)->game;
        const Board *board = game->board;
        const Grid *grid = &game->grid;
        Problem problem;
        if (!maze_is_playable(&board->maze, &problem))
            fail_msg("stage %d: %s", number, problem.text);
        assert_true(grid->width <= MAZE_DEFAULT_WIDTH && grid->height <= MAZE_DEFAULT_HEIGHT);
        assert_in_range(strlen(journey_stage(number)->lesson), 1, 70);
        assert_int_equal(board->maze.player_start_count, MAX_PLAYERS);
        for (int id = 0; id < MAX_PLAYERS && board->steps_to_plate; id++)
            assert_int_not_equal(
                board->steps_to_plate[grid_index(grid, board_player_start(board, id))], STEPS_FAR);
        for (int id = 0; id < game->ghost_count; id++) /* in a box that has a way out */
            assert_in_range(board->steps_outside[grid_index(grid, board_ghost_start(board, id))], 2,
                            9);
        for (int i = 0; i < grid_area(grid); i++) {
            assert_true(!tile_is_food(grid->tiles[i]) || board->steps_outside[i] == 0);
            assert_true(grid->tiles[i] != TILE_PLATE || is_corner(grid, grid_point(grid, i)));
            if (board->steps_outside[i] == 0)
                assert_true(count_exits(grid, grid_point(grid, i)) >= 2);
        }
    }
}

TEST(a_stage_has_as_many_ghosts_as_its_table_gives_the_team)
{
    for (int number = 1; number <= JOURNEY_STAGES; number++)
        for (int players = 2; players <= MAX_PLAYERS; players++)
            assert_int_equal(begin(number, players, DIFFICULTY_NORMAL)->game.ghost_count,
                             journey_stage(number)->ghosts[players - 2].count);
}

/* At its fastest: with a cookie's speed, and no dot or ghost in the way. */
TEST(the_vault_shuts_before_one_player_can_get_from_a_plate_to_its_gate)
{
    Scenario *s = begin(STAGES_PER_WORLD, 1, DIFFICULTY_EASY);
    Game *game = &s->game;
    uint16_t steps[MOST_TILES];
    map_way_to(s, TILE_GATE, true, steps);
    assert_int_equal(game->rules.dots_per_item, 0); /* so there is no boost, and no freeze */
    game->ghost_count = 0;
    grid_replace(&game->grid, TILE_DOT, TILE_FLOOR);
    grid_replace(&game->grid, TILE_COOKIE, TILE_FLOOR);
    int plates = 0;
    for (int i = 0; i < grid_area(&game->grid); i++) {
        if (game->grid.tiles[i] != TILE_PLATE)
            continue;
        plates++;
        put_player(s, 0, i % game->grid.width, i / game->grid.width);
        run(s, 1);
        assert_true(game->gates_open);
        while (game->gates_open) {
            game->power_ticks = 10;
            Point next = body_next_tile(&game->players[0].body, &game->grid);
            press(s, 0, board_downhill(game->board, steps, next));
            run(s, 1);
        }
        int steps_short = steps[grid_index(&game->grid, player_tile(s, 0))];
        assert_in_range(steps_short, 5, steps[i] - 20);
    }
    assert_true(plates > 0);
}

TEST(one_player_gets_nowhere_with_a_set_piece_however_many_lives_it_has)
{
    for (int world = 1; world <= JOURNEY_WORLDS; world++) {
        Scenario *s = begin(world * STAGES_PER_WORLD, 1, DIFFICULTY_EASY);
        Bots *bots = bots_new(BOTS_COOPERATE);
        for (int tick = 0; tick < 4 * MINUTE_TICKS; tick++) {
            bots_think(bots, &s->game, s->search, (bool[MAX_PLAYERS]){true}, s->tick.turns);
            run(s, 1);
        }
        bots_free(bots);
        assert_true(s->game.phase == GAME_PLAYING && s->game.players[0].stats.dots > 100);
        assert_int_equal(stage_goal_left(&s->game), journey_stage(s->game.level)->goal_count);
    }
}

typedef enum { ROLE_HOLDER, ROLE_RUNNER } Role;

static bool is_chased_closely(const Game *game)
{
    for (const Ghost *ghost = game->ghosts; ghost < game->ghosts + game->ghost_count; ghost++)
        if (ghost->prey == 0 && body_units_apart(&ghost->body, &game->players[0].body,
                                                 &game->grid) < 6 * UNITS_PER_TILE)
            return true;
    return false;
}

/* A person who keeps to one role for as long as there are dots, but for dodging. */
static void play_role(Scenario *s, Role role)
{
    uint16_t steps[MOST_TILES];
    Point next = body_next_tile(&s->game.players[0].body, &s->game.grid);
    if (!s->game.board->steps_to_plate || is_chased_closely(&s->game))
        return;
    if (map_way_to(s, TILE_DOT, true, steps) == 0 &&
        (stage_goal_left(&s->game) > 0 || map_way_to(s, TILE_COOKIE, true, steps) == 0))
        return;
    press(s, 0,
          board_downhill(s->game.board, role == ROLE_HOLDER ? s->game.board->steps_to_plate : steps,
                         next));
}

TEST(a_person_and_a_bot_finish_every_stage_whichever_role_the_person_takes)
{
    for (int number = 1; number <= JOURNEY_STAGES; number++) {
        for (Role role = ROLE_HOLDER; role <= ROLE_RUNNER; role++) {
            Scenario *s = begin(number, 2, DIFFICULTY_NORMAL);
            /* Otherwise the person plays well enough, but knows nothing of teamwork. */
            Bots *person = bots_new(BOTS_SHARE), *partner = bots_new(BOTS_COOPERATE);
            while (!s->game.stage.stars) {
                if (s->game.tick > 10 * MINUTE_TICKS)
                    fail_msg("stage %d, role %d", number, role);
                bots_think(person, &s->game, s->search, (bool[MAX_PLAYERS]){true}, s->tick.turns);
                play_role(s, role);
                bots_think(partner, &s->game, s->search, (bool[MAX_PLAYERS]){false, true},
                           s->tick.turns);
                run(s, 1);
            }
            bots_free(person);
            bots_free(partner);
        }
    }
}

TEST(each_stun_toward_a_goal_speeds_the_hunters_up_and_the_last_turns_them_hunted)
{
    Scenario *s = begin(2 * STAGES_PER_WORLD, 2, DIFFICULTY_NORMAL);
    Game *game = &s->game;
    int percent = game->rules.ghost_percent[PACE_HUNTER];
    game->ghost_count = 1;
    for (int stuns = 1; stuns <= 7; stuns++) {
        game->teamwork.link_ticks = game->power_ticks = 0;
        put_ghost(s, 0, 14, 7, DIR_LEFT, GHOST_WANDER); /* between the first two starts */
        arm_moves(s);
        run(s, 1);
        assert_int_equal(game->rules.ghost_percent[PACE_HUNTER], percent + 2 * min_int(stuns, 6));
        assert_int_equal(game->ghosts[0].state, stuns == 6 ? GHOST_HUNTED : GHOST_STUNNED);
        assert_int_equal(game->teamwork.link_ticks, (stuns <= 6 ? 2 : 6) * TICKS_PER_SECOND);
        assert_int_equal(game->power_ticks, stuns == 6 ? 8 * TICKS_PER_SECOND : 0);
    }
}

TEST(once_cookies_have_grown_back_only_dots_pay)
{
    Scenario *s = begin(JOURNEY_STAGES, 2, DIFFICULTY_NORMAL);
    Game *game = &s->game;
    game->ghost_count = 0;
    grid_replace(&game->grid, TILE_COOKIE, TILE_FLOOR);
    game_derive(game);
    RUN_UNTIL(s, game->stage.overtime, TICKS_PER_SECOND)
    put_player(s, 0, 1, 7);
    put_player(s, 1, 2, 7);
    run(s, 1);
    assert_true(game->power_ticks > 0 && game->score == DOT_POINTS);
}

AFTER_ALL(strike_stage);
