/* This is all that the editor knows while a maze is open, and the parts that work on it. */
#pragma once

#include "client/mazetool/editor/bot_games.h"
#include "client/mazetool/editor/draft.h"
#include "client/mazetool/editor/sketch.h"
#include "client/mazetool/kit/prompt.h"
#include "client/mazetool/kit/viewport.h"
#include "common/maze/survey.h"

enum { BRUSH_COUNT = ACTION_PICK_LAST - ACTION_PICK + 1 };

typedef struct {
    char cell;
    const char *name, *advice;
} Brush;

extern const Brush brushes[BRUSH_COUNT];

typedef enum { NOTICE, WARNING } MessageKind;

typedef struct {
    Window window;
    Page page;
    Document document;
    Sketch sketch;
    MazeSurvey survey;
    int surveyed_revision;
    BotGames games;

    Point cursor;
    const Brush *brush;
    Mirroring mirroring;
    bool pen_down, has_left;
    char dragged_cell; /* A held mouse button draws this. Otherwise it is 0. */
    Problem message;
    MessageKind message_kind;

    Viewport viewport;
    bool zoomed; /* The user has chosen the zoom. Otherwise it is the largest that fits. */

    Draft draft;
    int drafted_revision;
    int64_t next_draft_ms;
    bool draft_failed;
} Editor;

/* Takes the rows over, as a new sketch with no history. */
void editor_begin(Editor *editor, Grid rows);

/* Brings the survey up to date with the sketch. */
void editor_judge(Editor *editor);
/* Brings the draft up to date too, or leaves a message if it can't be written. */
void editor_keep_draft(Editor *editor);
bool editor_has_changes(const Editor *editor);

/* Shows a message until the next key. */
void editor_say(Editor *editor, MessageKind kind, const char *format, ...) PRINTF_LIKE(3);

/* These two make the editor's page. Their `self` is an Editor. */
void editor_draw(void *self, Canvas *canvas);
int64_t editor_advance(void *self, int64_t now_ms);

/* Lets the user draw, until they leave or the window ends. */
void editor_follow_input(Editor *editor);

/* Both return whether the maze was saved. A failure leaves a message in the editor. */
bool editor_save(Editor *editor);
bool editor_save_as(Editor *editor);

/* Returns true once the changes are saved, or the user has chosen to drop them. */
bool editor_may_leave(Editor *editor);

/* Offers each draft of the file in turn. Gives ACTION_YES if the sketch now holds one, ACTION_NO if
 * there is none or all were dropped, and ACTION_BACK if the user backs out. */
Action editor_offer_drafts(Editor *editor);

/* Returns when the game has ended. A failure leaves a message in the editor. */
void editor_playtest(Editor *editor);
