/* The best ten of every table of scores, as pages of whole tables. */
#pragma once

#include "server/store/database.h"

/* As for store_read_scores. */
PageStatus pages_read(Store *store, int number, ScoreList *page, Problem *problem);
void pages_forget_bookmarks(Store *store, int first);
