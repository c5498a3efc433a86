/* The whole screens, and the pages and lists that they show. Each has a file of its own. */
#pragma once

#include "client/model/menus/menu.h"
#include "client/model/menus/settings_page.h"
#include "client/model/play/controls.h"
#include "client/model/play/replay.h"
#include "client/view/arena/scene.h"
#include "client/view/arena/viewport.h"
#include "client/view/draw/canvas.h"
#include "client/view/widgets/pen.h"

/* The whole screen of a live game or a replay, drawn on a begun canvas of any size. */
void game_view_draw(Canvas *canvas, Camera *camera, const Client *client, const Controls *controls);
void game_view_draw_replay(Canvas *canvas, Camera *camera, const Replay *replay);

/* The lists from which the leader chooses a mode, a stage or a maze. These two are boxes over the
 * room. */
void lobby_lists_draw_modes(Canvas *canvas, const Lobby *lobby, const Welcome *welcome);
void lobby_lists_draw_stages(Canvas *canvas, const Lobby *lobby, const Welcome *welcome);
/* This one takes the room's place, with its preview where the room's maze would be. */
void lobby_lists_draw_mazes(Canvas *canvas, Rect area, const MazeList *list,
                            const Welcome *welcome);

/* Draws the card over that area if a stage has just been cleared. `progress` is NULL for a replay.
 */
void stage_card_draw(Canvas *canvas, Rect area, const Scene *scene, const Progress *progress);

/* The screens of the menu, under the game's logo. */
void menu_view_draw(Canvas *canvas, const Menu *menu);

/* The game's name in large letters, and a chase that runs under it. */
enum { LOGO_ROWS = 4, PARADE_ROWS = 4 };
void logo_draw(Canvas *canvas, int y);
/* It runs for a while from `since_ms`, and then stands still, to cost nothing. */
void logo_draw_parade(Canvas *canvas, int y, int64_t since_ms);

/* The menu's Settings page. */
void settings_view_draw(Canvas *canvas, const SettingsPage *page);
