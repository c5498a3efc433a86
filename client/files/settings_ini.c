#include <ini.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "client/files/settings_file.h"
#include "common/base/alloc.h"
#include "common/base/text.h"
#include "common/system/file.h"
#include "common/system/platform.h"

enum { SECTION_GAME, SECTION_KEYS, SECTION_COUNT };
static const char *const section_names[SECTION_COUNT] = {"game", "keys"};

/* inih names only the first bad line, so it is handed one line at a time, and watched. */
typedef struct {
    const char *rest;
    int line;
    bool awaits_pair; /* the line is no blank, comment or heading */

    Settings settings;
    SettingsFaults *faults;
    int good_lines[SETTING_COUNT]; /* where each was set, or 0 */
    int last_lines[SECTION_COUNT]; /* of a setting in each section, or 0 */
    Setting *line_settings;        /* optional: by line, one more than the setting that it names */
} Reader;

static void add_fault(Reader *reader, const Problem *cause)
{
    SettingsFaults *faults = reader->faults;
    if (faults->count < MAX_SETTINGS_FAULTS) {
        faults->list[faults->count].line = reader->line;
        text_sanitize(cause->text, faults->list[faults->count].cause.text, sizeof cause->text);
    }
    faults->count++;
}

static size_t line_length(const char *line)
{
    return strcspn(line, "\r\n");
}

static const char *next_line(const char *line)
{
    const char *end = line + line_length(line);
    return end + (strncmp(end, "\r\n", 2) == 0 ? 2 : *end != '\0');
}

/* Without its indent, which inih would take for the rest of the value above. */
static char *give_line(char *out, int size, void *self)
{
    Reader *reader = self;
    if (reader->awaits_pair)
        add_fault(reader, &(Problem){"This is not NAME = VALUE, a [section] or a ; comment."});
    reader->awaits_pair = false;
    if (!*reader->rest)
        return NULL;
    const char *line = reader->rest + strspn(reader->rest, " \t");
    size_t length = line_length(line);
    reader->rest = next_line(line);
    reader->line++;
    if (*line == ';' || *line == '#') {
        length = 0;
    } else if (length + 2 > (size_t)size) {
        add_fault(reader, &(Problem){"The line is too long."});
        length = 0;
    }
    memcpy(out, line, length);
    memcpy(out + length, "\n", 2);
    reader->awaits_pair = length > 0 && !(*out == '[' && strchr(out, ']'));
    return out;
}

static bool is_quoted(const char *text)
{
    size_t length = strlen(text);
    return length >= 2 && (*text == '"' || *text == '\'') && text[length - 1] == *text;
}

/* A key that some bind merely has by default is free: the two binds trade. */
static bool apply(Reader *reader, Setting setting, const char *value, Problem *cause)
{
    const char *name = setting_spec(setting).name;
    if (reader->good_lines[setting])
        return problem_set(cause, "%s is already set on line %d.", name,
                           reader->good_lines[setting]);
    KeyBind holder = setting_is_key(setting)
                         ? key_choices_find(&reader->settings.keys, key_choice_read(value))
                         : BIND_COUNT;
    if (holder != BIND_COUNT && reader->good_lines[SETTING_FIRST_KEY + holder])
        return problem_set(cause, "Line %d already gives that key to %s.",
                           reader->good_lines[SETTING_FIRST_KEY + holder], key_binds[holder].name);
    if (!settings_set(&reader->settings, setting, value, name, cause))
        return false;
    reader->good_lines[setting] = reader->line;
    return true;
}

/* No two settings share a name, so one counts in either section, and above both. */
static bool take(Reader *reader, const char *section, const char *name, const char *value,
                 Problem *cause)
{
    int known = 0;
    while (known < SECTION_COUNT && strcasecmp(section, section_names[known]) != 0)
        known++;
    if (known < SECTION_COUNT)
        reader->last_lines[known] = reader->line;
    else if (*section)
        return problem_set(cause, "It is under [%s], and the sections are [game] and [keys].",
                           section);
    Setting setting = setting_named(name);
    if (setting == SETTING_COUNT)
        return problem_set(cause, "There is no setting called \"%s\".", name);
    if (reader->line_settings)
        reader->line_settings[reader->line] = setting + 1;
    char *bare =
        alloc_checked(is_quoted(value) ? strndup(value + 1, strlen(value) - 2) : strdup(value));
    bool good = apply(reader, setting, bare, cause);
    free(bare);
    return good;
}

static int on_pair(void *self, const char *section, const char *name, const char *value)
{
    Reader *reader = self;
    Problem cause;
    reader->awaits_pair = false;
    if (!take(reader, section, name, value, &cause))
        add_fault(reader, &cause);
    return true;
}

static const char *after_bom(const char *text)
{
    return text + file_bom_length(text, strlen(text));
}

static Reader read_text(const char *text, SettingsFaults *faults, Setting *line_settings)
{
    Reader reader = {.rest = after_bom(text),
                     .settings = settings_usual(),
                     .faults = faults,
                     .line_settings = line_settings};
    /* inih trims bytes by isspace. In a UTF-8 locale macOS takes 0xA0 for one, which ends "à". */
    locale_t plain = alloc_checked(newlocale(LC_CTYPE_MASK, "C", (locale_t)0));
    locale_t own = uselocale(plain);
    ini_parse_stream(give_line, &reader, on_pair, &reader);
    uselocale(own);
    freelocale(plain);
    return reader;
}

Settings settings_ini_read(const char *text, SettingsFaults *faults)
{
    return read_text(text, faults, NULL).settings;
}

typedef struct {
    Reader old;
    const Settings *settings;
    bool to_write[SETTING_COUNT];
    const char *newline;
    Buffer *out;
} Editor;

/* When any key changes, all that are not the usual ones get a line. Otherwise a key that a bind has
 * only by a trade would be lost when the file is next read. */
static void choose_what_to_write(Editor *editor, const Settings *before)
{
    const Settings *after = editor->settings;
    bool new_keys = memcmp(&before->keys, &after->keys, sizeof after->keys) != 0;
    for (Setting setting = 0; setting < SETTING_COUNT; setting++)
        editor->to_write[setting] = setting_is_key(setting)
                                        ? new_keys && (after->keys.changed[setting_job(setting)] ||
                                                       editor->old.good_lines[setting])
                                        : settings_differ(before, after, setting, setting);
}

/* Quotes keep a value whole that is empty, or that the reader would trim or unquote. */
static void write_pair(const Editor *editor, Setting setting)
{
    Phrase value = settings_get(editor->settings, setting);
    const char *quote =
        is_quoted(value.text) || strchr(" ;", *value.text) || strrchr(value.text, '\0')[-1] == ' '
            ? "\""
            : "";
    buffer_printf(editor->out, "%s = %s%s%s", setting_spec(setting).name, quote, value.text, quote);
}

/* The spaces and the comment after a value, or the line's end. */
static const char *comment_of(const char *line)
{
    const char *end = line + line_length(line);
    for (const char *at = line; at < end; at++) {
        size_t blanks = strspn(at, " \t");
        if (blanks > 0 && at[blanks] == ';')
            return at;
    }
    return end;
}

static void write_old_line(const Editor *editor, const char *line, int number)
{
    Setting named = editor->old.line_settings[number];
    bool is_rewritten = named && editor->to_write[named - 1];
    if (is_rewritten && editor->old.good_lines[named - 1] == number) {
        write_pair(editor, named - 1);
        line = comment_of(line);
    } else if (is_rewritten) {
        buffer_append_text(editor->out, "; ");
    }
    buffer_append(editor->out, line, line_length(line));
    buffer_append_text(editor->out, editor->newline);
}

static void write_new_lines(const Editor *editor, int section)
{
    bool has_heading = editor->old.last_lines[section];
    for (Setting setting = 0; setting < SETTING_COUNT; setting++) {
        if (!editor->to_write[setting] || editor->old.good_lines[setting] ||
            setting_is_key(setting) != (section == SECTION_KEYS))
            continue;
        if (!has_heading)
            buffer_printf(editor->out, "%s[%s]%s", editor->out->length > 0 ? editor->newline : "",
                          section_names[section], editor->newline);
        has_heading = true;
        write_pair(editor, setting);
        buffer_append_text(editor->out, editor->newline);
    }
}

void settings_ini_edit(const char *text, const Settings *before, const Settings *after, Buffer *out)
{
    Setting *line_settings = alloc_zeroed(strlen(text) + 1, sizeof *line_settings);
    SettingsFaults faults = {0};
    Editor editor = {.old = read_text(text, &faults, line_settings),
                     .settings = after,
                     .newline = strstr(text, "\r\n") ? "\r\n" : "\n",
                     .out = out};
    choose_what_to_write(&editor, before);
    const char *line = after_bom(text);
    buffer_append(out, text, (size_t)(line - text));
    for (int number = 1; *line; number++, line = next_line(line)) {
        write_old_line(&editor, line, number);
        for (int section = 0; section < SECTION_COUNT; section++)
            if (editor.old.last_lines[section] == number)
                write_new_lines(&editor, section);
    }
    for (int section = 0; section < SECTION_COUNT; section++)
        if (!editor.old.last_lines[section])
            write_new_lines(&editor, section);
    free(line_settings);
}
