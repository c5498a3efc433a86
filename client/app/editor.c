#include "client/app/screens.h"

#include <stdlib.h>

#include "client/files/disk_queue.h"
#include "common/system/subprocess.h"

void editor_run(App *app)
{
    const char *const arguments[] = {"pacmates-maze", "edit",
                                     app->options->ascii ? "--ascii" : NULL, NULL};
    ui_loop_close(&app->ui);
    disk_queue_finish(&app->loop); /* The editor reads the settings, so they must be written. */
    SubprocessExit ended;
    Problem complaint;
    bool started = subprocess_run_on_terminal(&app->loop, arguments, &ended, &complaint);
    bool interrupted = ended.status == EXIT_FAILURE; /* by Ctrl-C or a signal */
    bool failed = !started || ended.status > EXIT_FAILURE || ended.killed_by;
    /* The menu will cover the screen at once, so it has to show what the editor said last. */
    if (failed && !complaint.text[0])
        problem_set(&app->problem, "The editor has failed.");
    else if (failed || interrupted)
        app->problem = complaint;
    app_prepare_console(app);
    app->ui.interrupted = interrupted || ended.passed_on;
    app->ui.end_signal = ended.passed_on;
}
