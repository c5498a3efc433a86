/* An address that is as it was written is taken as it stands. In any other text the pin is the
 * anchor, since nothing else looks like one, and the other parts are read outward from it. */
#include "client/model/address/address_finder.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/alloc.h"
#include "common/base/text.h"
#include "protocol/room_names.h"

#define BLANKS " \t\r\n"
#define DIGITS "0123456789"
#define PIN_LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ234567"
#define ENDPOINT_LETTERS NAME_LETTERS ":%[]"
/* These may come between two parts: a line break, or the end of a hyperlink around some of them. */
#define GAP " >)*`|~"

static const char openings[] = "'\"`*_~|<([", closings[] = "'\"`*_~|>)]";

typedef struct {
    const char *start, *end;
} Span;

/* These are the parts of an address in a restored text. All but the endpoint may be empty. */
typedef struct {
    const char *text;
    Span key, endpoint, pin;
    bool key_is_generated, key_had_markup;
    const char *room; /* It runs from after the slash to the end of the text. */
} Parts;

static bool is_among(char character, const char *set)
{
    return character && strchr(set, character);
}

static const char *skip(const char *at, const char *set)
{
    return at + strspn(at, set);
}

static const char *skip_back(const char *text, const char *at, const char *set)
{
    while (at > text && is_among(at[-1], set))
        at--;
    return at;
}

static bool ends_with(const char *text, const char *at, const char *ending)
{
    size_t length = strlen(ending);
    return (size_t)(at - text) >= length && strncmp(at - length, ending, length) == 0;
}

static bool follows_command(const char *text, const char *at)
{
    at = skip_back(text, at, " '\"");
    return ends_with(text, at, "pacmates join") || ends_with(text, at, "pacmates watch");
}

static char closing_of(char opening)
{
    return closings[strcspn(openings, (char[]){opening, '\0'})];
}

static void append_without(Buffer *out, Span span, const char *set)
{
    *buffer_reserve(out, 0) = '\0';
    for (const char *at = span.start; at < span.end; at++)
        if (!strchr(set, *at))
            buffer_append(out, at, 1);
}

/* Returns where a whole pin that starts here ends, or NULL. A line break may be inside it. */
static const char *pin_end(const char *start)
{
    const char *end = skip(start, PIN_LETTERS);
    size_t length = end - start;
    if (length > 0 && length < PIN_SIZE - 1 && *end == ' ') {
        end = skip(end + 1, PIN_LETTERS);
        length = end - start - 1;
    }
    return length == PIN_SIZE - 1 && !isalnum((unsigned char)*end) ? end : NULL;
}

static const char *port_start(const char *text, const char *end)
{
    const char *digits = skip_back(text, end, DIGITS);
    const char *colon = skip_back(text, digits, " ");
    return digits < end && colon > text && colon[-1] == ':' ? colon - 1 : NULL;
}

/* Returns whether a pin that follows this '+' or blank belongs to an endpoint that ends at
 * `before`. */
static bool can_join(const char *text, const char *before, char joint, const char *end)
{
    if (joint != '+') /* URL decoding has turned the + into a space. */
        return memchr(text, ':', before - text) && is_among(before[-1], DIGITS);
    const char *word = skip_back(text, before, NAME_LETTERS);
    bool ends_room = ends_with(text, word, "/") && !ends_with(text, word, "://");
    return before > text && !ends_room && *end != '@';
}

static bool find_joined_pin(Parts *parts)
{
    for (const char *at = parts->text; *(at += strcspn(at, "+ ")); at++) {
        const char *start = skip(at + 1, GAP), *end = pin_end(start);
        const char *before = skip_back(parts->text, at, GAP);
        if (end && can_join(parts->text, before, *at, end)) {
            parts->endpoint.end = before;
            parts->pin = (Span){start, end};
            return true;
        }
    }
    return false;
}

/* Returns a pin that stands anywhere else, and is not the name of a room, a key or a host. */
static Span find_stray_pin(const char *text)
{
    for (const char *at = text; *at; at++) {
        if (at == text || !is_among(at[-1], " +:=('\"`*|"))
            continue;
        const char *end = pin_end(at);
        bool whole = end && (at[-1] == '+' || !memchr(at, ' ', end - at));
        if (whole && *end != '@' && !(is_among(*end, ".:-") && isalnum((unsigned char)end[1])))
            return (Span){at, end};
    }
    return (Span){0};
}

/* Returns where the endpoint starts in a word that may have more before it, as in
 * "Join:10.0.0.1:7226". */
static const char *endpoint_start(const char *text, const char *end)
{
    const char *port = port_start(text, end), *host_end = port ? port : end;
    const char *word = skip_back(text, end, ENDPOINT_LETTERS);
    if (port && word > port)
        return word;
    if (host_end == text || host_end[-1] != ']')
        return skip(skip_back(text, host_end, NAME_LETTERS), "._-");
    while (host_end > word && *host_end != '[')
        host_end--;
    return host_end;
}

/* Returns whether it is all of an IP address and a port. */
static bool is_numeric(Span span)
{
    Buffer word = {0};
    append_without(&word, span, GAP);
    char *at = word.bytes;
    bool numeric = true;
    if (*at == '[')
        numeric = strncmp(skip(at + 1, "0123456789abcdefABCDEF:"), "]:", 2) == 0 && at[1] != ']';
    else
        for (const char *after = "...:"; *after && numeric; after++)
            numeric = is_among(*at, DIGITS) && strtol(at, &at, 10) <= UINT8_MAX && *at++ == *after;
    buffer_free(&word);
    return numeric;
}

/* An @ that starts a word is more likely to mention somebody. */
static bool starts_host(const char *text, const char *at)
{
    const char *before = skip_back(text, at, GAP);
    return follows_command(text, at) ||
           (ends_with(text, before, "@") && before - 1 > text && before[-2] != ' ');
}

/* Reads back from the endpoint's end. It takes in the word before if a line break has come between
 * the two, which shows in a host that is whole only with both. */
static bool find_endpoint(Parts *parts, Problem *problem)
{
    const char *text = parts->text, *end = parts->endpoint.end;
    const char *word = skip_back(text, end, ENDPOINT_LETTERS);
    parts->endpoint.start = starts_host(text, word) ? word : endpoint_start(text, end);
    const char *earlier_end = skip_back(text, word, GAP);
    const char *earlier = skip_back(text, earlier_end, ENDPOINT_LETTERS);
    if (starts_host(text, word) || earlier == earlier_end)
        return true;
    bool anchored = starts_host(text, earlier);
    while (!anchored && earlier < earlier_end && !is_numeric((Span){earlier, end}))
        earlier += strspn(earlier + 1, is_among(*earlier, DIGITS ".") ? DIGITS "." : "") + 1;
    if (earlier >= earlier_end)
        return true;
    bool whole_alone = is_numeric(parts->endpoint), whole_joined = is_numeric((Span){earlier, end});
    if (whole_joined && whole_alone && !anchored)
        return problem_set(problem, "The number before the invite may be part of its address. "
                                    "Give the invite alone, on one line.");
    if (whole_joined || (anchored && !whole_alone))
        parts->endpoint.start = earlier;
    return true;
}

/* Finds the start of a word of so many of those letters that ends here. It may hold a line
 * break. */
static const char *word_start(const char *text, const char *end, const char *letters, int wanted)
{
    const char *start = skip_back(text, end, letters);
    ptrdiff_t length = end - start;
    if (length < wanted && ends_with(text, start, " ")) {
        start = skip_back(text, start - 1, letters);
        length = end - start - 1;
    }
    bool apart = start == text || !is_among(start[-1], LETTERS_AND_DIGITS "-");
    return length == wanted && apart ? start : NULL;
}

/* Finds the start of a key that ends here, if a server made it, for itself or a private room. */
static const char *generated_key_start(const char *text, const char *end)
{
    const char *start = word_start(text, end, KEY_LETTERS "-", ROOM_KEY_SIZE - 1);
    Buffer key = {0};
    append_without(&key, (Span){start ? start : end, end}, " ");
    bool opens_room = room_name_of_key(key.bytes, (char[ROOM_SIZE]){0});
    buffer_free(&key);
    return opens_room ? start : word_start(text, end, KEY_LETTERS, KEY_LENGTH);
}

/* Steps over the start of a URL, or of a pair of marks around the invite. */
static const char *after_markup(const char *word, const char *end, const char *after_endpoint)
{
    const char *start = word;
    for (const char *at = word; at < end; at++)
        if (is_among(closing_of(*at), after_endpoint) || ends_with(word, at + 1, "mailto:") ||
            ends_with(word, at + 1, "://") || (*at == '|' && memchr(word, '@', at - word)))
            start = at + 1;
    return start;
}

static void find_key(Parts *parts)
{
    const char *text = parts->text, *at = skip_back(text, parts->endpoint.start, GAP);
    parts->key = (Span){parts->endpoint.start, parts->endpoint.start};
    if (!ends_with(text, at, "@"))
        return;
    const char *end = skip_back(text, at - 1, " "), *word = end;
    while (word > text && word[-1] > ' ' && word[-1] <= '~')
        word--;
    const char *earlier = word > text ? word - 1 : word;
    while (earlier > text && earlier[-1] != ' ')
        earlier--;
    if (follows_command(text, end))
        word = end;
    else if (!follows_command(text, word) && follows_command(text, earlier))
        word = earlier;
    const char *generated = generated_key_start(text, end);
    parts->key = (Span){generated ? generated : after_markup(word, end, parts->endpoint.end), end};
    parts->key_is_generated = generated != NULL;
    parts->key_had_markup = parts->key.start > word;
}

/* Returns how sure it is that the word that ends in this endpoint was meant as the address. */
static int score_address(const Parts *parts)
{
    enum { NO_SIGN, SHAPED, COMMANDED };
    const char *text = parts->text, *start = parts->endpoint.start, *end = parts->endpoint.end;
    if (follows_command(text, parts->key.start) || !strchr(text, ' '))
        return COMMANDED;
    int signs = ends_with(text, start, "@") + (memchr(start, '.', end - start) != NULL) +
                (port_start(start, end) != NULL) + (*end == '/');
    return signs >= 2 ? SHAPED : NO_SIGN;
}

/* Finds the address in a text in which no pin shows its place. */
static bool find_by_shape(Parts *best, Problem *problem)
{
    int most = 0, ties = 0;
    for (const char *word = best->text; *word; word = skip(word + strcspn(word, " "), " ")) {
        const char *at = word + strcspn(word, "@ ");
        const char *start = *at == '@' ? at + 1 : skip(word, "'\"`*_~|<(");
        const char *end = skip_back(start, skip(start, ENDPOINT_LETTERS), ".:_");
        Parts parts = {.text = best->text, .endpoint = {start, end}};
        find_key(&parts);
        bool ends_word = strcspn(end, "/+ ") <= strcspn(end, LETTERS_AND_DIGITS);
        int score = end > start && ends_word ? score_address(&parts) : 0;
        ties = score > most ? 0 : ties + (score == most);
        if (score > most)
            *best = parts;
        most = score > most ? score : most;
    }
    if (most == 0)
        return problem_set(problem, "There is no invite in that, nor an address like "
                                    "[KEY@]HOST[:PORT][+PIN][/ROOM].");
    if (ties > 0)
        return problem_set(problem, "That has more than one address in it: give only one.");

    /* What is left of a pin goes to address_parse, which says what is wrong with it. */
    const char *next = skip(best->endpoint.end, GAP);
    const char *partial = skip(next + (*next == '+'), GAP),
               *partial_end = skip(partial, PIN_LETTERS);
    best->pin = find_stray_pin(best->text);
    if (!best->pin.start && (*next == '+' || (partial_end > partial && *partial_end == '/')))
        best->pin = (Span){partial, skip(partial, LETTERS_AND_DIGITS)};
    return true;
}

static const char *after_slash(const char *at)
{
    at = skip(at, GAP "]_");
    return *at == '/' ? at + 1 : NULL;
}

/* A Markdown hyperlink may repeat the address, and have the room only after its second copy. */
static void find_room(Parts *parts)
{
    static const char flag[] = " --room";
    parts->room = after_slash(parts->endpoint.end);
    size_t length = parts->pin.end - parts->pin.start;
    for (const char *at = parts->pin.start; at && *at && !parts->room; at++)
        if (strncmp(at, parts->pin.start, length) == 0)
            parts->room = after_slash(at + length);
    const char *named = strstr(parts->endpoint.end, flag);
    if (named)
        parts->room = skip(named + strlen(flag), " ='\"");
}

/* Takes off the pairs of marks that are around all of it. */
static const char *strip_marks(Buffer *text)
{
    char *start = text->bytes, *end = start + text->length;
    while (end - start >= 2 && closing_of(*start) == end[-1] && *start != '[') {
        start += 1 + (start[1] == ' ' && end - start > 2);
        end -= 1 + (end[-2] == ' ' && end - start > 1);
        *end = '\0';
    }
    return start;
}

/* `name` is the likeliest reading of `text`, and counts as certain only if it is a plain word. */
static void take_room(Address *address, const char *text, const char *name, bool may_be_sure)
{
    address->room[0] = '\0';
    bool named = address_accept_room(name, address->room, &(Problem){0});
    if (text[0] &&
        !(may_be_sure && named && strcmp(text, name) == 0 && address_room_is_plain(name)))
        TEXT_COPY(address->room_text, text);
}

static bool assemble(const Parts *parts, const char *original, Address *address, Problem *problem)
{
    Buffer word = {0};
    append_without(&word, parts->key, " ");
    buffer_append_text(&word, "@");
    append_without(&word, parts->endpoint, GAP);
    buffer_append_text(&word, parts->pin.start ? "+" : "");
    append_without(&word, parts->pin, " ");
    bool parsed = address_parse(word.bytes, address, problem);
    buffer_free(&word);
    if (parsed && parts->room) {
        const char *key = parts->key.start;
        const char *closing = strrchr(parts->room, key > parts->text ? closing_of(key[-1]) : '\0');
        char *name =
            alloc_checked(strndup(parts->room, closing ? closing - parts->room : ROOM_SIZE));
        /* Whatever took an escape or a '+' out of the text may have taken one out of the name. */
        bool whole = strstr(original, name) && (!parts->pin.start || strchr(parts->text, '+'));
        take_room(address, parts->room, name, whole);
        free(name);
    }
    return parsed;
}

/* Reads the command as address_write_invite wrote it, wherever it stands. */
static bool read_command(const char *text, Address *address)
{
    const char *at = strstr(text, INVITE_COMMAND);
    if (!at)
        return false;
    const char *start = at += strlen(INVITE_COMMAND);
    bool quoted = *at == '\'';
    Buffer word = {0};
    *buffer_reserve(&word, 0) = '\0';
    for (at += quoted; *at && (quoted || is_among(*at, PLAIN_IN_A_SHELL)); at++) {
        bool escaped = strncmp(at, "'\\''", 4) == 0;
        if (*at == '\'' && !escaped)
            break;
        buffer_append(&word, at, 1);
        at += escaped ? 3 : 0;
    }
    const char *key_end = word.bytes + strcspn(word.bytes, "@");
    bool read = (quoted ? *at == '\'' && !isalnum((unsigned char)at[1])
                        : after_markup(word.bytes, key_end, "") == word.bytes) &&
                address_parse(word.bytes, address, &(Problem){0}) && address->room[0];
    buffer_free(&word);
    if (read) {
        char name[ROOM_SIZE];
        TEXT_COPY(name, address->room);
        const char *host = start + (memchr(start, '@', at - start) ? strcspn(start, "@") : 0);
        const char *rest = strchr(host, '/') + 1;
        take_room(address, quoted && !strchr(at + 1, '\'') ? name : rest, name, true);
    }
    return read;
}

/* Reads all the text as one address. With no pin it is no invite, so its room was typed. */
static bool read_bare(const char *text, Address *address)
{
    if (!address_parse(text, address, &(Problem){0}))
        return false;
    char name[ROOM_SIZE];
    TEXT_COPY(name, address->room);
    if (address->pin[0])
        take_room(address, name, name, true);
    return true;
}

/* A key or a room may hold what looks like damage, so an address that reads as it stands comes
 * first. It gives way if the restored text shows a pin or a key that it has missed. */
static bool read_intact(const char *text, const Parts *parts, bool has_markup, Address *address)
{
    if (!read_command(text, address) && (has_markup || !read_bare(text, address)))
        return false;
    return (address->pin[0] || !(parts->pin.start || find_stray_pin(parts->text).start)) &&
           (!parts->key_is_generated || strlen(address->key) == KEY_LENGTH ||
            address_is_private(address));
}

static bool find(const char *text, Buffer *restored, Address *address, Problem *problem)
{
    Parts parts = {.text = strip_marks(restored)};
    bool found =
        find_joined_pin(&parts) ? find_endpoint(&parts, problem) : find_by_shape(&parts, problem);
    if (found) {
        find_key(&parts);
        find_room(&parts);
    }
    bool emphasised =
        found && parts.key.start > parts.text && parts.text[0] == '_' && is_numeric(parts.endpoint);
    bool has_markup = emphasised || parts.key_had_markup || parts.text > restored->bytes ||
                      strstr(parts.text, INVITE_COMMAND);
    return read_intact(text, &parts, has_markup, address) ||
           (found && assemble(&parts, text, address, problem));
}

bool address_find(const char *text, Address *address, Problem *problem)
{
    if (strlen(text) > MAX_PASTED_BYTES)
        return problem_set(problem, "That is too long: give only the invite.");
    text = skip(text, BLANKS);
    Buffer trimmed = {0}, restored = {0};
    append_without(&trimmed, (Span){text, skip_back(text, strchr(text, '\0'), BLANKS)}, "");
    text = strip_marks(&trimmed);
    address_text_restore(text, &restored);
    bool found = find(text, &restored, address, problem);
    if (found && !address->pin[0] &&
        strstr(restored.bytes, "ssh -p ")) /* The port would be lost. */
        found = problem_set(problem, SSH_LINE_MISTAKE);
    if (found && address_is_private(address)) /* The key says which room it is. */
        address->room[0] = address->room_text[0] = '\0';
    buffer_free(&restored);
    buffer_free(&trimmed);
    return found;
}
