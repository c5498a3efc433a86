/* All that the editor knows while a maze is open. */
#pragma once

#include "client/mazetool/editor/bot_games.h"
#include "client/mazetool/editor/draft.h"
#include "client/mazetool/editor/sketch.h"
#include "client/mazetool/kit/plan.h"
#include "client/mazetool/kit/window.h"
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
    Problem message;   /* until the next key */
    bool message_is_bad;

    Plan plan; /* as of the last picture */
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

void editor_say(Editor *editor, const char *format, ...) PRINTF_LIKE(2);
void editor_warn(Editor *editor, const char *format, ...) PRINTF_LIKE(2);
