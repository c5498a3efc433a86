#include "client/mazetool/editor/pick.h"

#include <stdlib.h>
#include <string.h>

#include "client/mazetool/editor/draft.h"
#include "client/mazetool/editor/sketch.h"
#include "client/mazetool/kit/viewport.h"
#include "client/model/field.h"
#include "common/base/alloc.h"
#include "common/base/numbers.h"
#include "common/base/text.h"
#include "common/maze/files/open.h"
#include "common/system/file.h"
#include "common/system/path.h"

enum { TYPED_NAME_SIZE = 64, LIST_COLUMNS = 21, HINT_ROWS = 2 };

typedef enum { NEW_NAME, DRAFT, SAVED, BLANK, GENERATED, BUILT_IN } ChoiceKind;

typedef struct {
    ChoiceKind kind;
    Path name; /* For a file it is the path, of which only the last part is shown. */
} Choice;

/* A chooser is a list beside a picture of the maze in its marked row. */
typedef struct {
    Window *window;
    const char *title, *advice;
    Choice *choices;
    int count, marked, first_row;
    Rect list;
    Grid preview;
    char typed[TYPED_NAME_SIZE];
    Problem complaint; /* It stands in for the advice until the next key. */
    Point size;        /* A blank or generated maze gets this size. */
} Chooser;

/* A file that has a draft is listed only once. */
static void add(Chooser *chooser, ChoiceKind kind, const char *name)
{
    for (int i = 1; i < chooser->count && chooser->choices[i].kind == DRAFT; i++)
        if (strcmp(chooser->choices[i].name.text, name) == 0)
            return;
    chooser->choices = alloc_resize(chooser->choices, (chooser->count + 1) * sizeof(Choice));
    chooser->choices[chooser->count++] = (Choice){kind, path_format("%s", name)};
}

static Grid preview_of(const Choice *choice, Point size)
{
    Grid rows = {0};
    Maze maze;
    Problem unheard;
    Document document;
    if (choice->kind == BLANK) {
        rows = sketch_blank(size.x, size.y);
    } else if (choice->kind == DRAFT) {
        Draft draft = {0};
        rows = draft_find(choice->name.text, &draft);
        draft_release(&draft);
    } else if (choice->kind == SAVED &&
               document_open(&document, choice->name.text, NULL, &unheard)) {
        rows = document.rows;
        buffer_free(&document.contents);
    } else if ((choice->kind == BUILT_IN &&
                maze_open(choice->name.text, NULL, &maze, NULL, &unheard)) ||
               (choice->kind == GENERATED &&
                maze_generate(max_int(size.x, MAZE_GENERATE_MIN_WIDTH),
                              max_int(size.y, MAZE_GENERATE_MIN_HEIGHT), uv_hrtime(), &maze,
                              &unheard))) {
        rows = maze_to_rows(&maze);
        maze_free(&maze);
    }
    return rows;
}

/* Marking a generated maze again makes another. */
static void mark(Chooser *chooser, int row)
{
    chooser->marked = clamp_int(row, 0, chooser->count - 1);
    grid_free(&chooser->preview);
    chooser->preview = preview_of(&chooser->choices[chooser->marked], chooser->size);
}

static void draw_list(Chooser *chooser, Pen *pen)
{
    int room = clamp_int(pen_rows_left(pen) - HINT_ROWS, 1, chooser->count);
    chooser->first_row = clamp_int(chooser->first_row, chooser->marked - room + 1, chooser->marked);
    chooser->list = (Rect){pen->at.x, pen->at.y, LIST_COLUMNS, room};
    for (int row = chooser->first_row; row < min_int(chooser->first_row + room, chooser->count);
         row++) {
        const Choice *choice = &chooser->choices[row];
        char label[TYPED_NAME_SIZE];
        text_sanitize(path_name(choice->name.text), label, sizeof label);
        bool marked = row == chooser->marked;
        Style style = marked ? style_bold(INK_PLAYER) : style_plain(INK_TEXT);
        pen_print(pen, style, "%s%s", marked ? "► " : "  ", choice->kind == DRAFT ? "* " : "");
        pen_fit(pen, style, label, pen_columns_left(pen));
        if (choice->kind == NEW_NAME)
            pen_typing(pen, chooser->typed, pen_columns_left(pen));
        pen_down(pen, 1);
    }
}

static void draw(void *self, Canvas *canvas)
{
    static const Action hints[] = {ACTION_ACCEPT, ACTION_BACK, ACTION_NONE};
    Chooser *chooser = self;
    Pen pen = pen_in(canvas, (Rect){0, 0, LIST_COLUMNS, canvas->height - 1});
    pen_print(&pen, style_bold(INK_BRIGHT), "%s", chooser->title);
    pen_down(&pen, 2);
    draw_list(chooser, &pen);
    pen_down(&pen, 1);
    window_hints(chooser->window, &pen, KEYS_PROMPT, hints);

    const Grid *maze = &chooser->preview;
    Rect area = {LIST_COLUMNS + 1, 0, canvas->width - LIST_COLUMNS - 1, canvas->height - 1};
    pen = pen_in(canvas, maze->tiles ? (Rect){0, area.height, canvas->width, 1}
                                     : (Rect){area.x + 1, 2, area.width - 2, area.height});
    bool complains = chooser->complaint.text[0];
    pen_wrap(&pen, complains ? style_bold(INK_ALERT) : style_plain(INK_TEXT),
             complains ? chooser->complaint.text : chooser->advice);
    if (!maze->tiles)
        return;
    Viewport viewport = {.zoom = viewport_best_zoom(area, maze, ZOOM_NARROW, ZOOM_SQUARE)};
    viewport_place(&viewport, area, maze);
    viewport_draw_rows(canvas, &viewport, maze);
}

/* One click shows a row, and a second takes it. Returns whether this click took one. */
static bool point(Chooser *chooser, Mouse mouse)
{
    if (mouse.action == MOUSE_WHEEL)
        mark(chooser, chooser->marked + direction_dy(mouse.wheel));
    if (mouse.action != MOUSE_PRESS || !rect_contains(chooser->list, mouse.cell))
        return false;
    int row = chooser->first_row + mouse.cell.y - chooser->list.y;
    if (row == chooser->marked)
        return true;
    mark(chooser, row);
    return false;
}

/* Returns true when the user takes the marked row, and false if they back out. */
static bool choose(Chooser *chooser)
{
    Page page = {chooser->window, chooser, .draw = draw};
    bool can_type = chooser->choices[0].kind == NEW_NAME;
    mark(chooser, 0);
    for (Input input; window_read(&page, &input);) {
        Action action = keymap_action(KEYS_PROMPT, input.key);
        if (input.key)
            chooser->complaint.text[0] = '\0';
        if (action == ACTION_BACK ||
            (!can_type && keymap_action(KEYS_EDITOR, input.key) == ACTION_QUIT))
            return false;
        if (input.key ? action == ACTION_ACCEPT : point(chooser, input.mouse)) {
            if (chooser->marked > 0 || !can_type || chooser->typed[0])
                return true;
        } else if (action_direction(action) != DIR_NONE) {
            mark(chooser, chooser->marked + direction_dy(action_direction(action)));
        } else if (can_type && input.key) {
            mark(chooser, 0);
            field_edit(chooser->typed, sizeof chooser->typed, input.key, INT_MAX);
        }
    }
    return false;
}

static void add_folder(Chooser *chooser, const char *folder)
{
    char real[PATH_MAX]; /* Drafts name a file by its real path. */
    if (!realpath(folder, real))
        return;
    uv_fs_t listing;
    uv_fs_scandir(NULL, &listing, real, 0, NULL);
    for (uv_dirent_t entry; uv_fs_scandir_next(&listing, &entry) == 0;)
        if (entry.name[0] != '.')
            add(chooser, SAVED, path_format("%s/%s", real, entry.name).text);
    uv_fs_req_cleanup(&listing);
}

Path pick_path(const char *folder, const char *typed)
{
    bool has_ending = path_ending(typed);
    return path_format("%s%s%s", typed[0] == '/' ? "" : folder, typed, has_ending ? "" : ".txt");
}

static bool open_typed(const char *typed, Document *document, Problem *problem)
{
    if (typed[0] == '.' || strchr(typed, '/'))
        return problem_set(problem, "A name can't start with a dot or hold a slash.");
    Path folder = user_path(USER_DATA, USER_MAZES "/");
    int error = file_make_folders(folder.text);
    if (error)
        return problem_set(problem, "There is no folder for your mazes: %s.", strerror(error));
    return document_open(document, pick_path(folder.text, typed).text, NULL, problem);
}

bool pick_file(Window *window, Document *document)
{
    Chooser chooser = {window, .title = "Your mazes"};
    add(&chooser, NEW_NAME, "New: ");
    for (DraftScan scan = {0}; draft_scan(&scan);)
        add(&chooser, DRAFT, scan.contents.bytes);
    add_folder(&chooser, user_path(USER_DATA, USER_MAZES).text);
    chooser.advice =
        chooser.count == 1 ? "Type a name for your maze. The game's lobby will offer it."
        : chooser.choices[1].kind == DRAFT
            ? "Type a name for a new maze, or choose one with ↑ ↓. A * marks unsaved work."
            : "Type a name for a new maze, or choose one with ↑ ↓.";
    bool opened = false;
    while (!opened && choose(&chooser)) {
        Problem problem = {""};
        opened = chooser.marked == 0
                     ? open_typed(chooser.typed, document, &problem)
                     : document_open(document, chooser.choices[chooser.marked].name.text, NULL,
                                     &problem);
        text_sanitize(problem.text, chooser.complaint.text, sizeof chooser.complaint.text);
    }
    grid_free(&chooser.preview);
    free(chooser.choices);
    return opened;
}

Grid pick_origin(Window *window, int width, int height)
{
    Chooser chooser = {window, "Start from",
                       "Choose with ↑ ↓. On a generated maze, → makes another.",
                       .size = {width, height}};
    add(&chooser, BLANK, "a blank maze");
    add(&chooser, GENERATED, "a generated one");
    for (int i = 0; i < maze_builtin_count(); i++)
        add(&chooser, BUILT_IN, maze_builtin_name(i));
    if (!choose(&chooser))
        grid_free(&chooser.preview);
    free(chooser.choices);
    return chooser.preview;
}
