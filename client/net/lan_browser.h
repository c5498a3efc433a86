/* The games that are announced on this machine's networks. It searches once a second. */
#pragma once

#include <uv.h>

#include "client/model/menus/join_page.h"

typedef struct LanBrowser LanBrowser;

/* It can't fail: with no network, the list stays empty until there is one. */
LanBrowser *lan_browser_start(uv_loop_t *loop);
/* Gives the page the games in the order in which they were found. One that has fallen silent goes
 * after a few seconds. Call it whenever the loop has woken, and at the time that it returns. */
int64_t lan_browser_advance(LanBrowser *browser, JoinPage *page, int64_t now_ms);
/* Its memory is freed when the loop next runs. NULL is fine. */
void lan_browser_stop(LanBrowser *browser);
