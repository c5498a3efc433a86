#include "server/rooms/bans.h"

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

bool bans_match(const Bans *bans, const char *name, const char *address, int64_t now_ms)
{
    for (int i = 0; i < bans->count; i++) {
        const Ban *ban = &bans->items[i];
        if (ban->until_ms > now_ms && strcmp(ban->text, ban->by_name ? name : address) == 0)
            return true;
    }
    return false;
}

void bans_free(Bans *bans)
{
    free(bans->items);
    *bans = (Bans){0};
}
