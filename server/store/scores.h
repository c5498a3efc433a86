/* The table of scores, with one row for each game. */
#pragma once

#include "server/store/database.h"

/* What tells one table from another, in the order of the index. */
#define TABLE_COLUMNS "maze, maze_id, difficulty, team_size, lives, mode"
#define IN_TABLE "FROM scores WHERE (" TABLE_COLUMNS ") = (?1, ?2, ?3, ?4, ?5, ?6)"

/* A game that is there already keeps the higher of its two scores. Where there are too many
 * scores, a low one goes, which may be this one. */
bool scores_insert(Store *store, const GameScore *score, Problem *problem);
/* Both reply with the rank and the standings. */
bool scores_add(Store *store, StoreJob *job, Problem *problem);
bool scores_find_standings(Store *store, StoreJob *job, Problem *problem);
