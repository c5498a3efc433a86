#include "server/game/game.h"

#include <assert.h>

#include "common/base/alloc.h"
#include "common/base/array.h"
#include "common/base/numbers.h"
#include "server/game/ghost.h"
#include "server/game/step.h"

enum {
    CLEARED_TICKS = 2 * TICKS_PER_SECOND,
    NEXT_LEVEL_TICKS = 2 * TICKS_PER_SECOND,
    /* These keep leaving and coming back from being a way to get up, or to stay safe. */
    SHORTEST_ABSENCE_TICKS = TICKS_PER_SECOND,
    LONG_MEMORY_TICKS = 30 * TICKS_PER_SECOND,
};

int game_team_size(const Game *game)
{
    int size = 0;
    for (int id = 0; id < MAX_PLAYERS; id++)
        size += game->players[id].state != PLAYER_ABSENT;
    return size;
}

int game_most_ghosts(const Game *game)
{
    return min_int(game->board->maze.ghost_start_count + MAX_EXTRA_GHOSTS, MAX_GHOSTS);
}

void game_derive(Game *game)
{
    game->rules = level_rules(game->level, game->difficulty, game_team_size(game));
    game->food_left = grid_count(&game->grid, TILE_DOT) + grid_count(&game->grid, TILE_COOKIE);
}

static void lay_out(Game *game, Board *board)
{
    board_retain(board);
    game_free(game);
    game->board = board;
    game->grid = grid_copy(board_grid(board));
    game->ghosts = alloc_zeroed(game_most_ghosts(game), sizeof *game->ghosts);
    for (int id = 0; id < MAX_PLAYERS; id++)
        game->scents[id] = (Scent){
            .steps = board->scents ? NULL : alloc_zeroed(grid_area(&game->grid), sizeof(uint16_t))};
}

static void begin_level(Game *game, Board *board, int countdown_ticks)
{
    lay_out(game, board);
    game->level++;
    game->phase = GAME_COUNTDOWN;
    game->phase_ticks = countdown_ticks;
    game->fall_owed_until_tick = 0;
    game_derive(game);
    for (int id = 0; id < MAX_PLAYERS; id++)
        if (game->players[id].state != PLAYER_ABSENT)
            player_place(&game->players[id], board_player_start(board, id), PLAYER_ALIVE);
    ghosts_place(game);
}

void game_init(Game *game, Board *board, GameSetup setup)
{
    *game = (Game){.difficulty = setup.difficulty,
                   .rng = {setup.seed},
                   .tick = setup.first_tick,
                   .lives = setup.lives};
    for (int id = 0; id < MAX_PLAYERS; id++)
        if (setup.seated[id])
            game->players[id] = (Player){.state = PLAYER_ALIVE, .body.dir = DIR_LEFT};
    begin_level(game, board, COUNTDOWN_TICKS);
}

void game_free(Game *game)
{
    board_release(game->board);
    grid_free(&game->grid);
    free(game->ghosts);
    for (int id = 0; id < MAX_PLAYERS; id++)
        free(game->scents[id].steps);
}

bool game_awaits_next_level(const Game *game)
{
    return game->phase == GAME_CLEARED && game->phase_ticks == 0;
}

void game_begin_next_level(Game *game, Board *board)
{
    assert(game_awaits_next_level(game));
    begin_level(game, board, NEXT_LEVEL_TICKS);
}

void game_count_down(Game *game)
{
    if (game->phase != GAME_PLAYING && game->phase != GAME_COUNTDOWN)
        return;
    game->phase = GAME_COUNTDOWN;
    game->phase_ticks = COUNTDOWN_TICKS;
}

/* Whoever arrives among loose ghosts needs a moment to look around. */
static PlayerState arrival_state(const Game *game)
{
    for (int id = 0; id < game->ghost_count; id++)
        if (game->ghosts[id].state != GHOST_IN_BOX)
            return PLAYER_SAFE;
    return game->phase == GAME_PLAYING ? PLAYER_SAFE : PLAYER_ALIVE;
}

void game_add_player(Game *game, int id)
{
    Player *player = &game->players[id];
    *player = (Player){.body.dir = DIR_LEFT};
    player_place(player, board_player_start(game->board, id), arrival_state(game));
    if (game->tick < game->fall_owed_until_tick) {
        player->state = PLAYER_DOWN;
        player->timer_ticks = REVIVE_TICKS;
        game->fall_owed_until_tick = 0;
    }
    game_derive(game);
}

void game_remove_player(Game *game, int id)
{
    if (player_needs_reviving(&game->players[id]) && game->phase == GAME_PLAYING)
        game->fall_owed_until_tick = game->tick + LONG_MEMORY_TICKS;
    game->players[id] = (Player){.state = PLAYER_ABSENT};
    game_derive(game);
}

void game_set_away(Game *game, int id, bool away)
{
    Player *player = &game->players[id];
    player->away = away;
    if (away)
        return;
    if (player_is_standing(player) && player->away_ticks >= SHORTEST_ABSENCE_TICKS &&
        game->tick >= player->next_shelter_tick) {
        player_place(player, body_tile(&player->body, &game->grid), arrival_state(game));
        player->next_shelter_tick = game->tick + LONG_MEMORY_TICKS;
    }
    player->away_ticks = 0;
}

static void play(const Step *step)
{
    Game *game = step->game;
    prizes_age(step);
    for (int id = 0; id < MAX_PLAYERS; id++) {
        game->players[id].away_ticks += game->players[id].away;
        if (player_is_standing(&game->players[id]))
            player_move(step, id);
    }
    if (game->food_left == 0) {
        game->phase = GAME_CLEARED;
        game->phase_ticks = CLEARED_TICKS;
        game->power_ticks = game->fruit_ticks = 0;
        return;
    }
    for (int id = 0; id < game->ghost_count; id++)
        ghost_tick(step, &game->ghosts[id]);
    fates_meet_ghosts(step);
    fates_revive(step);
    fates_spend_lives(step);
}

void game_step(Game *game, const Command commands[MAX_PLAYERS], Search *search, GameEvents *events)
{
    const Step step = {game, search, events};
    events->count = 0;
    for (int id = 0; id < MAX_PLAYERS; id++)
        if (commands[id].dir != DIR_NONE && player_is_standing(&game->players[id]))
            player_obey(&step, id, commands[id]);
    game->tick++;
    if (game->phase == GAME_PLAYING)
        play(&step);
    else if (game->phase_ticks > 0 && --game->phase_ticks == 0 && game->phase == GAME_COUNTDOWN)
        game->phase = GAME_PLAYING;
    for (int id = 0; id < MAX_PLAYERS; id++) {
        Run *run = &game->players[id].run;
        run->units_at_tick[game->tick % COUNT_OF(run->units_at_tick)] = run->units;
    }
}
