/* The command `edit`, from opening a file to leaving it, with the questions on the way. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "client/mazetool/commands.h"
#include "client/mazetool/editor_page.h"
#include "client/mazetool/pick.h"
#include "client/mazetool/playtest.h"
#include "client/mazetool/prompt.h"
#include "common/base/numbers.h"
#include "common/base/program.h"
#include "common/base/text.h"
#include "common/maze/open.h"
#include "common/terms/limits.h"

static Backdrop behind(Editor *editor)
{
    return (Backdrop){editor->window, &editor_page, editor};
}

/* The question is about the file, and goes on from its name. */
static ToolAction ask(Editor *editor, const Document *document, const char *title,
                      const char *question, const char *yes, const char *no)
{
    Problem text;
    problem_set(&text, "%s %s", document->name, question);
    return prompt_ask(behind(editor), title, text.text, yes, no);
}

static bool write_file(Editor *editor, Document *document)
{
    Problem problem;
    if (!document_save(document, &editor->sketch.rows, &problem)) {
        editor_warn(editor, "Not saved: %.200s. Press %s to save under another name.", problem.text,
                    keys_words(IN_EDITOR, DO_SAVE_AS).name);
        return false;
    }
    draft_drop(&editor->draft);
    editor_say(editor, "Saved %s", document->path);
    return true;
}

static bool save_as(Editor *editor)
{
    char typed[PATH_MAX] = "", folder[PATH_MAX], path[PATH_MAX];
    const char *own = editor->document.path;
    snprintf(folder, sizeof folder, "%.*s", (int)(strrchr(own, '/') - own), own);
    Problem problem;
    problem_set(&problem, "Type a name, for a file in %.400s/", folder);
    if (!prompt_text(behind(editor), "Save as", problem.text, typed, sizeof typed))
        return false;
    Document other;
    problem_set(&problem, "that name is too long");
    if (!pick_path(folder, typed, path) || !document_name(&other, path, &problem)) {
        editor_warn(editor, "Not saved: %s", problem.text);
        return false;
    }
    bool saved = (other.contents.length == 0 ||
                  ask(editor, &other, "Save as", "is there already. Replace it?", "replace it",
                      "leave it") == DO_YES) &&
                 write_file(editor, &other);
    document_free(saved ? &editor->document : &other);
    if (saved)
        editor->document = other;
    return saved;
}

static bool save(Editor *editor)
{
    Document *document = &editor->document;
    const char *doubt =
        document_is_stale(document)
            ? "has been changed by another program since you began. Write over that?"
        : document->other_form ? "is written in another form. Saving rewrites it as plain rows of "
                                 "the characters that you see "
                                 "here, without any title, comment or numbered start. Rewrite it?"
                               : NULL;
    ToolAction answer =
        doubt ? ask(editor, document, "Save", doubt, "rewrite it", "save under another name")
              : DO_YES;
    return answer == DO_YES ? write_file(editor, document) : answer == DO_NO && save_as(editor);
}

static bool may_leave(Editor *editor)
{
    if (!editor_has_changes(editor))
        return true;
    ToolAction answer = ask(editor, &editor->document, "Quit",
                            "has changes that are not saved. Save them?", "save", "drop them");
    return answer == DO_NO || (answer == DO_YES && save(editor));
}

static void resize(Editor *editor)
{
    const Grid *rows = &editor->sketch.rows;
    char typed[24];
    snprintf(typed, sizeof typed, "%dx%d", rows->width, rows->height);
    Problem question;
    problem_set(
        &question,
        "Type a width and a height, from %dx%d to %dx%d. Up to %dx%d shows whole on any terminal.",
        SKETCH_MIN_SIDE_TILES, SKETCH_MIN_SIDE_TILES, MAX_PLAY_SIDE_TILES, MAX_PLAY_SIDE_TILES,
        MAZE_DEFAULT_WIDTH, MAZE_DEFAULT_HEIGHT);
    while (prompt_text(behind(editor), "Resize", question.text, typed, sizeof typed)) {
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
    editor_say(editor, "Press %s to get the earlier maze back.",
               keys_words(IN_EDITOR, DO_UNDO).name);
}

/* By the user, or by bots. */
static void have_it_played(Editor *editor, bool by_bots)
{
    uv_loop_t *loop = &editor->window->loop;
    Problem problem;
    editor_judge(editor);
    if (!editor->verdict.playable) {
        editor_warn(editor, "Not playable yet: %s.", editor->verdict.fault.text);
        return;
    }
    bot_games_stop(&editor->games);
    if (!by_bots)
        window_step_aside(editor->window);
    if (!(by_bots ? bot_games_start(&editor->games, loop, &editor->sketch.rows, &problem)
                  : playtest_run(loop, &editor->sketch.rows, editor->document.name,
                                 editor->window->ascii, &problem)))
        editor_warn(editor, "%s", problem.text);
}

/* Returns whether the user has left. */
static bool serve_request(Editor *editor)
{
    switch (editor->request) {
    case DO_QUIT:
        return may_leave(editor);
    case DO_SAVE:
        save(editor);
        break;
    case DO_SAVE_AS:
        save_as(editor);
        break;
    case DO_RESIZE:
        resize(editor);
        break;
    case DO_START_OVER:
        start_over(editor);
        break;
    case DO_PLAY:
    case DO_TRIAL:
        have_it_played(editor, editor->request == DO_TRIAL);
        break;
    case DO_CANCEL:
        (editor->games.running ? bot_games_stop : bot_games_clear)(&editor->games);
        break;
    default:
        prompt_help(behind(editor), IN_EDITOR);
    }
    return false;
}

static void begin_sketch(Editor *editor, Grid rows)
{
    sketch_free(&editor->sketch);
    editor->sketch = sketch_new(rows);
    editor->verdict.revision = 0;
    editor->cursor = editor->centre = (Point){rows.width / 2, rows.height / 2};
    editor->drafted_revision = editor->sketch.revision; /* nothing is worth keeping yet */
}

/* Takes the rows over. The draft is gone afterwards, unless the user backs out. */
static ToolAction offer_draft(Editor *editor, Draft *draft, Grid rows)
{
    Document *document = &editor->document;
    /* The saved maze goes into the history first, so that undo leads back to it. */
    begin_sketch(editor, grid_copy(document->rows.tiles ? &document->rows : &rows));
    sketch_replace(&editor->sketch, rows);
    editor->drafted_revision = editor->sketch.revision;
    ToolAction answer =
        editor_has_changes(editor)
            ? ask(editor, document, "Unsaved work",
                  "has changes that were never saved, which you see here. Go on with them?",
                  "go on", "drop them")
            : DO_NO;
    if (answer == DO_YES)
        TEXT_COPY(document->base_digest, draft->base_digest);
    /* The editor that wrote it may still be open, so this one goes on in a draft of its own. */
    if (answer == DO_NO || (answer == DO_YES && editor_keep_draft(editor)))
        draft_drop(draft);
    return answer;
}

/* Goes through the file's drafts until one is taken. Gives DO_NO if none is. */
static ToolAction offer_drafts(Editor *editor)
{
    for (;;) {
        Draft draft;
        Grid rows = draft_find(editor->document.path, &draft);
        if (!rows.tiles)
            return DO_NO;
        ToolAction answer = offer_draft(editor, &draft, rows);
        if (answer != DO_NO || draft.path[0]) /* one that can't be deleted would come up again */
            return answer;
    }
}

/* `model` is the built-in maze that was asked for, or NULL. False if the user backs out. */
static bool begin(Editor *editor, const Maze *model)
{
    ToolAction answer = offer_drafts(editor);
    if (answer != DO_NO)
        return answer == DO_YES;
    Grid rows = editor->document.rows.tiles ? grid_copy(&editor->document.rows)
                : model                     ? maze_to_rows(model)
                        : pick_origin(editor->window, MAZE_DEFAULT_WIDTH, MAZE_DEFAULT_HEIGHT);
    if (rows.tiles)
        begin_sketch(editor, rows);
    return rows.tiles;
}

/* Returns whether changes are left that the user has neither saved nor dropped. */
static bool run(Editor *editor)
{
    editor_say(editor,
               "Move with the arrows and draw with Space, or use the mouse. %s lists the keys.",
               keys_words(IN_EDITOR, DO_HELP).name);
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
    Buffer text = {0};
    maze_format(&editor->sketch.rows, &text);
    fputs(text.bytes, stdout);
    buffer_free(&text);
}

/* The document is open already if `has_file`. */
static int edit(Editor *editor, bool has_file, const Maze *model)
{
    Problem problem;
    if (!window_open(editor->window, "edit", &problem)) {
        program_complain("%s", problem.text);
        return EXIT_WRONG_CALL;
    }
    bool unsaved = (has_file || pick_file(editor->window, &editor->document)) &&
                   begin(editor, model) && run(editor);
    bot_games_clear(&editor->games);
    bool closed = window_close(editor->window, "edit", &problem);
    if (!closed)
        program_complain("%s", problem.text);
    if (unsaved)
        report_unsaved(editor);
    return !closed                            ? EXIT_WRONG_CALL
           : window_has_ended(editor->window) ? EXIT_FAILURE
                                              : EXIT_SUCCESS;
}

int tool_edit(const ToolOptions *options)
{
    const char *name = options->maze;
    Window window = {.ascii = options->ascii};
    Editor editor = {.window = &window, .brush = brushes, .follows_cursor = true};
    Maze model = {0};
    Problem problem;
    bool has_model = name && maze_name_is_reserved(name), has_file = name && !has_model,
         ready = true;
    if (name ? strcmp(name, "-") == 0 : options->legend != NULL)
        ready = problem_set(&problem, "edit needs the name of a file, %s",
                            name ? "not standard input" : "to go with --legend");
    else if (has_model)
        ready = maze_open(name, options->legend, &model, NULL, &problem);
    else if (has_file)
        ready = document_open(&editor.document, name, options->legend, &problem);
    if (!ready) {
        program_complain("%s", problem.text);
        return EXIT_WRONG_CALL;
    }
    int status = edit(&editor, has_file, has_model ? &model : NULL);
    maze_free(&model);
    maze_survey_free(&editor.verdict.survey);
    sketch_free(&editor.sketch);
    document_free(&editor.document);
    return status;
}
