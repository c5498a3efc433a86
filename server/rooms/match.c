#include "server/rooms/match.h"

#include <string.h>

#include "common/base/text.h"

void match_free(Match *match)
{
    game_free(&match->game);
    bots_free(match->bots);
}

void match_set_up(Match *match, const MazeChoice *maze, GameSetup setup)
{
    match_free(match);
    *match = (Match){
        .catalog = match->catalog, .seed = setup.seed, .maze = *maze, .first_lives = setup.lives};
    NamedBoard level = catalog_board(match->catalog, maze, 1, setup.seed);
    TEXT_COPY(match->level_name, level.name);
    game_init(&match->game, level.board, setup);
    board_release(level.board);
}

static void apply(Match *match, GameInput input)
{
    GameEvents none;
    game_step(&match->game, &input, match->catalog->search, &none);
}

void match_join(Match *match, int id)
{
    apply(match, (GameInput){INPUT_JOIN, .player = id});
}

static void add_stats(DepartedEntry *entry, PlayerStats stats)
{
    entry->score += stats.score;
    entry->dots += stats.dots;
    entry->ghosts += stats.ghosts;
    entry->revives += stats.revives;
}

/* When the list is full, its two oldest rows become one with no name. */
static DepartedEntry *departed_row(Match *match, const char *name)
{
    DepartedEntry *rows = match->departed;
    for (int i = 0; i < match->departed_count; i++)
        if (strcmp(rows[i].name, name) == 0)
            return &rows[i];
    if (match->departed_count == MAX_DEPARTED) {
        add_stats(&rows[1],
                  (PlayerStats){rows[0].score, rows[0].dots, rows[0].ghosts, rows[0].revives});
        rows[1].name[0] = '\0';
        memmove(rows, rows + 1, --match->departed_count * sizeof *rows);
    }
    DepartedEntry *row = &rows[match->departed_count++];
    *row = (DepartedEntry){0};
    TEXT_COPY(row->name, name);
    return row;
}

void match_leave(Match *match, int id, const char *name)
{
    PlayerStats stats = match->game.players[id].stats;
    if (stats.score > 0 || stats.revives > 0)
        add_stats(departed_row(match, name), stats);
    match->turns[id] = (TurnQueue){0};
    apply(match, (GameInput){INPUT_LEAVE, .player = id});
}

void match_set_away(Match *match, int id, bool away)
{
    if (match->game.players[id].away != away)
        apply(match, (GameInput){away ? INPUT_AWAY : INPUT_BACK, .player = id});
}

void match_resume(Match *match)
{
    apply(match, (GameInput){.kind = INPUT_RESUME});
}

/* A game stays on the mazes that it began with, whatever a restarted server offers, or its score
 * would not be theirs. */
static void begin_next_level(Match *match)
{
    Board *board;
    if (match->maze.file_id[0]) {
        board = board_retain(match->game.board);
    } else {
        NamedBoard level =
            catalog_board(match->catalog, &match->maze, match->game.level + 1, match->seed);
        TEXT_COPY(match->level_name, level.name);
        board = level.board;
    }
    apply(match, (GameInput){INPUT_NEXT_LEVEL, .board = board});
    board_release(board);
}

void match_tick(Match *match, const bool is_bot[MAX_PLAYERS], GameEvents *events)
{
    Search *search = match->catalog->search;
    GameInput tick = {.kind = INPUT_TICK};
    for (int id = 0; id < MAX_PLAYERS; id++)
        tick.turns[id] = turn_queue_take(&match->turns[id], match->game.tick);
    for (int id = 0; id < MAX_PLAYERS && !match->bots; id++)
        if (is_bot[id])
            match->bots = bots_new();
    if (match->bots)
        bots_think(match->bots, &match->game, search, is_bot, tick.turns);
    game_step(&match->game, &tick, search, events);
    if (game_awaits_next_level(&match->game))
        begin_next_level(match);
}

GameScore match_score(const Match *match, bool with_names)
{
    GameScore score = {.entry = {.score = match->game.score,
                                 .level = match->game.level,
                                 .difficulty = match->game.difficulty,
                                 .team_size = match->largest_team,
                                 .lives = match->first_lives}};
    ScoreEntry *entry = &score.entry;
    TEXT_COPY(score.game_id, match->id);
    TEXT_COPY(entry->maze, match->maze.name);
    TEXT_COPY(entry->maze_id, match->maze.file_id);
    for (int id = 0; id < MAX_PLAYERS && with_names; id++)
        if (match->credits[id][0])
            text_copy(entry->names[entry->name_count++], NAME_SIZE, match->credits[id]);
    return score;
}
