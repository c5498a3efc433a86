#include "server/rooms/table/room_update.h"

#include "server/rooms/people/knocks.h"
#include "server/rooms/people/members.h"
#include "server/rooms/people/old_clients.h"
#include "server/rooms/play/broadcast.h"
#include "server/rooms/play/card.h"
#include "server/rooms/play/lifecycle.h"
#include "server/rooms/saves/persist.h"
#include "server/rooms/state/room_index.h"

/* The last person has gone. Spectators may remain, and see a fresh lobby. */
static void abandon_game(Room *room)
{
    persist_unfinished_score(room);
    persist_forget_room(room);
    room->settings.bots = 0;
    members_fill_with_bots(room);
    lifecycle_open_lobby(room, room->match.seed + 1);
}

/* The score to beat depends on the size of the team, and on its bots. */
static void review_team(Room *room)
{
    int size = room->match.team.size, bots = room->match.team.bots;
    if (room_is_between_games(room) || room->status == ROOM_SCORING)
        return;
    credits_name_team(&room->match.credits, &room->match.game, room->seats, &room->match.team);
    if (room->match.team.size != size || room->match.team.bots != bots)
        persist_find_standings(room);
}

/* So do a daily's medals. Lockstep has no clock to keep, and the lines of a game must not depend on
 * when the medals come, so there the room waits for them. */
static void review_medals(Room *room)
{
    Match *match = &room->match;
    int size = room->status == ROOM_LOBBY ? game_team_size(&match->game) : match->team.size;
    if (!match->game.twist || size == 0 || room->status == ROOM_SCORING ||
        room->audience.sessions.count == 0 || size == match->medals_team_size)
        return;
    int day = daily_day(match->maze.name);
    const Medals *medals;
    while (!(medals = pacesetter_ask(room->pacesetter, match->catalog, day, size)) &&
           room->env->config.lockstep)
        pacesetter_work(room->pacesetter);
    if (medals || match->medals_team_size)
        room_needs_snapshot(room);
    match->medals = medals ? *medals : (Medals){0};
    match->medals_team_size = medals ? size : 0;
}

static void follow_status(Room *room)
{
    lifecycle_follow_date(room);
    if (room_is_between_games(room))
        lifecycle_start_if_ready(room);
    review_team(room);
    bool anybody_here = members_mark_away(room); /* again, as a new game begins with nobody away */
    if (room->status == ROOM_RUNNING && !anybody_here)
        lifecycle_wait_for_people(room);
    else if (room->status == ROOM_WAITING && anybody_here)
        lifecycle_resume(room);
    if (room->status == ROOM_SCORING &&
        (room->env->storage_problem[0] || env_is_due(room->env, room->deadline_ms))) {
        lifecycle_show_result(room, 0);
        broadcast_notice(room, "This score is not stored yet: the server can't save just now.");
    }
}

void room_update(Room *room)
{
    members_expire(room);
    old_clients_turn_out(room);
    review_team(room); /* before a game that is left is scored */
    if (seats_count(room->seats, SEAT_PERSON) == 0)
        knocks_refuse_all(room);
    if (seats_count(room->seats, SEAT_PERSON) == 0 &&
        (room->status != ROOM_LOBBY || seats_count(room->seats, SEAT_BOT) > 0))
        abandon_game(room);
    members_mark_away(room); /* first, so that a bot who stands in takes over a fall too */
    members_fill_with_bots(room);
    follow_status(room);
    review_medals(room);
    room_index_update(room);
    broadcast_changes(room);
    /* A room that ticks saves as it goes. */
    if (!room_is_ticking(room)) {
        broadcast_heartbeat_if_due(room);
        persist_room_if_due(room);
    }
}

void room_tick(Room *room)
{
    const Game *game = &room->match.game;
    bool is_bot[MAX_PLAYERS];
    for (int id = 0; id < MAX_PLAYERS; id++)
        is_bot[id] = room->seats[id].kind == SEAT_BOT;
    GameEvents events;
    int level = game->level;
    room->match.holds_level = card_tick(room);
    match_tick(&room->match, is_bot, &events);
    if (room->env->config.most_ticks && game_age_ticks(game) >= room->env->config.most_ticks)
        match_apply(&room->match, (GameInput){.kind = INPUT_STOP});
    broadcast_bots_words(room);
    bool turned_out = game->level != level && old_clients_turn_out(room);
    broadcast_state(room, &events);
    room->save.outdated = true;
    bool ends = game->phase == GAME_OVER && room->status == ROOM_RUNNING;
    /* Rooms take turns, so that no one tick bears all the saves. */
    bool saves = (game->tick + room->save.turn) % SAVE_EVERY_TICKS == 0;
    if (ends || saves) {
        review_team(room);
        review_medals(room);
    }
    if (ends)
        lifecycle_end_game(room);
    else if (saves)
        persist_room(room);
    if (members_notice_silence(room) || turned_out || (ends && !room_is_ticking(room)))
        room_update(room);
}

static bool all_have_acked(const Room *room)
{
    LIST_EACH (const Session, session, &room->audience.sessions, in_room)
        if (session->seat != NOBODY && session->acked_tick < room->match.game.tick)
            return false;
    return true;
}

void room_tick_in_lockstep(Room *room)
{
    if (!room->env->config.lockstep || room->status != ROOM_RUNNING ||
        !(room->tick_is_due || all_have_acked(room)))
        return;
    room->tick_is_due = false;
    room_tick(room);
}

void room_release_if_ended(Session *session)
{
    Room *room = session->room;
    if (session->status != SESSION_ENDED || !room)
        return;
    members_detach(session);
    room_update(room);
    room_tick_in_lockstep(room);
    session_charge(session, NULL);
}
