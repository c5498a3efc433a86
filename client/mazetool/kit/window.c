#include "client/mazetool/kit/window.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "client/files/settings_file.h"
#include "common/base/text.h"
#include "common/system/program.h"

static void take_key(void *self, Key key, int64_t now_ms)
{
    (void)now_ms;
    Window *window = self;
    if (key != PRESS_SUSPEND && key != PRESS_CONTINUE && key != PRESS_INTERRUPT)
        buffer_append(&window->inputs, (const char *)&(Input){.key = key}, sizeof(Input));
}

static void take_mouse(void *self, Mouse mouse)
{
    Window *window = self;
    if (window->button_held && (mouse.action == MOUSE_DRAG || mouse.action == MOUSE_RELEASE))
        return;
    Input input = {.mouse = mouse};
    for (int i = 0; i < window->button_count && mouse.action == MOUSE_PRESS; i++)
        if (rect_contains(window->buttons[i].cells, mouse.cell))
            input.key = window->buttons[i].key;
    window->button_held = input.key != 0;
    buffer_append(&window->inputs, (const char *)&input, sizeof input);
}

static int64_t advance(void *self, int64_t now_ms)
{
    Window *window = self;
    if (window->inputs.length > 0 || window->ui.interrupted)
        return ACTIVITY_DONE;
    return window->page->advance ? window->page->advance(window->page->self, now_ms) : NEVER_MS;
}

static void draw(void *self, Canvas *canvas)
{
    Window *window = self;
    window->button_count = 0;
    window->page->draw(window->page->self, canvas);
}

bool window_open(Window *window, const char *command, bool ascii)
{
    *window = (Window){.command = command, .ascii = ascii};
    if (!terminal_check(&(Problem){""})) {
        program_complain("%s needs a terminal for both its input and its output", command);
        return false;
    }
    int error = uv_loop_init(&window->loop);
    if (error) {
        program_complain("%s cannot start: %s", command, uv_strerror(error));
        return false;
    }
    Settings settings = settings_file_load(&(Problem){""});
    keymap_choose(&settings.keys);
    /* The tool draws only text, so there is nothing to draw in pixels. */
    window->looks = (Looks){.graphics = GRAPHICS_CELLS,
                            .colour_blind = settings.words[SETTING_COLOURS] == WORD_COLOUR_BLIND};
    return true;
}

bool window_read(const Page *page, Input *input)
{
    static const Activity activity = {.press = take_key, .advance = advance, .draw = draw};
    Window *window = page->window;
    if (window->page != page)
        window->button_count = 0;
    window->page = page;
    if (window->inputs.length == 0 && !window->failed && !window->ui.interrupted) {
        if (!window->ui.terminal.is_open)
            window->ui =
                (UiLoop){.loop = &window->loop, .ascii = window->ascii, .on_mouse = take_mouse};
        ui_loop_restyle(&window->ui, window->looks);
        window->failed = !ui_loop_run(&window->ui, &activity, window, &(Problem){""});
    }
    if (window->inputs.length == 0)
        return false;
    memcpy(input, window->inputs.bytes, sizeof *input);
    buffer_drop_front(&window->inputs, sizeof *input);
    return true;
}

/* Gives the terminal back as it was found, until the next page. */
static void release_terminal(Window *window)
{
    ui_loop_close(&window->ui);
    uv_run(&window->loop, UV_RUN_DEFAULT); /* This lets the handles close. */
}

bool window_lend(Window *window, const char *const *arguments, SubprocessExit *ended,
                 Problem *problem)
{
    if (window->ui.interrupted)
        return problem_set(problem, "The program is ending.");
    release_terminal(window);
    bool started = subprocess_run_on_terminal(&window->loop, arguments, ended, problem);
    window->ui.end_signal = ended->passed_on;
    window->ui.interrupted = ended->passed_on != 0;
    return started;
}

int window_close(Window *window)
{
    release_terminal(window);
    uv_loop_close(&window->loop);
    buffer_free(&window->inputs);
    if (window->ui.end_signal == SIGHUP || !terminal_check(&(Problem){""}))
        return PROGRAM_FAIL(EXIT_WRONG_CALL, "the terminal was closed");
    if (window->failed) {
        const char *type = getenv("TERM");
        program_complain("%s cannot draw on this terminal (TERM=%.80s)", window->command,
                         type ? type : "");
        return EXIT_WRONG_CALL;
    }
    return window->ui.interrupted ? EXIT_FAILURE : EXIT_SUCCESS;
}

void window_add_button(Window *window, Rect cells, Key key)
{
    if (window->button_count == MAX_BUTTONS)
        return;
    window->buttons[window->button_count].cells = cells;
    window->buttons[window->button_count++].key = key;
}

void window_hint(Window *window, Pen *pen, KeyContext context, Action action, const char *label)
{
    enum { GAP_COLUMNS = 2 };
    KeyHint row = keymap_hint(context, action);
    Hint hint = hint_labelled(row.keys, 0, label ? label : row.label);
    int columns = text_columns(hint.text);
    if (columns > pen_columns_left(pen) && pen->at.x > pen->area.x)
        pen_down(pen, 1);
    window_add_button(window, rect_overlap((Rect){pen->at.x, pen->at.y, columns, 1}, pen->area),
                      keymap_main_key(context, action));
    pen_hint(pen, hint);
    pen->at.x += GAP_COLUMNS;
}

void window_hints(Window *window, Pen *pen, KeyContext context, const Action *actions)
{
    for (; *actions != ACTION_NONE; actions++)
        window_hint(window, pen, context, *actions, NULL);
}
