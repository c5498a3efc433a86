/* What one run of the program holds. Each screen and command borrows it. */
#pragma once

#include "client/app/core/options.h"
#include "client/files/recording_file.h"
#include "client/model/sync/room_state.h"
#include "client/net/child.h"
#include "client/sound/audio.h"
#include "client/term/ui_loop.h"
#include "common/base/problem.h"

typedef struct {
    const ClientOptions *options;
    bool is_guest;           /* it plays over ssh, and has no files, sound or shell */
    void (*on_seated)(void); /* optional: a server has let it in */
    Settings settings;       /* as the file has them, without the flags */
    Problem settings_fault;  /* that file's first error, until it has been shown */
    char name[NAME_SIZE];    /* from the flag, the settings or the login */
    uv_loop_t loop;
    UiLoop ui;
    Audio audio;
    Child child;
    Recorder recorder; /* while a game runs, only the disk queue changes it */
    Buffer recording;  /* whole lines for it that are not handed over yet */
    Progress progress;
    Streak streak;
    Phrase daily_result;          /* the latest, to be printed at the end */
    Problem progress_fault;       /* why the progress could not be read or stored, or empty */
    bool key_refused;             /* that is why the last game ended */
    char held_token[SECRET_SIZE]; /* of a seat that the last game left held, or empty */
    bool changes_room;            /* the last game was left for another room of its server */
    Problem problem;              /* why the last thing failed */

    /* The rest belongs to saving.c. */
    Settings saved_settings; /* as of the last time that saving worked */
    bool storing_settings, storing_recording;
    Problem disk_failure, disk_notice; /* each is emptied once it has been shown */
    bool recent_has_grown;             /* since the menu last read that list */
} App;

/* What the menu may have chosen for a server, in place of what the command line says. */
typedef struct {
    Command command; /* solo, host or scores */
    bool internet;
    bool own_mazes; /* the mode has its own, so --maze is not passed on */
} ChildOptions;

/* Brings the name, the keys, the sound and the picture into line with the settings and flags. */
void app_apply_settings(App *app);
/* The UI loop must not have the terminal. */
void app_prepare_console(App *app);
/* Runs a screen until it is done. False if the terminal can't be used, which sets the problem. */
bool app_run_screen(App *app, const Activity *activity, void *screen);
/* The server runs until child_stop. */
bool app_start_server(App *app, const ChildOptions *child);
