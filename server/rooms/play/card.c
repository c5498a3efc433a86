#include "server/rooms/play/card.h"

bool card_is_shown(const Room *room)
{
    const Game *game = &room->match.game;
    return game_mode(game)->has_stages && game->phase == GAME_CLEARED;
}

/* Only a client that has asked for cards is waited for, and only while its player is there. */
static bool has_reader(const Room *room)
{
    LIST_EACH (const Session, session, &room->audience.sessions, in_room)
        if (session->shows_cards && session->seat != NOBODY && !room->seats[session->seat].ready &&
            !room->match.game.players[session->seat].away)
            return true;
    return false;
}

bool card_tick(Room *room)
{
    for (int id = 0; id < MAX_PLAYERS && !card_is_shown(room); id++)
        room->seats[id].ready = false;
    room->card_ticks = card_is_shown(room) ? room->card_ticks + 1 : 0;
    return card_is_shown(room) && room->card_ticks < CARD_TICKS && !room->env->config.lockstep &&
           has_reader(room);
}
