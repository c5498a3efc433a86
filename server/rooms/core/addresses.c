#include "server/rooms/core/addresses.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/alloc.h"
#include "common/base/array.h"
#include "common/base/text.h"

static int compare(const void *a, const void *b)
{
    return strcmp(a, b);
}

PeerAddress *addresses_find_or_add(PeerAddresses *addresses, const char *text)
{
    PeerAddress *fresh = alloc_zeroed(1, sizeof *fresh);
    TEXT_COPY(fresh->text, text);
    PeerAddress *address =
        *(PeerAddress **)alloc_checked(tsearch(fresh, &addresses->by_text, compare));
    if (address == fresh)
        list_append(&addresses->all, &address->node, address);
    else
        free(fresh);
    return address;
}

const PeerAddress *addresses_find(const PeerAddresses *addresses, const char *text)
{
    PeerAddress **found = tfind(text, &addresses->by_text, compare);
    return found ? *found : NULL;
}

int64_t addresses_prune(PeerAddresses *addresses, int64_t now_ms, int64_t unix_s)
{
    int64_t next_ms = INT64_MAX;
    LIST_EACH (PeerAddress, address, &addresses->all, node) {
        const int64_t *until_s = address->sanctions.until_s;
        if (address->references > 0 ||
            max_int64(until_s[SANCTION_MUTE], until_s[SANCTION_BAN]) > unix_s)
            continue;
        const int64_t debts_ms[] = {address->new_rooms.full_at_ms, address->knocks.full_at_ms,
                                    address->talk.full_at_ms, address->work.full_at_us / 1000,
                                    address->next_key_try_ms};
        int64_t ripe_ms = 0;
        for (int i = 0; i < COUNT_OF(debts_ms); i++)
            ripe_ms = max_int64(ripe_ms, debts_ms[i]);
        if (ripe_ms > now_ms) {
            next_ms = min_int64(next_ms, ripe_ms);
            continue;
        }
        tdelete(address, &addresses->by_text, compare);
        list_remove(&address->node);
        free(address);
    }
    return next_ms;
}
