/* The replies to a query: rooms, scores and status. */
#pragma once

#include <stdint.h>

#include "protocol/json.h"
#include "protocol/protocol.h"
#include "protocol/state.h"

enum {
    MAX_LISTED_ROOMS = 500,
    MAX_LISTED_SCORES = 150,
    SENTENCE_COLUMNS = 600,
    SENTENCE_SIZE = 600 + 1,
};

typedef struct {
    char name[ROOM_SIZE];
    Phase phase;
    int players; /* people, held seats included */
    int bots, spectators;
    int level, score;
    char maze[MAZE_NAME_SIZE];
    Difficulty difficulty;
} RoomSummary;

typedef struct {
    int total; /* more than `count` when the list was cut */
    int count;
    RoomSummary *rooms; /* owned after decoding */
} RoomList;

/* Scores are ranked within one maze, difficulty and team size. */
typedef struct {
    int rank;
    int score, level;
    char maze[MAZE_NAME_SIZE];
    Difficulty difficulty;
    int team_size; /* bots included */
    int name_count;
    char names[MAX_PLAYERS][NAME_SIZE];
    int64_t ended_at; /* seconds since 1970 */
} ScoreEntry;

typedef struct {
    int count;
    ScoreEntry *scores; /* owned after decoding */
} ScoreList;

typedef struct {
    char version[32];
    int64_t uptime_s;
    int rooms, players, spectators, clients;
    int64_t ticks, late_ticks;
    int tick_us, tick_max_us;            /* mean and longest time for all rooms, of late */
    char storage_problem[SENTENCE_SIZE]; /* empty when all is being stored */
} ServerStatus;

void room_list_format(Json *json, RoomList *list);
void score_list_format(Json *json, ScoreList *list);
void server_status_format(Json *json, ServerStatus *status);
