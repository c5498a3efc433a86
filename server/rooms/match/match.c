#include "server/rooms/match/match.h"

#include <string.h>

#include "common/base/text.h"
#include "server/game/modes/rush.h"
#include "server/game/modes/twists.h"

void match_free(Match *match)
{
    game_free(&match->game);
    bots_free(match->bots);
}

/* A daily game's seed is the same on every server: it is the digits of its date. */
static uint64_t seed_of_mazes(const Match *match, ModeId mode)
{
    uint64_t date = 0;
    for (const char *digit = match->maze.name; *digit; digit++)
        if (*digit != '-')
            date = 10 * date + (uint64_t)(*digit - '0');
    return rng_next(&(Rng){modes[mode].daily ? date : match->seed});
}

/* A game stays on the mazes that it began with, whatever a restarted server offers, or its score
 * would go into the wrong table. The caller gets a reference. */
static Board *board_of_level(Match *match, ModeId mode, int level)
{
    TEXT_COPY(match->level_name,
              modes[mode].has_stages ? journey_stage(level)->name : match->maze.name);
    if (modes[mode].has_stages)
        return catalog_stage_board(match->catalog, level);
    if (modes[mode].refills)
        return catalog_generated_board(match->catalog, seed_of_mazes(match, mode));
    if (match->maze.file_id[0] && match->game.board)
        return board_retain(match->game.board);
    return catalog_board(match->catalog, &match->maze, level, match->seed, match->level_name);
}

void match_set_up(Match *match, const MazeChoice *maze, GameSetup setup)
{
    match_free(match);
    *match = (Match){.catalog = match->catalog, .seed = setup.seed, .maze = *maze};
    Board *board = board_of_level(match, setup.mode, setup.skipped_levels + 1);
    match->maze.board = NULL; /* the game has its own reference */
    if (modes[setup.mode].daily) {
        setup.seed = seed_of_mazes(match, setup.mode);
        setup.twist = twist_of_day(daily_day(maze->name));
    }
    game_init(&match->game, board, setup);
    board_release(board);
}

void match_apply(Match *match, GameInput input)
{
    GameEvents none;
    game_step(&match->game, &input, match->catalog->search, &none);
}

void match_leave(Match *match, int id, const Seat *seat)
{
    credits_note_departure(&match->credits, &match->game, id, seat->name);
    match->turns[id] = (TurnQueue){0};
    match_apply(match,
                (GameInput){seat->kind == SEAT_BOT ? INPUT_MAKE_WAY : INPUT_LEAVE, .player = id});
}

void match_set_away(Match *match, int id, bool away)
{
    if (match->game.players[id].away != away)
        match_apply(match, (GameInput){away ? INPUT_AWAY : INPUT_BACK, .player = id});
}

void match_call_out(Match *match, int id, Callout callout)
{
    if (match->bots)
        bots_hear(match->bots, &match->game, id, callout);
}

void match_begin_next_level(Match *match)
{
    Board *board = board_of_level(match, match->game.mode, match->game.level + 1);
    match_apply(match, (GameInput){INPUT_NEXT_LEVEL, .board = board});
    match->level_ticks = match->level_bots = 0;
    board_release(board);
}

static void bring_new_shape(Match *match, GameEvents *events)
{
    Game *game = &match->game;
    Search *search = match->catalog->search;
    Board *board = board_new(rush_next_shape(game, seed_of_mazes(match, game->mode)), search);
    game_step(game, &(GameInput){INPUT_NEW_SHAPE, .board = board}, search, events);
    board_release(board);
}

static void count_play(Match *match, const bool is_bot[MAX_PLAYERS])
{
    if (match->game.phase != GAME_PLAYING)
        return;
    int bots = 0;
    for (int id = 0; id < MAX_PLAYERS; id++)
        bots += is_bot[id];
    match->level_bots = max_int(match->level_bots, bots);
    match->level_ticks += match->level_ticks < MAX_TIMER_TICKS;
}

void match_tick(Match *match, const bool is_bot[MAX_PLAYERS], GameEvents *events)
{
    Search *search = match->catalog->search;
    GameInput tick = {.kind = INPUT_TICK};
    for (int id = 0; id < MAX_PLAYERS; id++)
        tick.turns[id] = turn_queue_take(&match->turns[id], match->game.tick);
    for (int id = 0; id < MAX_PLAYERS && !match->bots; id++)
        if (is_bot[id])
            match->bots = bots_new(BOTS_COOPERATE);
    if (match->bots)
        bots_think(match->bots, &match->game, search, is_bot, tick.turns);
    credits_count_tick(&match->credits, &match->game, is_bot);
    count_play(match, is_bot);
    game_step(&match->game, &tick, search, events);
    while (game_awaits_new_shape(&match->game))
        bring_new_shape(match, events);
    if (game_awaits_next_level(&match->game) && !match->holds_level)
        match_begin_next_level(match);
}

int match_barred_stars(const Match *match)
{
    /* One bot is a partner, which somebody who is alone can't do without. */
    return (match->game.difficulty == DIFFICULTY_EASY ? STAR_NO_LIFE_LOST : 0) |
           (match->level_bots > 1 ? STAR_UNDER_PAR : 0);
}

GameScore match_score(const Match *match, bool with_names)
{
    GameScore score = {.entry = {.score = match->game.score,
                                 .level = match->game.level,
                                 .difficulty = match->game.difficulty,
                                 .team_size = match->team.size,
                                 .team_bots = match->team.bots,
                                 .mode = match->game.mode,
                                 .edition = match->game.edition,
                                 .lives = game_mode(&match->game)->clock_ticks
                                              ? DEFAULT_LIVES
                                              : match->game.first_lives}};
    ScoreEntry *entry = &score.entry;
    TEXT_COPY(score.game_id, match->id);
    score.bringer = match->maze.bringer;
    TEXT_COPY(entry->maze_id, match->maze.file_id);
    TEXT_COPY(entry->maze,
              with_names || !score_is_of_content(entry) ? match->maze.name : CUSTOM_MAZE);
    for (int id = 0; id < MAX_PLAYERS && with_names; id++)
        if (match->team.names[id][0])
            text_copy(entry->names[entry->name_count++], NAME_SIZE, match->team.names[id]);
    return score;
}
