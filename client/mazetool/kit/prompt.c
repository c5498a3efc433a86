#include "client/mazetool/kit/prompt.h"

#include <limits.h>

#include "client/model/field.h"
#include "common/base/numbers.h"
#include "common/base/text.h"

enum { BOX_COLUMNS = 60, FRAME_COLUMNS = 4, FRAME_ROWS = 2 };

typedef struct {
    Backdrop backdrop;
    const char *title;
    char question[2 * sizeof(Problem)];
    const char *yes, *no;
    char *text; /* NULL unless it asks for text */
    size_t size;
    bool typed;
    KeyContext context; /* of the help */
    Action answer;
} Prompt;

static Pen open_box(const Prompt *prompt, Canvas *canvas, int rows)
{
    prompt->backdrop.page->draw(prompt->backdrop.self, canvas);
    window_clear_buttons(prompt->backdrop.window);
    canvas_dim(canvas);
    Rect box = rect_centred(canvas_bounds(canvas), BOX_COLUMNS, rows + FRAME_ROWS);
    return pen_in_box(canvas, box, prompt->title, INK_KEY);
}

static int64_t advance(void *self, int64_t now_ms)
{
    const Backdrop *behind = &((Prompt *)self)->backdrop;
    return behind->page->advance ? behind->page->advance(behind->self, now_ms) : NEVER_MS;
}

static void draw_question(void *self, Canvas *canvas)
{
    Prompt *prompt = self;
    Window *window = prompt->backdrop.window;
    int columns = min_int(BOX_COLUMNS, canvas->width) - FRAME_COLUMNS;
    Pen pen = open_box(prompt, canvas,
                       pen_count_rows(prompt->question, columns) + (prompt->text ? 4 : 2));
    pen_wrap(&pen, style_plain(INK_BRIGHT), prompt->question);
    pen_down(&pen, 1);
    if (prompt->text) {
        pen_typing(&pen, prompt->text, columns);
        pen_down(&pen, 2);
        window_hint(window, &pen, KEYS_PROMPT, ACTION_ACCEPT, NULL);
    } else {
        window_hint(window, &pen, KEYS_PROMPT, ACTION_YES, prompt->yes);
        window_hint(window, &pen, KEYS_PROMPT, ACTION_NO, prompt->no);
    }
    window_hint(window, &pen, KEYS_PROMPT, ACTION_BACK, NULL);
}

static bool answer(void *self, Key key)
{
    Prompt *prompt = self;
    Action action = prompt->answer = keymap_action(KEYS_PROMPT, key);
    if (!prompt->text)
        return action == ACTION_YES || action == ACTION_NO || action == ACTION_BACK;
    if (!prompt->typed && key_is_character(key) && text_is_printable(key_character(key)))
        prompt->text[0] = '\0';
    prompt->typed = true;
    field_edit(prompt->text, prompt->size, key, INT_MAX);
    return action == ACTION_BACK || (action == ACTION_ACCEPT && prompt->text[0]);
}

static Action show_question(Prompt *prompt, const char *question)
{
    static const Page page = {.draw = draw_question, .press = answer, .advance = advance};
    text_sanitize(question, prompt->question, sizeof prompt->question);
    return window_show(prompt->backdrop.window, &page, prompt) ? prompt->answer : ACTION_BACK;
}

Action prompt_ask(Backdrop backdrop, const char *title, const char *question, const char *yes,
                  const char *no)
{
    return show_question(&(Prompt){.backdrop = backdrop, .title = title, .yes = yes, .no = no},
                         question);
}

// NOLINTNEXTLINE(readability-non-const-parameter): it is changed through the Prompt
bool prompt_text(Backdrop backdrop, const char *title, const char *question, char *text,
                 size_t size)
{
    Prompt prompt = {.backdrop = backdrop, .title = title, .text = text, .size = size};
    return show_question(&prompt, question) == ACTION_ACCEPT;
}

static void draw_help(void *self, Canvas *canvas)
{
    Prompt *prompt = self;
    int count = 0;
    while (keymap_help_row(prompt->context, count, &(KeyHint){0}))
        count++;
    Pen pen = open_box(prompt, canvas, count + 2);
    pen_key_list(&pen, prompt->context);
    pen_down(&pen, 1);
    pen_centre(&pen, style_plain(INK_FAINT), "Any key closes this");
}

static bool close_on_key(void *self, Key key)
{
    (void)self;
    (void)key;
    return true;
}

static bool close_on_click(void *self, Mouse mouse)
{
    (void)self;
    return mouse.action == MOUSE_PRESS;
}

void prompt_help(Backdrop backdrop, KeyContext context)
{
    static const Page page = {draw_help, close_on_key, close_on_click, advance};
    window_show(backdrop.window, &page,
                &(Prompt){.backdrop = backdrop, .title = "Keys", .context = context});
}
