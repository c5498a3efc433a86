#include "server/rooms/people/old_clients.h"

#include "server/rooms/people/members.h"

static const char advice[] = "This stage is newer than your pacmates, so upgrade to play it.";

/* It does not name its release, but it always uses TLS and the courses feed. */
static bool is_old(const Session *session)
{
    return session->is_encrypted && session->wants_deltas && !session->shows_cards;
}

static bool knows_stage(ModeId mode, int stage)
{
    return !modes[mode].has_stages || journey_stage(stage)->old_number == stage;
}

bool old_client_can_choose(const Session *session, const RoomSettings *settings)
{
    return !is_old(session) || knows_stage(settings->mode, settings->skipped_stages + 1);
}

bool old_client_can_follow(const Session *session, const Room *room)
{
    const Game *game = &room->match.game;
    return !is_old(session) || (old_client_can_choose(session, &room->settings) &&
                                knows_stage(game->mode, game->level));
}

void old_client_refuse(Session *session)
{
    session_fail(session, ERROR_NOT_ALLOWED, "%s", advice);
}

void old_client_turn_away(Session *session)
{
    session_fail(session, ERROR_OUTDATED, "%s", advice);
}

bool old_clients_turn_out(Room *room)
{
    bool any = false;
    LIST_EACH (Session, session, &room->audience.sessions, in_room) {
        if (old_client_can_follow(session, room))
            continue;
        members_take_out(session);
        if (session->seat != NOBODY)
            members_vacate(room, session->seat, "needs a newer pacmates for this stage");
        old_client_turn_away(session);
        any = true;
    }
    return any;
}
