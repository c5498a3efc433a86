#include "common/base/text.h"

#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

#include "common/base/alloc.h"
#include "common/base/array.h"

enum {
    LAST_CODEPOINT = 0x10ffff,
    BLACK_FLAG = 0x1f3f4,
    TAG_BASE = 0xe0000, /* a tag character is this plus an ASCII code */
    CANCEL_TAG = 0xe007f,
    MAX_FLAG_TAGS = 7,
    TAG_BYTES = 4,
};

typedef struct {
    int32_t first, last;
} Range;

/* A fixed list, since the categories of the local utf8proc change with its version. It includes
 * the gaps that Unicode reserves for invisible format characters that are yet to come. The two
 * joiners are not here: Persian, Indic scripts and emoji need them. */
// clang-format off
static const Range unprintable[] = {
    /* Controls. */
    {0x0000, 0x001f}, {0x007f, 0x009f},
    /* Bidi controls, the line and paragraph separators, and invisible operators. */
    {0x061c, 0x061c}, {0x200e, 0x200f}, {0x2028, 0x202e}, {0x2060, 0x206f},
    /* The soft hyphen, and spaces of no width. */
    {0x00ad, 0x00ad}, {0x180e, 0x180e}, {0x200b, 0x200b}, {0xfeff, 0xfeff},
    /* Signs that span the characters after them. */
    {0x0600, 0x0605}, {0x06dd, 0x06dd}, {0x070f, 0x070f}, {0x0890, 0x0891}, {0x08e2, 0x08e2},
    {0x110bd, 0x110bd}, {0x110cd, 0x110cd},
    /* Hangul fillers: letters that are drawn as nothing. */
    {0x115f, 0x1160}, {0x3164, 0x3164}, {0xffa0, 0xffa0},
    /* The format controls of annotations, hieroglyphs, shorthand and music. */
    {0xfff0, 0xfffb}, {0x13430, 0x1343f}, {0x1bca0, 0x1bca3}, {0x1d173, 0x1d17a},
    /* Tags, and the gaps on both sides of the variation selectors. */
    {0xe0000, 0xe00ff}, {0xe01f0, 0xe0fff},
    /* Surrogates, private use, and the noncharacters that do not end a plane. */
    {0xd800, 0xf8ff}, {0xf0000, 0x10ffff}, {0xfdd0, 0xfdef},
};
// clang-format on

static const Range undrawn[] = {
    {0x200d, 0x200d},   /* the zero-width joiner */
    {0xfe0e, 0xfe0f},   /* the selectors of text and emoji style */
    {0x1f3fb, 0x1f3ff}, /* skin tones */
    {TAG_BASE, CANCEL_TAG},
};

static bool in_ranges(int32_t codepoint, const Range *ranges, int count)
{
    for (int i = 0; i < count; i++)
        if (codepoint >= ranges[i].first && codepoint <= ranges[i].last)
            return true;
    return false;
}

static bool is_printable_ascii(int32_t codepoint)
{
    return codepoint >= ' ' && codepoint <= '~';
}

const char *text_after(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0 ? text + strlen(prefix) : NULL;
}

int32_t text_next(const char **text)
{
    utf8proc_int32_t codepoint;
    const utf8proc_uint8_t *bytes = (const utf8proc_uint8_t *)*text;
    utf8proc_ssize_t length =
        utf8proc_iterate(bytes, (utf8proc_ssize_t)strnlen(*text, 4), &codepoint);
    *text += length > 0 ? length : 1;
    return length > 0 ? codepoint : -1;
}

bool text_is_printable(int32_t codepoint)
{
    if (is_printable_ascii(codepoint))
        return true;
    bool ends_a_plane = (codepoint & 0xfffe) == 0xfffe;
    return codepoint >= 0 && codepoint <= LAST_CODEPOINT && !ends_a_plane &&
           !in_ranges(codepoint, unprintable, COUNT_OF(unprintable));
}

/* The flag of a region, such as Wales, is a black flag, a short code in tag characters, and a
 * cancel tag. Returns what follows those tags, or `text` if it does not start with them. Tags
 * anywhere else could hide a message. */
static const char *after_flag_tags(const char *text)
{
    const char *rest = text;
    for (int count = 0; *rest && count <= MAX_FLAG_TAGS; count++) {
        int32_t tag = text_next(&rest);
        int32_t letter = tag - TAG_BASE;
        if (tag == CANCEL_TAG && count > 0)
            return rest;
        if (!(letter >= 'a' && letter <= 'z') && !(letter >= '0' && letter <= '9'))
            break;
    }
    return text;
}

/* Steps over one character, with the tags that belong to it. */
static bool next_is_printable(const char **text)
{
    int32_t codepoint = text_next(text);
    if (codepoint == BLACK_FLAG)
        *text = after_flag_tags(*text);
    return text_is_printable(codepoint);
}

static bool all_printable(const char *text)
{
    while (*text)
        if (!next_is_printable(&text))
            return false;
    return true;
}

static bool is_unknown(int32_t codepoint)
{
    return utf8proc_category(codepoint) == UTF8PROC_CATEGORY_CN;
}

bool text_is_left_undrawn(int32_t codepoint)
{
    return in_ranges(codepoint, undrawn, COUNT_OF(undrawn));
}

int text_character_columns(int32_t codepoint)
{
    if (codepoint < 0 || is_printable_ascii(codepoint))
        return 1;
    if (text_is_left_undrawn(codepoint))
        return 0;
    if (is_unknown(codepoint))
        return 2;
    int columns = utf8proc_charwidth(codepoint);
    /* utf8proc gives spacing marks, such as Indic vowel signs, no width. Terminals give one. */
    return columns == 0 && utf8proc_category(codepoint) == UTF8PROC_CATEGORY_MC ? 1 : columns;
}

int text_columns(const char *text)
{
    int columns = 0;
    while (*text)
        columns += text_character_columns(text_next(&text));
    return columns;
}

/* Limits count the fewest columns that any sender could have measured for a character. One that is
 * unknown here may be a combining mark, and not every table gives a spacing mark a column. */
static int least_columns(int32_t codepoint)
{
    bool spacing_mark = utf8proc_category(codepoint) == UTF8PROC_CATEGORY_MC;
    return is_unknown(codepoint) || spacing_mark ? 0 : text_character_columns(codepoint);
}

static bool is_wider_than(const char *text, int max_columns)
{
    while (*text)
        max_columns -= least_columns(text_next(&text));
    return max_columns < 0;
}

static TextVerdict judge_characters(const char *text)
{
    if (!all_printable(text))
        return TEXT_UNPRINTABLE;
    bool visible = false;
    for (bool first = true; *text; first = false) {
        int32_t codepoint = text_next(&text);
        bool takes_room = is_unknown(codepoint) || least_columns(codepoint) > 0;
        if (first && !takes_room) /* a leading mark would attach to whatever is drawn before */
            return TEXT_UNPRINTABLE;
        visible |= takes_room && utf8proc_category(codepoint) != UTF8PROC_CATEGORY_ZS;
    }
    return visible ? TEXT_OK : TEXT_BLANK;
}

TextVerdict text_accept(const char *text, int max_columns, char *out, size_t out_size)
{
    /* Composing shrinks text to a third at most, and sorting a long run of marks is slow. */
    if (strlen(text) >= 3 * out_size)
        return TEXT_TOO_LONG;
    TextVerdict verdict = judge_characters(text);
    if (verdict != TEXT_OK)
        return verdict;
    char *composed = alloc_checked(utf8proc_NFC((const utf8proc_uint8_t *)text));
    /* Composing reorders marks, and the next reader will judge the composed text, so we judge that
     * too. */
    verdict = judge_characters(composed);
    if (strlen(composed) >= out_size || is_wider_than(composed, max_columns))
        verdict = TEXT_TOO_LONG;
    if (verdict == TEXT_OK)
        text_copy(out, out_size, composed);
    free(composed);
    return verdict;
}

TextVerdict text_accept_again(const char *text, char *out, size_t out_size)
{
    if (strlen(text) >= out_size)
        return TEXT_TOO_LONG;
    if (!all_printable(text))
        return TEXT_UNPRINTABLE;
    if (!text[0])
        return TEXT_BLANK;
    text_copy(out, out_size, text);
    return TEXT_OK;
}

void text_sanitize(const char *text, char *out, size_t out_size)
{
    size_t used = 0;
    while (*text) {
        const char *start = text;
        bool printable = next_is_printable(&text);
        size_t length = printable ? (size_t)(text - start) : 1;
        if (used + length >= out_size)
            break;
        memcpy(out + used, printable ? start : "?", length);
        used += length;
    }
    out[used] = '\0';
}

/* Whether a tag character, other than the one that ends a flag, begins at these bytes. */
static bool is_inner_tag(const char *text)
{
    int32_t codepoint = text_next(&text);
    return codepoint >= TAG_BASE && codepoint < CANCEL_TAG;
}

void text_copy(char *out, size_t out_size, const char *text)
{
    size_t length = strnlen(text, out_size - 1);
    while (length > 0 && ((unsigned char)text[length] & 0xc0) == 0x80)
        length--;
    /* The tags of half a flag would not be printable. */
    while (text[length] && length >= TAG_BYTES && is_inner_tag(text + length - TAG_BYTES))
        length -= TAG_BYTES;
    memcpy(out, text, length);
    out[length] = '\0';
}

/* The caller frees it. */
static char *folded(const char *text)
{
    char *form = alloc_checked(utf8proc_NFKC_Casefold((const utf8proc_uint8_t *)text));
    char *end = form;
    for (const char *next = form; *next; next++)
        if (*next != ' ')
            *end++ = *next;
    *end = '\0';
    return form;
}

bool text_looks_same(const char *a, const char *b)
{
    char *first = folded(a);
    char *second = folded(b);
    bool same = strcmp(first, second) == 0;
    free(first);
    free(second);
    return same;
}
