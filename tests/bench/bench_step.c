/* Times one room's step, with four players and four ghosts and no I/O. Bots play a level first,
 * and then their keys are played back against the clock. */
#include <stdio.h>
#include <time.h>

#include "common/base/problem.h"
#include "server/game/bots.h"
#include "server/game/game.h"

enum { GAMES = 40, MAX_TICKS = 3000, REPEATS = 10 };

static void begin(Game *game, Board *board, int seed)
{
    game_init(
        game, board,
        (GameSetup){seed, DIFFICULTY_NORMAL, .lives = 99, .seated = {true, true, true, true}});
    game->phase = GAME_PLAYING;
}

static int record_keys(Board *board, Search *search, int seed, GameInput keys[])
{
    Game game;
    GameEvents events;
    Bots *bots = bots_new();
    begin(&game, board, seed);
    while (game.tick < MAX_TICKS && game.phase == GAME_PLAYING) {
        keys[game.tick] = TICK_WITHOUT_KEYS;
        bots_think(bots, &game, search, (bool[]){true, true, true, true}, keys[game.tick].turns);
        game_step(&game, &keys[game.tick], search, &events);
    }
    bots_free(bots);
    game_free(&game);
    return game.tick;
}

static void time_steps(const char *name, Maze maze, bool shared, Search *search)
{
    static GameInput keys[MAX_TICKS];
    Board *board = board_new(maze, search);
    if (shared)
        board_share_fields(board);
    clock_t spent = 0;
    int steps = 0;
    for (int seed = 1; seed <= GAMES; seed++) {
        int ticks = record_keys(board, search, seed, keys);
        for (int repeat = 0; repeat < REPEATS; repeat++, steps += ticks) {
            Game game;
            GameEvents events;
            begin(&game, board, seed);
            clock_t start = clock();
            while (game.tick < ticks)
                game_step(&game, &keys[game.tick], search, &events);
            spent += clock() - start;
            game_free(&game);
        }
    }
    printf("| %s | %dx%d | %.2f |\n", name, maze.grid.width, maze.grid.height,
           (double)spent / CLOCKS_PER_SEC * 1e6 / steps);
    board_release(board);
}

int main(void)
{
    Search *search = search_new(MAX_PLAY_SIDE_TILES, MAX_PLAY_SIDE_TILES);
    Maze large;
    if (!maze_generate(91, 73, 1, &large, &(Problem){""}))
        return 1;
    puts("| Maze | Tiles | One step, us |");
    time_steps("the default", maze_builtin(0), true, search);
    time_steps("the same in one room only, as a random one is", maze_builtin(0), false, search);
    time_steps("ten times the tiles", large, true, search);
    search_free(search);
    return 0;
}
