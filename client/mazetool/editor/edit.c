/* Carries out the command `edit`, from opening a file to leaving it. */
#include <stdio.h>
#include <string.h>

#include "client/mazetool/editor/editor.h"
#include "client/mazetool/editor/pick.h"
#include "client/mazetool/kit/options.h"
#include "common/maze/files/open.h"
#include "common/system/program.h"

/* A new file starts from `built_in` if that has tiles. Returns false if the user backs out. */
static bool begin(Editor *editor, const Maze *built_in)
{
    Action answer = editor_offer_drafts(editor);
    if (answer != ACTION_NO)
        return answer == ACTION_YES;
    Grid rows;
    if (editor->document.rows.tiles)
        rows = grid_copy(&editor->document.rows);
    else if (built_in->grid.tiles)
        rows = maze_to_rows(built_in);
    else
        rows = pick_origin(&editor->window, MAZE_DEFAULT_WIDTH, MAZE_DEFAULT_HEIGHT);
    if (rows.tiles)
        editor_begin(editor, rows);
    return rows.tiles;
}

/* Backing out of a later page leads back to the list of files. */
static bool pick_and_begin(Editor *editor, const Maze *built_in)
{
    while (pick_file(&editor->window, &editor->document)) {
        if (begin(editor, built_in))
            return true;
        draft_release(&editor->draft);
        document_free(&editor->document);
    }
    return false;
}

/* With no draft, the terminal is the last place that can keep the work. */
static void report_unsaved(const Editor *editor)
{
    const char *name = editor->document.name;
    if (!editor->draft_failed) {
        program_complain("%s is not saved; edit it again to get your changes back", name);
        return;
    }
    program_complain("%s is not saved, and the changes can't be kept aside, so here they are:",
                     name);
    maze_write(&editor->sketch.rows, stdout);
}

/* Opens what the command line names, if anything: a file, or a built-in maze to start from. */
static bool open_named(const ToolOptions *options, Document *document, Maze *built_in,
                       Problem *problem)
{
    const char *name = options->maze;
    if (!name)
        return !options->legend ||
               problem_set(problem, "edit needs the name of a file, to go with --legend");
    if (strcmp(name, "-") == 0)
        return problem_set(problem, "edit needs the name of a file, not standard input");
    if (maze_name_is_reserved(name))
        return maze_open(name, options->legend, built_in, NULL, problem);
    return document_open(document, name, options->legend, problem);
}

int tool_edit(const ToolOptions *options)
{
    Editor editor = {.page = {&editor.window, &editor, editor_draw, editor_advance},
                     .brush = brushes};
    Maze built_in = {0};
    Problem problem;
    int status = EXIT_WRONG_CALL;
    if (!open_named(options, &editor.document, &built_in, &problem)) {
        program_complain("%s", problem.text);
    } else if (window_open(&editor.window, "edit", options->ascii)) {
        bool begun = editor.document.path.text[0] ? begin(&editor, &built_in)
                                                  : pick_and_begin(&editor, &built_in);
        if (begun)
            editor_follow_input(&editor);
        bot_games_clear(&editor.games);
        status = window_close(&editor.window);
        if (begun && !editor.has_left && editor_has_changes(&editor))
            report_unsaved(&editor);
    }
    maze_free(&built_in);
    maze_survey_free(&editor.survey);
    draft_release(&editor.draft);
    sketch_free(&editor.sketch);
    document_free(&editor.document);
    return status;
}
