#include "server/rooms/state/bans.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/alloc.h"

void bans_add(Bans *bans, const Ban *ban)
{
    if (bans->count == MAX_BANS)
        memmove(bans->items, bans->items + 1, --bans->count * sizeof *ban);
    bans->items = alloc_resize(bans->items, (bans->count + 1) * sizeof *ban);
    bans->items[bans->count++] = *ban;
}

static bool is_same(const char *banned, const char *given)
{
    return banned[0] && strcmp(banned, given) == 0;
}

bool bans_match(const Bans *bans, const char *name, const char *token, const char *address,
                int64_t now_ms)
{
    for (int i = 0; i < bans->count; i++) {
        const Ban *ban = &bans->items[i];
        if (ban->until_ms > now_ms && (is_same(ban->name, name) || is_same(ban->token, token) ||
                                       is_same(ban->address, address)))
            return true;
    }
    return false;
}

void bans_free(Bans *bans)
{
    free(bans->items);
    *bans = (Bans){0};
}
