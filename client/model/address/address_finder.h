/* Finds the address in what people type or paste: an invite in a sentence, between marks, escaped,
 * or broken over lines. */
#pragma once

#include "client/model/address/address.h"
#include "common/base/buffer.h"
#include "protocol/reports.h"

enum { MAX_PASTED_BYTES = 4096 };

#define SSH_LINE_MISTAKE "The ssh line is a command of its own. Join takes the invite's first line."

/* Of several invites, it takes the first. A pin anywhere in the text is used. If the end of the
 * room's name is in doubt, the address has a `room_text`. No problem quotes a key. */
bool address_find(const char *text, Address *address, Problem *problem);

/* Undoes what chat programs, mail and web pages do. It fills an empty buffer with the text as it
 * was before URL, HTML, quoted-printable and Markdown escaping. Quotes are straight, invisible
 * characters are gone, and each run of blanks, line breaks and the '>' of a quoted reply is one
 * space, or none at either end. */
void address_text_restore(const char *text, Buffer *out);

/* The rest settles which room a pasted invite means. A room's name may hold any character, so
 * nothing in "INVITE/den see you" shows where it ends. Only the server's rooms can settle that. */

enum { ROOM_GUESSES = 3 };

/* Returns whether the name is one word of ASCII, to which nothing can have stuck unseen. */
bool address_room_is_plain(const char *name);
/* Gives a name worth asking a server for, from index 0. Returns false if it is bad or not new. */
bool address_room_guess(const Address *address, int index, char room[ROOM_SIZE]);
/* Gives the address the one room of the list that its `room_text` names, and empties that. */
bool address_room_settle(Address *address, const RoomList *list, Problem *problem);
