#include "server/rooms/match/pacesetter.h"

#include <string.h>

#include "common/base/text.h"

enum { TICKS_PER_SLICE = 24, ROUND_SCORE = 100 };

/* Of the bots' mean, by the size of the team. Bronze is about what copies of docs/bot.py make,
 * which only eat dots and avoid Hunters. Team moves multiply a score, so a team's medals lie wider
 * apart.
 */
static const int medal_percents[MAX_PLAYERS][MEDAL_COUNT] = {
    {70, 130, 190}, {12, 40, 80}, {7, 35, 80}, {5, 30, 80}};

void pacesetter_free(Pacesetter *pacesetter)
{
    match_free(&pacesetter->match);
    *pacesetter = (Pacesetter){0};
}

static void begin_game(Pacesetter *pacesetter)
{
    MazeChoice maze = {0};
    TEXT_COPY(maze.name, daily_date(pacesetter->wanted.day).text);
    GameSetup setup = {.mode = MODE_DAILY, .difficulty = DIFFICULTY_NORMAL};
    for (int id = 0; id < pacesetter->wanted.team_size; id++)
        setup.seated[id] = true;
    match_set_up(&pacesetter->match, &maze, setup);
    /* Each game has the day's mazes, and luck of its own. */
    pacesetter->match.game.rng.state += (uint64_t)pacesetter->games_played;
}

const Medals *pacesetter_ask(Pacesetter *pacesetter, Catalog *catalog, int day, int team_size)
{
    for (const MedalRow *row = pacesetter->known; row < pacesetter->known + KEPT_MEDALS; row++)
        if (row->day == day && row->team_size == team_size)
            return &row->medals;
    if (!pacesetter_is_busy(pacesetter)) {
        pacesetter->wanted = (MedalRow){.day = day, .team_size = team_size};
        pacesetter->match.catalog = catalog;
        pacesetter->games_played = 0;
        pacesetter->total_score = 0;
        begin_game(pacesetter);
    }
    return NULL;
}

static void set_medals(Pacesetter *pacesetter)
{
    MedalRow *known = pacesetter->known;
    memmove(known + 1, known, (KEPT_MEDALS - 1) * sizeof *known);
    *known = pacesetter->wanted;
    pacesetter->wanted = (MedalRow){0};
    const int *percents = medal_percents[known->team_size - 1];
    for (int medal = 0, below = 0; medal < MEDAL_COUNT; medal++) {
        int score = (int)(pacesetter->total_score * percents[medal] / 100 / pacesetter->games);
        below = max_int(score - score % ROUND_SCORE, below + ROUND_SCORE);
        known->medals.scores[medal] = below;
    }
}

void pacesetter_work(Pacesetter *pacesetter)
{
    const Game *game = &pacesetter->match.game;
    bool is_bot[MAX_PLAYERS];
    for (int id = 0; id < MAX_PLAYERS; id++)
        is_bot[id] = id < pacesetter->wanted.team_size;
    GameEvents events;
    for (int ticks = 0; ticks < TICKS_PER_SLICE && game->phase != GAME_OVER; ticks++)
        match_tick(&pacesetter->match, is_bot, &events);
    if (game->phase != GAME_OVER)
        return;
    pacesetter->total_score += game->score;
    if (++pacesetter->games_played < pacesetter->games)
        begin_game(pacesetter);
    else
        set_medals(pacesetter);
}
