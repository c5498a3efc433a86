#include <assert.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "common/base/alloc.h"
#include "common/base/numbers.h"
#include "common/base/text.h"
#include "server/rooms/admission.h"
#include "server/rooms/broadcast.h"
#include "server/rooms/queries.h"
#include "server/rooms/requests.h"
#include "server/rooms/room.h"
#include "server/rooms/saved_room.h"

enum { ROOMS_PER_SLICE = 32, MIN_SWEEP_GAP_MS = 50 };

static void set_time(Hub *hub, int64_t now_us)
{
    hub->now_us = now_us;
    hub->now_ms = now_us / 1000;
}

Hub *hub_new(const HubConfig *config, const HubPorts *ports, int64_t now_us, Problem *problem)
{
    Hub *hub = alloc_zeroed(1, sizeof *hub);
    hub->config = *config;
    hub->ports = *ports;
    hub->started_us = now_us;
    set_time(hub, now_us);
    hub->next_sweep_ms = HUB_NEVER;
    hub->search = search_new(MAX_PLAY_SIDE_TILES, MAX_PLAY_SIDE_TILES);
    TAILQ_INIT(&hub->rooms);
    if (catalog_init(&hub->catalog, config->maze, hub->search, problem))
        return hub;
    hub_free(hub);
    return NULL;
}

void hub_free(Hub *hub)
{
    assert(LIST_EMPTY(&hub->sessions));
    while (!TAILQ_EMPTY(&hub->rooms))
        room_free(TAILQ_FIRST(&hub->rooms));
    addresses_prune(&hub->addresses, HUB_NEVER);
    catalog_free(&hub->catalog);
    search_free(hub->search);
    buffer_free(&hub->tick_line);
    buffer_free(&hub->snapshot_line);
    buffer_free(&hub->plans_line);
    buffer_free(&hub->other_line);
    free(hub);
}

void hub_log(Hub *hub, const char *format, ...)
{
    char line[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    hub->ports.log(hub->ports.context, line);
}

void hub_sweep_by(Hub *hub, int64_t at_ms)
{
    at_ms = max_int64(at_ms, hub->last_sweep_ms + MIN_SWEEP_GAP_MS);
    hub->next_sweep_ms = min_int64(hub->next_sweep_ms, at_ms);
}

bool hub_is_due(Hub *hub, int64_t at_ms)
{
    if (at_ms > hub->now_ms)
        hub_sweep_by(hub, at_ms);
    return at_ms <= hub->now_ms;
}

void hub_make_secret(Hub *hub, char *text, size_t size)
{
    hub->ports.random(hub->ports.context, text, size - 1);
    for (size_t i = 0; i < size - 1; i++)
        text[i] = "0123456789abcdef"[text[i] & 15];
    text[size - 1] = '\0';
}

bool secrets_match(const char *given, const char *secret)
{
    size_t given_length = strlen(given);
    size_t length = strlen(secret);
    size_t difference = given_length ^ length;
    for (size_t i = 0; i < length; i++)
        difference |= (unsigned char)(secret[i] ^ given[i % (given_length + 1)]);
    return difference == 0;
}

Room *hub_find_room(const Hub *hub, const char *name)
{
    Room *room;
    TAILQ_FOREACH (room, &hub->rooms, siblings)
        if (strcmp(room->name, name) == 0)
            break;
    return room;
}

Session *hub_open(Hub *hub, void *link, const char *address, int64_t now_us)
{
    set_time(hub, now_us);
    Session *session = session_new(hub, link, address);
    admission_check_limits(session);
    return session;
}

static void read_lines(Session *session)
{
    ClientMessage message;
    while (session_next_message(session, &message)) {
        if (session->stage == SESSION_GREETING)
            admission_greet(session, &message);
        else if (session->stage == SESSION_JOINED)
            requests_handle(session, &message);
    }
}

void hub_receive(Session *session, const char *bytes, size_t length, int64_t now_us)
{
    set_time(session->hub, now_us);
    session_feed(session, bytes, length);
    read_lines(session);
}

bool hub_owes_answer(const Session *session)
{
    return session->stage == SESSION_AWAITING_SCORES || session->stage == SESSION_WRONG_KEY;
}

void hub_closed(Session *session, int64_t now_us)
{
    set_time(session->hub, now_us);
    Room *room = session->room;
    session_free(session);
    if (room)
        room_settle(room);
}

static void sweep(Hub *hub)
{
    hub->last_sweep_ms = hub->now_ms;
    hub->next_sweep_ms = HUB_NEVER;
    Session *session;
    LIST_FOREACH (session, &hub->sessions, siblings) {
        if (session->stage == SESSION_HELD) {
            admission_resume(session);
            read_lines(session);
        }
        session_check_deadline(session);
    }
    for (Room *room = TAILQ_FIRST(&hub->rooms), *next; room; room = next) {
        next = TAILQ_NEXT(room, siblings);
        room_settle(room);
        if (room_is_empty(room))
            room_close(room);
    }
    hub_sweep_by(hub, addresses_prune(&hub->addresses, hub->now_ms));
}

static void tick_some_rooms(Hub *hub)
{
    int slice_end = hub->rooms_ticked + ROOMS_PER_SLICE;
    while (hub->next_to_tick && hub->rooms_ticked < slice_end) {
        Room *room = hub->next_to_tick;
        hub->next_to_tick = TAILQ_NEXT(room, siblings);
        if (room_is_ticking(room)) {
            room_tick(room);
            hub->rooms_ticked++;
        }
    }
    if (hub->rooms_ticked == 0)
        ticker_stop(&hub->ticker);
}

int64_t hub_deadline_us(const Hub *hub)
{
    if (hub->next_to_tick)
        return hub->now_us;
    return min_int64(ticker_due_us(&hub->ticker),
                     hub->next_sweep_ms == HUB_NEVER ? HUB_NEVER : hub->next_sweep_ms * 1000);
}

void hub_advance(Hub *hub, int64_t now_us)
{
    set_time(hub, now_us);
    if (!hub->next_to_tick && ticker_due_us(&hub->ticker) <= now_us) {
        ticker_begin_tick(&hub->ticker, now_us);
        hub->next_to_tick = TAILQ_FIRST(&hub->rooms);
        hub->rooms_ticked = 0;
        tick_some_rooms(hub);
    } else if (hub->next_to_tick) {
        tick_some_rooms(hub);
    }
    if (!hub->next_to_tick && hub->next_sweep_ms <= hub->now_ms)
        sweep(hub);
}

void hub_note_work(Hub *hub, int64_t duration_us)
{
    if (hub->ticker.running)
        hub->ticker.work_us += duration_us;
}

bool hub_restore_room(Hub *hub, const char *json, size_t length, Problem *problem)
{
    Room *room = saved_room_read(hub, json, length, problem);
    if (!room)
        return false;
    hub_log(hub, "room \"%s\": restored at level %d", room->name, room->game.level);
    room_settle(room);
    return true;
}

void hub_score_stored(Hub *hub, const char *game_id, int rank, int64_t now_us)
{
    set_time(hub, now_us);
    Room *room;
    TAILQ_FOREACH (room, &hub->rooms, siblings)
        if (strcmp(room->game_id, game_id) == 0)
            room_show_result(room, rank);
}

void hub_scores_fetched(Hub *hub, const ScoreList *scores, int64_t now_us)
{
    set_time(hub, now_us);
    queries_send_scores(hub, scores);
}

void hub_storage_report(Hub *hub, const char *problem, int64_t now_us)
{
    set_time(hub, now_us);
    bool had_problem = hub->storage_problem[0];
    text_sanitize(problem ? problem : "", hub->storage_problem, sizeof hub->storage_problem);
    if (!problem && !had_problem)
        return;
    bool is_news = !problem || !had_problem;
    if (is_news)
        hub_log(hub, "storage: %s", problem ? hub->storage_problem : "working again");
    Room *room;
    TAILQ_FOREACH (room, &hub->rooms, siblings) {
        room->unsaved = true; /* its last save may be among those that failed */
        if (is_news)
            broadcast_notice(room, problem ? STORAGE_NOTICE : "The server is saving again.");
    }
    hub_sweep_by(hub, hub->now_ms);
}

void hub_shutdown(Hub *hub, ShutdownKind kind, int64_t now_us)
{
    set_time(hub, now_us);
    Room *room;
    TAILQ_FOREACH (room, &hub->rooms, siblings)
        if (kind == SHUTDOWN_TO_RESUME)
            room_save(room);
        else
            room_abandon(room);
    Session *session;
    LIST_FOREACH (session, &hub->sessions, siblings)
        if (kind == SHUTDOWN_TO_RESUME)
            session_fail(session, ERROR_SHUTDOWN, "The server is shutting down.");
        else
            session_fail(session, ERROR_CLOSED, "The host has ended the game.");
    while (!TAILQ_EMPTY(&hub->rooms))
        room_free(TAILQ_FIRST(&hub->rooms));
}
