/* The files that the client reads and writes: recordings. */
#pragma once

#include "client/model/recording.h"
#include "common/base/problem.h"

bool files_load_recording(const char *path, Recording *recording, Problem *problem);

/* Zeroed, it records nothing. */
typedef struct {
    const char *path; /* borrowed */
    int descriptor;
    Buffer tape; /* lines that are not written yet */
    bool has_game;
    Problem failure; /* empty unless a write failed, which ends the recording */
} Recorder;

/* Refuses a file that exists. */
bool recorder_open(Recorder *recorder, const char *path, Problem *problem);
/* Writes the tape out. False at the one call at which writing fails. */
bool recorder_flush(Recorder *recorder);
/* Removes the file if no game came. False if the recording is incomplete. */
bool recorder_close(Recorder *recorder, Problem *problem);
