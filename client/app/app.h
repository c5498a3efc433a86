/* What one run of the program holds, and the things that it can do with it. */
#pragma once

#include "client/app/files.h"
#include "client/app/options.h"
#include "client/model/menu.h"
#include "client/net/child.h"
#include "client/term/console.h"
#include "common/base/problem.h"

typedef struct {
    const Options *options;
    uv_loop_t loop;
    Console console;
    Child child;
    Recorder recorder;
    Problem problem; /* why the last thing failed */
} App;

/* Does what the options ask, reports any failure on standard error, and returns the exit status. */
int app_run(const Options *options);
/* Writes one line on standard error. Any bytes are safe. */
void app_complain(const char *sentence);

typedef struct {
    Command command; /* solo, host, join or watch */
    Address address; /* for solo and host, only its room counts */
    const char *name;
} Visit;

typedef enum { VISIT_LEFT, VISIT_REFUSED /* before it saw the room */, VISIT_FAILED } VisitEnd;

/* Plays or watches until the player leaves. A server that it starts runs on until child_stop. */
VisitEnd app_visit(App *app, const Visit *visit);
/* Shows the menu until a choice is made. False if there is no terminal to show it on. */
bool app_choose(App *app, Menu *menu);
bool app_replay(App *app, const char *path);
/* Starts the server of a solo, host or scores command. */
bool app_start_server(App *app, Command command);
