/* The table of scores, with one row for each game. */
#pragma once

#include "server/store/database.h"

/* A game that is there already keeps the higher of its two scores. */
bool scores_insert(Store *store, const GameScore *score, Problem *problem);
/* Sets its rank and its standings. */
bool scores_find_standings(Store *store, GameScore *score, Problem *problem);
/* Appends to the list. */
bool scores_list_best(Store *store, ScoreList *list, Problem *problem);
