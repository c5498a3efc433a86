#include "protocol/room_names.h"

#include <openssl/sha.h>
#include <stdio.h>
#include <string.h>

#include "common/base/alloc.h"
#include "common/base/text.h"

static bool begins_with_id(const char *text)
{
    return strspn(text, ROUTE_LETTERS) >= ROUTE_SIZE - 1 &&
           strspn(text, KEY_LETTERS) == ROOM_ID_LETTERS;
}

bool room_name_is_quick(const char *name)
{
    const char *number = text_after(name, DEFAULT_ROOM "-");
    return number ? number[0] && !number[strspn(number, "0123456789")]
                  : strcmp(name, DEFAULT_ROOM) == 0;
}

bool room_name_is_private(const char *name)
{
    const char *id = text_after(name, PRIVATE_ROOM_PREFIX);
    return id && begins_with_id(id) && !id[ROOM_ID_LETTERS];
}

bool room_name_of_key(const char *key, char name[ROOM_SIZE])
{
    if (strlen(key) != ROOM_KEY_SIZE - 1 || !begins_with_id(key) || key[ROOM_ID_LETTERS] != '-' ||
        strspn(key + ROOM_ID_LETTERS + 1, KEY_LETTERS) != ROOM_KEY_SIZE - ROOM_ID_LETTERS - 2)
        return false;
    snprintf(name, ROOM_SIZE, PRIVATE_ROOM_PREFIX "%.*s", ROOM_ID_LETTERS, key);
    return true;
}

void room_route(const char *room, const char *key, char route[ROUTE_SIZE])
{
    char keys_room[ROOM_SIZE];
    if (room_name_of_key(key, keys_room))
        room = keys_room;
    if (room_name_is_private(room)) {
        snprintf(route, ROUTE_SIZE, "%.3s", text_after(room, PRIVATE_ROOM_PREFIX));
        return;
    }
    if (!room[0] || room_name_is_quick(room))
        room = DEFAULT_ROOM;
    unsigned char digest[SHA256_DIGEST_LENGTH];
    alloc_checked(SHA256((const unsigned char *)room, strlen(room), digest));
    snprintf(route, ROUTE_SIZE, "%02x%x", digest[0], digest[1] >> 4);
}
