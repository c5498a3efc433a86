/* The table of scores, with one row for each game. */
#pragma once

#include "server/store/database.h"

/* A game that is there already keeps the higher of its two scores. */
bool scores_insert(Store *store, const GameScore *score, Problem *problem);
bool scores_find_rank(Store *store, GameScore *score, Problem *problem);
/* Appends to the list. */
bool scores_list_best(Store *store, ScoreList *list, Problem *problem);
