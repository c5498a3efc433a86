#include "tests/simulation/world.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/alloc.h"
#include "common/base/array.h"
#include "common/base/text.h"

enum { STEP_US = 20000, STEPS_PER_SECOND = 1000000 / STEP_US };

void world_require(const World *world, bool condition, const char *format, ...)
{
    if (condition)
        return;
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "The simulation failed with seed %" PRIu64 ": ", world->seed);
    vfprintf(stderr, format, arguments);
    fprintf(stderr, ".\nTo run it again: test_simulation 1 %" PRIu64 "\n", world->seed);
    va_end(arguments);
    abort();
}

static int below(World *world, int bound)
{
    return rng_below(&world->rng, bound);
}

static bool once_in_seconds(World *world, int seconds)
{
    return below(world, seconds * STEPS_PER_SECOND) == 0;
}

static int64_t now_ms(const World *world)
{
    return world->server.now_us / 1000;
}

/* A reader mends bad text in silence, so this also demands that it had nothing to mend. */
static void check_line_decodes(const World *world, const char *bytes, size_t length)
{
    Buffer line = {0};
    Buffer again = {0};
    ServerMessage message;
    Problem problem;
    buffer_append(&line, bytes, length - 1);
    if (server_message_decode((Line){line.bytes, line.length}, &message, &problem)) {
        server_message_encode(&message, &again);
        server_message_release(&message);
    }
    world_require(world,
                  again.bytes && again.length == length && memcmp(again.bytes, bytes, length) == 0,
                  "a line does not decode (%s): %s", problem.text, line.bytes);
    buffer_free(&line);
    buffer_free(&again);
}

/* Good text that fills its field, from the pieces that are easiest to cut in the wrong place. */
static void make_hostile_text(World *world, char *text, size_t size, int columns)
{
    static const char *const pieces[] = {
        "\U0001f3f4\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f",
        "\U0001f469\u200d\U0001f4bb",
        "e\u0301\u0323",
        "\U00010400",
        "\ud55c",
        "\"\\",
        "%s",
        "x"};
    char longer[CHAT_SIZE + 32];
    int variety = 1 + below(world, COUNT_OF(pieces));
    for (int misses = 0; misses < 4;) {
        snprintf(longer, sizeof longer, "%s%s", text, pieces[below(world, variety)]);
        misses += text_accept(longer, columns, text, size) != TEXT_OK;
        variety = misses ? COUNT_OF(pieces) : variety;
    }
}

static void note_state_line(MemoryConnection *connection, const char *bytes, size_t length)
{
    Peer *peer = connection->owner;
    peer->bytes_sent += length;
    if (peer->datagrams)
        answerer_note_sent(&peer->datagrams->answerer, (Line){bytes, length}, now_ms(peer->world));
    if (strncmp(bytes, "{\"type\":\"welcome\"", 17) == 0)
        check_welcome(peer->world, &peer->hello, connection->session);
    if (strncmp(bytes, "{\"type\":\"room_key\"", 18) == 0)
        check_door(peer->world, connection->session->room);
    if (strncmp(bytes, "{\"type\":\"chat\",\"id\":", 20) == 0)
        check_talk(peer->world, connection->session->room, (int)strtol(bytes + 20, NULL, 10));
    /* The clients decode the lines of news anyway, and those hold no text. */
    if (strncmp(bytes, "{\"type\":\"news\"", 14) != 0 && strncmp(bytes, "{\"type\":\"p", 10) != 0)
        check_line_decodes(peer->world, bytes, length);
    if (strncmp(bytes, "{\"type\":\"news\"", 14) != 0 &&
        strncmp(bytes, "{\"type\":\"snapshot\"", 18) != 0)
        return;
    const Room *room = connection->session->room;
    const Memory *memory = memory_of(peer->world, room);
    int tick = room->match.game.tick;
    Checkpoint checkpoint = {peer->bytes_sent, .digest = digest_of_room(room)};
    bool is_news = bytes[strlen("{\"type\":\"")] == 'n';
    for (int past = peer->sent_tick + 1; is_news && past < tick; past++, checkpoint.implied_ticks++)
        checkpoint.implied_digest += memory->positions[past % TIMELINE_PAST_TICKS];
    peer->sent_tick = tick;
    buffer_append(&peer->checkpoints, (const char *)&checkpoint, sizeof checkpoint);
}

static void check_view(Peer *peer)
{
    Checkpoint newest = {0};
    for (Checkpoint next; peer->checkpoints.length > 0; newest = next) {
        memcpy(&next, peer->checkpoints.bytes, sizeof next);
        if (next.offset > peer->bytes_read)
            break;
        buffer_drop_front(&peer->checkpoints, sizeof next);
    }
    if (newest.offset == 0 || peer->client.connection != CONNECTION_SEATED)
        return;
    world_require(peer->world, digest_of_view(&peer->client.room_state.snapshot) == newest.digest,
                  "a client's view of tick %d is not the server's",
                  peer->client.room_state.snapshot.state.tick);
    const Timeline *timeline = &peer->client.prediction.timeline;
    uint64_t implied = 0;
    for (int back = 1; back <= newest.implied_ticks; back++)
        implied += digest_of_positions(timeline_at(timeline, timeline->confirmed_tick - back));
    world_require(peer->world, implied == newest.implied_digest,
                  "the courses before tick %d are not what full lines told",
                  timeline->confirmed_tick);
    peer->world->tally->implied_ticks += newest.implied_ticks;
    peer->world->tally->views++;
}

static void receive(Peer *peer, Line bytes)
{
    client_receive(&peer->client, bytes.text, bytes.length, now_ms(peer->world));
    peer->bytes_read += bytes.length;
    check_view(peer);
}

static bool server_may_read(void *owner)
{
    Peer *peer = owner;
    MemoryConnection *connection = &peer->connection;
    return !connection->closed && hub_may_read(connection->session, peer->world->server.now_us);
}

static void take_datagram(void *owner, Way way, Line fresh)
{
    Peer *peer = owner;
    peer->world->tally->datagram_bytes[way] += (int64_t)fresh.length;
    if (way == TO_CLIENT)
        receive(peer, fresh);
    else
        memory_connection_send(&peer->connection, &peer->world->server, fresh.text, fresh.length);
}

static void add_datagrams(Peer *peer)
{
    World *world = peer->world;
    DatagramPath *path = peer->datagrams = alloc_zeroed(1, sizeof *path);
    datagram_path_open(path, below(world, INT32_MAX), now_ms(world));
    path->server_may_read = server_may_read;
    path->deliver = take_datagram;
    path->owner = peer;
    path->jitter_ms = below(world, 120);
    path->copy_percent = below(world, 20);
    for (Way way = TO_SERVER; way <= TO_CLIENT; way++)
        path->loss_percent[way] = (int[]){0, 5, 5, 5, 30, 30, 100}[below(world, 7)];
}

static void unplug(Peer *peer)
{
    memory_connection_hang_up(&peer->connection, &peer->world->server);
    if (peer->datagrams)
        datagram_path_free(peer->datagrams);
    free(peer->datagrams);
    peer->datagrams = NULL;
    buffer_free(&peer->uplink);
    buffer_free(&peer->connection.unread);
    buffer_free(&peer->checkpoints);
    peer->connected = false;
}

static void lose_connection(Peer *peer)
{
    if (!peer->connected)
        return;
    unplug(peer);
    client_disconnected(&peer->client, "lost", now_ms(peer->world));
}

static void dial(Peer *peer)
{
    World *world = peer->world;
    /* The old connection, if the server still has it, stays half dead until the new one is in. */
    if (peer->connection.session && peer->stale.session == NULL) {
        peer->stale = peer->connection;
        peer->stale.on_send = NULL;
        peer->stale.session->connection = &peer->stale;
        peer->connection = (MemoryConnection){0};
    }
    unplug(peer);
    peer->connection = (MemoryConnection){.on_send = note_state_line, .owner = peer};
    peer->bytes_sent = peer->bytes_read = 0;
    peer->connected = true;
    peer->sent_junk = peer->has_moved = false;
    if (below(world, 4) == 0)
        add_datagrams(peer);
    world->tally->rejoins += peer->client.lost_at_ms != NEVER_MS;
    memory_connection_open(&peer->connection, &world->server,
                           (char[]){(char)('A' + below(world, ADDRESS_COUNT)), '\0'});
    client_connected(&peer->client, now_ms(world));
    peer->hello = peer->client.greeting;
}

static void arrive(Peer *peer)
{
    World *world = peer->world;
    Greeting greeting = {.spectator = below(world, 8) == 0,
                         .room = {(char)('a' + below(world, ROOM_COUNT))},
                         .name = {'p', (char)('a' + below(world, 26))}};
    if (below(world, 3) == 0)
        make_hostile_text(world, greeting.name, NAME_SIZE, NAME_COLUMNS);
    if (below(world, 4) == 0 && world->peers->client.greeting.name[0]) { /* a namesake */
        const Greeting *other =
            &world->peers[below(world, (int)(peer - world->peers) + 1)].client.greeting;
        TEXT_COPY(greeting.name, other->name);
        TEXT_COPY(greeting.room, other->room[0] ? other->room : "a");
    }
    TEXT_COPY(greeting.key, world->server.config.key ? world->server.config.key : "");
    char token[SECRET_SIZE];
    choose_way_in(world, &greeting, token);
    client_free(&peer->client);
    client_init(&peer->client, &greeting, now_ms(world));
    TEXT_COPY(peer->client.token, token);
    peer->client.overlay_wanted = below(world, 12) == 0;
    peer->slowest_wire_us = (int[]){1, 1, 60000, 250000}[below(world, 4)];
    peer->idle = below(world, 10) == 0;
}

/* Usually all of it, and sometimes up to any byte. */
static size_t chunk_of(World *world, const Buffer *bytes)
{
    return below(world, 4) ? bytes->length : (size_t)below(world, (int)bytes->length + 1);
}

static void carry_bytes(Peer *peer)
{
    World *world = peer->world;
    int64_t now_us = world->server.now_us;
    DatagramPath *path = peer->datagrams;
    Buffer *up = &peer->uplink;
    Buffer *down = &peer->connection.unread;
    if (now_us >= peer->uplink_at_us && up->length > 0) {
        size_t length = chunk_of(world, up);
        size_t known =
            path ? min_int64((int64_t)path->answerer.repeater.ahead, (int64_t)length) : 0;
        length = known + memory_connection_offer(&peer->connection, &world->server,
                                                 up->bytes + known, length - known);
        if (path)
            repeater_take_tls(&path->answerer.repeater, (Line){up->bytes, length}, now_ms(world));
        buffer_drop_front(up, length);
        peer->uplink_at_us = now_us + below(world, (int)peer->slowest_wire_us);
    }
    if (now_us >= peer->downlink_at_us && down->length > 0) {
        Line bytes = {down->bytes, chunk_of(world, down)};
        receive(peer, path ? asker_take_tls(&path->asker, bytes, now_ms(world)) : bytes);
        buffer_drop_front(down, bytes.length);
        peer->downlink_at_us = now_us + below(world, (int)peer->slowest_wire_us);
    }
    if (peer->connection.closed && down->length == 0)
        lose_connection(peer);
}

static void send_outbox(Peer *peer)
{
    Buffer *outbox = &peer->client.outbox;
    if (peer->datagrams && outbox->length > 0)
        asker_note_sent(&peer->datagrams->asker, (Line){outbox->bytes, outbox->length},
                        client_has_key_to_send(&peer->client), now_ms(peer->world));
    buffer_append(&peer->uplink, outbox->bytes, outbox->length);
    buffer_clear(outbox);
}

/* The wire loses what was on it, and a new one from another address resumes both streams. */
static void resume(Peer *peer)
{
    World *world = peer->world;
    Repeater *ends[] = {&peer->datagrams->asker.repeater, &peer->datagrams->answerer.repeater};
    Buffer *wires[] = {&peer->uplink, &peer->connection.unread};
    bool is_resumed = !peer->connection.closed;
    for (Way way = TO_SERVER; way <= TO_CLIENT; way++) {
        buffer_clear(wires[way]);
        repeater_write_resumption(ends[way], 1, wires[way]);
        is_resumed &=
            repeater_resume(ends[!way], 1, &(Line){wires[way]->bytes, wires[way]->length});
        buffer_drop_front(wires[way], RESUMPTION_BYTES);
        repeater_take_tls(ends[!way], (Line){"", 0}, now_ms(world));
    }
    if (is_resumed &&
        memory_connection_move(&peer->connection, &world->server,
                               (char[]){(char)('A' + below(world, ADDRESS_COUNT)), 0}))
        world->tally->moves++;
    else
        lose_connection(peer);
    peer->has_moved = false;
}

static void carry_datagrams(Peer *peer)
{
    World *world = peer->world;
    datagram_path_run(peer->datagrams, now_ms(world));
    if (peer->client.connection == CONNECTION_SEATED &&
        asker_health(&peer->datagrams->asker, now_ms(world)) == HEALTH_TLS_DEAD) {
        resume(peer);
    } else if (once_in_seconds(world, 30)) {
        peer->datagrams->client = datagram_path_address(below(world, 9), 1 + below(world, 9));
        peer->has_moved = true;
    }
}

static void send_junk(Peer *peer)
{
    World *world = peer->world;
    char junk[64] = "{\"type\":\"input\",\"dir\":\"left\",\"tick\":2147483647}\n";
    for (int flips = below(world, 4); flips > 0; flips--)
        junk[below(world, 48)] = (char)below(world, 256);
    memory_connection_send(&peer->connection, &world->server, junk, 48);
    peer->sent_junk = true;
    world->tally->junk_lines++;
}

static void make_request(Peer *peer)
{
    static const ClientMessageType types[] = {
        CLIENT_READY, CLIENT_READY,    CLIENT_READY,    CLIENT_READY, CLIENT_RESUME,  CLIENT_RESUME,
        CLIENT_CHAT,  CLIENT_SETTINGS, CLIENT_SETTINGS, CLIENT_WAKE,  CLIENT_CALLOUT,
    };
    World *world = peer->world;
    const Welcome *welcome = &peer->client.room_state.welcome;
    ClientMessage message = {.type = types[below(world, COUNT_OF(types))]};
    if (below(world, 60) == 0)
        message.type = below(world, 4) ? CLIENT_PAUSE : CLIENT_KICK;
    else if (below(world, 60) == 0)
        message.type = CLIENT_NEW_KEY;
    if (message.type == CLIENT_CHAT)
        make_hostile_text(world, message.chat, below(world, 8) ? 40 : CHAT_SIZE, CHAT_COLUMNS);
    if (message.type == CLIENT_KICK) {
        message.kick.id = below(world, MAX_PLAYERS);
        message.kick.spectator = below(world, 3) == 0;
    }
    if (message.type == CLIENT_SETTINGS) {
        message.settings = (SettingsChange){{.difficulty = below(world, DIFFICULTY_COUNT),
                                             .bots = below(world, MAX_BOTS + 1),
                                             .mode = below(world, MODE_COUNT),
                                             .skipped_stages = below(world, JOURNEY_STAGES)},
                                            true,
                                            true,
                                            true,
                                            true};
        if (world->seed % 3 == 0) { /* one world in three has the next boss, and bots to hit it */
            message.settings.values.mode = MODE_JOURNEY;
            message.settings.values.bots = MAX_BOTS;
            message.settings.values.skipped_stages =
                (1 + (int)(world->seed / 3 % JOURNEY_WORLDS)) * STAGES_PER_WORLD - 1;
        }
        TEXT_COPY(message.settings.values.maze, welcome->mazes[below(world, welcome->maze_count)]);
    }
    client_request(&peer->client, &message, now_ms(world));
}

static void act(Peer *peer)
{
    World *world = peer->world;
    int64_t now_us = world->server.now_us;
    if (!peer->idle && below(world, 12) == 0)
        client_steer(&peer->client, below(world, DIRECTION_COUNT), now_ms(world));
    if (!peer->idle && once_in_seconds(world, 1))
        make_request(peer);
    if (!once_in_seconds(world, 40))
        return;
    int mishap = below(world, 5);
    int long_or_short_us = 1000 * below(world, below(world, 6) ? 5000 : 80000);
    if (mishap == 0)
        lose_connection(peer);
    else if (mishap == 1)
        peer->frozen_until_us = now_us + long_or_short_us;
    else if (mishap == 2)
        peer->cut_until_us = now_us + long_or_short_us;
    else if (mishap == 3)
        send_junk(peer);
    else
        client_leave(&peer->client, now_ms(world));
}

static void check_ending(const Peer *peer)
{
    static const char *const fair[] = {"lost",          "full",       "kicked",
                                       "went to a new", "not answer", "No hello",
                                       "shutting down", "banned",     "closed this room"};
    const char *failure = peer->client.failure.text;
    bool is_fair = !failure[0] || (peer->sent_junk && !strstr(failure, "can't be understood")) ||
                   is_fairly_refused(peer->world, &peer->client.greeting, failure);
    for (int i = 0; i < COUNT_OF(fair); i++)
        is_fair |= strstr(failure, fair[i]) != NULL;
    world_require(peer->world, is_fair, "a well-behaved client ended with: %s", failure);
}

static void step_peer(Peer *peer)
{
    World *world = peer->world;
    bool cut = world->server.now_us < peer->cut_until_us;
    if (peer->stale.closed || (peer->stale.session && once_in_seconds(world, 10))) {
        memory_connection_hang_up(&peer->stale, &world->server);
        buffer_free(&peer->stale.unread);
        peer->stale.closed = false;
    }
    if (world->server.now_us < peer->frozen_until_us)
        return;
    if (peer->client.connection == CONNECTION_SEATED)
        act(peer);
    if (peer->connected)
        send_outbox(peer);
    if (peer->connected && !cut && !peer->has_moved)
        carry_bytes(peer);
    if (peer->connected && !cut && peer->datagrams)
        carry_datagrams(peer);
    client_advance(&peer->client, now_ms(world));
    if (peer == world->peers || below(world, 50) == 0)
        check_frame(peer, now_ms(world));
    if (peer->client.connection == CONNECTION_DIALING && !cut) {
        dial(peer);
    } else if (peer->client.connection == CONNECTION_WAITING) {
        peer->connected = false;
    } else if (peer->client.connection == CONNECTION_ENDED) {
        check_ending(peer);
        unplug(peer);
        arrive(peer);
    }
}

static void unplug_everybody(World *world)
{
    for (Peer *peer = world->peers; peer < world->peers + PEER_COUNT; peer++) {
        lose_connection(peer);
        unplug(peer);
        memory_connection_hang_up(&peer->stale, &world->server);
        buffer_free(&peer->stale.unread);
    }
}

static void restart_server(World *world)
{
    check_saves_are_fresh(world);
    if (below(world, 2))
        hub_shutdown(world->server.hub, SHUTDOWN_TO_RESUME, world->server.now_us);
    world->server.crashed = true;
    unplug_everybody(world);
    memory_server_restart(&world->server);
    memset(world->memories, 0, sizeof world->memories);
    world->tally->restarts++;
}

void world_run(uint64_t seed, int64_t ticks, Tally *tally)
{
    World *world = alloc_zeroed(1, sizeof *world);
    *world = (World){.seed = seed, .rng = {seed}, .tally = tally};
    HubConfig config = memory_server_defaults();
    config.seed = seed;
    config.max_rooms = MOST_ROOMS;
    config.lives = 1 + below(world, 5);
    config.maze = below(world, 4) && seed % 3 != 0 ? "tests/simulation/small.lay" : NULL;
    config.key = below(world, 2) ? "sesame" : NULL;
    memory_server_start(&world->server, config);
    for (Peer *peer = world->peers; peer < world->peers + PEER_COUNT; peer++) {
        peer->world = world;
        arrive(peer);
    }
    for (int64_t until = tally->ticks + ticks; tally->ticks < until;) {
        /* Each restart sets the medals anew, which would otherwise be most of the work. */
        world->server.hub->table.pacesetter.games = 1;
        int64_t step_end_us = world->server.now_us + STEP_US;
        while (memory_server_step(&world->server, step_end_us))
            check_rooms(world);
        for (Peer *peer = world->peers; peer < world->peers + PEER_COUNT; peer++)
            step_peer(peer);
        if (once_in_seconds(world, 20))
            world->server.disk_hangs = below(world, 5) == 0;
        if (once_in_seconds(world, 40))
            give_order(world);
        if (once_in_seconds(world, 120))
            restart_server(world);
    }
    unplug_everybody(world);
    for (Peer *peer = world->peers; peer < world->peers + PEER_COUNT; peer++)
        client_free(&peer->client);
    memory_server_free(&world->server);
    free(world);
}
