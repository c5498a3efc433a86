#include "client/guest/wishes.h"

#include <stdlib.h>
#include <string.h>

#include "client/model/address/address.h"
#include "common/base/alloc.h"
#include "common/base/array.h"
#include "common/base/text.h"
#include "common/system/program.h"

/* A later one overrules an earlier one. */
static const char *const locale_variables[] = {"LANG", "LC_CTYPE", "LC_ALL"};

void wishes_take_user(Wishes *wishes, const char *user)
{
    const char *code = text_after(user, SEAT_USER_PREFIX);
    bool has_code = code && strlen(code) == SEAT_CODE_SIZE - 1 && !code[strspn(code, KEY_LETTERS)];
    TEXT_COPY(wishes->seat_code, has_code ? code : "");
    text_sanitize(user, wishes->key, sizeof wishes->key);
}

bool wishes_take_command(Wishes *wishes, const char *command, Problem *problem)
{
    command += strspn(command, " ");
    size_t room_length = strcspn(command, " ");
    const char *name = command + room_length + strspn(command + room_length, " ");
    char *room = alloc_checked(strndup(command, room_length));
    bool read = (!room[0] || address_accept_room(room, wishes->room, problem)) &&
                (!name[0] || address_accept_name(name, wishes->name, problem));
    free(room);
    return read;
}

/* Some programs name no type. Every terminal with an ssh of today understands xterm. */
void wishes_take_terminal(Wishes *wishes, const char *type)
{
    text_sanitize(type[0] ? type : "xterm", wishes->terminal_type, sizeof wishes->terminal_type);
}

bool wishes_take_variable(Wishes *wishes, const char *name, const char *value)
{
    if (strcmp(name, "NO_COLOR") == 0) {
        wishes->no_colour = value[0];
        return true;
    }
    int rank = 0;
    while (rank < COUNT_OF(locale_variables) && strcmp(name, locale_variables[rank]) != 0)
        rank++;
    if (rank == COUNT_OF(locale_variables))
        return false;
    if (value[0] && rank >= wishes->locale_rank) {
        wishes->locale_rank = rank;
        wishes->ascii = locale_lacks_unicode(value);
    }
    return true;
}
