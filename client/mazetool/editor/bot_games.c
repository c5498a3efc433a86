#include "client/mazetool/editor/bot_games.h"

#include <cJSON.h>
#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/alloc.h"
#include "common/base/array.h"
#include "common/base/numbers.h"
#include "common/system/sibling.h"

enum { READ_BYTES = 4096 };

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

static void on_closed(uv_handle_t *handle)
{
    BotGames *games = handle->data;
    if (--games->open_handles > 0)
        return;
    games->failed = games->running && games->played < BOT_GAMES;
    games->running = false;
    buffer_free(&games->unread);
}

static void on_allocate(uv_handle_t *pipe, size_t suggested_size, uv_buf_t *buffer)
{
    (void)suggested_size;
    BotGames *games = pipe->data;
    *buffer = uv_buf_init(buffer_reserve(&games->unread, READ_BYTES), READ_BYTES);
}

static void on_read(uv_stream_t *pipe, ssize_t length, const uv_buf_t *buffer)
{
    (void)buffer;
    BotGames *games = pipe->data;
    Buffer *unread = &games->unread;
    if (length < 0) {
        uv_close((uv_handle_t *)pipe, on_closed);
        return;
    }
    buffer_commit(unread, (size_t)length);
    for (const char *end; (end = memchr(unread->bytes, '\n', unread->length));) {
        cJSON *line = cJSON_ParseWithLength(unread->bytes, end - unread->bytes);
        take_game(games, line);
        cJSON_Delete(line);
        buffer_drop_front(unread, end + 1 - unread->bytes);
    }
}

static void on_exited(uv_process_t *process, int64_t status, int signal_number)
{
    (void)status;
    (void)signal_number;
    uv_close((uv_handle_t *)process, on_closed);
}

/* The maze goes to the server in a file with no name, so that nothing is ever left behind. */
static FILE *write_maze(const Grid *rows)
{
    Buffer text = {0};
    maze_format(rows, &text);
    FILE *file = tmpfile();
    if (file && (fputs(text.bytes, file) < 0 || fseek(file, 0, SEEK_SET) != 0)) {
        fclose(file);
        file = NULL;
    }
    buffer_free(&text);
    return file;
}

static bool spawn(BotGames *games, uv_loop_t *loop, int maze_file, Problem *problem)
{
    char count[16];
    snprintf(count, sizeof count, "%d", BOT_GAMES);
    const char *const arguments[] = {"pacmates-server", "--maze", "-", "--trial", count, NULL};
    uv_stdio_container_t streams[] = {
        {UV_INHERIT_FD, {.fd = maze_file}},
        {UV_CREATE_PIPE | UV_WRITABLE_PIPE, {.stream = (uv_stream_t *)&games->output}},
        {.flags = UV_IGNORE},
    };
    uv_pipe_init(loop, &games->output, false);
    games->process.data = games->output.data = games;
    games->open_handles = 2;
    uv_process_options_t options = {
        .exit_cb = on_exited, .stdio = streams, .stdio_count = COUNT_OF(streams)};
    games->running = sibling_spawn(loop, &games->process, arguments, options, problem);
    if (!games->running)
        uv_close((uv_handle_t *)&games->process, on_closed);
    if (!games->running || uv_read_start((uv_stream_t *)&games->output, on_allocate, on_read) != 0)
        uv_close((uv_handle_t *)&games->output, on_closed);
    return games->running;
}

bool bot_games_start(BotGames *games, uv_loop_t *loop, const Grid *rows, Problem *problem)
{
    bot_games_clear(games);
    FILE *file = write_maze(rows);
    if (!file)
        return problem_set(problem, "Can't make a temporary file: %s.", strerror(errno));
    games->rows = grid_copy(rows);
    games->catches = alloc_zeroed(grid_area(rows), sizeof *games->catches);
    bool started = spawn(games, loop, fileno(file), problem);
    fclose(file);
    if (!started)
        bot_games_clear(games);
    return started;
}

void bot_games_stop(BotGames *games)
{
    if (games->running && !uv_is_closing((uv_handle_t *)&games->process))
        uv_process_kill(&games->process, SIGKILL);
    games->running = false;
    while (games->open_handles > 0)
        uv_run(games->output.loop, UV_RUN_ONCE);
}

void bot_games_clear(BotGames *games)
{
    bot_games_stop(games);
    grid_free(&games->rows);
    free(games->catches);
    *games = (BotGames){0};
}
