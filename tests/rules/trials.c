#include "tests/rules/trials.h"

#include "server/game/bots/bots.h"
#include "server/game/modes/rush.h"

enum { STUCK_TICKS = 120 * TICKS_PER_SECOND, LIVES = 10 };

typedef struct {
    Game game;
    Bots *bots;
    bool is_bot[MAX_PLAYERS];
    Search *search;
    GameEvents events;
} Trial;

static void begin(Trial *trial, Maze maze, GameSetup setup, int seats, int bot_count)
{
    for (int id = 0; id < MAX_PLAYERS; id++) {
        setup.seated[id] = id < seats;
        trial->is_bot[id] = id < bot_count;
    }
    Board *board = board_new(maze, trial->search);
    game_init(&trial->game, board, setup);
    board_release(board);
}

static void play_tick(Trial *trial)
{
    GameInput input = TICK_WITHOUT_KEYS;
    bots_think(trial->bots, &trial->game, trial->search, trial->is_bot, input.turns);
    game_step(&trial->game, &input, trial->search, &trial->events);
}

static void end(Trial *trial)
{
    bots_free(trial->bots);
    game_free(&trial->game);
}

static Maze generate(int width, int height, uint64_t seed)
{
    Maze maze;
    if (!maze_generate(width, height, seed, &maze, &(Problem){""}))
        abort();
    return maze;
}

void trial_rush(Search *search, uint64_t seed, int seats, int bot_count, BotManners manners,
                Tally *tally)
{
    Trial trial = {.bots = bots_new(manners), .search = search};
    Game *game = &trial.game;
    begin(&trial, generate(MAZE_DEFAULT_WIDTH, MAZE_DEFAULT_HEIGHT, seed),
          (GameSetup){seed, DIFFICULTY_NORMAL, .mode = MODE_RUSH}, seats, bot_count);
    while (game->phase != GAME_OVER) {
        play_tick(&trial);
        while (game_awaits_new_shape(game)) {
            Board *board = board_new(rush_next_shape(game, seed), search);
            game_step(game, &(GameInput){INPUT_NEW_SHAPE, .board = board}, search, &trial.events);
            board_release(board);
        }
        for (int i = 0; i < trial.events.count; i++)
            tally->events[trial.events.items[i].kind]++;
    }
    tally->score += game->score;
    tally->last_seat_moves += game->players[seats - 1].stats.moves;
    end(&trial);
}

static void replace_dot(Maze *maze, Point at, Tile tile)
{
    if (grid_at(&maze->grid, at) == TILE_DOT)
        grid_set(&maze->grid, at, tile);
}

static void scatter(Maze *maze, Rng *rng, Tile tile, int count)
{
    Grid *grid = &maze->grid;
    for (count += grid_count(grid, tile); grid_count(grid, tile) < count;)
        replace_dot(maze, grid_point(grid, rng_below(rng, grid_area(grid))), tile);
}

/* Scattered gates seldom shut anything off, so some also go along whole rows and columns. */
static void add_gates(Maze *maze, Rng *rng)
{
    const Grid *grid = &maze->grid;
    for (int cuts = rng_below(rng, 4); cuts > 0; cuts--) {
        bool is_row = rng_below(rng, 2);
        int line = rng_below(rng, is_row ? grid->height : grid->width);
        for (int i = 0; i < (is_row ? grid->width : grid->height); i++)
            replace_dot(maze, is_row ? (Point){i, line} : (Point){line, i}, TILE_GATE);
    }
    scatter(maze, rng, TILE_GATE, 1 + rng_below(rng, 12));
    scatter(maze, rng, TILE_PLATE, 1 + rng_below(rng, 4));
}

Maze trial_gated_maze(uint64_t seed)
{
    for (Rng rng = {seed};;) {
        Maze maze = generate(MAZE_DEFAULT_WIDTH, MAZE_DEFAULT_HEIGHT, rng_next(&rng));
        add_gates(&maze, &rng);
        if (maze_is_playable(&maze, &(Problem){""}))
            return maze;
        maze_free(&maze);
    }
}

GamePhase trial_level(Search *search, Maze maze, uint64_t seed, int team_size, bool has_ghosts)
{
    Trial trial = {.bots = bots_new(BOTS_COOPERATE), .search = search};
    Game *game = &trial.game;
    begin(&trial, maze, (GameSetup){seed, DIFFICULTY_NORMAL, LIVES, .mode = MODE_TEAMWORK},
          team_size, team_size);
    game->ghost_count *= has_ghosts;
    for (int deadline = STUCK_TICKS; game->phase <= GAME_PLAYING && game->tick < deadline;) {
        int food_left = game->food_left, lives = game->lives;
        play_tick(&trial);
        if (game->food_left < food_left || game->lives < lives)
            deadline = game->tick + STUCK_TICKS;
    }
    GamePhase phase = game->phase;
    end(&trial);
    return phase;
}

/* Half are played without ghosts, since a catch can shake a team out of a deadlock. */
GamePhase trial_gated_level(Search *search, uint64_t seed)
{
    return trial_level(search, trial_gated_maze(seed), seed, 2 + (int)(seed % 3), seed % 2);
}
