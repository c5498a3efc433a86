/* Everything here is ASCII, so it looks the same in any locale. */
#include "client/mazetool/animate.h"

#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "client/input/keymap.h"
#include "client/mazetool/picture.h"
#include "client/mazetool/playback.h"
#include "client/term/console.h"
#include "common/base/numbers.h"

enum {
    FRAME_MS = 33,
    MAX_CATCH_UP_MS = 250,
    FOLLOW_PAUSE_MS = 700, /* Dijkstra hops round its frontier; the view must not hop with it */
    PANEL_COLUMNS = 21,
    PANEL_ROWS = 19,
    STATUS_ROWS = 3,
    ITEMS_SIZE = 256,
};

#define ITEM_GAP "  "

/* The part of the maze that is on the screen. */
typedef struct {
    Rect tiles;
    int tile_columns;
    bool panel_beside; /* otherwise there are status rows below */
} Window;

typedef struct {
    Playback playback;
    int64_t played_to_ms; /* NEVER_MS while it stands still */
    bool done;

    Rect screen;  /* as of the last picture */
    Point centre; /* of the window, where the maze is larger than the screen */
    bool following;
    int64_t moved_at_ms;
} Animation;

static bool is_running(const Playback *playback)
{
    return !playback->paused && !playback->over;
}

static Window window_of(const Animation *animation)
{
    const Grid *maze = &animation->playback.drawing;
    Rect screen = animation->screen;
    int tile_columns = 2 * maze->width <= screen.width ? 2 : 1;
    int width = min_int(maze->width, screen.width / tile_columns);
    bool panel_beside =
        screen.width - width * tile_columns >= PANEL_COLUMNS && screen.height >= PANEL_ROWS;
    int height = clamp_int(screen.height - (panel_beside ? 0 : STATUS_ROWS), 1, maze->height);
    Rect tiles = {clamp_int(animation->centre.x - width / 2, 0, maze->width - width),
                  clamp_int(animation->centre.y - height / 2, 0, maze->height - height), width,
                  height};
    return (Window){tiles, tile_columns, panel_beside};
}

static void follow(Animation *animation, int64_t now_ms)
{
    const Playback *playback = &animation->playback;
    if (!animation->following || playback->path_length == 0)
        return;
    Point in_hand = playback->path[playback->path_length - 1];
    if (rect_contains(window_of(animation).tiles, in_hand) ||
        (is_running(playback) && now_ms - animation->moved_at_ms < FOLLOW_PAUSE_MS))
        return;
    animation->centre = in_hand;
    animation->moved_at_ms = now_ms;
}

static void scroll(Animation *animation, Direction dir)
{
    Rect tiles = window_of(animation).tiles;
    animation->following = false;
    animation->centre.x = tiles.x + tiles.width / 2 + direction_dx(dir) * (tiles.width / 4 + 1);
    animation->centre.y = tiles.y + tiles.height / 2 + direction_dy(dir) * (tiles.height / 4 + 1);
}

static Style style_of(char symbol)
{
    switch (symbol) {
    case TILE_WALL:
        return style_plain(INK_WALL);
    case SYMBOL_START:
    case SYMBOL_GOAL:
        return style_on(INK_DARK, INK_GOOD);
    case SYMBOL_PATH:
        return style_on(INK_DARK, INK_PLAYER);
    case SYMBOL_VISITED:
        return style_plain(INK_KEY);
    case SYMBOL_BACKTRACKED:
        return style_plain(INK_ALERT);
    case SYMBOL_QUEUED:
        return style_plain(INK_DOOR);
    default:
        return style_plain(INK_TEXT);
    }
}

static void draw_tile(Canvas *canvas, const Window *window, Point at, char symbol)
{
    if (!rect_contains(window->tiles, at))
        return;
    Rect cells = {(at.x - window->tiles.x) * window->tile_columns, at.y - window->tiles.y,
                  window->tile_columns, 1};
    if (symbol == TILE_WALL && canvas->coloured) {
        canvas_fill(canvas, cells, ' ', style_on(INK_DARK, INK_WALL));
    } else {
        canvas_fill(canvas, cells, symbol == TILE_WALL ? symbol : ' ', style_of(symbol));
        canvas_put(canvas, (Point){cells.x, cells.y}, symbol, style_of(symbol));
    }
}

static void draw_maze(Canvas *canvas, const Window *window, const Playback *playback)
{
    Rect tiles = window->tiles;
    for (Point at = {0, tiles.y}; at.y < tiles.y + tiles.height; at.y++) {
        for (at.x = tiles.x; at.x < tiles.x + tiles.width; at.x++) {
            char beneath = (char)grid_at(&playback->drawing, at);
            draw_tile(canvas, window, at, picture_mark_symbol(playback->search, at, beneath));
        }
    }
    for (int i = 0; i < playback->path_length; i++)
        draw_tile(canvas, window, playback->path[i], SYMBOL_PATH);
    draw_tile(canvas, window, playback->query->to, SYMBOL_GOAL);
    draw_tile(canvas, window, playback->query->from, SYMBOL_START);
}

/* Lays out items that are parted by ITEM_GAP: down the panel, or along one status row. Returns the
 * row for the next group. */
static int draw_items(Canvas *canvas, const Window *window, int row, const char *items)
{
    if (!window->panel_beside) {
        canvas_text(canvas, (Point){0, row}, items, style_plain(INK_TEXT));
        return row + 1;
    }
    int column = window->tiles.width * window->tile_columns + 2;
    while (*items) {
        const char *gap = strstr(items, ITEM_GAP);
        char item[ITEMS_SIZE];
        items += snprintf(item, sizeof item, "%.*s",
                          (int)(gap ? (size_t)(gap - items) : strlen(items)), items);
        items += strspn(items, " ");
        canvas_text(canvas, (Point){column, row++}, item, style_plain(INK_TEXT));
    }
    return row + 1;
}

/* `actions` ends in ACTION_NONE. */
static void list_keys(const Action *actions, char items[ITEMS_SIZE])
{
    items[0] = '\0';
    for (; *actions != ACTION_NONE; actions++) {
        KeyHint hint = keymap_hint(KEYS_ANIMATION, *actions);
        char *keys = hint.help_keys.text;
        if (*actions == ACTION_UP) /* there is room for the name of only one set of directions */
            keys[strcspn(keys, " ")] = '\0';
        size_t used = strlen(items);
        snprintf(items + used, ITEMS_SIZE - used, "%s%s %s", used ? ITEM_GAP : "", keys,
                 hint.label);
    }
}

static void draw_panel(Canvas *canvas, const Window *window, const Playback *playback)
{
    static const Action for_whole_maze[] = {ACTION_QUIT,        ACTION_PAUSE,  ACTION_STEP,
                                            ACTION_FASTER,      ACTION_FINISH, ACTION_RESTART,
                                            ACTION_NEXT_SEARCH, ACTION_NONE};
    static const Action for_part_of_maze[] = {ACTION_QUIT,   ACTION_PAUSE,       ACTION_STEP,
                                              ACTION_FASTER, ACTION_NEXT_SEARCH, ACTION_UP,
                                              ACTION_FOLLOW, ACTION_NONE};
    SearchResult result = search_result(playback->search);
    const char *state = playback->paused ? "paused" : "running";
    if (playback->over)
        state = result.found ? "found" : "no path";
    int cost = playback->path_length == 0
                   ? 0
                   : search_cost(playback->search, playback->path[playback->path_length - 1]);
    char items[ITEMS_SIZE];
    snprintf(items, sizeof items, "%s: %s  cost %d  expanded %d  speed %d/s",
             algorithm_names[playback->algorithm], state, cost, result.expanded,
             playback->steps_per_second);

    int row = draw_items(canvas, window, window->panel_beside ? 0 : window->tiles.height, items);
    row = draw_items(canvas, window, row, picture_legend(playback->algorithm));
    bool whole = window->tiles.width == playback->drawing.width &&
                 window->tiles.height == playback->drawing.height;
    list_keys(whole ? for_whole_maze : for_part_of_maze, items);
    draw_items(canvas, window, row, items);
}

static void draw(void *self, Canvas *canvas)
{
    Animation *animation = self;
    animation->screen = canvas_bounds(canvas);
    follow(animation, canvas->now_ms);
    Window window = window_of(animation);
    draw_maze(canvas, &window, &animation->playback);
    draw_panel(canvas, &window, &animation->playback);
}

static void press(void *self, Key key, int64_t now_ms)
{
    (void)now_ms;
    Animation *animation = self;
    Playback *playback = &animation->playback;
    Action action = keymap_action(KEYS_ANIMATION, key);
    switch (action) {
    case ACTION_QUIT:
    case ACTION_INTERRUPT:
        animation->done = true;
        break;
    case ACTION_PAUSE:
        playback->paused = !playback->paused;
        break;
    case ACTION_STEP:
        playback->paused = true;
        playback_take_steps(playback, 1);
        break;
    case ACTION_FINISH:
        playback_take_steps(playback, INT_MAX);
        break;
    case ACTION_FASTER:
        playback_speed_up(playback);
        break;
    case ACTION_SLOWER:
        playback_slow_down(playback);
        break;
    case ACTION_RESTART:
        playback_restart(playback, playback->algorithm);
        break;
    case ACTION_NEXT_SEARCH:
        playback_restart(playback, (Algorithm)((playback->algorithm + 1) % ALGORITHM_COUNT));
        break;
    case ACTION_FOLLOW:
        animation->following = true;
        break;
    default:
        if (action_direction(action) != DIR_NONE)
            scroll(animation, action_direction(action));
        break;
    }
}

static int64_t advance(void *self, int64_t now_ms)
{
    Animation *animation = self;
    Playback *playback = &animation->playback;
    if (animation->done)
        return ACTIVITY_DONE;
    if (animation->played_to_ms != NEVER_MS)
        playback_pass_time(playback,
                           (int)min_int64(now_ms - animation->played_to_ms, MAX_CATCH_UP_MS));
    animation->played_to_ms = is_running(playback) ? now_ms : NEVER_MS;
    return is_running(playback) ? now_ms + FRAME_MS : NEVER_MS;
}

static bool play(Console *console, Animation *animation, Problem *problem)
{
    static const Activity activity = {press, advance, draw};
    uv_loop_t loop;
    int error = uv_loop_init(&loop);
    if (error)
        return problem_set(problem, "--animate cannot start: %s", uv_strerror(error));
    console->loop = &loop;
    bool shown = console_run(console, &activity, animation, problem);
    console_close(console);
    uv_run(&loop, UV_RUN_DEFAULT); /* lets the console's handles close */
    uv_loop_close(&loop);
    console->loop = NULL;
    if (shown)
        return console->end_signal != SIGHUP || problem_set(problem, "the terminal was closed");
    const char *type = getenv("TERM");
    return problem_set(problem, "--animate cannot draw on this terminal (TERM=%.80s)",
                       type ? type : "");
}

bool animate_search(const Maze *maze, const SearchGraph *graph, Search *search,
                    const SearchQuery *query, Algorithm *algorithm, Problem *problem)
{
    if (!terminal_check(problem))
        return problem_set(problem, "--animate needs a terminal for both its input and its output");
    Console console = {.ascii = true, .may_suspend = true};
    Animation animation = {.playback = playback_new(maze, graph, search, query, *algorithm),
                           .played_to_ms = NEVER_MS,
                           .centre = query->from,
                           .following = true};
    bool played = play(&console, &animation, problem);
    *algorithm = animation.playback.algorithm;
    playback_free(&animation.playback);
    if (played && console.interrupted)
        exit(EXIT_FAILURE);
    return played;
}
