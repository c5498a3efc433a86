/* Strict JSON on top of cJSON, in both directions with one description.
 *
 * A format is a function that names its fields with the calls below. Given a reading Json, the
 * calls check each field and store it; given a writing one, they add it to the line. So a reader
 * and its writer can't drift apart. After the first fault all further calls do nothing.
 *
 * Writing goes straight to the line, so a format must finish with an inner object or array before
 * it returns to the outer one. Inside an array, `key` only names the next item in messages. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "common/base/array.h"
#include "common/base/buffer.h"
#include "common/base/problem.h"
#include "common/grid/grid.h"

enum { JSON_MAX_DEPTH = 16, JSON_MAX_TEXT_SIZE = 1024 };

typedef struct JsonWriter JsonWriter;

typedef struct {
    JsonWriter *writer; /* NULL when reading */
    int depth;
    struct cJSON *node;
    struct cJSON *next_item; /* when reading an array */
    Problem *problem;        /* NULL when writing; its text is empty until the first fault */
} Json;

typedef void JsonFormat(Json *json, void *value);

/* Reads one JSON object from `text`, which has a NUL at `length`. */
bool json_read(const char *text, size_t length, JsonFormat *format, void *value, Problem *problem);
/* Appends one object and a newline. */
void json_write(JsonFormat *format, void *value, Buffer *out);

static inline bool json_reading(const Json *json)
{
    return !json->writer;
}

bool json_failed(const Json *json);
/* When reading, a false `condition` is a fault: "KEY" must be EXPECTATION. */
void json_require(Json *json, bool condition, const char *key, const char *expectation);
/* For optional fields: whether it is there when reading, and `worth_writing` when writing. */
bool json_has(const Json *json, const char *key, bool worth_writing);

void json_int(Json *json, const char *key, int *value, int low, int high);
/* From 0 to 2^53, the most that a JSON number holds exactly. */
void json_count(Json *json, const char *key, int64_t *value);
void json_bool(Json *json, const char *key, bool *value);
/* One of `words`, which need no escaping, by its index. Returns what was read, or `value`. */
int json_word(Json *json, const char *key, int value, const char *const *words, int word_count);
#define JSON_WORD(json, key, field, words)                                                         \
    ((field) = json_word(json, key, (int)(field), words, COUNT_OF(words)))
/* The same, but any other string reads as `fallback`, since a later release may add words. */
int json_word_or(Json *json, const char *key, int value, const char *const *words, int word_count,
                 int fallback);
#define JSON_WORD_OR(json, key, field, words, fallback)                                            \
    ((field) = json_word_or(json, key, (int)(field), words, COUNT_OF(words), fallback))
/* Text as a person typed it: see text_accept. */
void json_typed_text(Json *json, const char *key, char *text, size_t size, int max_columns);
/* Text to show, which a server has accepted before. It is never refused: what is not printable
 * becomes '?', as does an empty string, and what is too long is cut. */
void json_text(Json *json, const char *key, char *text, size_t size);
/* Fields that are left out when they are "", 0 or false. */
void json_optional_text(Json *json, const char *key, char *text, size_t size);
void json_optional_int(Json *json, const char *key, int *value, int high);
void json_optional_flag(Json *json, const char *key, bool *value);
/* An optional key or token: only ever compared, so any short string will do. Absent is "". */
void json_secret(Json *json, const char *key, char *text, size_t size);
/* `[x, y]`, within the largest maze. */
void json_point(Json *json, const char *key, Point *point);
/* An array of row strings, in which a letter that is no tile reads as floor. Reading allocates the
 * grid, which the caller frees, fault or not. */
void json_grid(Json *json, const char *key, Grid *grid);
/* The same with P and G on the starts, in which any other letter is a fault. */
void json_drawing(Json *json, const char *key, Grid *drawing);

Json json_object(Json *json, const char *key);
Json json_tuple(Json *json, const char *key);
/* An array of `*count` items. Reading sets the count, to 0 after a fault. */
Json json_array(Json *json, const char *key, int *count, int max_count);
/* The same for one that is left out when it is empty. */
Json json_optional_array(Json *json, const char *key, int *count, int max_count);
