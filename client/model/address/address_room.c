#include <ctype.h>
#include <string.h>

#include "client/model/address/address_finder.h"
#include "common/base/text.h"

/* A word is letters and digits, with hyphens and underscores between them. */
static size_t word_length(const char *text)
{
    size_t length = strspn(text, LETTERS_AND_DIGITS "-_");
    while (length > 0 && strchr("-_", text[length - 1]))
        length--;
    return length;
}

bool address_room_is_plain(const char *name)
{
    return name[0] && !name[word_length(name)];
}

static size_t guess_length(const char *text, int index)
{
    if (index == ROOM_GUESSES - 1)
        return word_length(text);
    size_t length = strcspn(text, " ");
    while (length > 0 && strchr(".,;:!?", text[length - 1]))
        length--;
    return length;
}

bool address_room_guess(const Address *address, int index, char room[ROOM_SIZE])
{
    if (index == 0)
        return address_accept_room(address->room, room, &(Problem){0});
    const char *text = address->room_text;
    size_t length = guess_length(text, index);
    char start[ROOM_SIZE];
    text_copy(start, length + 1, text);
    return (index == 1 || length != guess_length(text, index - 1)) &&
           strcmp(start, address->room) != 0 && address_accept_room(start, room, &(Problem){0});
}

/* Returns what follows the name in the text, or NULL unless the text starts with all of it and no
 * more of a word. The text may have gained blanks and marks. */
static const char *after_name(const char *text, const char *name)
{
    if (!*name)
        return NULL;
    for (; *name; name++, text++) {
        while (*text != *name && (*text == ' ' || ispunct((unsigned char)*text)))
            text++;
        if (*text != *name)
            return NULL;
    }
    return isalnum((unsigned char)name[-1]) && word_length(text) > 0 ? NULL : text;
}

typedef struct {
    const char *name; /* This one takes up most of the text. */
    const char *rest;
    int count;
    bool tied;
} Matches;

static Matches match(const char *text, const RoomList *list)
{
    Matches best = {0};
    for (const RoomSummary *room = list->rooms; room < list->rooms + list->count; room++) {
        Buffer name = {0};
        address_text_restore(room->name, &name);
        const char *rest = after_name(text, name.bytes);
        buffer_free(&name);
        if (rest && (best.count++ == 0 || rest > best.rest))
            best = (Matches){room->name, rest, best.count, false};
        else if (rest == best.rest)
            best.tied = true;
    }
    return best;
}

/* It quotes one word at most, since a hyperlink may go on with a second copy of the key. */
static bool refuse(const char *text, int matches, Problem *problem)
{
    int length = (int)word_length(text);
    if (matches > 0)
        return problem_set(
            problem, "Several rooms fit the invite's end, \"/%.*s...\". Give the invite alone.",
            length, text);
    return problem_set(problem,
                       "No open room fits the invite's end, \"/%.*s...\", which may be damaged. To "
                       "open a new room, name it with --room.",
                       length, text);
}

bool address_room_settle(Address *address, const RoomList *list, Problem *problem)
{
    for (int i = 0; i < list->count; i++) {
        if (strcmp(list->rooms[i].name, address->room_text) == 0) {
            TEXT_COPY(address->room, address->room_text);
            address->room_text[0] = '\0';
            return true;
        }
    }
    Buffer text = {0};
    address_text_restore(address->room_text, &text);
    Matches best = match(text.bytes, list);
    bool found = best.count == 1 ||
                 (best.count > 1 && !best.tied && !strpbrk(best.rest, LETTERS_AND_DIGITS));
    buffer_free(&text);
    if (!found)
        return refuse(address->room_text, best.count, problem);
    TEXT_COPY(address->room, best.name);
    address->room_text[0] = '\0';
    return true;
}
