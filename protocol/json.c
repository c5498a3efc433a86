#include "protocol/json.h"

#include <assert.h>
#include <cJSON.h>
#include <ctype.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

#include "common/base/numbers.h"
#include "common/base/text.h"
#include "common/terms/limits.h"

static bool is_usable_escape(const char *digits)
{
    for (int i = 0; i < 4; i++)
        if (!isxdigit((unsigned char)digits[i]))
            return false;
    return strncmp(digits, "0000", 4) != 0;
}

/* Refuses what cJSON lets through: bad UTF-8, deep nesting, and the NULs and broken escapes
 * that it silently cuts a string short at. */
static bool screen(const char *text, size_t length, Problem *problem)
{
    int depth = 0;
    bool in_string = false;
    for (size_t i = 0; i < length; i++) {
        unsigned char byte = (unsigned char)text[i];
        if (byte >= 0x80) {
            utf8proc_int32_t codepoint;
            utf8proc_ssize_t size = utf8proc_iterate((const utf8proc_uint8_t *)text + i,
                                                     (utf8proc_ssize_t)(length - i), &codepoint);
            if (size < 0)
                return problem_set(problem, "The line is not valid UTF-8.");
            i += (size_t)size - 1;
        } else if (byte < ' ' && (in_string || (byte != '\t' && byte != '\r' && byte != '\n'))) {
            return problem_set(problem, "The line holds a control character.");
        } else if (byte == '"') {
            in_string = !in_string;
        } else if (in_string && byte == '\\') {
            if (text[++i] == 'u' && !is_usable_escape(text + i + 1))
                return problem_set(problem, "The line holds a NUL or a broken \\u escape.");
        } else if (!in_string) {
            depth += (byte == '[' || byte == '{') - (byte == ']' || byte == '}');
            if (depth > JSON_MAX_DEPTH)
                return problem_set(problem, "The line nests more than %d deep.", JSON_MAX_DEPTH);
        }
    }
    return true;
}

bool json_read(const char *text, size_t length, JsonFormat *format, void *value, Problem *problem)
{
    problem->text[0] = '\0';
    if (!screen(text, length, problem))
        return false;
    Json json = {.node = cJSON_ParseWithLengthOpts(text, length + 1, NULL, true),
                 .problem = problem};
    if (cJSON_IsObject(json.node))
        format(&json, value);
    else
        problem_set(problem, "The line is not %s.", json.node ? "a JSON object" : "valid JSON");
    cJSON_Delete(json.node);
    return !json_failed(&json);
}

/* Each field is written straight to the line, with no tree, so that a tick allocates nothing. */
struct JsonWriter {
    Buffer *out;
    int depth;
    char closers[JSON_MAX_DEPTH + 1]; /* the bracket that ends each open level */
    bool is_first;                    /* the deepest of them has no item yet */
};

/* Ends the deeper levels, and writes the comma and the key. Returns where the value goes, with room
 * for `value_bytes`. Keys are literals that need no escaping. */
static char *begin_item(const Json *json, const char *key, size_t value_bytes)
{
    JsonWriter *writer = json->writer;
    assert(json->depth <= writer->depth);
    size_t key_bytes = writer->closers[json->depth] == '}' ? strlen(key) : 0;
    char *end =
        buffer_reserve(writer->out, JSON_MAX_DEPTH + sizeof ",\"\":" + key_bytes + value_bytes);
    for (; writer->depth > json->depth; writer->is_first = false)
        *end++ = writer->closers[writer->depth--];
    if (!writer->is_first)
        *end++ = ',';
    writer->is_first = false;
    if (key_bytes > 0) {
        *end++ = '"';
        end = stpcpy(stpcpy(end, key), "\":");
    }
    return end;
}

static void end_item(const Json *json, const char *end)
{
    Buffer *out = json->writer->out;
    out->length = (size_t)(end - out->bytes);
}

static Json open_level(const Json *json, const char *key, const char brackets[2])
{
    JsonWriter *writer = json->writer;
    char *end = begin_item(json, key, 1);
    *end++ = brackets[0];
    end_item(json, end);
    assert(writer->depth < JSON_MAX_DEPTH);
    writer->closers[++writer->depth] = brackets[1];
    writer->is_first = true;
    return (Json){.writer = writer, .depth = writer->depth};
}

static void write_string(const Json *json, const char *key, const char *text)
{
    /* cJSON asks for five bytes more than it can need, and an escape takes six. */
    size_t room = 6 * strlen(text) + sizeof "\"\"" + 5;
    char *end = begin_item(json, key, room);
    cJSON item = {.type = cJSON_String, .valuestring = without_const(text)};
    if (!cJSON_PrintPreallocated(&item, end, (int)room, false))
        abort();
    end_item(json, end + strlen(end));
}

void json_write(JsonFormat *format, void *value, Buffer *out)
{
    JsonWriter writer = {.out = out, .is_first = true};
    Json line = {.writer = &writer};
    Json fields = open_level(&line, NULL, "{}");
    format(&fields, value);
    while (writer.depth > 0)
        buffer_append(out, &writer.closers[writer.depth--], 1);
    buffer_append_text(out, "\n");
}

bool json_failed(const Json *json)
{
    return json->problem && json->problem->text[0];
}

PRINTF_LIKE(3) static void fail(Json *json, const char *key, const char *format, ...)
{
    if (json_failed(json))
        return;
    char expectation[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(expectation, sizeof expectation, format, arguments);
    va_end(arguments);
    problem_set(json->problem, "\"%s\" must be %s.", key, expectation);
}

void json_require(Json *json, bool condition, const char *key, const char *expectation)
{
    if (json_reading(json) && !condition)
        fail(json, key, "%s", expectation);
}

static cJSON *peek(const Json *json, const char *key)
{
    if (json_failed(json))
        return NULL;
    return cJSON_IsArray(json->node) ? json->next_item
                                     : cJSON_GetObjectItemCaseSensitive(json->node, key);
}

static cJSON *take(Json *json, const char *key)
{
    cJSON *item = peek(json, key);
    if (item && item == json->next_item)
        json->next_item = item->next;
    return item;
}

bool json_has(const Json *json, const char *key, bool worth_writing)
{
    if (!json_reading(json))
        return worth_writing;
    const cJSON *item = peek(json, key);
    return item && !cJSON_IsNull(item);
}

static int64_t integer(Json *json, const char *key, int64_t value, int64_t low, int64_t high)
{
    if (!json_reading(json)) {
        /* cJSON would print it through sprintf and sscanf. */
        end_item(json, format_integer(begin_item(json, key, sizeof "-9223372036854775808"), value));
        return value;
    }
    const cJSON *item = take(json, key);
    if (item && cJSON_IsNumber(item) && item->valuedouble >= (double)low &&
        item->valuedouble <= (double)high &&
        item->valuedouble == (double)(int64_t)item->valuedouble)
        return (int64_t)item->valuedouble;
    fail(json, key, "a whole number from %" PRId64 " to %" PRId64, low, high);
    return low;
}

void json_int(Json *json, const char *key, int *value, int low, int high)
{
    *value = (int)integer(json, key, *value, low, high);
}

void json_count(Json *json, const char *key, int64_t *value)
{
    *value = integer(json, key, *value, 0, INT64_C(1) << 53);
}

void json_bool(Json *json, const char *key, bool *value)
{
    if (!json_reading(json)) {
        end_item(json, stpcpy(begin_item(json, key, sizeof "false"), *value ? "true" : "false"));
        return;
    }
    const cJSON *item = take(json, key);
    json_require(json, cJSON_IsBool(item), key, "true or false");
    *value = cJSON_IsTrue(item);
}

static int find_word(const char *text, const char *const *words, int word_count)
{
    int index = 0;
    while (index < word_count && (!text || strcmp(text, words[index]) != 0))
        index++;
    return index;
}

int json_word_or(Json *json, const char *key, int value, const char *const *words, int word_count,
                 int fallback)
{
    if (!json_reading(json)) {
        assert(value >= 0 && value < word_count);
        char *end = begin_item(json, key, strlen(words[value]) + sizeof "\"\"");
        end_item(json, stpcpy(stpcpy(stpcpy(end, "\""), words[value]), "\""));
        return value;
    }
    const char *text = cJSON_GetStringValue(take(json, key));
    json_require(json, text != NULL, key, "a string");
    int index = find_word(text, words, word_count);
    return index < word_count ? index : fallback;
}

int json_word(Json *json, const char *key, int value, const char *const *words, int word_count)
{
    if (!json_reading(json))
        return json_word_or(json, key, value, words, word_count, 0);
    int index = find_word(cJSON_GetStringValue(take(json, key)), words, word_count);
    if (index < word_count)
        return index;
    Buffer list = {0};
    buffer_append_choices(&list, words, word_count);
    fail(json, key, "%s", list.bytes);
    buffer_free(&list);
    return 0;
}

/* Both reading and writing replace unprintable text, so no reader is ever sent text that it would
 * have to refuse. */
static void mend_text(const char *text, char *out, size_t size)
{
    text_sanitize(text, out, size);
    if (!out[0])
        text_copy(out, size, "?");
}

void json_text(Json *json, const char *key, char *text, size_t size)
{
    if (!json_reading(json)) {
        char mended[JSON_MAX_TEXT_SIZE];
        assert(size <= sizeof mended);
        mend_text(text, mended, size);
        write_string(json, key, mended);
        return;
    }
    const char *given = cJSON_GetStringValue(take(json, key));
    if (given)
        mend_text(given, text, size);
    else
        fail(json, key, "a string");
}

void json_typed_text(Json *json, const char *key, char *text, size_t size, int max_columns)
{
    if (!json_reading(json)) {
        write_string(json, key, text);
        return;
    }
    const char *given = cJSON_GetStringValue(take(json, key));
    TextVerdict verdict = given ? text_accept(given, max_columns, text, size) : TEXT_BLANK;
    if (verdict == TEXT_BLANK)
        fail(json, key, "a string that is not blank");
    else if (verdict == TEXT_UNPRINTABLE)
        fail(json, key, "printable text, with no control or bidi characters");
    else if (verdict == TEXT_TOO_LONG)
        fail(json, key, "at most %d columns wide and %zu bytes long", max_columns, size - 1);
}

void json_optional_text(Json *json, const char *key, char *text, size_t size)
{
    if (json_has(json, key, text[0]))
        json_text(json, key, text, size);
}

void json_optional_int(Json *json, const char *key, int *value, int high)
{
    if (json_has(json, key, *value != 0))
        json_int(json, key, value, 0, high);
}

void json_optional_flag(Json *json, const char *key, bool *value)
{
    if (json_has(json, key, *value))
        json_bool(json, key, value);
}

void json_secret(Json *json, const char *key, char *text, size_t size)
{
    if (!json_has(json, key, text[0]))
        return;
    if (!json_reading(json)) {
        write_string(json, key, text);
        return;
    }
    const char *given = cJSON_GetStringValue(take(json, key));
    if (given && strlen(given) < size)
        text_copy(text, size, given);
    else
        fail(json, key, "a string of at most %zu bytes", size - 1);
}

Json json_object(Json *json, const char *key)
{
    if (!json_reading(json))
        return open_level(json, key, "{}");
    cJSON *item = take(json, key);
    json_require(json, cJSON_IsObject(item), key, "an object");
    return (Json){.node = item, .problem = json->problem};
}

Json json_tuple(Json *json, const char *key)
{
    if (!json_reading(json))
        return open_level(json, key, "[]");
    cJSON *item = take(json, key);
    json_require(json, cJSON_IsArray(item), key, "an array");
    return (Json){.node = item, .next_item = item ? item->child : NULL, .problem = json->problem};
}

Json json_array(Json *json, const char *key, int *count, int max_count)
{
    Json items = json_tuple(json, key);
    if (json_reading(json)) {
        int size = cJSON_GetArraySize(items.node);
        if (size > max_count)
            fail(json, key, "an array of at most %d items", max_count);
        *count = json_failed(json) ? 0 : size;
    }
    return items;
}

Json json_optional_array(Json *json, const char *key, int *count, int max_count)
{
    if (json_has(json, key, *count > 0))
        return json_array(json, key, count, max_count);
    *count = 0;
    return *json;
}

void json_point(Json *json, const char *key, Point *point)
{
    Json pair = json_tuple(json, key);
    json_int(&pair, "x", &point->x, 0, MAX_PLAY_SIDE_TILES - 1);
    json_int(&pair, "y", &point->y, 0, MAX_PLAY_SIDE_TILES - 1);
}

static void write_rows(Json *rows, const Grid *grid)
{
    char row[MAX_PLAY_SIDE_TILES + 1] = "";
    assert(grid->width <= MAX_PLAY_SIDE_TILES);
    for (int y = 0; y < grid->height; y++) {
        memcpy(row, grid->tiles + y * grid->width, grid->width);
        write_string(rows, "row", row);
    }
}

static void rows_format(Json *json, const char *key, Grid *grid)
{
    int height = grid->height;
    Json rows = json_array(json, key, &height, MAX_PLAY_SIDE_TILES);
    if (!json_reading(json)) {
        write_rows(&rows, grid);
        return;
    }
    const char *first = cJSON_GetStringValue(peek(&rows, "row"));
    size_t width = first ? strlen(first) : 0;
    if (width == 0 || width > MAX_PLAY_SIDE_TILES) {
        fail(json, key, "rows of 1 to %d tiles", MAX_PLAY_SIDE_TILES);
        return;
    }
    *grid = grid_new((int)width, height, TILE_WALL);
    for (int y = 0; y < height; y++) {
        const char *row = cJSON_GetStringValue(take(&rows, "row"));
        if (!row || strlen(row) != width) {
            fail(json, key, "rows of one length");
            return;
        }
        memcpy(grid->tiles + y * width, row, width);
    }
}

void json_grid(Json *json, const char *key, Grid *grid)
{
    static const char tiles[] = {TILE_FLOOR, TILE_WALL, TILE_DOOR,      TILE_DOT, TILE_COOKIE,
                                 TILE_PLATE, TILE_GATE, TILE_OPEN_GATE, '\0'};
    rows_format(json, key, grid);
    for (int i = 0; json_reading(json) && i < grid_area(grid); i++)
        if (!strchr(tiles, grid->tiles[i]))
            grid->tiles[i] = TILE_FLOOR;
}

void json_drawing(Json *json, const char *key, Grid *drawing)
{
    static const char cells[] = {TILE_FLOOR, TILE_WALL, TILE_DOOR, TILE_DOT, TILE_COOKIE,
                                 TILE_PLATE, TILE_GATE, 'P',       'G',      '\0'};
    rows_format(json, key, drawing);
    for (int i = 0; json_reading(json) && !json_failed(json) && i < grid_area(drawing); i++)
        if (!strchr(cells, drawing->tiles[i]))
            fail(json, key, "rows made of \"%s\"", cells);
}
