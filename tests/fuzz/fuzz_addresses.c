/* Any text as a pasted invite, as a file of the state folder, and as a line from a host's server.
 */
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "client/files/seat_file.h"
#include "client/model/address/address_finder.h"
#include "client/model/address/address_list.h"
#include "client/model/address/invites.h"
#include "common/base/text.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void require(bool condition)
{
    if (!condition)
        abort();
}

static void require_same(const Address *a, const Address *b)
{
    require(address_is_same_place(a, b) && strcmp(a->key, b->key) == 0 &&
            strcmp(a->pin, b->pin) == 0);
}

/* Whatever was accepted makes an invite that is found again, in a sentence too. */
static void try_as_invite(Address *address)
{
    TEXT_COPY(address->pin, "abcdefghij234567klmn"); /* an invite always has one */
    Buffer text = {0};
    Address again;
    buffer_append_text(&text, "Come! ");
    address_write_invite(address, &text);
    buffer_append_text(&text, ". Be quick");
    require(address_find(text.bytes, &again, &(Problem){0}));
    RoomSummary room = {0};
    TEXT_COPY(room.name, address_room(address));
    require(!again.room_text[0] ||
            address_room_settle(&again, &(RoomList){1, 1, &room}, &(Problem){0}));
    require_same(address, &again);
    buffer_free(&text);
}

static void try_as_list(const char *text)
{
    AddressList list;
    AddressList again;
    Buffer written = {0};
    address_list_read(&list, text);
    address_list_write(&list, &written);
    address_list_read(&again, written.bytes ? written.bytes : "");
    require(again.count == list.count);
    for (int i = 0; i < list.count; i++)
        require_same(&list.addresses[i], &again.addresses[i]);
    buffer_free(&written);
}

static void try_as_server_lines(char *text)
{
    Invites invites = {0};
    for (const char *line = strtok(text, "\n"); line; line = strtok(NULL, "\n"))
        invites_take_line(&invites, line);
    for (int i = 1; i < invites.count; i++)
        require(invites.list[i].kind >= invites.list[i - 1].kind &&
                invites.list[i].kind != INVITE_INTERNET);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Buffer text = {0};
    buffer_reserve(&text, size);
    buffer_commit(&text, 0);
    buffer_append(&text, (const char *)data, size);
    Address address;
    if (address_find(text.bytes, &address, &(Problem){0}))
        try_as_invite(&address);
    try_as_list(text.bytes);
    seat_record_read(&text, &(SeatRecord){0});
    try_as_server_lines(text.bytes);
    buffer_free(&text);
    return 0;
}
