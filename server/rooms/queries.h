/* Answers to `query`: one reply, and the session ends. */
#pragma once

#include "server/rooms/directory.h"

/* The caller frees `rooms`. */
RoomList queries_list_rooms(const Directory *directory);
void queries_send_rooms(Session *session, const Directory *directory);
void queries_send_status(Session *session, const Directory *directory);
/* The page of `all` that the session asked for. `all` is NULL if the scores could not be read. */
void queries_send_scores(Session *session, const ScoreList *all, int wanted_page);

/* Scores that fill several pages are read once for all of them. Starts zeroed. */
typedef struct {
    ScoreList list; /* owned; empty if none are kept */
    int64_t until_ms;
} KeptScores;

/* Lets go of the last list, and copies this one if it needs keeping. NULL is fine. */
void queries_keep_scores(KeptScores *kept, const ScoreList *all, Env *env);
