/* The settings on disk: $XDG_CONFIG_HOME/pacmates/settings.ini. */
#pragma once

#include "client/model/profile/settings.h"

/* What can't be read keeps its usual value. Each fault is printed on standard error, and the first
 * is left in `fault` too, which is otherwise emptied. */
Settings settings_file_load(Problem *fault);
/* Writes what differs between the two into the file as it now is. */
bool settings_file_save(const Settings *before, const Settings *after, Problem *problem);
