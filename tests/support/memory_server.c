#include "tests/support/memory_server.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/alloc.h"
#include "common/base/numbers.h"
#include "common/base/problem.h"
#include "common/base/text.h"
#include "common/maze/files/open.h"
#include "server/rooms/state/session.h"

enum { KEPT_LOG_BYTES = 64 * 1024 };

static size_t send_bytes(void *to, const char *bytes, size_t length)
{
    MemoryConnection *connection = to;
    buffer_append(&connection->unread, bytes, length);
    if (connection->on_send)
        connection->on_send(connection, bytes, length);
    return connection->unread.length;
}

static void close_link(void *connection)
{
    ((MemoryConnection *)connection)->closed = true;
}

static void resume_link(void *connection)
{
    ((MemoryConnection *)connection)->paused = false;
}

static void log_line(void *context, const char *line)
{
    Buffer *log = &((MemoryServer *)context)->log;
    if (log->length > KEPT_LOG_BYTES)
        buffer_clear(log);
    buffer_append_text(log, line);
    buffer_append_text(log, "\n");
}

static void fill_random(void *context, void *bytes, size_t length)
{
    for (size_t i = 0; i < length; i++)
        ((unsigned char *)bytes)[i] = (unsigned char)rng_next(&((MemoryServer *)context)->rng);
}

static int find_save(const MemoryServer *server, const char *room)
{
    int i = 0;
    while (i < server->save_count && strcmp(server->saves[i].name, room) != 0)
        i++;
    return i;
}

static void save_room(MemoryServer *server, const char *name, const char *json)
{
    if (server->crashed)
        return;
    int i = find_save(server, name);
    if (i == server->save_count) {
        server->saves = alloc_resize(server->saves, ++server->save_count * sizeof(MemorySave));
        server->saves[i] = (MemorySave){0};
        TEXT_COPY(server->saves[i].name, name);
    }
    buffer_clear(&server->saves[i].json);
    buffer_append_text(&server->saves[i].json, json ? json : "");
    server->saves[i].saved_us = server->now_us;
}

static void ask_about_private_room(MemoryServer *server, const StoreRequest *request)
{
    int index = server->private_room_count;
    int opened = 0;
    for (int i = 0; i < server->private_room_count; i++) {
        const MemoryPrivateRoom *room = &server->private_rooms[i];
        index = strcmp(room->name, request->key) == 0 ? i : index;
        opened += room->key[0] && strcmp(room->opener, request->opener) == 0;
    }
    if (index == server->private_room_count) {
        server->private_rooms = alloc_resize(server->private_rooms, ++server->private_room_count *
                                                                        sizeof(MemoryPrivateRoom));
        server->private_rooms[index] = (MemoryPrivateRoom){0};
        TEXT_COPY(server->private_rooms[index].name, request->key);
        TEXT_COPY(server->private_rooms[index].opener, request->opener);
    }
    MemoryPrivateRoom *room = &server->private_rooms[index];
    room->asked = *request;
    if (request->kind == STORE_KEEP_PRIVATE_ROOM && !server->crashed &&
        (!request->most_rooms || opened < request->most_rooms))
        TEXT_COPY(room->key, request->text ? request->text : "");
}

static void keep_sanctions(MemoryServer *server, const StoreRequest *request)
{
    int i = 0;
    while (i < server->sanctions_count && strcmp(server->sanctions[i].address, request->key) != 0)
        i++;
    if (i == server->sanctions_count)
        server->sanctions =
            alloc_resize(server->sanctions, ++server->sanctions_count * sizeof(MemorySanctions));
    TEXT_COPY(server->sanctions[i].address, request->key);
    server->sanctions[i].sanctions = request->sanctions;
}

static void ask_store(void *context, const StoreRequest *request)
{
    MemoryServer *server = context;
    if (request->kind == STORE_SAVE_ROOM) {
        save_room(server, request->key, request->text);
    } else if (request->kind == STORE_ADD_SCORE) {
        server->scores = alloc_resize(server->scores, ++server->score_count * sizeof(GameScore));
        server->scores[server->score_count - 1] = request->score;
    } else if (request->kind == STORE_KEEP_PRIVATE_ROOM ||
               request->kind == STORE_FIND_PRIVATE_ROOM) {
        ask_about_private_room(server, request);
    } else if (request->kind == STORE_FIND_STANDINGS) {
        server->looked_up = request->score;
    } else if (request->kind == STORE_KEEP_SANCTIONS) {
        keep_sanctions(server, request);
    } else if (request->kind == STORE_READ_SCORES) {
        server->scores_wanted = true;
        server->wanted_page = request->page;
    }
}

static int64_t unix_time(void *context)
{
    const MemoryServer *server = context;
    return server->unix_start_s + server->now_us / 1000000;
}

HubConfig memory_server_defaults(void)
{
    return (HubConfig){.seeded = true,
                       .seed = 1,
                       .lives = 3,
                       .seat_hold_ms = SEAT_HOLD_MS,
                       .max_clients = 1000,
                       .max_rooms = 1000,
                       .spare_connections = 4,
                       .max_per_address = 32};
}

static void require(bool succeeded, const Problem *problem)
{
    if (succeeded)
        return;
    fprintf(stderr, "%s\n", problem->text);
    abort();
}

void memory_server_start(MemoryServer *server, HubConfig config)
{
    *server = (MemoryServer){.config = config, .now_us = 1000000000, .rng = {config.seed}};
    memory_server_restart(server);
}

void memory_server_restart(MemoryServer *server)
{
    const HubCallbacks callbacks = {server,      send_bytes, close_link, resume_link, log_line,
                                    fill_random, ask_store,  NULL,       unix_time};
    Problem problem;
    if (server->hub)
        hub_free(server->hub);
    server->crashed = false;
    const char *path = server->config.maze;
    server->hub = hub_new(&server->config, &callbacks, server->now_us);
    if (path && !maze_name_is_reserved(path)) {
        Maze maze;
        require(maze_open(path, NULL, &maze, NULL, &problem), &problem);
        hub_offer_maze(server->hub, path, maze);
    }
    for (int i = 0; i < server->save_count; i++) {
        const Buffer *json = &server->saves[i].json;
        if (json->length > 0)
            require(hub_restore_room(server->hub, json->bytes, json->length, &problem), &problem);
    }
    for (int i = 0; i < server->sanctions_count; i++) {
        MemorySanctions kept = server->sanctions[i];
        hub_restore_sanctions(server->hub, kept.address, &kept.sanctions);
    }
}

void memory_server_free(MemoryServer *server)
{
    if (server->hub)
        hub_free(server->hub);
    for (int i = 0; i < server->save_count; i++)
        buffer_free(&server->saves[i].json);
    free(server->saves);
    free(server->private_rooms);
    free(server->sanctions);
    free(server->scores);
    buffer_free(&server->log);
    *server = (MemoryServer){0};
}

static void answer_for_the_disk(MemoryServer *server)
{
    while (server->confirmed_count < server->score_count) {
        GameScore score = server->scores[server->confirmed_count++];
        StoreReply reply = {{STORE_ADD_SCORE, score.game_id, .score = score}, .rank = 1};
        hub_store_replied(server->hub, &reply, server->now_us);
    }
    for (int i = 0; i < server->private_room_count; i++) {
        MemoryPrivateRoom room = server->private_rooms[i];
        if (!room.asked.key)
            continue;
        server->private_rooms[i].asked.key = NULL;
        StoreReply reply = {.request = room.asked};
        reply.request.key = room.name;
        TEXT_COPY(reply.room_key, room.key);
        hub_store_replied(server->hub, &reply, server->now_us);
    }
    while (server->scores_wanted) {
        server->scores_wanted = false;
        StoreReply reply = {.request = {STORE_READ_SCORES, .page = server->wanted_page}};
        hub_store_replied(server->hub, &reply, server->now_us);
    }
}

bool memory_server_step(MemoryServer *server, int64_t until_us)
{
    if (!server->disk_hangs)
        answer_for_the_disk(server);
    int64_t deadline_us = hub_deadline_us(server->hub);
    server->now_us = max_int64(server->now_us, min_int64(deadline_us, until_us));
    if (deadline_us > until_us)
        return false;
    hub_advance(server->hub, server->now_us);
    return true;
}

void memory_server_run(MemoryServer *server, int64_t ms)
{
    int64_t until_us = server->now_us + ms * 1000;
    while (memory_server_step(server, until_us))
        continue;
}

const MemorySave *memory_server_save_of(const MemoryServer *server, const char *room)
{
    int i = find_save(server, room);
    return i < server->save_count && server->saves[i].json.length > 0 ? &server->saves[i] : NULL;
}

void memory_connection_open(MemoryConnection *connection, MemoryServer *server, const char *address)
{
    Distance distance = strcmp(address, "loopback") == 0  ? DISTANCE_LOOPBACK
                        : strncmp(address, "lan", 3) == 0 ? DISTANCE_LAN
                                                          : DISTANCE_FAR;
    connection->closed = connection->paused = false;
    connection->session = hub_open(server->hub, connection, address, distance, server->now_us);
}

bool memory_connection_move(MemoryConnection *connection, MemoryServer *server, const char *address)
{
    MemoryConnection other = {0};
    memory_connection_open(&other, server, address);
    bool is_moved = hub_move(connection->session, other.session, server->now_us);
    connection->session->connection = connection; /* so that the caller's own goes on */
    other.session->connection = &other;
    memory_connection_hang_up(&other, server);
    buffer_free(&other.unread);
    return is_moved;
}

void memory_connection_send(MemoryConnection *connection, MemoryServer *server, const char *bytes,
                            size_t length)
{
    if (connection->session)
        hub_receive(connection->session, bytes, length, 0, server->now_us);
}

size_t memory_connection_offer(MemoryConnection *connection, MemoryServer *server,
                               const char *bytes, size_t length)
{
    size_t taken = 0;
    while (taken < length && !connection->paused && !connection->closed) {
        connection->paused = !hub_may_read(connection->session, server->now_us);
        size_t count =
            connection->paused ? 0 : (size_t)min_int64((int64_t)(length - taken), HUB_READ_BYTES);
        if (count > 0)
            memory_connection_send(connection, server, bytes + taken, count);
        taken += count;
    }
    return taken;
}

void memory_connection_hang_up(MemoryConnection *connection, MemoryServer *server)
{
    if (connection->session)
        hub_closed(connection->session, server->now_us);
    connection->session = NULL;
}
