/* The best ten of every table of scores, as pages of whole tables. */
#pragma once

#include "server/store/database.h"

/* A page is quick to find if the one before it was ever read. The way to any other is walked a part
 * at a time, which leaves the job unfinished. */
bool pages_read(Store *store, StoreJob *job, Problem *problem);
void pages_forget_bookmarks(Store *store, int first);
