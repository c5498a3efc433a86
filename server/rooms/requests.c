#include "server/rooms/requests.h"

#include <string.h>

#include "common/base/numbers.h"
#include "common/base/text.h"
#include "protocol/room_names.h"
#include "server/rooms/door/admission.h"
#include "server/rooms/people/kicks.h"
#include "server/rooms/people/members.h"
#include "server/rooms/people/old_clients.h"
#include "server/rooms/play/broadcast.h"
#include "server/rooms/play/card.h"
#include "server/rooms/play/lifecycle.h"
#include "server/rooms/saves/persist.h"
#include "server/rooms/table/room_update.h"

static Seat *seat_of(const Session *session)
{
    return &session->room->seats[session->seat];
}

static void on_input(Session *session, const ClientMessage *message)
{
    Match *match = &session->room->match;
    QueuedTurn key = {
        {message->input.dir, message->input.tick}, message->input.at, message->input.number};
    if (session->seat != NOBODY && session->room->status == ROOM_RUNNING)
        turn_queue_add(&match->turns[session->seat], key, match->game.tick);
}

static void on_ack(Session *session, const ClientMessage *message)
{
    int tick = session->room->match.game.tick;
    session->acks = true;
    session->acked_tick = clamp_int(message->acked_tick, session->acked_tick, tick);
    if (session->feed != FEED_STALLED)
        return;
    /* A stalled session was sent nothing, so it now counts as behind only by the lines that it was
     * sent and has yet to ack. */
    session->acked_tick = tick - max_int(session->sent_tick - session->acked_tick, 0);
    session->feed = FEED_NEEDS_SNAPSHOT;
    session->env->work += session->room->audience.snapshot_work;
    if (!room_is_ticking(session->room))
        broadcast_catch_up(session);
}

static void on_ping(Session *session, const ClientMessage *message)
{
    session_send(session, &(ServerMessage){.type = SERVER_PONG, .pong_id = message->ping_id});
}

static void on_second_greeting(Session *session, const ClientMessage *message)
{
    (void)message;
    session_fail(session, ERROR_BAD_MESSAGE, "Only the first message may be hello or query.");
}

static void on_ready(Session *session, const ClientMessage *message)
{
    Room *room = session->room;
    bool ready = message->type == CLIENT_READY;
    if (session->seat == NOBODY || !(room_is_between_games(room) || card_is_shown(room)) ||
        seat_of(session)->ready == ready)
        return;
    seat_of(session)->ready = ready;
    room_changed(room);
}

static void on_retry(Session *session, const ClientMessage *message)
{
    (void)message;
    Room *room = session->room;
    /* A server that grades bots gives each game one try. */
    if (!card_is_shown(room) || room->env->config.lockstep)
        session_fail(session, ERROR_NOT_ALLOWED, "There is no stage to try again just now.");
    else
        lifecycle_retry_stage(room);
}

static void on_settings(Session *session, const ClientMessage *message)
{
    const SettingsChange *change = &message->settings;
    Room *room = session->room;
    RoomSettings settings = room->settings;
    settings_change_apply(change, &settings);
    /* A room that is on its mode's first maze goes on to the new mode's. */
    const Catalog *catalog = room->match.catalog;
    if (!change->values.maze[0] &&
        strcmp(settings.maze, catalog_first(catalog, room->settings.mode)->name) == 0)
        TEXT_COPY(settings.maze, catalog_first(catalog, settings.mode)->name);
    RoomSettings allowed = settings;
    settings_change_apply(&room->env->config.fixed, &allowed);
    const char *clash = config_clash(&room->env->config, settings.mode);

    if (!room_is_between_games(room))
        session_fail(session, ERROR_NOT_ALLOWED, "Settings can only change between games.");
    else if (allowed.mode != settings.mode || allowed.difficulty != settings.difficulty ||
             allowed.bots != settings.bots)
        session_fail(session, ERROR_NOT_ALLOWED, "This server has fixed that setting.");
    else if (change->values.maze[0] && !room_find_maze(room, settings.mode, settings.maze))
        session_fail(session, ERROR_NOT_ALLOWED, "This server has no maze \"%s\".", settings.maze);
    else if (clash && change->has_mode)
        session_fail(session, ERROR_NOT_ALLOWED,
                     "This server has fixed the %s, and %s has its own.", clash,
                     modes[settings.mode].name);
    else if (!old_client_can_choose(session, &settings))
        old_client_refuse(session);
    else if (!env_allows(room->env, &session->settings, SETTINGS_RATE))
        session_fail(session, ERROR_TOO_FAST, "You are changing the settings too fast.");
    else
        lifecycle_configure(room, &settings);
}

/* Only a maze's first piece is answered with a refusal, so that one maze brings one error. */
static bool may_bring_maze(Session *session, const MazePiece *piece)
{
    const Room *room = session->room;
    if (piece->first_row > 0)
        return session->upload.rows_taken > 0 && room_is_between_games(room);
    upload_free(&session->upload);
    if (room->env->config.maze)
        session_fail(session, ERROR_NOT_ALLOWED, "This server plays only its own maze.");
    else if (!room_is_between_games(room))
        session_fail(session, ERROR_NOT_ALLOWED, "The maze can only change between games.");
    else if (!env_allows(room->env, &session->costly_changes, COSTLY_CHANGE_RATE))
        session_fail(session, ERROR_TOO_FAST, "You are bringing mazes too fast; wait a second.");
    else
        return true;
    return false;
}

static void on_maze(Session *session, const ClientMessage *message)
{
    const MazePiece *piece = &message->maze;
    Room *room = session->room;
    MazeUpload *upload = &session->upload;
    Problem problem;
    if (!may_bring_maze(session, piece))
        return;
    bool taken = upload_take_piece(upload, piece, &problem);
    if (taken && upload->rows_taken < piece->height)
        return;
    room->env->work +=
        (int64_t)grid_area(&upload->drawing) * (MAX_BROUGHT_GHOSTS + 4) / WORK_SEARCHED_TILES;
    MazeChoice choice;
    if (taken && upload_finish(upload, piece->name, session->address->text, room->match.catalog,
                               &choice, &problem))
        lifecycle_bring_maze(room, choice);
    else
        session_fail(session, ERROR_BAD_MAZE, "%s can't be played: %s.", piece->name, problem.text);
}

static void on_fetch_maze(Session *session, const ClientMessage *message)
{
    Room *room = session->room;
    const MazeChoice *choice = room_find_maze(room, room->settings.mode, message->fetched_maze);
    if (!choice) {
        session_fail(session, ERROR_NOT_ALLOWED, "This room has no maze \"%s\".",
                     message->fetched_maze);
        return;
    }
    Board *board = catalog_board(room->match.catalog, choice, 1, room->match.seed, NULL);
    ServerMessage reply = {.type = SERVER_MAZE, .maze.drawing = maze_to_drawing(&board->maze)};
    TEXT_COPY(reply.maze.name, choice->name);
    session_send(session, &reply);
    room->env->work += WORK_OF_NEW_GAME;
    grid_free(&reply.maze.drawing);
    board_release(board);
}

/* The limiter outlasts the connection, so that reconnecting does not reset it. */
static bool may_talk(Session *session)
{
    RateLimiter *limiter = session->seat != NOBODY                ? &seat_of(session)->talk
                           : session->env->config.max_per_address ? &session->address->talk
                                                                  : &session->room->audience.talk;
    const char *former = session->seat != NOBODY ? seat_of(session)->muted_address : NULL;
    if (session_refuse_for(session, SANCTION_MUTE, former))
        return false;
    session->has_spoken = true;
    if (env_allows(session->env, limiter, TALK_RATE))
        return true;
    session_fail(session, ERROR_TOO_FAST, "You are talking too fast; wait a second.");
    return false;
}

static void on_chat(Session *session, const ClientMessage *message)
{
    if (!may_talk(session))
        return;
    /* The mark goes in front, where a narrow screen can't cut it off. */
    bool poses = session->seat == NOBODY && seats_have_name(session->room->seats, session->name);
    ServerMessage chat = {.type = SERVER_CHAT, .chat.id = session->seat};
    TEXT_COPY(chat.chat.name,
              phrase_format("%s%s", poses ? WATCHING_MARK : "", session->name).text);
    TEXT_COPY(chat.chat.text, message->chat);
    broadcast_message(session->room, &chat);
}

static void on_callout(Session *session, const ClientMessage *message)
{
    ServerMessage callout = {.type = SERVER_CALLOUT, .callout = {session->seat, message->callout}};
    if (!may_talk(session))
        return;
    broadcast_message(session->room, &callout);
    match_call_out(&session->room->match, session->seat, message->callout);
}

static void on_pause(Session *session, const ClientMessage *message)
{
    (void)message;
    Room *room = session->room;
    if (room->status != ROOM_RUNNING)
        return;
    bool bothers_others = seats_connected(room->seats) > 1 && !room->env->config.free_pauses;
    if (bothers_others && !env_allows(room->env, &seat_of(session)->pauses, PAUSE_RATE))
        session_fail(session, ERROR_TOO_FAST,
                     "You are out of pauses; you get one back every %d minutes.",
                     PAUSE_RATE.refill_ms / 60000);
    else
        lifecycle_pause(room, session->seat);
}

static void on_resume(Session *session, const ClientMessage *message)
{
    (void)message;
    if (session->room->status == ROOM_PAUSED)
        lifecycle_resume(session->room);
}

static void on_kick(Session *session, const ClientMessage *message)
{
    if (!kick(session->room, session, message->kick.id, message->kick.spectator))
        session_fail(session, ERROR_NOT_ALLOWED,
                     message->kick.spectator ? "That spectator has left."
                                             : "You can only kick people who came after you.");
}

static void on_answer(Session *session, const ClientMessage *message)
{
    admission_answer_knock(session->room, message->answer.id, message->answer.admit);
}

/* The players keep their seats, and are told the new key. Spectators need a new invite. */
static void on_new_key(Session *session, const ClientMessage *message)
{
    (void)message;
    Room *room = session->room;
    if (!room_is_private(room)) {
        session_fail(session, ERROR_NOT_ALLOWED, "Only a private room has a key of its own.");
        return;
    }
    if (!env_allows(room->env, &session->costly_changes, COSTLY_CHANGE_RATE)) {
        session_fail(session, ERROR_TOO_FAST, "You are changing the key too fast.");
        return;
    }
    env_make_secret(room->env, KEY_LETTERS, room->key + ROOM_ID_LETTERS + 1,
                    ROOM_KEY_SIZE - ROOM_ID_LETTERS - 1);
    LIST_EACH (Session, member, &room->audience.sessions, in_room) {
        if (member->seat == NOBODY) {
            members_take_out(member);
            session_fail(member, ERROR_BAD_KEY, "The room has a new key: ask for the new invite.");
        }
    }
    ServerMessage news = {.type = SERVER_ROOM_KEY};
    TEXT_COPY(news.room_key, room->key);
    broadcast_message(room, &news);
    room->env->work += WORK_OF_LOOK_UP;
    persist_room_key(room);
    persist_room(room);
}

static void on_overlay(Session *session, const ClientMessage *message)
{
    session->overlay = message->overlay_on;
    if (session->overlay && !room_is_ticking(session->room) &&
        env_allows(session->env, &session->settings, SETTINGS_RATE))
        broadcast_plans_to(session);
}

static void on_leave(Session *session, const ClientMessage *message)
{
    (void)message;
    members_leave(session);
    session_end(session);
}

static void on_unknown(Session *session, const ClientMessage *message)
{
    (void)message;
    session_fail(session, ERROR_UNKNOWN_TYPE, "This server does not know that message type.");
}

typedef enum { ANYBODY, PLAYERS, LEADER } Permission;

/* What a message says about the person behind the client. */
typedef enum {
    AUTOMATIC,  /* nothing: the program sends it by itself */
    STEERING,   /* the person is there; it changes only the next tick, so the room needs no update
                 */
    DELIBERATE, /* the person is there, and the room may have changed */
} Origin;

static const struct {
    void (*handle)(Session *session, const ClientMessage *message);
    Permission permission;
    Origin origin;
} requests[CLIENT_UNKNOWN + 1] = {
    [CLIENT_INPUT] = {on_input, ANYBODY, STEERING},
    [CLIENT_ACK] = {on_ack, ANYBODY, AUTOMATIC},
    [CLIENT_PING] = {on_ping, ANYBODY, AUTOMATIC},
    [CLIENT_HELLO] = {on_second_greeting, ANYBODY, AUTOMATIC},
    [CLIENT_QUERY] = {on_second_greeting, ANYBODY, AUTOMATIC},
    [CLIENT_READY] = {on_ready, ANYBODY, DELIBERATE},
    [CLIENT_UNREADY] = {on_ready, ANYBODY, DELIBERATE},
    [CLIENT_SETTINGS] = {on_settings, LEADER, DELIBERATE},
    [CLIENT_MAZE] = {on_maze, LEADER, DELIBERATE},
    [CLIENT_FETCH_MAZE] = {on_fetch_maze, ANYBODY, DELIBERATE},
    [CLIENT_CHAT] = {on_chat, ANYBODY, DELIBERATE},
    [CLIENT_CALLOUT] = {on_callout, PLAYERS, DELIBERATE},
    [CLIENT_PAUSE] = {on_pause, PLAYERS, DELIBERATE},
    [CLIENT_RESUME] = {on_resume, PLAYERS, DELIBERATE},
    [CLIENT_KICK] = {on_kick, LEADER, DELIBERATE},
    [CLIENT_ANSWER] = {on_answer, LEADER, DELIBERATE},
    [CLIENT_NEW_KEY] = {on_new_key, LEADER, DELIBERATE},
    [CLIENT_RETRY] = {on_retry, LEADER, DELIBERATE},
    [CLIENT_OVERLAY] = {on_overlay, ANYBODY, DELIBERATE},
    [CLIENT_WAKE] = {NULL, ANYBODY, DELIBERATE},
    [CLIENT_LEAVE] = {on_leave, ANYBODY, DELIBERATE},
    [CLIENT_UNKNOWN] = {on_unknown, ANYBODY, AUTOMATIC},
};

/* An ack is free unless it ends a stall, which costs a snapshot. The few pings that a client sends
 * by itself are free too, since they measure its connection and tell it that the server is up. */
bool requests_is_free(Session *session, const ClientMessage *message)
{
    return message->type == CLIENT_INPUT ||
           (message->type == CLIENT_ACK && session->feed != FEED_STALLED) ||
           ((message->type == CLIENT_PING || message->type == CLIENT_WAKE) &&
            env_allows(session->env, &session->pings, FREE_PING_RATE));
}

void requests_serve(Session *session, const ClientMessage *message)
{
    Room *room = session->room;
    Permission permission = requests[message->type].permission;
    Origin origin = requests[message->type].origin;
    if (origin != AUTOMATIC && session->seat != NOBODY) {
        seat_of(session)->last_key_ms = room->env->now_ms;
        if (room->match.game.players[session->seat].away)
            room_update(room);
    }
    if (permission != ANYBODY && session->seat == NOBODY)
        session_fail(session, ERROR_NOT_ALLOWED, "Spectators can't do that.");
    else if (permission == LEADER && session->seat != seats_leader(room->seats))
        session_fail(session, ERROR_NOT_ALLOWED, "Only the room's leader can do that.");
    else if (requests[message->type].handle)
        requests[message->type].handle(session, message);
    if (origin == DELIBERATE)
        room_update(room);
    room_tick_in_lockstep(room);
}
