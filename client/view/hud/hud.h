/* What is drawn over and around the maze. Each part has a file of its own. */
#pragma once

#include "client/model/address/invites.h"
#include "client/model/play/controls.h"
#include "client/view/arena/scene.h"
#include "client/view/arena/viewport.h"
#include "client/view/draw/canvas.h"

/* The column beside the maze: score, team, settings or ghosts or chat, and keys. */
enum { PANEL_COLUMNS = 21, WIDE_PANEL_COLUMNS = 28, PANEL_ROWS = 23 };

/* What goes before `part` of a remark, so that no spectator can pass for a player. */
const char *panel_speaker_mark(const Remark *remark, const char *part);

/* `corner` goes beside the room's name. */
void panel_draw(Canvas *canvas, Rect area, const Scene *scene, const char *corner);

/* The score, lives and other numbers that the mode has, one to a row. Their number does
 * not change while a level is played. A pen with few rows gets those that matter most. */
void gauges_write(Pen *pen, const Scene *scene);

/* The panel's list of ghosts shows their states, and under the overlay the reason for each. This
 * returns how many rows it needs. */
int ghost_list_rows(const Scene *scene);
/* Writes as many ghosts as fit, and then an empty row. */
void ghost_list_write(Pen *pen, const Scene *scene);

/* What each phase puts over the maze: the lobby's prompt, the countdown, a pause, the results. */
void banner_draw(Canvas *canvas, Rect area, const Viewport *viewport, const Scene *scene);

/* The box at the end of a game: how it ended, who did what, and its place among the high scores. It
 * may reach past the right of `area`, over the panel. */
void results_draw(Canvas *canvas, Rect area, const Scene *scene);

/* One row with the scores that win a daily's medals. The best that is won has a star. */
void medals_write(Pen *pen, const Snapshot *snapshot);
/* One row, or none if there is no streak. */
void medals_write_streak(Pen *pen, const Streak *streak);

/* The rows that ask a player to get ready, in the lobby and at the results. */
int readiness_rows(const Scene *scene);
/* Leaves the pen in its last row, which is empty unless the game is about to start. */
void readiness_write(Pen *pen, const Scene *scene, Hint prompt);

/* The row under the maze: what is being typed or asked, the headline, or else a hint. */
void status_row_write(Pen *pen, const Scene *scene, const Controls *controls);
/* The row above it in a fight: what this player should do now. */
void status_row_write_advice(Pen *pen, const Scene *scene);
/* Writes only the headline. A remark that is longer than the row is shown a row at a time. False
 * once it is over. */
bool status_row_write_headline(Pen *pen, const Scene *scene);

/* The host's invites, one of each kind. They take whole rows and have no frame, so that selecting
 * one with the mouse takes the command and nothing else. `marked` is the index of the invite that a
 * key copies. */
int invite_band_rows(const Invites *invites, int marked, const char *fingerprint,
                     int canvas_columns);
/* It clears the whole rows of `area`, and leaves its columns only for an invite that needs more. */
void invite_band_draw(Canvas *canvas, Rect area, const Invites *invites, int marked,
                      const RoomState *room);
