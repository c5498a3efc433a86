#include "client/mazetool/editor/editor.h"

#include <stdarg.h>

#include "common/base/text.h"

enum { DRAFT_MS = 200 };

/* They are in the order of their keys. */
const Brush brushes[BRUSH_COUNT] = {
    {TILE_WALL, "wall", "Corridors one tile wide, with no dead ends, play best."},
    {TILE_FLOOR, "floor", "Open a row or a column at both ends to make a tunnel."},
    {TILE_DOT, "dot", "A maze is cleared when every dot and cookie is eaten."},
    {TILE_COOKIE, "cookie", "For a few seconds after a cookie, players can eat ghosts."},
    {CELL_PLAYER, "player",
     "Players take the first four starts, in reading order; one serves all."},
    {CELL_GHOST, "ghost", "Each start is one ghost. With none, the game picks a far corner."},
    {BRUSH_BOX, "box", "A home for four ghosts, with its door and a corridor round it."},
    {TILE_DOOR, "door", "Only a ghost that is leaving its box or going back can pass a door."},
    {TILE_GATE, "gate", "Every gate is open while a player stands on any plate."},
    {TILE_PLATE, "plate", "A plate opens every gate. Players must reach one with the gates shut."},
};

void editor_begin(Editor *editor, Grid rows)
{
    sketch_free(&editor->sketch);
    editor->sketch = sketch_new(rows);
    editor->surveyed_revision = 0;
    editor->cursor = editor->viewport.centre = (Point){rows.width / 2, rows.height / 2};
    editor->drafted_revision = editor->sketch.revision; /* Nothing is worth keeping yet. */
}

void editor_judge(Editor *editor)
{
    if (editor->surveyed_revision == editor->sketch.revision)
        return;
    editor->surveyed_revision = editor->sketch.revision;
    Maze maze = maze_from_rows(&editor->sketch.rows);
    maze_survey_free(&editor->survey);
    editor->survey = maze_survey(&maze);
    maze_free(&maze);
    /* With no start, the survey's words are for a file, and it finds all food out of reach. */
    if (editor->survey.player_starts == 0) {
        problem_set(&editor->survey.fault, "the maze has no player start");
        editor->survey.unreachable_count = 0;
    }
}

bool editor_has_changes(const Editor *editor)
{
    return !document_holds(&editor->document, &editor->sketch.rows);
}

void editor_keep_draft(Editor *editor)
{
    Problem problem;
    bool kept = true;
    if (editor_has_changes(editor))
        kept = draft_keep(&editor->draft, &editor->document, &editor->sketch.rows, &problem);
    else
        draft_drop(&editor->draft);
    if (!kept && !editor->draft_failed)
        editor_say(editor, WARNING, "Save often: unsaved work can't be kept aside (%.200s).",
                   problem.text);
    editor->drafted_revision = editor->sketch.revision;
    editor->draft_failed = !kept;
}

/* A change goes into the draft at once, and those that follow it closely go together. */
int64_t editor_advance(void *self, int64_t now_ms)
{
    Editor *editor = self;
    if (editor->drafted_revision == editor->sketch.revision)
        return NEVER_MS;
    if (now_ms < editor->next_draft_ms)
        return editor->next_draft_ms;
    editor_keep_draft(editor);
    editor->next_draft_ms = now_ms + DRAFT_MS;
    return NEVER_MS;
}

void editor_say(Editor *editor, MessageKind kind, const char *format, ...)
{
    char text[sizeof editor->message.text];
    va_list items;
    va_start(items, format);
    vsnprintf(text, sizeof text, format, items);
    va_end(items);
    text_sanitize(text, editor->message.text, sizeof editor->message.text);
    editor->message_kind = kind;
}
