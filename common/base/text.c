#include "common/base/text.h"

#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

#include "common/base/alloc.h"

enum { ZERO_WIDTH_NON_JOINER = 0x200c, ZERO_WIDTH_JOINER = 0x200d };

/* Steps over one character, or over one bad byte, which reads as -1. */
static int32_t next_codepoint(const char **text)
{
    utf8proc_int32_t codepoint;
    const utf8proc_uint8_t *bytes = (const utf8proc_uint8_t *)*text;
    utf8proc_ssize_t length =
        utf8proc_iterate(bytes, (utf8proc_ssize_t)strnlen(*text, 4), &codepoint);
    *text += length > 0 ? length : 1;
    return length > 0 ? codepoint : -1;
}

/* Letters by category, but drawn as nothing. */
static bool is_filler(int32_t codepoint)
{
    return codepoint == 0x115f || codepoint == 0x1160 || codepoint == 0x3164 || codepoint == 0xffa0;
}

bool text_is_printable(int32_t codepoint)
{
    if (codepoint < 0 || is_filler(codepoint))
        return false;
    switch (utf8proc_category(codepoint)) {
    case UTF8PROC_CATEGORY_CF: /* Persian, Indic scripts and emoji need the joiners */
        return codepoint == ZERO_WIDTH_NON_JOINER || codepoint == ZERO_WIDTH_JOINER;
    case UTF8PROC_CATEGORY_CC:
    case UTF8PROC_CATEGORY_CN:
    case UTF8PROC_CATEGORY_CO:
    case UTF8PROC_CATEGORY_CS:
    case UTF8PROC_CATEGORY_ZL:
    case UTF8PROC_CATEGORY_ZP:
        return false;
    default:
        return true;
    }
}

static TextVerdict judge_characters(const char *text)
{
    bool visible = false;
    for (bool first = true; *text; first = false) {
        int32_t codepoint = next_codepoint(&text);
        if (!text_is_printable(codepoint))
            return TEXT_UNPRINTABLE;
        bool takes_room = utf8proc_charwidth(codepoint) > 0;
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
    /* Composing reorders marks, and whoever reads this next will judge the result. */
    verdict = judge_characters(composed);
    if (strlen(composed) >= out_size || text_columns(composed) > max_columns)
        verdict = TEXT_TOO_LONG;
    if (verdict == TEXT_OK)
        text_copy(out, out_size, composed);
    free(composed);
    return verdict;
}

void text_sanitize(const char *text, char *out, size_t out_size)
{
    size_t used = 0;
    while (*text) {
        const char *start = text;
        bool printable = text_is_printable(next_codepoint(&text));
        size_t length = printable ? (size_t)(text - start) : 1;
        if (used + length >= out_size)
            break;
        memcpy(out + used, printable ? start : "?", length);
        used += length;
    }
    out[used] = '\0';
}

int text_columns(const char *text)
{
    int columns = 0;
    while (*text) {
        int32_t codepoint = next_codepoint(&text);
        columns += codepoint < 0 ? 1 : utf8proc_charwidth(codepoint);
    }
    return columns;
}

void text_copy(char *out, size_t out_size, const char *text)
{
    size_t length = strnlen(text, out_size - 1);
    while (length > 0 && ((unsigned char)text[length] & 0xc0) == 0x80)
        length--;
    memcpy(out, text, length);
    out[length] = '\0';
}
