/* The replies to a query: rooms, scores and status. */
#pragma once

#include <stdint.h>

#include "protocol/json.h"
#include "protocol/protocol.h"
#include "protocol/state.h"

enum {
    MAX_LISTED_ROOMS = 500,
    MAX_LISTED_SCORES = 150, /* on one page */
    GAME_ID_SIZE = 32 + 1,
    SENTENCE_SIZE = 600 + 1,
};

typedef struct {
    char name[ROOM_SIZE];
    char leader[NAME_SIZE]; /* empty if nobody is connected */
    Phase phase;
    int players; /* people, held seats included */
    int bots, spectators;
    int level, score;
    char maze[MAZE_NAME_SIZE];
    Difficulty difficulty;
    ModeId mode;
} RoomSummary;

typedef struct {
    int total; /* more than `count` when the list was cut */
    int count;
    RoomSummary *rooms; /* owned after decoding */
} RoomList;

/* The id of a maze file in scores and saves from release 1.0.0, which noted only its name. */
#define UNKNOWN_MAZE_ID "unknown"

/* A score is ranked in the table of its mode, edition, maze, difficulty, team, bots and lives. */
typedef struct {
    int rank;
    int score, level;
    ModeId mode;
    int edition;                /* of the mode's rules */
    char maze[MAZE_NAME_SIZE];  /* or the journey's first stage, or a daily's date */
    char maze_id[MAZE_ID_SIZE]; /* a digest of a maze file; empty for the game's own mazes */
    Difficulty difficulty;
    int team_size; /* bots included */
    int team_bots;
    int lives;      /* at the start */
    int name_count; /* 0 for an unlisted room */
    char names[MAX_PLAYERS][NAME_SIZE];
    int64_t ended_at; /* seconds since 1970 */
} ScoreEntry;

/* A score as it is stored: one for each game. */
typedef struct {
    char game_id[GAME_ID_SIZE];
    ScoreEntry entry;
    int bringer; /* stands for the address that brought its maze; otherwise 0 */
} GameScore;

typedef struct {
    int count;
    ScoreEntry *scores; /* owned after decoding */
    bool more;          /* tables follow on the next page */
} ScoreList;

typedef struct {
    char version[32];
    int64_t uptime_s;
    int rooms, players, spectators, clients;
    int64_t ticks, late_ticks;
    int tick_us, tick_max_us;            /* mean and longest time for all rooms, of late */
    char storage_problem[SENTENCE_SIZE]; /* empty when all is being stored */
} ServerStatus;

/* Returns whether the score's table is named by a digest of the maze file, and not by the file's
 * name. */
bool score_is_of_content(const ScoreEntry *entry);
bool scores_share_table(const ScoreEntry *a, const ScoreEntry *b);
/* By table, and within one by rank and age. */
void score_list_sort(ScoreList *list);

void room_list_format(Json *json, RoomList *list);
void score_list_format(Json *json, ScoreList *list);
void server_status_format(Json *json, ServerStatus *status);
