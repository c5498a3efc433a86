/* The games that are announced on this machine's networks. It searches once a second. */
#pragma once

#include <uv.h>

#include "client/model/menus/join_page.h"

typedef struct LanBrowser LanBrowser;

/* It can't fail: with no network, the list stays empty until there is one. Each change happens in
 * a callback of the loop, so look at the list again after uv_run. */
LanBrowser *lan_browser_start(uv_loop_t *loop);
/* In the order in which they were found. One that has fallen silent goes after a few seconds. */
const NearbyGame *lan_browser_games(const LanBrowser *browser, int *count);
/* Its memory is freed when the loop next runs. NULL is fine. */
void lan_browser_stop(LanBrowser *browser);
