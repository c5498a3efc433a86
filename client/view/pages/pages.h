/* The whole screens, and the pages and lists that they show. Each has a file of its own. */
#pragma once

#include "client/model/menus/menu.h"
#include "client/model/menus/score_book.h"
#include "client/model/menus/settings_page.h"
#include "client/model/play/controls.h"
#include "client/model/play/lobby.h"
#include "client/model/play/replay.h"
#include "client/view/arena/viewport.h"
#include "client/view/draw/canvas.h"
#include "client/view/widgets/pen.h"

/* The whole screen of a live game or a replay, drawn on a begun canvas of any size. */
void screen_draw_game(Canvas *canvas, Camera *camera, const Client *client,
                      const Controls *controls);
void screen_draw_replay(Canvas *canvas, Camera *camera, const Replay *replay);

/* The lists from which the leader chooses a mode, a stage or a maze. */
/* These two are boxes over the room. */
void lobby_lists_draw_modes(Canvas *canvas, const Lobby *lobby, const Welcome *welcome);
void lobby_lists_draw_stages(Canvas *canvas, const Lobby *lobby);
/* This one takes the room's place, with its preview where the room's maze would be. */
void lobby_lists_draw_mazes(Canvas *canvas, Rect area, const MazeList *list,
                            const Welcome *welcome);

/* The screens of the menu, under the game's logo. */
void title_draw(Canvas *canvas, const Menu *menu);

/* The body of the menu's Scores page. */
void score_page_write(Pen *pen, const ScoreBook *book);

/* Draws the Settings screen. */
void settings_list_draw(Canvas *canvas, const SettingsPage *page);
