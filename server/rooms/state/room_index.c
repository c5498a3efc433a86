#include "server/rooms/state/room_index.h"

#include "protocol/room_names.h"

/* A room keeps its place in a list that it stays in. */
static void move(Room *room, ListNode *node, List *list)
{
    if (node->list == list)
        return;
    list_remove(node);
    if (list)
        list_append(list, node, room);
}

int room_seats_for_strangers(const Room *room)
{
    const Mode *mode = game_mode(&room->match.game);
    if (!room_is_between_games(room) && (mode->has_stages || mode->daily))
        return 0;
    if (room->env->config.lockstep && room->status != ROOM_LOBBY) /* its bots are being measured */
        return 0;
    int kept_bots = config_pins_bots(&room->env->config) ? room->settings.bots : 0;
    return MAX_PLAYERS - kept_bots - seats_count(room->seats, SEAT_PERSON);
}

static List *vacancy_list(const Room *room)
{
    if (room->unlisted || seats_connected(room->seats) == 0 || room_seats_for_strangers(room) == 0)
        return NULL;
    bool is_quick = room_name_is_quick(room->name);
    if (room_is_between_games(room))
        return &room->index->vacancies[is_quick ? VACANCY_QUICK_WAITING : VACANCY_NAMED_WAITING];
    return &room->index->vacancies[is_quick ? VACANCY_QUICK_RUNNING : VACANCY_NAMED_RUNNING];
}

void room_index_update(Room *room)
{
    bool is_abandoned = room->audience.sessions.count == 0;
    bool is_lobby = room->status == ROOM_LOBBY;
    PeerAddress *opener = room->opener;
    move(room, &room->in_index,
         is_abandoned && is_lobby ? &room->index->abandoned_lobbies : vacancy_list(room));
    if (opener && is_abandoned)
        move(room, &room->in_opener,
             is_lobby ? &opener->abandoned_lobbies : &opener->abandoned_games);
    else
        move(room, &room->in_opener, NULL);
}
