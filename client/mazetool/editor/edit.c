/* The command `edit`, from opening a file to leaving it. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "client/mazetool/editor/editor.h"
#include "client/mazetool/editor/editor_save.h"
#include "client/mazetool/editor/pick.h"
#include "client/mazetool/kit/options.h"
#include "common/base/numbers.h"
#include "common/maze/files/open.h"
#include "common/system/program.h"
#include "common/terms/limits.h"

static void resize(Editor *editor)
{
    const Grid *rows = &editor->sketch.rows;
    char typed[24];
    snprintf(typed, sizeof typed, "%dx%d", rows->width, rows->height);
    Problem question;
    problem_set(&question,
                "Type a width and a height, from %dx%d to %dx%d. Up to %dx%d shows whole at 80x24.",
                SKETCH_MIN_SIDE_TILES, SKETCH_MIN_SIDE_TILES, MAX_PLAY_SIDE_TILES,
                MAX_PLAY_SIDE_TILES, MAZE_DEFAULT_WIDTH, MAZE_DEFAULT_HEIGHT);
    while (prompt_text(editor_backdrop(editor), "Resize", question.text, typed, sizeof typed)) {
        int width, height;
        if (tool_parse_pair(typed, "xX, ", &width, &height) &&
            min_int(width, height) >= SKETCH_MIN_SIDE_TILES &&
            max_int(width, height) <= MAX_PLAY_SIDE_TILES) {
            sketch_resize(&editor->sketch, width, height);
            if (!grid_contains(rows, editor->cursor))
                editor->cursor = (Point){width / 2, height / 2};
            return;
        }
        problem_set(&question, "That is no size from %dx%d to %dx%d. Type one such as %dx%d.",
                    SKETCH_MIN_SIDE_TILES, SKETCH_MIN_SIDE_TILES, MAX_PLAY_SIDE_TILES,
                    MAX_PLAY_SIDE_TILES, MAZE_DEFAULT_WIDTH, MAZE_DEFAULT_HEIGHT);
    }
}

static void start_over(Editor *editor)
{
    Grid rows = pick_origin(editor->window, editor->sketch.rows.width, editor->sketch.rows.height);
    if (!rows.tiles)
        return;
    sketch_replace(&editor->sketch, rows);
    editor_say(editor, NOTICE, "Press %s to get the earlier maze back.",
               keymap_key_name(KEYS_EDITOR, ACTION_UNDO).text);
}

static bool check_playable(Editor *editor)
{
    editor_judge(editor);
    if (!editor->verdict.playable)
        editor_say(editor, WARNING, "Not playable yet: %s.", editor->verdict.fault.text);
    return editor->verdict.playable;
}

static void start_bots(Editor *editor)
{
    Problem problem;
    if (!bot_games_start(&editor->games, &editor->window->loop, &editor->sketch.rows, &problem))
        editor_say(editor, WARNING, "%s", problem.text);
}

/* Returns whether the user has left. */
static bool serve_request(Editor *editor)
{
    switch (editor->request) {
    case ACTION_QUIT:
        return editor_may_leave(editor);
    case ACTION_SAVE:
        editor_save(editor);
        break;
    case ACTION_SAVE_AS:
        editor_save_as(editor);
        break;
    case ACTION_RESIZE:
        resize(editor);
        break;
    case ACTION_START_OVER:
        start_over(editor);
        break;
    case ACTION_PLAYTEST:
        if (check_playable(editor))
            editor_playtest(editor);
        break;
    case ACTION_TRIAL:
        if (check_playable(editor))
            start_bots(editor);
        break;
    case ACTION_BACK:
        if (editor->games.running)
            bot_games_stop(&editor->games);
        else
            bot_games_clear(&editor->games);
        break;
    default:
        prompt_help(editor_backdrop(editor), KEYS_EDITOR);
    }
    return false;
}

/* `built_in` is the maze that a new file is to start from, or NULL. False if the user backs out. */
static bool begin(Editor *editor, const Maze *built_in)
{
    Action answer = editor_offer_drafts(editor);
    if (answer != ACTION_NO)
        return answer == ACTION_YES;
    Grid rows;
    if (editor->document.rows.tiles)
        rows = grid_copy(&editor->document.rows);
    else if (built_in)
        rows = maze_to_rows(built_in);
    else
        rows = pick_origin(editor->window, MAZE_DEFAULT_WIDTH, MAZE_DEFAULT_HEIGHT);
    if (rows.tiles)
        editor_begin(editor, rows);
    return rows.tiles;
}

/* Returns whether changes are left that the user has neither saved nor dropped. */
static bool run(Editor *editor)
{
    editor_say(editor, NOTICE,
               "Move with the arrows and draw with Space, or use the mouse. %s lists the keys.",
               keymap_key_name(KEYS_EDITOR, ACTION_HELP).text);
    while (window_show(editor->window, &editor_page, editor)) {
        if (editor->drafted_revision != editor->sketch.revision)
            editor_keep_draft(editor);
        if (serve_request(editor)) {
            draft_drop(&editor->draft);
            return false;
        }
    }
    editor_keep_draft(editor);
    return editor_has_changes(editor);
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
    Window window;
    Editor editor = {.window = &window, .brush = brushes, .follows_cursor = true};
    Maze built_in = {0};
    Problem problem;
    int status = EXIT_WRONG_CALL;
    if (!open_named(options, &editor.document, &built_in, &problem)) {
        program_complain("%s", problem.text);
    } else if (window_open(&window, "edit", options->ascii)) {
        bool has_file = editor.document.path[0] || pick_file(&window, &editor.document);
        bool unsaved =
            has_file && begin(&editor, built_in.grid.tiles ? &built_in : NULL) && run(&editor);
        bot_games_clear(&editor.games);
        status = window_close(&window);
        if (unsaved)
            report_unsaved(&editor);
    }
    maze_free(&built_in);
    editor_free(&editor);
    return status;
}
