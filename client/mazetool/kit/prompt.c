#include "client/mazetool/kit/prompt.h"

#include <limits.h>

#include "client/model/field.h"
#include "common/base/numbers.h"
#include "common/base/text.h"

enum { BOX_COLUMNS = 60 };

typedef struct {
    const Page *behind;
    const char *title, *question, *yes, *no;
    const char *text;   /* It is NULL unless the prompt asks for text. */
    KeyContext context; /* The help lists the keys of this context. */
} Prompt;

static Pen open_box(const Prompt *prompt, Canvas *canvas, int rows)
{
    prompt->behind->draw(prompt->behind->self, canvas);
    prompt->behind->window->button_count = 0;
    return pen_in_dialog(canvas, BOX_COLUMNS, rows + FRAME_ROWS, prompt->title, INK_KEY);
}

static void draw_question(void *self, Canvas *canvas)
{
    const Prompt *prompt = self;
    Window *window = prompt->behind->window;
    char question[2 * sizeof(Problem)];
    text_sanitize(prompt->question, question, sizeof question);
    int columns = min_int(BOX_COLUMNS, canvas->width) - FRAME_COLUMNS;
    Pen pen = open_box(prompt, canvas, pen_count_rows(question, columns) + (prompt->text ? 4 : 2));
    pen_wrap(&pen, style_plain(INK_BRIGHT), question);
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

Action prompt_ask(const Page *behind, const char *title, const char *question, const char *yes,
                  const char *no)
{
    Prompt prompt = {behind, title, question, .yes = yes, .no = no};
    Page page = {behind->window, &prompt, .draw = draw_question};
    for (Input input; window_read(&page, &input);) {
        Action action = keymap_action(KEYS_PROMPT, input.key);
        if (action == ACTION_YES || action == ACTION_NO || action == ACTION_BACK)
            return action;
    }
    return ACTION_BACK;
}

bool prompt_text(const Page *behind, const char *title, const char *question, char *text,
                 size_t size)
{
    Prompt prompt = {behind, title, question, .text = text};
    Page page = {behind->window, &prompt, .draw = draw_question};
    bool typed = false;
    for (Input input; window_read(&page, &input); typed |= input.key != 0) {
        if (!typed && key_is_character(input.key) && text_is_printable(key_character(input.key)))
            text[0] = '\0';
        field_edit(text, size, input.key, INT_MAX);
        Action action = keymap_action(KEYS_PROMPT, input.key);
        if (action == ACTION_BACK || (action == ACTION_ACCEPT && text[0]))
            return action == ACTION_ACCEPT;
    }
    return false;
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

void prompt_help(const Page *behind, KeyContext context)
{
    Page page = {behind->window, &(Prompt){behind, "Keys", .context = context}, .draw = draw_help};
    for (Input input; window_read(&page, &input);)
        if (input.key || input.mouse.action == MOUSE_PRESS)
            return;
}
