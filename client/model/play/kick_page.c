#include "client/model/play/kick_page.h"

/* Spectators come in the order of their ids. */
static void list_watchers_after(KickPage *page, const Snapshot *room, int id)
{
    page->watcher_count = 0;
    for (int i = 0; i < room->watcher_count && page->watcher_count < KICK_PAGE_WATCHERS; i++)
        if (room->watchers[i].id > id)
            page->watchers[page->watcher_count++] = room->watchers[i];
}

bool kick_page_open(KickPage *page, const Mirror *mirror)
{
    page->watcher_count = 0;
    if (mirror_other_people(mirror) > 0)
        return true;
    list_watchers_after(page, &mirror->room, 0);
    return page->watcher_count > 0;
}

void kick_page_turn(KickPage *page, const Mirror *mirror)
{
    list_watchers_after(page, &mirror->room,
                        page->watcher_count ? page->watchers[page->watcher_count - 1].id : 0);
    if (page->watcher_count == 0)
        kick_page_open(page, mirror);
}

const char *kick_page_name(const KickPage *page, const Mirror *mirror, int pick)
{
    if (page->watcher_count > 0)
        return pick >= 0 && pick < page->watcher_count ? page->watchers[pick].name : NULL;
    const RosterEntry *seat = mirror_seat(mirror, pick);
    return seat && !seat->bot && !mirror_is_own(mirror, pick) ? seat->name : NULL;
}

ClientMessage kick_page_message(const KickPage *page, int pick)
{
    bool spectator = page->watcher_count > 0;
    return (ClientMessage){.type = CLIENT_KICK,
                           .kick = {spectator ? page->watchers[pick].id : pick, spectator}};
}
