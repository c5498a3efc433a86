#include "client/model/address_finder.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/alloc.h"
#include "common/base/array.h"

#define BLANKS " \t\r\n"

typedef struct {
    const char *opening, *closing;
} Marks;

static const Marks marks[] = {{"'", "'"}, {"`", "`"},   {"\"", "\""}, {"“", "”"},
                              {"‘", "’"}, {"„", "“"},   {"«", "»"},   {"<", ">"},
                              {"(", ")"}, {"「", "」"}, {"*", "*"}};

/* Chinese and Japanese put no space after these. */
static const char *const separators[] = {" ",  "\t", "\r", "\n", "\u00a0", "\u3000",
                                         "。", "，", "、", "：", "！",     "？"};

/* What shows that a word was meant as the address, from the weakest sign to the strongest. */
typedef enum { CLUE_NONE, CLUE_SHAPE, CLUE_COMMAND, CLUE_PIN } Clue;

static size_t prefix_length(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0 ? strlen(prefix) : 0;
}

static size_t separator_length(const char *text)
{
    for (int i = 0; i < COUNT_OF(separators); i++)
        if (prefix_length(text, separators[i]))
            return strlen(separators[i]);
    return 0;
}

static const Marks *opened_at(const char *text)
{
    for (int i = 0; i < COUNT_OF(marks); i++)
        if (prefix_length(text, marks[i].opening))
            return &marks[i];
    return NULL;
}

/* An apostrophe may be part of a room's name. */
static size_t closing_length(const char *text)
{
    for (int i = 0; *text != '\'' && i < COUNT_OF(marks); i++)
        if (prefix_length(text, marks[i].closing))
            return strlen(marks[i].closing);
    return 0;
}

/* Reads up to the closing mark, and returns what follows it. NULL if there is none, or if it holds
 * a sentence: an address has no blank before its room. */
static const char *read_quoted(const char *text, const char *closing, Buffer *word)
{
    static const char shell_apostrophe[] = "'\\''";
    bool in_room = false;
    for (; *text && (in_room || !separator_length(text)); text++) {
        size_t escape = prefix_length(text, shell_apostrophe);
        if (!escape && prefix_length(text, closing))
            return text + strlen(closing);
        buffer_append(word, text, 1);
        in_room |= *text == '/';
        text += escape ? escape - 1 : 0;
    }
    return NULL;
}

static const char *read_bare(const char *text, Buffer *word)
{
    const char *end = text;
    while (*end && !separator_length(end) && !closing_length(end))
        end++;
    size_t length = end - text;
    while (length > 0 && strchr(".,;:!?'", text[length - 1]))
        length--;
    buffer_append(word, text, length);
    return end > text ? end : end + closing_length(end);
}

/* Returns what follows the word, which may be empty. */
static const char *read_word(const char *text, Buffer *word)
{
    while (separator_length(text))
        text += separator_length(text);
    const Marks *innermost = NULL;
    for (const Marks *next; (next = opened_at(text)); text += strlen(next->opening)) {
        if (innermost == &marks[0]) /* between a shell's quotes, another mark starts the key */
            break;
        innermost = next;
    }
    buffer_clear(word);
    const char *rest = innermost ? read_quoted(text, innermost->closing, word) : NULL;
    if (rest)
        return rest;
    buffer_clear(word);
    return read_bare(text, word);
}

/* A word with part of a pin counts too, so that the person hears what is wrong with it. */
static Clue judge(const char *word, bool follows_command)
{
    const char *at = strchr(word, '@');
    const char *host = at ? at + 1 : word;
    size_t length = strcspn(host, "+/");
    int signs = (at != NULL) + (memchr(host, '.', length) != NULL) +
                (memchr(host, ':', length) != NULL) + (strchr(host, '/') != NULL);
    Address address;
    bool parses = address_parse(word, &address, &(Problem){0});
    if (host[length] == '+' && (parses || signs >= 2))
        return CLUE_PIN;
    if (follows_command)
        return CLUE_COMMAND;
    return parses && signs >= 2 ? CLUE_SHAPE : CLUE_NONE;
}

typedef struct {
    Buffer word;
    Clue clue;
    int rivals; /* other words with as strong a clue */
    int words;
} Finding;

static void search(const char *text, Finding *best)
{
    Buffer word = {0};
    bool follows_program = false;
    bool follows_command = false;
    while (*text) {
        text = read_word(text, &word);
        if (word.length == 0)
            continue;
        Clue clue = judge(word.bytes, follows_command);
        best->rivals += clue == best->clue;
        if (best->words++ == 0 || clue > best->clue) {
            buffer_clear(&best->word);
            buffer_append_text(&best->word, word.bytes);
            best->clue = clue;
            best->rivals = 0;
        }
        follows_command = follows_program &&
                          (strcmp(word.bytes, "join") == 0 || strcmp(word.bytes, "watch") == 0);
        follows_program = strstr(word.bytes, "pacmates") != NULL;
    }
    buffer_free(&word);
}

/* Whether it starts with an address, and not with a quote or a sentence. */
static bool starts_bare(const char *text)
{
    const Marks *opened = opened_at(text);
    const char *at = strchr(text, '@');
    if (opened && strstr(at ? at : text + strlen(opened->opening), opened->closing))
        return false;
    while (*text && *text != '/' && !separator_length(text))
        text++;
    return !separator_length(text);
}

static bool parse_trimmed(const char *text, Address *address, Problem *problem)
{
    size_t length = strlen(text);
    while (length > 0 && strchr(BLANKS, text[length - 1]))
        length--;
    char *trimmed = alloc_checked(strndup(text, length));
    bool parsed = address_parse(trimmed, address, problem);
    free(trimmed);
    return parsed;
}

bool address_find(const char *text, Address *address, Problem *problem)
{
    if (strlen(text) > MAX_PASTED_BYTES)
        return problem_set(problem, "That is too long: give only the invite.");
    text += strspn(text, BLANKS);
    Finding best = {0};
    search(text, &best);
    bool found;
    if (best.clue < CLUE_COMMAND && starts_bare(text))
        found = parse_trimmed(text, address, problem);
    else if (best.clue == CLUE_NONE && best.words != 1)
        found = problem_set(problem, "There is no invite in that, nor an address like "
                                     "[KEY@]HOST[:PORT][+PIN][/ROOM].");
    else if (best.clue == CLUE_SHAPE && best.rivals > 0)
        found = problem_set(problem, "That has more than one address in it: give only one.");
    else
        found = address_parse(best.word.bytes, address, problem);
    buffer_free(&best.word);
    return found;
}

bool address_find_in_argument(const char *text, Address *address, Problem *problem)
{
    const char *program = strstr(text, INVITE_COMMAND); /* maybe with its folder before it */
    return starts_bare(text) && !program ? parse_trimmed(text, address, problem)
                                         : address_find(text, address, problem);
}
