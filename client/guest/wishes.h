/* What an ssh guest asks for: a user name, a command, a terminal and a few variables. All of it is
 * a stranger's text, and only ever becomes a key, a room, a name and a way to draw. */
#pragma once

#include "common/base/problem.h"
#include "protocol/protocol.h"

enum { TERMINAL_TYPE_SIZE = 64 };

/* Starts zeroed. Each text is empty unless it was given. */
typedef struct {
    char key[SECRET_SIZE];
    char seat_code[SEAT_CODE_SIZE]; /* in place of a key */
    char room[ROOM_SIZE], name[NAME_SIZE];
    char terminal_type[TERMINAL_TYPE_SIZE];
    bool ascii, no_colour;
    int locale_rank; /* of the variable that has decided `ascii` */
} Wishes;

void wishes_take_user(Wishes *wishes, const char *user);
/* "ROOM [NAME]" */
bool wishes_take_command(Wishes *wishes, const char *command, Problem *problem);
void wishes_take_terminal(Wishes *wishes, const char *type);
/* False for a variable that means nothing here. */
bool wishes_take_variable(Wishes *wishes, const char *name, const char *value);
