#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

#include "client/model/address/address_finder.h"
#include "common/base/alloc.h"
#include "common/base/array.h"
#include "common/base/text.h"

enum { MAX_LAYERS = 4 }; /* Escapes come in layers, as when a URL is mailed. */

/* The menu's field has a space for each line break, so "= " is a soft one of quoted-printable. */
// clang-format off
static const struct {
    const char *from, *to;
} spellings[] = {
    {"'\\''", "'"}, {"\\\n", " "}, {"pacmates+join+", INVITE_COMMAND},
    {"=\r\n", ""}, {"=\n", ""}, {"= =", "="}, {"= ", " "},
    {"&amp;", "&"}, {"&lt;", "<"}, {"&gt;", ">"}, {"&quot;", "\""}, {"&apos;", "'"},
    {"&nbsp;", " "}, {"&plus;", "+"}, {"&commat;", "@"}, {"<br>", " "}, {"<wbr>", ""},
    {"“", "\""}, {"”", "\""}, {"„", "\""}, {"«", "\""}, {"»", "\""}, {"「", "\""}, {"」", "\""},
};
// clang-format on

/* Each of these appends what the escape at `text` stands for, and returns its length, or 0. */

static size_t read_spelling(const char *text, Buffer *out)
{
    for (int i = 0; i < COUNT_OF(spellings); i++) {
        size_t length = strlen(spellings[i].from);
        if (strncmp(text, spellings[i].from, length) == 0) {
            buffer_append_text(out, spellings[i].to);
            return length;
        }
    }
    return 0;
}

/* Reads %2B or =2B. No control but a line's end is ever escaped, which spares a zone like %12. */
static size_t read_byte(const char *text, Buffer *out)
{
    const char *digits = *text == '%' ? "0123456789ABCDEFabcdef" : "0123456789ABCDEF";
    if (!strchr("%=", *text) || strspn(text + 1, digits) < 2)
        return 0;
    int byte = (int)strtol((char[]){text[1], text[2], '\0'}, NULL, 16);
    if (byte < ' ' && !isspace(byte))
        return 0;
    buffer_append(out, &(char){(char)byte}, 1);
    return 3;
}

/* Reads &#43; or &#x2B;. */
static size_t read_reference(const char *text, Buffer *out)
{
    if (strncmp(text, "&#", 2) != 0)
        return 0;
    bool hexadecimal = text[2] == 'x' || text[2] == 'X';
    char *end;
    long codepoint = strtol(text + 2 + hexadecimal, &end, hexadecimal ? 16 : 10);
    if (*end != ';' || codepoint <= 0 || codepoint > INT32_MAX)
        return 0;
    utf8proc_uint8_t bytes[4];
    buffer_append(out, (char *)bytes, (size_t)utf8proc_encode_char((int32_t)codepoint, bytes));
    return end + 1 - text;
}

static size_t read_backslash(const char *text, Buffer *out)
{
    if (*text != '\\' || !ispunct((unsigned char)text[1]))
        return 0;
    buffer_append(out, text + 1, 1);
    return 2;
}

static void unescape(Buffer *text)
{
    static size_t (*const readers[])(const char *, Buffer *) = {read_spelling, read_byte,
                                                                read_reference, read_backslash};
    Buffer plain = {0};
    *buffer_reserve(&plain, 0) = '\0';
    for (const char *at = text->bytes; *at;) {
        size_t length = 0;
        for (int i = 0; i < COUNT_OF(readers) && length == 0; i++)
            length = readers[i](at, &plain);
        if (length == 0)
            buffer_append(&plain, at, ++length);
        at += length;
    }
    buffer_free(text);
    *text = plain;
}

/* The caller frees the result. */
static char *with_plain_characters(char *text)
{
    for (const char *at = text; *at;)
        if (text_next(&at) < 0)
            text[at - 1 - text] = '?';
    utf8proc_uint8_t *plain = NULL;
    utf8proc_map((const utf8proc_uint8_t *)text, 0, &plain,
                 UTF8PROC_NULLTERM | UTF8PROC_COMPOSE | UTF8PROC_COMPAT | UTF8PROC_IGNORE |
                     UTF8PROC_LUMP | UTF8PROC_STRIPCC);
    return alloc_checked(plain);
}

void address_text_restore(const char *text, Buffer *out)
{
    Buffer unescaped = {0};
    buffer_printf(&unescaped, "%s", text);
    for (int layer = 0; layer < MAX_LAYERS; layer++)
        unescape(&unescaped);
    char *plain = with_plain_characters(unescaped.bytes);
    *buffer_reserve(out, 0) = '\0';
    for (const char *word = plain; *(word += strspn(word, " >"));) {
        size_t length = strcspn(word, " ");
        buffer_printf(out, "%s%.*s", out->length > 0 ? " " : "", (int)length, word);
        word += length;
    }
    free(plain);
    buffer_free(&unescaped);
}
