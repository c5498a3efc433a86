#include "tests/rules/scenario.h"

#include <string.h>

#include "common/maze/maze.h"
#include "server/game/rules/player.h"

enum { FOR_EVER_TICKS = 100000 };

static Scenario current;

int strike_stage(void **cmocka_state)
{
    (void)cmocka_state;
    game_free(&current.game);
    if (current.search)
        search_free(current.search);
    current = (Scenario){0};
    return 0;
}

Scenario *stage_maze(Maze maze, int players, GameSetup setup)
{
    strike_stage(NULL);
    current.search = search_new(maze.grid.width, maze.grid.height);
    Board *board = board_new(maze, current.search);
    for (int id = 0; id < players; id++)
        setup.seated[id] = true;
    game_init(&current.game, board, setup);
    board_release(board);
    current.tick = TICK_WITHOUT_KEYS;
    run(&current, COUNTDOWN_TICKS);
    assert_int_equal(current.game.phase, GAME_PLAYING);
    return &current;
}

Scenario *stage(const char *drawing, int players)
{
    return stage_mode(drawing, players, MODE_CLASSIC);
}

Scenario *stage_mode(const char *drawing, int players, ModeId mode)
{
    int width = (int)strcspn(drawing, "\n");
    Grid rows = grid_new(width, (int)strlen(drawing) / (width + 1), TILE_WALL);
    for (int y = 0; y < rows.height; y++)
        memcpy(rows.tiles + y * width, drawing + y * (width + 1), width);
    stage_maze(maze_from_drawing(rows, DIGITS_ARE_GHOSTS), players,
               (GameSetup){.seed = 1, .difficulty = DIFFICULTY_NORMAL, .lives = 3, .mode = mode});
    for (int id = 0; id < current.game.ghost_count; id++)
        current.game.ghosts[id].wait_ticks = FOR_EVER_TICKS;
    return &current;
}

void run(Scenario *scenario, int ticks)
{
    while (ticks-- > 0) {
        game_step(&scenario->game, &scenario->tick, scenario->search, &scenario->events);
        scenario->tick = TICK_WITHOUT_KEYS;
    }
}

void apply(Scenario *scenario, GameInputKind kind, int id)
{
    GameInput input = {kind, .player = id};
    if (kind == INPUT_NEXT_LEVEL)
        input.board = scenario->game.board;
    game_step(&scenario->game, &input, scenario->search, &scenario->events);
}

void press(Scenario *scenario, int id, Direction dir)
{
    scenario->tick.turns[id] = (Turn){dir, -1};
}

void put_player(Scenario *scenario, int id, int x, int y)
{
    player_place(&scenario->game.players[id], (Point){x, y}, PLAYER_ALIVE);
}

void put_ghost(Scenario *scenario, int id, int x, int y, Direction dir, GhostStateId state)
{
    scenario->game.ghosts[id] = (Ghost){.id = id,
                                        .state = state,
                                        .body = body_at((Point){x, y}, dir),
                                        .prey = state == GHOST_CHASE ? 0 : NOBODY};
}

void stand_ready(Scenario *scenario)
{
    for (int id = 0; id < MAX_PLAYERS; id++) {
        Player *player = &scenario->game.players[id];
        player->steering.running = true;
        for (Direction dir = 0; dir < DIR_NONE && body_at_centre(&player->body); dir++)
            if (!motion_is_open(&scenario->game.grid, player_tile(scenario, id), dir))
                player->body.dir = dir;
    }
}

void arm_moves(Scenario *scenario)
{
    stand_ready(scenario);
    for (int pair = 0; pair < MAX_PAIRS; pair++) {
        scenario->game.teamwork.arming.link_ticks[pair] = LINK_ARMING_TICKS;
        scenario->game.teamwork.arming.pincer_ticks[pair] = PINCER_ARMING_TICKS;
    }
}

Point player_tile(const Scenario *scenario, int id)
{
    return body_tile(&scenario->game.players[id].body, &scenario->game.grid);
}

Point ghost_tile(const Scenario *scenario, int id)
{
    return body_tile(&scenario->game.ghosts[id].body, &scenario->game.grid);
}
