/* The stored scores, one for each game. Games that can be compared form a table of their own. */
#pragma once

#include "server/store/database.h"

/* A game that is there already keeps the higher of its two scores. If there are too many scores, a
 * low one is dropped, which may be this one. The game counts as ended at `asked_at`. */
bool scores_insert(Store *store, StoreRequest request);
/* Both reply with the rank and the standings. */
bool scores_add(Store *store, StoreReply *reply);
bool scores_find_standings(Store *store, StoreReply *reply);

bool scores_forget_name(Store *store, StoreReply *reply);

/* A page holds the best ten of as many tables as fit. It is quick to find if the page before it has
 * a bookmark. Otherwise each call reads a few pages on the way, and leaves the reply unfinished. */
bool scores_read_page(Store *store, StoreReply *reply);
/* Forgets the bookmarks of the pages from `first` on. */
void scores_forget_bookmarks(Store *store, int first);
