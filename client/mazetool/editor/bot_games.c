#include "client/mazetool/editor/bot_games.h"

#include <cJSON.h>
#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/alloc.h"
#include "common/base/numbers.h"

static int number_in(const cJSON *item)
{
    return cJSON_IsNumber(item) ? item->valueint : -1;
}

static void take_game(BotGames *games, const cJSON *game)
{
    const char *result = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(game, "result"));
    if (!result)
        return;
    games->played++;
    games->stuck += strcmp(result, "stuck") == 0;
    if (strcmp(result, "cleared") == 0) {
        games->cleared++;
        games->cleared_seconds += number_in(cJSON_GetObjectItemCaseSensitive(game, "seconds"));
    }
    const cJSON *caught = cJSON_GetObjectItemCaseSensitive(game, "caught");
    for (const cJSON *place = caught ? caught->child : NULL; place; place = place->next) {
        Point tile = {number_in(cJSON_GetArrayItem(place, 0)),
                      number_in(cJSON_GetArrayItem(place, 1))};
        if (grid_contains(&games->rows, tile))
            games->most_catches =
                max_int(games->most_catches, ++games->catches[grid_index(&games->rows, tile)]);
    }
}

static void take_line(void *games, const char *line)
{
    cJSON *game = cJSON_Parse(line);
    take_game(games, game);
    cJSON_Delete(game);
}

static void note_end(void *owner)
{
    BotGames *games = owner;
    games->failed = games->running && games->played < BOT_GAMES;
    games->running = false;
}

bool bot_games_start(BotGames *games, uv_loop_t *loop, const Grid *rows, Problem *problem)
{
    bot_games_clear(games);
    /* The maze goes to the server in a file with no name, so that nothing is ever left behind. */
    FILE *file = tmpfile();
    if (!file || !maze_write(rows, file) || fseek(file, 0, SEEK_SET) != 0) {
        problem_set(problem, "Can't make a temporary file: %s.", strerror(errno));
        if (file)
            fclose(file);
        return false;
    }
    games->rows = grid_copy(rows);
    games->catches = alloc_zeroed(grid_area(rows), sizeof *games->catches);
    Phrase count = phrase_format("%d", BOT_GAMES);
    const char *const arguments[] = {"pacmates-server", "--maze", "-", "--trial", count.text, NULL};
    SubprocessSpec spec = {.arguments = arguments,
                           .input = fileno(file),
                           .on_line = take_line,
                           .on_end = note_end,
                           .owner = games};
    games->running = subprocess_start(&games->server, loop, spec, problem);
    fclose(file);
    if (!games->running)
        bot_games_clear(games);
    return games->running;
}

void bot_games_stop(BotGames *games)
{
    games->running = false;
    subprocess_kill(&games->server, SIGKILL);
    subprocess_wait(&games->server);
}

void bot_games_clear(BotGames *games)
{
    bot_games_stop(games);
    grid_free(&games->rows);
    free(games->catches);
    *games = (BotGames){0};
}
