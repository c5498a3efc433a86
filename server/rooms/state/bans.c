#include "server/rooms/state/bans.h"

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

static bool matches(const Ban *ban, const Session *session, const Greeting *hello)
{
    if (is_same(ban->token, hello->token))
        return true;
    if (strcmp(ban->address, address_to_ban(session->address)) != 0)
        return false;
    return (ban->address[0] && !ban->is_shared) || is_same(ban->name, session->name) ||
           (ban->bars_watching && hello->spectator);
}

bool bans_match(const Bans *bans, const Session *session, const Greeting *hello)
{
    for (int i = 0; i < bans->count; i++)
        if (bans->items[i].until_ms > session->env->now_ms &&
            matches(&bans->items[i], session, hello))
            return true;
    return false;
}
