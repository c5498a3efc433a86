#include "client/model/address/address_list.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/alloc.h"
#include "common/base/numbers.h"

void address_list_read(AddressList *list, const char *text)
{
    list->count = 0;
    while (*text && list->count < MAX_LISTED_ADDRESSES) {
        size_t length = strcspn(text, "\r\n");
        char *line = alloc_checked(strndup(text, length));
        list->count += address_parse(line, &list->addresses[list->count], &(Problem){0});
        free(line);
        text += length + strspn(text + length, "\r\n");
    }
}

void address_list_write(const AddressList *list, Buffer *out)
{
    for (int i = 0; i < list->count; i++) {
        address_write(&list->addresses[i], out);
        buffer_append_text(out, "\n");
    }
}

void address_list_add(AddressList *list, const Address *address)
{
    address_list_remove(list, address);
    list->count = min_int(list->count + 1, MAX_LISTED_ADDRESSES);
    memmove(list->addresses + 1, list->addresses, (list->count - 1) * sizeof(Address));
    list->addresses[0] = *address;
}

bool address_list_update(AddressList *list, const Address *address)
{
    for (int i = 0; i < list->count; i++) {
        if (address_is_same_place(&list->addresses[i], address)) {
            list->addresses[i] = *address;
            return true;
        }
    }
    return false;
}

const Address *address_list_find_server(const AddressList *list, const Address *server)
{
    for (const Address *listed = list->addresses; listed < list->addresses + list->count; listed++)
        if (address_is_same_server(listed, server) &&
            (!server->pin[0] || strcmp(listed->pin, server->pin) == 0))
            return listed;
    return NULL;
}

void address_list_remove(AddressList *list, const Address *address)
{
    int kept = 0;
    for (int i = 0; i < list->count; i++)
        if (!address_is_same_place(&list->addresses[i], address))
            list->addresses[kept++] = list->addresses[i];
    list->count = kept;
}
