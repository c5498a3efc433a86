/* What one run of the program holds. Each screen and command borrows it. */
#pragma once

#include "client/app/options.h"
#include "client/app/recording_file.h"
#include "client/net/child.h"
#include "client/term/console.h"
#include "common/base/problem.h"

typedef struct {
    const ClientOptions *options;
    bool remembers; /* false for a guest, whose account is shared with strangers */
    uv_loop_t loop;
    Console console;
    Child child;
    Recorder recorder;
    Problem problem; /* why the last thing failed */
} App;

/* Starts the server of a solo, host or scores command, which runs until child_stop. */
bool app_start_server(App *app, Command command, bool internet);
