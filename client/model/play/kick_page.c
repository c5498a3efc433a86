#include "client/model/play/kick_page.h"

/* Spectators come in the order of their ids. */
static void list_watchers_after(KickPage *page, const Snapshot *room, int id)
{
    page->watcher_count = 0;
    for (int i = 0; i < room->watcher_count && page->watcher_count < KICK_PAGE_WATCHERS; i++)
        if (room->watchers[i].id > id)
            page->watchers[page->watcher_count++] = room->watchers[i];
}

bool kick_page_open(KickPage *page, const RoomState *room_state)
{
    page->watcher_count = 0;
    if (room_state_other_people(room_state) > 0)
        return true;
    list_watchers_after(page, &room_state->snapshot, 0);
    return page->watcher_count > 0;
}

void kick_page_turn(KickPage *page, const RoomState *room_state)
{
    list_watchers_after(page, &room_state->snapshot,
                        page->watcher_count ? page->watchers[page->watcher_count - 1].id : 0);
    if (page->watcher_count == 0)
        kick_page_open(page, room_state);
}

const char *kick_page_name(const KickPage *page, const RoomState *room_state, int pick)
{
    if (page->watcher_count > 0)
        return pick >= 0 && pick < page->watcher_count ? page->watchers[pick].name : NULL;
    const RosterEntry *seat = room_state_seat(room_state, pick);
    return seat && !seat->bot && !room_state_is_own(room_state, pick) ? seat->name : NULL;
}

ClientMessage kick_page_message(const KickPage *page, int pick)
{
    bool spectator = page->watcher_count > 0;
    return (ClientMessage){.type = CLIENT_KICK,
                           .kick = {spectator ? page->watchers[pick].id : pick, spectator}};
}
