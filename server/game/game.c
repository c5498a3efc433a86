#include "server/game/game.h"

#include <assert.h>
#include <string.h>

#include "common/base/alloc.h"
#include "server/game/ghosts/ghost.h"
#include "server/game/modes/progression.h"
#include "server/game/modes/rush.h"
#include "server/game/rules/player.h"
#include "server/game/rules/prizes.h"
#include "server/game/rules/team.h"
#include "server/game/rules/teamwork.h"
#include "server/game/rules/touches.h"

enum { NEXT_LEVEL_TICKS = 2 * TICKS_PER_SECOND };

static void fit_rules_to_team(Game *game)
{
    game->rules = progression_of(game)->rules(game);
}

void game_derive(Game *game)
{
    fit_rules_to_team(game);
    game->food_left = grid_count(&game->grid, TILE_DOT) + grid_count(&game->grid, TILE_COOKIE);
}

static void free_layout(Game *game)
{
    board_release(game->board);
    grid_free(&game->grid);
    for (int id = 0; id < MAX_PLAYERS; id++)
        free(game->fields[id].steps);
}

static void lay_out(Game *game, Board *board)
{
    board_retain(board);
    free_layout(game);
    game->board = board;
    game->grid = grid_copy(board_grid(board));
    /* Without teamwork, gates and plates are floor. */
    game->gates_open = !game_mode(game)->teamwork;
    if (game->gates_open) {
        grid_replace(&game->grid, TILE_GATE, TILE_FLOOR);
        grid_replace(&game->grid, TILE_PLATE, TILE_FLOOR);
    }
    for (int id = 0; id < MAX_PLAYERS; id++)
        game->fields[id] =
            (DistanceField){.steps = board->navigation[false].fields
                                         ? NULL
                                         : alloc_zeroed(grid_area(&game->grid), sizeof(uint16_t))};
}

static void begin_level(Game *game, Board *board, int countdown_ticks)
{
    lay_out(game, board);
    free(game->ghosts);
    game->ghosts = alloc_zeroed(board_most_ghosts(board), sizeof *game->ghosts);
    game->level++;
    game->teamwork = (Teamwork){.last_eater = NOBODY};
    game->crown = (Crown){.carrier = NOBODY};
    if (progression_of(game)->begin_level)
        progression_of(game)->begin_level(game);
    game->phase = GAME_COUNTDOWN;
    game->phase_ticks = countdown_ticks;
    memset(game->owed_falls, 0, sizeof game->owed_falls);
    game_derive(game);
    for (int id = 0; id < MAX_PLAYERS; id++)
        if (game->players[id].state != PLAYER_ABSENT)
            player_place(&game->players[id], board_player_start(board, id), PLAYER_ALIVE);
    ghosts_place(&(Step){.game = game});
}

void game_init(Game *game, Board *board, GameSetup setup)
{
    *game = (Game){.difficulty = setup.difficulty,
                   .rng = {setup.seed},
                   .tick = setup.first_tick,
                   .first_tick = setup.first_tick,
                   .lives = setup.lives,
                   .first_lives = setup.lives,
                   .mode = setup.mode,
                   .twist = setup.twist,
                   .edition = mode_edition(setup.mode),
                   .level = setup.skipped_levels,
                   .multiplier = 1};
    for (int id = 0; id < MAX_PLAYERS; id++)
        if (setup.seated[id])
            game->players[id] = (Player){.state = PLAYER_ALIVE, .body.dir = DIR_LEFT};
    begin_level(game, board, COUNTDOWN_TICKS);
}

void game_free(Game *game)
{
    free_layout(game);
    free(game->ghosts);
}

static void count_down_again(Game *game)
{
    if (game->phase != GAME_PLAYING && game->phase != GAME_COUNTDOWN)
        return;
    game->phase = GAME_COUNTDOWN;
    game->phase_ticks = COUNTDOWN_TICKS;
}

static void play(const Step *step)
{
    Game *game = step->game;
    const Progression *progression = progression_of(game);
    prizes_age(step);
    for (int id = 0; id < MAX_PLAYERS; id++) {
        game->players[id].away_ticks += game->players[id].away;
        if (player_is_standing(&game->players[id]))
            player_move(step, id);
    }
    progression->judge(step);
    if (game->phase != GAME_PLAYING)
        return;
    for (int id = 0; id < game->ghost_count; id++)
        ghost_tick(step, &game->ghosts[id]);
    if (game_mode(game)->teamwork) {
        gates_tick(step);
        power_ups_tick(step);
        team_moves_link(step);
    }
    touches_tick(step);
    if (progression->follow_up)
        progression->follow_up(step);
    if (game_mode(game)->teamwork)
        team_moves_arm(step);
}

static void tick(const Step *step, const Turn turns[MAX_PLAYERS])
{
    Game *game = step->game;
    for (int id = 0; id < MAX_PLAYERS; id++)
        if (turns[id].dir != DIR_NONE && player_is_standing(&game->players[id]))
            player_steer(step, id, turns[id]);
    game->tick++;
    if (game->phase == GAME_PLAYING)
        play(step);
    else if (game->phase_ticks > 0 && --game->phase_ticks == 0 && game->phase == GAME_COUNTDOWN)
        game->phase = GAME_PLAYING;
    for (int id = 0; id < MAX_PLAYERS; id++)
        motion_note_tick(&game->players[id].steering.run, game->tick);
}

static void take_new_shape(const Step *step, Board *board)
{
    Game *game = step->game;
    Grid before = grid_copy(&game->grid);
    lay_out(game, board);
    rush_refill(step, &before);
    grid_free(&before);
    game->layout_changes++;
    game_derive(game);
}

void game_step(Game *game, const GameInput *input, Search *search, GameEvents *events)
{
    if (input->kind != INPUT_NEW_SHAPE)
        events->count = 0;
    switch (input->kind) {
    case INPUT_TICK:
        tick(&(Step){game, search, events}, input->turns);
        break;
    case INPUT_JOIN:
        team_add(game, input->player);
        fit_rules_to_team(game);
        break;
    case INPUT_LEAVE:
    case INPUT_MAKE_WAY:
        team_remove(game, input->player, input->kind == INPUT_LEAVE);
        fit_rules_to_team(game);
        break;
    case INPUT_AWAY:
    case INPUT_BACK:
        team_set_away(game, input->player, input->kind == INPUT_AWAY);
        break;
    case INPUT_STOP:
        game_stop_play(game, GAME_OVER);
        break;
    case INPUT_RESUME:
        count_down_again(game);
        break;
    case INPUT_NEXT_LEVEL:
        assert(game_awaits_next_level(game));
        begin_level(game, input->board, NEXT_LEVEL_TICKS);
        break;
    case INPUT_NEW_SHAPE:
        assert(game_awaits_new_shape(game));
        take_new_shape(&(Step){game, search, events}, input->board);
        break;
    }
}
