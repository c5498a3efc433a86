#include "client/mazetool/editor/pick.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "client/mazetool/editor/draft.h"
#include "client/mazetool/editor/sketch.h"
#include "client/mazetool/kit/chooser.h"
#include "common/base/alloc.h"
#include "common/base/numbers.h"
#include "common/base/text.h"
#include "common/system/file.h"
#include "common/system/user_path.h"

enum { TYPED_NAME_SIZE = 64 };

typedef struct {
    char *path; /* owned */
    char label[TYPED_NAME_SIZE];
} Entry;

typedef struct {
    Entry *entries; /* owned; the first row of the list is not among them */
    int count;
    int draft_count; /* those with unsaved work come first */
} Files;

static void add_entry(Files *files, const char *path, bool has_draft)
{
    for (int i = 0; i < files->draft_count; i++)
        if (strcmp(files->entries[i].path, path) == 0)
            return;
    files->entries = alloc_resize(files->entries, (files->count + 1) * sizeof(Entry));
    Entry *entry = &files->entries[files->count++];
    *entry = (Entry){.path = alloc_checked(strdup(path))};
    files->draft_count += has_draft;
    const char *mark = has_draft ? "* " : "";
    TEXT_COPY(entry->label, mark);
    text_sanitize(strrchr(path, '/') + 1, entry->label + strlen(mark),
                  sizeof entry->label - strlen(mark));
}

static void add_draft(void *files, const char *path)
{
    add_entry(files, path, true);
}

static void add_folder(Files *files, const char *folder)
{
    char real[PATH_MAX]; /* as drafts name it */
    struct dirent **names;
    int count = realpath(folder, real) ? scandir(real, &names, NULL, alphasort) : -1;
    for (int i = 0; i < count; i++) {
        char path[PATH_MAX + sizeof names[i]->d_name];
        snprintf(path, sizeof path, "%s/%s", real, names[i]->d_name);
        if (names[i]->d_name[0] != '.')
            add_entry(files, path, false);
        free(names[i]);
    }
    if (count >= 0)
        free(names);
}

static const char *label_file(void *self, int row)
{
    return row == 0 ? "New: " : ((Files *)self)->entries[row - 1].label;
}

static Grid preview_file(void *self, int row)
{
    if (row == 0)
        return (Grid){0};
    const Files *files = self;
    const Entry *entry = &files->entries[row - 1];
    if (row <= files->draft_count) {
        Draft draft = {0};
        Grid rows = draft_find(entry->path, &draft);
        draft_release(&draft);
        return rows;
    }
    Document document;
    if (!document_open(&document, entry->path, NULL, &(Problem){""}))
        return (Grid){0};
    buffer_free(&document.contents);
    return document.rows;
}

bool pick_path(const char *folder, const char *typed, char path[PATH_MAX])
{
    const char *slash = strrchr(typed, '/');
    bool absolute = typed[0] == '/', has_ending = strchr(slash ? slash : typed, '.');
    return snprintf(path, PATH_MAX, "%s%s%s%s", absolute ? "" : folder, absolute ? "" : "/", typed,
                    has_ending ? "" : ".txt") < PATH_MAX;
}

static bool open_typed(const char *typed, Document *document, Problem *problem)
{
    if (typed[0] == '.' || strchr(typed, '/'))
        return problem_set(problem, "A name can't start with a dot or hold a slash.");
    char folder[PATH_MAX], path[PATH_MAX];
    int error = user_path(USER_DATA, USER_MAZES, folder);
    if (!error && !file_make_folder(folder))
        error = errno;
    if (!error && !pick_path(folder, typed, path))
        error = ENAMETOOLONG;
    if (error)
        return problem_set(problem, "There is no folder for your mazes: %s.", strerror(error));
    return document_open(document, path, NULL, problem);
}

static const char *advice_on(const Files *files)
{
    if (files->draft_count > 0)
        return "Type a name for a new maze, or choose one with ↑ ↓. A * marks unsaved work.";
    return files->count > 0 ? "Type a name for a new maze, or choose one with ↑ ↓."
                            : "Type a name for your maze. The game's lobby will offer it.";
}

bool pick_file(Window *window, Document *document)
{
    Files files = {0};
    char folder[PATH_MAX], typed[TYPED_NAME_SIZE] = "", complaint[sizeof(Problem)];
    draft_list(add_draft, &files);
    if (user_path(USER_DATA, USER_MAZES, folder) == 0)
        add_folder(&files, folder);
    ChooserSpec spec = {.title = "Your mazes",
                        .advice = advice_on(&files),
                        .count = 1 + files.count,
                        .self = &files,
                        .label = label_file,
                        .preview = preview_file,
                        .text = typed,
                        .text_size = sizeof typed};
    bool opened = false;
    for (int row; !opened && (row = chooser_show(window, &spec, NULL)) >= 0;) {
        Problem problem = {""};
        opened = row == 0 ? open_typed(typed, document, &problem)
                          : document_open(document, files.entries[row - 1].path, NULL, &problem);
        text_sanitize(problem.text, complaint, sizeof complaint);
        spec.complaint = complaint;
    }
    for (int i = 0; i < files.count; i++)
        free(files.entries[i].path);
    free(files.entries);
    return opened;
}

enum { ORIGIN_BLANK, ORIGIN_GENERATED, ORIGIN_BUILT_IN };

typedef struct {
    int width, height;
    uint64_t seed;
} Origins;

static const char *label_origin(void *self, int row)
{
    (void)self;
    return row == ORIGIN_BLANK       ? "a blank maze"
           : row == ORIGIN_GENERATED ? "a generated one"
                                     : maze_builtin_name(row - ORIGIN_BUILT_IN);
}

static Grid preview_origin(void *self, int row)
{
    Origins *origins = self;
    if (row == ORIGIN_BLANK)
        return sketch_blank(origins->width, origins->height);
    Maze maze;
    if (row >= ORIGIN_BUILT_IN)
        maze = maze_builtin(row - ORIGIN_BUILT_IN);
    else if (!maze_generate(max_int(origins->width, MAZE_GENERATE_MIN_WIDTH),
                            max_int(origins->height, MAZE_GENERATE_MIN_HEIGHT), origins->seed++,
                            &maze, &(Problem){""}))
        return (Grid){0};
    Grid rows = maze_to_rows(&maze);
    maze_free(&maze);
    return rows;
}

Grid pick_origin(Window *window, int width, int height)
{
    ChooserSpec spec = {.title = "Start from",
                        .advice = "Choose with ↑ ↓. On a generated maze, → makes another.",
                        .count = ORIGIN_BUILT_IN + maze_builtin_count(),
                        .self = &(Origins){width, height, uv_hrtime()},
                        .label = label_origin,
                        .preview = preview_origin};
    Grid rows = {0};
    chooser_show(window, &spec, &rows);
    return rows;
}
