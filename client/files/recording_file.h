/* Recordings as files: reading one, and writing one while the game runs. */
#pragma once

#include "client/model/sync/recording.h"
#include "common/base/problem.h"

bool recording_file_load(const char *path, Recording *recording, Problem *problem);

/* Zeroed, it records nothing. */
typedef struct {
    const char *path; /* borrowed */
    int descriptor;
    size_t bytes_left; /* before the file would be too large to play */
    bool has_game;
    Problem failure; /* why the recording stopped early, or empty */
} Recorder;

/* Refuses a file that exists. */
bool recorder_open(Recorder *recorder, const char *path, Problem *problem);
/* Takes whole lines. False at the one call at which the recording stops, with `failure` set. */
bool recorder_write(Recorder *recorder, const Buffer *recording);
/* Removes the file if no game came. False if the recording is incomplete. */
bool recorder_close(Recorder *recorder, Problem *problem);
