#include "server/rooms/addresses.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/alloc.h"
#include "common/base/numbers.h"
#include "common/base/text.h"

static int compare(const void *a, const void *b)
{
    return strcmp(((const Address *)a)->text, ((const Address *)b)->text);
}

Address *addresses_get(Addresses *addresses, const char *text)
{
    Address *fresh = alloc_zeroed(1, sizeof *fresh);
    TEXT_COPY(fresh->text, text);
    Address *address = *(Address **)alloc_checked(tsearch(fresh, &addresses->by_text, compare));
    if (address == fresh)
        LIST_INSERT_HEAD(&addresses->all, address, siblings);
    else
        free(fresh);
    return address;
}

int64_t addresses_prune(Addresses *addresses, int64_t now_ms)
{
    int64_t next_ms = INT64_MAX;
    for (Address *address = LIST_FIRST(&addresses->all), *next; address; address = next) {
        next = LIST_NEXT(address, siblings);
        if (address->clients > 0)
            continue;
        int64_t ripe_ms = max_int64(address->new_rooms.full_at_ms, address->next_key_try_ms);
        if (ripe_ms > now_ms) {
            next_ms = min_int64(next_ms, ripe_ms);
            continue;
        }
        tdelete(address, &addresses->by_text, compare);
        LIST_REMOVE(address, siblings);
        free(address);
    }
    return next_ms;
}
