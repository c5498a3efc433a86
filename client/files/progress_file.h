/* The journey's progress, in the data folder. Any number of clients may share the file. */
#pragma once

#include "client/model/profile/progress.h"
#include "common/base/problem.h"

/* Adds what the file holds to `progress`. No file is no failure. */
bool progress_file_load(Progress *progress, Problem *problem);
/* Adds `progress` to what the file holds. A file that can't be read is left as it is. */
bool progress_file_store(const Progress *progress, Problem *problem);
