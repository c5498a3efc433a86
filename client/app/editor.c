#include "client/app/screens.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "client/files/disk_queue.h"
#include "common/base/array.h"
#include "common/base/text.h"
#include "common/system/sibling.h"

#define TOOL_PROGRAM "pacmates-maze"

static const int ending_signals[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};

typedef struct {
    uv_process_t process;
    uv_signal_t signals[COUNT_OF(ending_signals)];
    int end_signal;   /* the last that came for this program, or 0 */
    bool interrupted; /* it was left with Ctrl-C, or by a signal */
    bool failed;
} Tool;

static void on_exited(uv_process_t *process, int64_t status, int signal_number)
{
    Tool *tool = process->data;
    tool->interrupted = status == EXIT_FAILURE;
    tool->failed = status > EXIT_FAILURE || signal_number != 0;
    uv_close((uv_handle_t *)process, NULL);
}

/* The editor has to end first, or it would be left to fight with the shell for the terminal. */
static void on_signal(uv_signal_t *handle, int number)
{
    Tool *tool = handle->data;
    tool->end_signal = number;
    if (!uv_is_closing((uv_handle_t *)&tool->process))
        uv_process_kill(&tool->process, number);
}

static void run_tool(Tool *tool, App *app, FILE *complaints)
{
    for (int i = 0; i < COUNT_OF(ending_signals); i++) {
        uv_signal_init(&app->loop, &tool->signals[i]);
        tool->signals[i].data = tool;
        uv_signal_start(&tool->signals[i], on_signal, ending_signals[i]);
    }
    uv_stdio_container_t streams[] = {{UV_INHERIT_FD, {.fd = STDIN_FILENO}},
                                      {UV_INHERIT_FD, {.fd = STDOUT_FILENO}},
                                      {UV_INHERIT_FD, {.fd = fileno(complaints)}}};
    const char *const arguments[] = {TOOL_PROGRAM, "edit",
                                     app->options->flags[FLAG_ASCII] ? "--ascii" : NULL, NULL};
    uv_process_options_t options = {
        .exit_cb = on_exited, .stdio = streams, .stdio_count = COUNT_OF(streams)};
    tool->process.data = tool;
    if (!sibling_spawn(&app->loop, &tool->process, arguments, options, &app->problem))
        uv_close((uv_handle_t *)&tool->process, NULL);
    while (!uv_is_closing((uv_handle_t *)&tool->process))
        uv_run(&app->loop, UV_RUN_ONCE);
    for (int i = 0; i < COUNT_OF(ending_signals); i++)
        uv_close((uv_handle_t *)&tool->signals[i], NULL);
    uv_run(&app->loop, UV_RUN_NOWAIT); /* finishes closing these, and the console's handles */
}

/* The menu will cover the screen at once, so it has to show what the editor said last. */
static void take_complaint(FILE *complaints, const char *otherwise, Problem *problem)
{
    static const char prefix[] = TOOL_PROGRAM ": ";
    char line[sizeof problem->text];
    TEXT_COPY(line, otherwise);
    rewind(complaints);
    while (fgets(line, sizeof line, complaints))
        ;
    line[strcspn(line, "\n")] = '\0';
    bool has_prefix = strncmp(line, prefix, strlen(prefix)) == 0;
    text_sanitize(line + (has_prefix ? strlen(prefix) : 0), problem->text, sizeof problem->text);
}

void editor_run(App *app)
{
    FILE *complaints = tmpfile();
    if (!complaints) {
        problem_set(&app->problem, "Can't start the editor: %s.", strerror(errno));
        return;
    }
    console_close(&app->console);
    disk_queue_finish(&app->loop); /* the editor reads the settings */
    Tool tool = {0};
    run_tool(&tool, app, complaints);
    if (tool.failed || tool.interrupted)
        take_complaint(complaints, tool.failed ? "The editor has failed." : "", &app->problem);
    fclose(complaints);
    app_prepare_console(app);
    app->console.interrupted = tool.interrupted || tool.end_signal != 0;
    app->console.end_signal = tool.end_signal;
}
