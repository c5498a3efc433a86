/* The stages: that they are sound, that the set pieces take two, and that a bot will do as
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
        for (int i = 0; i < grid_area(grid); i++) {
            assert_true(!tile_is_food(grid->tiles[i]) || board->steps_outside[i] == 0);
            assert_true(grid->tiles[i] != TILE_PLATE || is_corner(grid, grid_point(grid, i)));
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

TEST(once_cookies_have_grown_back_only_dots_pay)
{
    Scenario *s = begin(9, 2, DIFFICULTY_NORMAL);
    Game *game = &s->game;
    game->ghost_count = 0;
    grid_replace(&game->grid, TILE_COOKIE, TILE_FLOOR);
    game_derive(game);
    RUN_UNTIL(s, game->stage.overtime, TICKS_PER_SECOND)
    put_player(s, 0, 4, 6);
    put_player(s, 1, 3, 6);
    run(s, 1);
    assert_true(game->power_ticks > 0 && game->score == DOT_POINTS);
}

AFTER_ALL(strike_stage);
