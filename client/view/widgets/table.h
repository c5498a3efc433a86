/* The reply to a query as plain text, for a terminal or a pipe. */
#pragma once

#include "protocol/server_message.h"

/* `reply` is a rooms, scores or status message. */
void table_write(const ServerMessage *reply, Buffer *out);

typedef struct {
    /* A file's name is followed by the start of its digest, so that none can pass for another. */
    char maze[MAZE_NAME_SIZE + 32];
    char day[32];
    char names[MAX_PLAYERS * (NAME_SIZE + 2)];
} ScoreWords;

/* How any list of scores puts these. */
ScoreWords table_score_words(const ScoreEntry *entry);
