#include "client/model/play/people_page.h"

/* Spectators come in the order of their ids. */
static void list_watchers_after(PeoplePage *page, const Snapshot *snapshot, int id)
{
    page->watcher_count = 0;
    for (int i = 0; i < snapshot->watcher_count && page->watcher_count < PEOPLE_PAGE_WATCHERS; i++)
        if (snapshot->watchers[i].id > id)
            page->watchers[page->watcher_count++] = snapshot->watchers[i];
}

bool people_page_open(PeoplePage *page, const RoomState *room)
{
    page->watcher_count = 0;
    if (room_state_other_people(room) > 0)
        return true;
    list_watchers_after(page, &room->snapshot, 0);
    return page->watcher_count > 0;
}

void people_page_turn(PeoplePage *page, const RoomState *room)
{
    list_watchers_after(page, &room->snapshot,
                        page->watcher_count ? page->watchers[page->watcher_count - 1].id : 0);
    if (page->watcher_count == 0)
        people_page_open(page, room);
}

const char *people_page_name(const PeoplePage *page, const RoomState *room, int pick)
{
    if (page->watcher_count > 0)
        return pick >= 0 && pick < page->watcher_count ? page->watchers[pick].name : NULL;
    const RosterEntry *seat = room_state_seat(room, pick);
    return seat && !seat->bot && !room_state_is_own(room, pick) ? seat->name : NULL;
}

ClientMessage people_page_kick(const PeoplePage *page, int pick)
{
    bool spectator = page->watcher_count > 0;
    return (ClientMessage){.type = CLIENT_KICK,
                           .kick = {spectator ? page->watchers[pick].id : pick, spectator}};
}
