#include "client/app/editor.h"

#include <errno.h>
#include <limits.h>
#include <string.h>
#include <unistd.h>

#include "common/base/array.h"
#include "common/base/text.h"

#define TOOL_PROGRAM "pacmates-maze"

static void on_exited(uv_process_t *process, int64_t status, int signal_number)
{
    *(bool *)process->data = status != 0 || signal_number != 0;
    uv_close((uv_handle_t *)process, NULL);
}

/* The menu will cover the screen at once, so it has to show what the editor said. */
static void take_complaint(FILE *complaints, Problem *problem)
{
    char line[sizeof problem->text] = "The editor has failed.";
    rewind(complaints);
    if (fgets(line, sizeof line, complaints))
        line[strcspn(line, "\n")] = '\0';
    text_sanitize(line, problem->text, sizeof problem->text);
}

static void run_tool(App *app, char *path, FILE *complaints)
{
    uv_stdio_container_t streams[] = {{UV_INHERIT_FD, {.fd = STDIN_FILENO}},
                                      {UV_INHERIT_FD, {.fd = STDOUT_FILENO}},
                                      {UV_INHERIT_FD, {.fd = fileno(complaints)}}};
    uv_process_options_t options = {.file = path,
                                    .args = (char *[]){path, (char[]){"edit"}, NULL},
                                    .exit_cb = on_exited,
                                    .stdio = streams,
                                    .stdio_count = COUNT_OF(streams)};
    bool failed = false;
    uv_process_t process = {.data = &failed};
    int status = uv_spawn(&app->loop, &process, &options);
    if (status < 0) {
        problem_set(&app->problem, "Can't run %s: %s.", path, uv_strerror(status));
        uv_close((uv_handle_t *)&process, NULL);
    }
    while (!uv_is_closing((uv_handle_t *)&process))
        uv_run(&app->loop, UV_RUN_ONCE);
    uv_run(&app->loop, UV_RUN_NOWAIT); /* finishes closing it, and the console's handles */
    if (failed)
        take_complaint(complaints, &app->problem);
}

void editor_run(App *app)
{
    char path[PATH_MAX + sizeof TOOL_PROGRAM];
    int status = uv_exepath(path, &(size_t){PATH_MAX});
    FILE *complaints = status < 0 ? NULL : tmpfile();
    if (!complaints) {
        problem_set(&app->problem, "Can't start the editor: %s.",
                    status < 0 ? uv_strerror(status) : strerror(errno));
        return;
    }
    memcpy(strrchr(path, '/') + 1, TOOL_PROGRAM, sizeof TOOL_PROGRAM);
    console_close(&app->console);
    run_tool(app, path, complaints);
    fclose(complaints);
    app_prepare_console(app);
}
