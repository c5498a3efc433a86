/* All that the editor knows while a maze is open, and the parts that work on it. */
#pragma once

#include "client/mazetool/editor/bot_games.h"
#include "client/mazetool/editor/draft.h"
#include "client/mazetool/editor/sketch.h"
#include "client/mazetool/kit/prompt.h"
#include "client/mazetool/kit/viewport.h"
#include "common/maze/survey.h"

/* A brush's cell is a character of a maze's rows, or this. */
enum { BRUSH_BOX = 'B', BRUSH_COUNT = ACTION_PICK_LAST - ACTION_PICK + 1 };

typedef struct {
    char cell;
    const char *name, *advice;
} Brush;

extern const Brush brushes[BRUSH_COUNT];

typedef struct {
    int revision; /* of the sketch that it is about */
    MazeSurvey survey;
    int players, ghosts;
    bool playable;
    Problem fault; /* if it is not */
} Verdict;

typedef enum { NOTICE, WARNING } MessageKind;

typedef struct {
    Window *window;
    Document document;
    Sketch sketch;
    Verdict verdict;
    BotGames games;

    Point cursor;
    const Brush *brush;
    Mirroring mirroring;
    bool pen_down;
    char dragged_cell; /* what a held mouse button draws, or 0 */
    Action request;    /* what the drawing page has ended for */
    Problem message;
    MessageKind message_kind;

    Viewport viewport; /* as of the last frame */
    Point centre;
    bool follows_cursor;
    bool zoomed; /* by the user; otherwise the zoom is what fits */
    Zoom zoom;

    Draft draft;
    int drafted_revision;
    int64_t next_draft_ms;
    bool draft_failed;
} Editor;

/* Takes the rows over, as a new sketch with no history. */
void editor_begin(Editor *editor, Grid rows);
void editor_free(Editor *editor);

/* Brings the verdict up to date with the sketch. */
void editor_judge(Editor *editor);
/* Brings the draft up to date too. False, with a message, if it can't be written. */
bool editor_keep_draft(Editor *editor);
bool editor_has_changes(const Editor *editor);

/* Shows a message until the next key. */
void editor_say(Editor *editor, MessageKind kind, const char *format, ...) PRINTF_LIKE(3);

/* Draws the maze, a panel beside it, and a row of advice below. */
void editor_view_draw(Editor *editor, Canvas *canvas);

/* The page on which one draws. Its `self` is an Editor. When a key needs another page or another
 * program, the page ends and leaves that action in the editor's `request`. */
extern const Page editor_page;

static inline Backdrop editor_backdrop(Editor *editor)
{
    return (Backdrop){editor->window, &editor_page, editor};
}

/* Returns when the game has ended. A failure leaves a message in the editor. */
void editor_playtest(Editor *editor);
