#include "server/rooms/hub.h"

#include <assert.h>
#include <string.h>

#include "common/base/alloc.h"
#include "common/base/text.h"
#include "server/rooms/admin.h"
#include "server/rooms/door/admission.h"
#include "server/rooms/hub_state.h"
#include "server/rooms/people/members.h"
#include "server/rooms/play/broadcast.h"
#include "server/rooms/play/lifecycle.h"
#include "server/rooms/queries.h"
#include "server/rooms/saves/persist.h"
#include "server/rooms/saves/saved_room.h"
#include "server/rooms/scheduler.h"
#include "server/rooms/table/room_update.h"

/* Work that can wait is done only if the next tick is at least this far off. */
enum { SPARE_TIME_US = 3000 };

Hub *hub_new(const HubConfig *config, const HubCallbacks *callbacks, int64_t now_us)
{
    Hub *hub = alloc_zeroed(1, sizeof *hub);
    env_init(&hub->env, config, callbacks, now_us);
    catalog_init(&hub->catalog, config);
    hub->table =
        (RoomTable){.env = &hub->env, .catalog = &hub->catalog, .pacesetter.games = MEDAL_GAMES};
    return hub;
}

void hub_free(Hub *hub)
{
    assert(hub->sessions.count == 0);
    room_table_free(&hub->table);
    addresses_prune(&hub->addresses, HUB_NEVER, HUB_NEVER);
    catalog_free(&hub->catalog);
    env_free(&hub->env);
    free(hub);
}

static void begin_call(Hub *hub, int64_t now_us)
{
    /* After the host's machine has slept, no seat or session has run out of time. */
    int64_t deadline_us = hub_deadline_us(hub);
    if (deadline_us < now_us - SLEEP_MS * INT64_C(1000))
        hub->env.slept_us += now_us - deadline_us;
    env_set_time(&hub->env, now_us);
    /* Work that the last call left uncharged must not be charged to the next client. */
    env_charge(&hub->env);
}

Session *hub_open(Hub *hub, void *connection, const char *address, Distance distance,
                  int64_t now_us)
{
    begin_call(hub, now_us);
    Session *session = session_new(&hub->env, connection, &hub->addresses, address, distance);
    session->hub = hub;
    list_append(&hub->sessions, &session->in_hub, session);
    Session *evicted = admission_choose_evicted(&hub->sessions, session);
    if (evicted) {
        session_fail(evicted, ERROR_TIMEOUT, "No hello came before others needed the place.");
        room_release_if_ended(evicted);
    }
    return session;
}

void hub_refuse_plain(Session *session, int64_t now_us)
{
    begin_call(session->hub, now_us);
    session_fail(session, ERROR_NEEDS_TLS,
                 "This server only takes encrypted connections from other machines. Upgrade "
                 "pacmates and use the host's whole invite; a bot must speak TLS 1.3.");
}

bool hub_may_read(Session *session, int64_t now_us)
{
    begin_call(session->hub, now_us);
    return scheduler_may_read(session);
}

bool hub_may_come_from(const Session *session, const char *address)
{
    return session_sanctioned_s(session, address, SANCTION_BAN) == 0;
}

bool hub_move(Session *session, Session *newcomer, int64_t now_us)
{
    begin_call(session->hub, now_us);
    PeerAddress *address = newcomer->address;
    bool is_full = address != session->address && session_finds_full(session, address);
    if (session->status == SESSION_ENDED || newcomer->status != SESSION_GREETING ||
        !hub_may_come_from(session, address->text) || (is_full && !session->is_host))
        return false;
    env_log(session->env, "%s: goes on from %s", session->address->text, address->text);
    session_move(session, newcomer);
    if (session->room && session->seat != NOBODY)
        members_note_address(session);
    return true;
}

bool hub_is_behind(const Session *session, int64_t now_us)
{
    return ticker_is_behind(&session->env->ticker, now_us - session->env->slept_us);
}

bool hub_may_start_guest(Session *session, PeerOrigin *origin, int64_t now_us)
{
    session->is_ssh = true;
    if (!hub_may_read(session, now_us) || session_refuse_for(session, SANCTION_BAN, NULL))
        return false;
    session->env->work += session->has_prepaid_read ? 0 : WORK_OF_GUEST;
    session_charge(session, NULL);
    TEXT_COPY(origin->address, session->address->text);
    origin->distance = session->address->distance;
    return true;
}

void hub_receive(Session *session, const char *bytes, size_t length, size_t tls_bytes,
                 int64_t now_us)
{
    session->is_encrypted |= tls_bytes > 0;
    begin_call(session->hub, now_us);
    session->env->received_bytes += (int64_t)length;
    if (session->status == SESSION_JOINED && length > 0 && members_hear(session)) {
        room_update(session->room);
        session_charge(session, NULL);
    }
    scheduler_receive(session, (Line){bytes, length}, tls_bytes);
    room_release_if_ended(session);
}

bool hub_owes_answer(const Session *session)
{
    return session->status == SESSION_AWAITING_SCORES || session->status == SESSION_WRONG_KEY ||
           (session->status == SESSION_GREETING && session->is_query);
}

void hub_closed(Session *session, int64_t now_us)
{
    Hub *hub = session->hub;
    begin_call(hub, now_us);
    session_lose(session);
    room_release_if_ended(session);
    list_remove(&session->in_queue);
    list_remove(&session->in_hub);
    session_free(session);
}

static void sweep(Hub *hub)
{
    Env *env = &hub->env;
    env->last_sweep_ms = env->now_ms;
    env->next_sweep_ms = HUB_NEVER;
    LIST_EACH (Session, session, &hub->sessions, in_hub) {
        session_check_deadline(session);
        room_release_if_ended(session);
    }
    room_table_sweep(&hub->table);
    env_sweep_by(env, addresses_prune(&hub->addresses, env->now_ms, env_unix_time(env)));
}

int64_t hub_deadline_us(const Hub *hub)
{
    const Env *env = &hub->env;
    if (hub->table.next_to_tick)
        return env->now_us + env->slept_us;
    int64_t due_ms = min_int64(env->next_sweep_ms, scheduler_due_ms(&hub->scheduler));
    if (pacesetter_is_busy(&hub->table.pacesetter))
        due_ms = min_int64(due_ms, env->now_ms + 1);
    int64_t due_us =
        min_int64(ticker_due_us(&env->ticker), due_ms == HUB_NEVER ? HUB_NEVER : due_ms * 1000);
    return due_us == HUB_NEVER ? HUB_NEVER : due_us + env->slept_us;
}

/* The rooms ask again in the sweep that follows. */
static void work_on_medals(Hub *hub)
{
    Pacesetter *pacesetter = &hub->table.pacesetter;
    if (!pacesetter_is_busy(pacesetter))
        return;
    pacesetter_work(pacesetter);
    if (!pacesetter_is_busy(pacesetter))
        env_sweep_by(&hub->env, hub->env.now_ms);
}

void hub_advance(Hub *hub, int64_t now_us)
{
    begin_call(hub, now_us);
    if (hub->table.next_to_tick || ticker_due_us(&hub->env.ticker) <= hub->env.now_us)
        room_table_tick_some(&hub->table);
    else if (ticker_due_us(&hub->env.ticker) - hub->env.now_us > SPARE_TIME_US)
        work_on_medals(hub);
    if (hub->table.next_to_tick)
        return;
    if (hub->env.next_sweep_ms <= hub->env.now_ms)
        sweep(hub);
    if (scheduler_due_ms(&hub->scheduler) <= hub->env.now_ms)
        scheduler_run(&hub->scheduler, &hub->env);
}

int hub_clients_in_play(const Hub *hub)
{
    return hub->env.ticker.running && !hub->env.config.lockstep ? hub->addresses.clients : 0;
}

void hub_note_work(Hub *hub, int64_t duration_us)
{
    if (hub->env.ticker.running)
        hub->env.ticker.work_us += duration_us;
}

RoomList hub_list_rooms(const Hub *hub)
{
    return queries_list_rooms(hub, NULL);
}

bool hub_obey(Hub *hub, const Order *order, int call, Buffer *reply, int64_t now_us)
{
    begin_call(hub, now_us);
    return admin_obey(hub, order, call, reply);
}

void hub_offer_maze(Hub *hub, const char *path, Maze maze)
{
    catalog_offer_file(&hub->catalog, path, maze);
}

void hub_restore_sanctions(Hub *hub, const char *address, const Sanctions *sanctions)
{
    admin_restore_sanctions(hub, address, sanctions);
}

bool hub_restore_room(Hub *hub, const char *json, size_t length, Problem *problem)
{
    return room_table_restore(&hub->table, json, length, problem);
}

bool hub_score_of_save(const char *json, size_t length, GameScore *score)
{
    return saved_room_read_score(json, length, score);
}

static Room *room_of_game(const Hub *hub, const char *game_id)
{
    LIST_EACH (Room, room, &hub->table.rooms, in_table)
        if (strcmp(room->match.id, game_id) == 0)
            return room;
    return NULL;
}

static void show_result(Hub *hub, const StoreReply *reply)
{
    Room *room = room_of_game(hub, reply->request.key);
    if (!room)
        return;
    room->match.standings = reply->standings;
    lifecycle_show_result(room, reply->rank);
    room_update(room);
}

static void show_standings(Hub *hub, const StoreReply *reply)
{
    Room *room = room_of_game(hub, reply->request.key);
    if (!room || (room->status != ROOM_OVER && room->match.standings.best == reply->standings.best))
        return;
    room->match.standings =
        room->status == ROOM_OVER ? reply->standings : (Standings){.best = reply->standings.best};
    room->audience.needs_snapshot = true;
    room_update(room);
}

static void tell_of_private_room(Hub *hub, const StoreReply *reply)
{
    LIST_EACH (Session, session, &hub->scheduler.queue, in_queue)
        grant_take_reply(session, reply);
    if (reply->request.kind == STORE_KEEP_PRIVATE_ROOM && !reply->request.text)
        admin_keep_closed(hub, reply->request.key);
}

void hub_store_replied(Hub *hub, const StoreReply *reply, int64_t now_us)
{
    static void (*const handlers[STORE_KIND_COUNT])(Hub *, const StoreReply *) = {
        [STORE_ADD_SCORE] = show_result,
        [STORE_FIND_STANDINGS] = show_standings,
        [STORE_READ_SCORES] = queries_send_scores,
        [STORE_KEEP_PRIVATE_ROOM] = tell_of_private_room,
        [STORE_FIND_PRIVATE_ROOM] = tell_of_private_room,
    };
    if (!handlers[reply->request.kind])
        return;
    begin_call(hub, now_us);
    handlers[reply->request.kind](hub, reply);
}

void hub_storage_report(Hub *hub, const char *problem, int64_t now_us)
{
    Env *env = &hub->env;
    begin_call(hub, now_us);
    bool had_problem = env->storage_problem[0];
    text_sanitize(problem ? problem : "", env->storage_problem, sizeof env->storage_problem);
    if (had_problem == (problem != NULL))
        return;
    env_log(env, "storage: %s", problem ? env->storage_problem : "working again");
    LIST_EACH (Room, room, &hub->table.rooms, in_table)
        broadcast_notice(room, problem ? STORAGE_NOTICE : "The server is saving again.");
}

void hub_storage_replaced(Hub *hub, int64_t now_us)
{
    begin_call(hub, now_us);
    env_log(&hub->env,
            "storage: the database was deleted or replaced, so the rooms are saved anew");
    LIST_EACH (Room, room, &hub->table.rooms, in_table) {
        room->save.outdated = true;
        persist_room_key(room);
        broadcast_notice(room,
                         "The server's scores were deleted or replaced, and are read afresh.");
    }
    admin_store_all_sanctions(hub);
    env_sweep_by(&hub->env, hub->env.now_ms);
}

void hub_shutdown(Hub *hub, ShutdownKind kind, int64_t now_us)
{
    begin_call(hub, now_us);
    LIST_EACH (Room, room, &hub->table.rooms, in_table) {
        persist_unfinished_score(room);
        (kind == SHUTDOWN_TO_RESUME ? persist_room : persist_forget_room)(room);
    }
    LIST_EACH (Session, session, &hub->sessions, in_hub) {
        if (kind == SHUTDOWN_TO_RESUME)
            session_fail(session, ERROR_SHUTDOWN, "The server is shutting down.");
        else
            session_fail(session, ERROR_CLOSED, "The host has ended the game.");
        if (session->room)
            members_detach(session);
    }
    room_table_free(&hub->table);
}
