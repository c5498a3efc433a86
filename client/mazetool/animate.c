/* Everything here is ASCII, so it looks the same in any locale. */
#include "client/mazetool/animate.h"

#include <curses.h>
#include <limits.h>
#include <poll.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "client/mazetool/picture.h"
#include "client/mazetool/playback.h"
#include "common/base/numbers.h"

enum {
    FRAME_MS = 33,
    IDLE_MS = 250, /* a resize that comes just before getch does not wake it */
    MAX_CATCH_UP_MS = 250,
    FOLLOW_PAUSE_MS = 700, /* Dijkstra hops round its frontier; the view must not hop with it */
    ESCAPE_DELAY_MS = 50,
    PANEL_COLUMNS = 21,
    PANEL_ROWS = 19,
    STATUS_ROWS = 3,
    INK_COUNT = INK_CYAN + 1,
    CONTROL_L = '\f',
};

typedef struct {
    Playback playback;
    bool coloured;
    Point centre; /* of the view, where the maze is larger than the screen */
    bool following;
    int64_t moved_at_ms;
} Animation;

/* The part of the maze that is on the screen. */
typedef struct {
    Point first;
    int width, height;
    int tile_columns;
    bool panel_beside; /* otherwise there are status rows below */
} View;

static int64_t now_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

static View view_of(const Animation *animation)
{
    const Grid *maze = &animation->playback.drawing;
    View view = {.tile_columns = 2 * maze->width <= COLS ? 2 : 1};
    view.width = min_int(maze->width, COLS / view.tile_columns);
    view.panel_beside =
        COLS - view.width * view.tile_columns >= PANEL_COLUMNS && LINES >= PANEL_ROWS;
    view.height = clamp_int(LINES - (view.panel_beside ? 0 : STATUS_ROWS), 1, maze->height);
    view.first.x = clamp_int(animation->centre.x - view.width / 2, 0, maze->width - view.width);
    view.first.y = clamp_int(animation->centre.y - view.height / 2, 0, maze->height - view.height);
    return view;
}

static bool view_shows(const View *view, Point at)
{
    return at.x >= view->first.x && at.x < view->first.x + view->width && at.y >= view->first.y &&
           at.y < view->first.y + view->height;
}

static void follow(Animation *animation)
{
    const Playback *playback = &animation->playback;
    if (!animation->following || playback->path_length == 0)
        return;
    Point in_hand = playback->path[playback->path_length - 1];
    View view = view_of(animation);
    bool running = !playback->paused && !playback->over;
    if (view_shows(&view, in_hand) ||
        (running && now_ms() - animation->moved_at_ms < FOLLOW_PAUSE_MS))
        return;
    animation->centre = in_hand;
    animation->moved_at_ms = now_ms();
}

static void scroll_view(Animation *animation, Direction dir)
{
    View view = view_of(animation);
    animation->following = false;
    animation->centre.x = view.first.x + view.width / 2 + direction_dx(dir) * (view.width / 4 + 1);
    animation->centre.y =
        view.first.y + view.height / 2 + direction_dy(dir) * (view.height / 4 + 1);
}

static void draw_tile(const Animation *animation, const View *view, Point at, char symbol)
{
    if (!view_shows(view, at))
        return;
    SymbolStyle style = picture_style(symbol);
    bool wall = symbol == TILE_WALL;
    chtype look = style.filled && !wall ? A_REVERSE : A_NORMAL;
    if (animation->coloured)
        look = COLOR_PAIR(style.ink + (style.filled ? INK_COUNT : 0));
    chtype first = wall && animation->coloured ? ' ' : (chtype)symbol;
    mvaddch(at.y - view->first.y, (at.x - view->first.x) * view->tile_columns, first | look);
    if (view->tile_columns == 2)
        addch((wall ? first : ' ') | look);
}

static void draw_maze(const Animation *animation, const View *view)
{
    const Playback *playback = &animation->playback;
    for (Point at = view->first; at.y < view->first.y + view->height; at.y++)
        for (at.x = view->first.x; at.x < view->first.x + view->width; at.x++)
            draw_tile(
                animation, view, at,
                picture_mark_symbol(playback->search, at, (char)grid_at(&playback->drawing, at)));
    for (int i = 0; i < playback->path_length; i++)
        draw_tile(animation, view, playback->path[i], SYMBOL_PATH);
    draw_tile(animation, view, playback->query->to, SYMBOL_GOAL);
    draw_tile(animation, view, playback->query->from, SYMBOL_START);
}

/* Lays out items that are parted by two spaces: down the panel, or along one status row. */
static void draw_items(const View *view, int *row, const char *items)
{
    if (!view->panel_beside) {
        mvaddnstr((*row)++, 0, items, COLS - 1);
        return;
    }
    int column = view->width * view->tile_columns + 2;
    move((*row)++, column);
    for (; *items; items++) {
        if (items[0] == ' ' && items[1] == ' ') {
            items++;
            move((*row)++, column);
        } else {
            addch((chtype)*items);
        }
    }
    ++*row;
}

static void draw_panel(const Animation *animation, const View *view)
{
    const Playback *playback = &animation->playback;
    SearchResult result = search_result(playback->search);
    const char *state = playback->paused ? "paused" : "running";
    if (playback->over)
        state = result.found ? "found" : "no path";
    int cost = playback->path_length == 0
                   ? 0
                   : search_cost(playback->search, playback->path[playback->path_length - 1]);
    char status[128];
    snprintf(status, sizeof status, "%s: %s  cost %d  expanded %d  speed %d/s",
             algorithm_names[playback->algorithm], state, cost, result.expanded,
             playback->steps_per_second);

    int row = view->panel_beside ? 0 : view->height;
    draw_items(view, &row, status);
    draw_items(view, &row, picture_legend(playback->algorithm));
    bool whole = view->width == playback->drawing.width && view->height == playback->drawing.height;
    draw_items(view, &row,
               whole ? "q quit  space pause  n step  + - speed  Enter end  r restart  a next search"
                     : "q quit  space pause  n step  + - speed  a next search  arrows scroll  "
                       "f follow");
}

static void draw(Animation *animation)
{
    follow(animation);
    View view = view_of(animation);
    erase();
    draw_maze(animation, &view);
    draw_panel(animation, &view);
    refresh();
}

static void press(Animation *animation, int key)
{
    Playback *playback = &animation->playback;
    switch (key) {
    case ' ':
    case 'p':
        playback->paused = !playback->paused;
        break;
    case 'n':
    case '.':
        playback->paused = true;
        playback_take_steps(playback, 1);
        break;
    case '\n':
    case KEY_ENTER:
        playback_take_steps(playback, INT_MAX);
        break;
    case '+':
    case '=':
        playback_speed_up(playback);
        break;
    case '-':
        playback_slow_down(playback);
        break;
    case 'r':
        playback_restart(playback, playback->algorithm);
        break;
    case 'a':
        playback_restart(playback, (Algorithm)((playback->algorithm + 1) % ALGORITHM_COUNT));
        break;
    case 'f':
        animation->following = true;
        break;
    case CONTROL_L:
        clearok(curscr, TRUE);
        break;
    case KEY_UP:
    case 'k':
        scroll_view(animation, DIR_UP);
        break;
    case KEY_RIGHT:
    case 'l':
        scroll_view(animation, DIR_RIGHT);
        break;
    case KEY_DOWN:
    case 'j':
        scroll_view(animation, DIR_DOWN);
        break;
    case KEY_LEFT:
    case 'h':
        scroll_view(animation, DIR_LEFT);
        break;
    default:
        break;
    }
}

/* Where SIGHUP is ignored, getch would report a closed terminal as "no key" for ever. */
static bool terminal_is_gone(void)
{
    struct pollfd input = {.fd = STDIN_FILENO};
    return poll(&input, 1, 0) > 0;
}

static void play(Animation *animation)
{
    Playback *playback = &animation->playback;
    for (;;) {
        int64_t frame_start_ms = now_ms();
        draw(animation);
        bool running = !playback->paused && !playback->over;
        timeout(running ? FRAME_MS : IDLE_MS);
        int key = getch();
        if (key == 'q' || (key == ERR && terminal_is_gone()))
            return;
        int64_t elapsed_ms = now_ms() - frame_start_ms;
        if (running)
            playback_pass_time(playback,
                               elapsed_ms < MAX_CATCH_UP_MS ? (int)elapsed_ms : MAX_CATCH_UP_MS);
        press(animation, key);
    }
}

static bool start_colours(void)
{
    if (!picture_terminal_wants_colour() || !has_colors() || start_color() == ERR)
        return false;
    short background = use_default_colors() == OK ? -1 : COLOR_BLACK;
    for (int ink = INK_RED; ink < INK_COUNT; ink++) {
        init_pair((short)ink, (short)ink, background);
        init_pair((short)(ink + INK_COUNT), COLOR_BLACK, (short)ink);
    }
    return true;
}

/* ncurses' own handlers put the terminal back on SIGINT, SIGTERM and SIGTSTP. */
static SCREEN *open_screen(Problem *problem)
{
    if (!isatty(STDIN_FILENO) || !isatty(STDOUT_FILENO)) {
        problem_set(problem, "--animate needs a terminal for both its input and its output");
        return NULL;
    }
    SCREEN *screen = newterm(NULL, stdout, stdin);
    if (!screen || !tigetstr("cup")) {
        if (screen) {
            endwin();
            delscreen(screen);
        }
        const char *term = getenv("TERM");
        problem_set(problem, "--animate cannot draw on this terminal (TERM=%.80s)",
                    term ? term : "");
        return NULL;
    }
    cbreak();
    noecho();
    curs_set(0);
    keypad(stdscr, TRUE);
    set_escdelay(ESCAPE_DELAY_MS);
    /* Terminfo lists only one of the two ways in which terminals send arrows. */
    define_key("\033[A", KEY_UP);
    define_key("\033[B", KEY_DOWN);
    define_key("\033[C", KEY_RIGHT);
    define_key("\033[D", KEY_LEFT);
    return screen;
}

bool animate_search(const Maze *maze, const SearchGraph *graph, Search *search,
                    const SearchQuery *query, Algorithm *algorithm, Problem *problem)
{
    SCREEN *screen = open_screen(problem);
    if (!screen)
        return false;
    Animation animation = {.playback = playback_new(maze, graph, search, query, *algorithm),
                           .coloured = start_colours(),
                           .centre = query->from,
                           .following = true};
    play(&animation);
    *algorithm = animation.playback.algorithm;
    playback_free(&animation.playback);
    endwin();
    delscreen(screen);
    return true;
}
