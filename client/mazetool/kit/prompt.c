#include "client/mazetool/kit/prompt.h"

#include <string.h>
#include <utf8proc.h>

#include "common/base/numbers.h"
#include "common/base/text.h"

enum { BOX_COLUMNS = 60, FRAME_COLUMNS = 4, FRAME_ROWS = 2, KEY_COLUMNS = 8 };

typedef struct {
    Backdrop backdrop;
    const char *title;
    char question[2 * sizeof(Problem)];
    const char *yes, *no;
    char *text; /* NULL unless it asks for text */
    size_t size;
    bool typed;
    KeyPlace place; /* of the help */
    ToolAction answer;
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
        window_hint(window, &pen, IN_DIALOG, DO_ACCEPT, NULL);
    } else {
        window_hint(window, &pen, IN_DIALOG, DO_YES, prompt->yes);
        window_hint(window, &pen, IN_DIALOG, DO_NO, prompt->no);
    }
    window_hint(window, &pen, IN_DIALOG, DO_CANCEL, NULL);
}

void prompt_type(char *text, size_t size, Key key)
{
    size_t length = strlen(text);
    ToolAction action = keys_action(IN_DIALOG, key);
    if (action == DO_ERASE_LINE) {
        length = 0;
    } else if (action == DO_ERASE) {
        while (length > 0 && (text[--length] & 0xc0) == 0x80)
            continue;
    } else if (key_is_character(key) && text_is_printable(key_character(key)) &&
               length + 4 < size) {
        length += utf8proc_encode_char(key_character(key), (utf8proc_uint8_t *)text + length);
    }
    text[length] = '\0';
}

static bool answer(void *self, Key key)
{
    Prompt *prompt = self;
    ToolAction action = prompt->answer = keys_action(IN_DIALOG, key);
    if (!prompt->text)
        return action == DO_YES || action == DO_NO || action == DO_CANCEL;
    if (!prompt->typed && key_is_character(key) && text_is_printable(key_character(key)))
        prompt->text[0] = '\0';
    prompt->typed = true;
    prompt_type(prompt->text, prompt->size, key);
    return action == DO_CANCEL || (action == DO_ACCEPT && prompt->text[0]);
}

static ToolAction show_question(Prompt *prompt, const char *question)
{
    static const Page page = {.draw = draw_question, .press = answer, .advance = advance};
    text_sanitize(question, prompt->question, sizeof prompt->question);
    return window_show(prompt->backdrop.window, &page, prompt) ? prompt->answer : DO_CANCEL;
}

ToolAction prompt_ask(Backdrop backdrop, const char *title, const char *question, const char *yes,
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
    return show_question(&prompt, question) == DO_ACCEPT;
}

static void draw_help(void *self, Canvas *canvas)
{
    Prompt *prompt = self;
    KeyWords words;
    int count = 0;
    while (keys_help_row(prompt->place, count, &words))
        count++;
    Pen pen = open_box(prompt, canvas, count + 2);
    for (int i = 0; keys_help_row(prompt->place, i, &words); i++, pen_down(&pen, 1)) {
        pen_print(&pen, style_bold(INK_KEY), "%s", words.name);
        pen_to_column(&pen, KEY_COLUMNS);
        pen_print(&pen, style_plain(INK_TEXT), "%s", words.help);
    }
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

void prompt_help(Backdrop backdrop, KeyPlace place)
{
    static const Page page = {draw_help, close_on_key, close_on_click, advance};
    window_show(backdrop.window, &page,
                &(Prompt){.backdrop = backdrop, .title = "Keys", .place = place});
}
