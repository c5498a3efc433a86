/* Both ends of the datagrams, on a made-up clock and network. */
#include <string.h>

#include "tests/support/check.h"
#include "tests/support/datagram_path.h"

enum { ONE_WAY_MS = 40, LINE_BYTES = 50, LINE_GAP_MS = 200 };

static DatagramPath path;
/* One direction. TLS brings whatever is sent in the next millisecond, unless it is stalled. */
static struct {
    Buffer sent, got;
    size_t by_tls;
    bool is_stalled;
    int64_t got_ms, longest_gap_ms;
} streams[2];
static bool plays; /* the server sends a line as seldom as it may in play */

static void deliver(void *owner, Way way, Line fresh)
{
    (void)owner;
    if (fresh.length == 0)
        return;
    buffer_append(&streams[way].got, fresh.text, fresh.length);
    assert_in_range(streams[way].got.length, 0, streams[way].sent.length);
    assert_memory_equal(
        fresh.text, streams[way].sent.bytes + streams[way].got.length - fresh.length, fresh.length);
    streams[way].longest_gap_ms =
        max_int64(streams[way].longest_gap_ms, path.now_ms - streams[way].got_ms);
    streams[way].got_ms = path.now_ms;
}

static void send_bytes(Way way, int length, bool is_key)
{
    Buffer *sent = &streams[way].sent;
    char *bytes = buffer_reserve(sent, length);
    for (int i = 0; i < length; i++)
        bytes[i] = (char)rng_below(&path.rng, 256);
    buffer_commit(sent, length);
    if (way == TO_CLIENT) {
        answerer_note_sent(&path.answerer, (Line){bytes, length}, path.now_ms);
    } else {
        asker_note_sent(&path.asker, (Line){bytes, length}, is_key, path.now_ms);
        asker_advance(&path.asker, path.now_ms);
    }
}

static void carry_tls(Way way)
{
    size_t left = streams[way].sent.length - streams[way].by_tls;
    if (streams[way].is_stalled || left == 0)
        return;
    Line bytes = {streams[way].sent.bytes + streams[way].by_tls,
                  rng_below(&path.rng, 4) ? left : 1 + (size_t)rng_below(&path.rng, (int)left)};
    streams[way].by_tls += bytes.length;
    deliver(NULL, way,
            way == TO_CLIENT ? asker_take_tls(&path.asker, bytes, path.now_ms)
                             : repeater_take_tls(&path.answerer.repeater, bytes, path.now_ms));
}

static void pass_ms(int ms)
{
    for (; ms > 0; ms--) {
        datagram_path_run(&path, path.now_ms + 1);
        if (plays && path.now_ms % LINE_GAP_MS == 0)
            send_bytes(TO_CLIENT, LINE_BYTES, false);
        carry_tls(TO_SERVER);
        carry_tls(TO_CLIENT);
    }
}

static int forget(void **cmocka_state)
{
    (void)cmocka_state;
    datagram_path_free(&path);
    for (int way = 0; way < 2; way++) {
        buffer_free(&streams[way].sent);
        buffer_free(&streams[way].got);
    }
    memset(streams, 0, sizeof streams);
    return 0;
}

AFTER_ALL(forget);

/* Begins with the counts about to wrap round. */
static void open_path(uint64_t seed)
{
    forget(NULL);
    datagram_path_open(&path, seed, 1000);
    path.deliver = deliver;
    path.delay_ms = ONE_WAY_MS;
    Repeater *client = &path.asker.repeater;
    Repeater *server = &path.answerer.repeater;
    client->sent = client->received = server->sent = server->received = UINT32_MAX - 2000;
    plays = true;
}

static void begin_counting(void)
{
    memset(path.packets, 0, sizeof path.packets);
    memset(path.bytes, 0, sizeof path.bytes);
    streams[TO_CLIENT].longest_gap_ms = 0;
}

static void start_game(void)
{
    open_path(1);
    pass_ms(3000);
    begin_counting();
}

static void stall_tls(bool is_stalled)
{
    streams[TO_SERVER].is_stalled = streams[TO_CLIENT].is_stalled = is_stalled;
}

static bool has_arrived(Way way)
{
    return streams[way].got.length == streams[way].sent.length;
}

/* Returns how long the key took. */
static int press_key(void)
{
    send_bytes(TO_SERVER, LINE_BYTES, true);
    int ms = 0;
    for (; !has_arrived(TO_SERVER) && ms < 1000; ms++)
        pass_ms(1);
    return ms;
}

static Health health(void)
{
    return asker_health(&path.asker, path.now_ms);
}

TEST(every_byte_comes_once_and_in_order_whatever_the_network_does)
{
    for (uint64_t seed = 1; seed <= 12; seed++) {
        open_path(seed);
        Rng *rng = &path.rng;
        for (int spell = 0; spell < 400; spell++) {
            if (spell % 20 == 0) {
                path.loss_percent[rng_below(rng, 2)] = (int[]){0, 5, 30, 100}[rng_below(rng, 4)];
                path.jitter_ms = rng_below(rng, 200);
                path.copy_percent = rng_below(rng, 30);
                path.client = datagram_path_address(1 + rng_below(rng, 2), 1 + rng_below(rng, 2));
            }
            streams[rng_below(rng, 2)].is_stalled = rng_below(rng, 3) > 0;
            int most = rng_below(rng, 10) ? 100 : rng_below(rng, 10) ? 6000 : 80000;
            send_bytes(rng_below(rng, 2), 1 + rng_below(rng, most), rng_below(rng, 2));
            pass_ms(rng_below(rng, 100));
        }
        assert_true(path.packets[TO_CLIENT] > 0);
        plays = false;
        stall_tls(false);
        pass_ms(100);
        assert_true(has_arrived(TO_SERVER) && has_arrived(TO_CLIENT));
    }
}

TEST(a_clean_connection_costs_a_datagram_a_key_and_a_question_in_four_seconds)
{
    start_game();
    for (int second = 0; second < 20; second++) {
        send_bytes(TO_SERVER, LINE_BYTES, true);
        send_bytes(TO_SERVER, LINE_BYTES, false);
        pass_ms(1000);
    }
    assert_int_equal(path.packets[TO_SERVER], 20 + 5);
    assert_int_equal(path.bytes[TO_CLIENT], 5 * DATAGRAM_OVERHEAD_BYTES);
    assert_int_equal(health(), HEALTH_GOOD);
    assert_in_range(path.answerer.repeater.unacked.capacity, 0, 1024);
}

TEST(between_games_it_falls_quiet)
{
    start_game();
    plays = false;
    pass_ms(1000);
    begin_counting();
    pass_ms(20000);
    assert_int_equal(path.packets[TO_SERVER], 5);
}

TEST(the_first_lost_packet_holds_up_no_key_and_no_picture)
{
    enum { PREDICTED_MS = 333 };
    start_game();
    stall_tls(true);
    assert_int_equal(press_key(), ONE_WAY_MS);
    pass_ms(2000);
    assert_in_range(streams[TO_CLIENT].longest_gap_ms, LINE_GAP_MS, PREDICTED_MS);
}

TEST(with_a_twentieth_lost_nearly_every_key_is_on_time_and_then_it_calms_down)
{
    start_game();
    path.loss_percent[TO_SERVER] = path.loss_percent[TO_CLIENT] = 5;
    streams[TO_SERVER].is_stalled = true;
    pass_ms(3000);
    int late = 0;
    for (int key = 0; key < 400; key++) {
        late += press_key() > ONE_WAY_MS + 25;
        pass_ms(250);
    }
    assert_in_range(late, 0, 2);
    assert_int_equal(health(), HEALTH_POOR);
    path.loss_percent[TO_SERVER] = path.loss_percent[TO_CLIENT] = 0;
    stall_tls(false);
    pass_ms(6000);
    assert_int_equal(health(), HEALTH_GOOD);
    pass_ms(26000);
    begin_counting();
    pass_ms(20000);
    assert_int_equal(path.packets[TO_SERVER], 5);
}

static int64_t fetches_in_a_second(void)
{
    path.asker.lossy_until_ms = INT32_MAX;
    begin_counting();
    pass_ms(1000);
    return path.packets[TO_SERVER];
}

TEST(a_growing_queue_stops_the_fetches_for_a_while_but_a_hold_up_does_not)
{
    start_game();
    assert_in_range(fetches_in_a_second(), 19, 21);
    for (path.delay_ms = 500; path.delay_ms > ONE_WAY_MS; path.delay_ms--)
        pass_ms(1);
    pass_ms(1000);
    assert_in_range(fetches_in_a_second(), 19, 21);
    for (; path.delay_ms < 300; path.delay_ms++)
        pass_ms(4);
    path.delay_ms = ONE_WAY_MS;
    pass_ms(10000);
    assert_in_range(fetches_in_a_second(), 0, 1);
    pass_ms(120000);
    assert_in_range(fetches_in_a_second(), 19, 21);
}

TEST(a_snapshot_of_several_datagrams_gets_through_without_tls)
{
    start_game();
    stall_tls(true);
    path.jitter_ms = 30;
    send_bytes(TO_CLIENT, 3500, false);
    plays = false;
    pass_ms(800);
    assert_true(has_arrived(TO_CLIENT));
}

TEST(a_new_address_steers_at_once_and_is_told_to_connect_again)
{
    start_game();
    stall_tls(true);
    path.client = datagram_path_address(2, 2000);
    assert_int_equal(press_key(), ONE_WAY_MS);
    pass_ms(2500);
    assert_in_range(streams[TO_CLIENT].longest_gap_ms, LINE_GAP_MS, 2 * LINE_GAP_MS);
    assert_int_not_equal(health(), HEALTH_TLS_DEAD);
    pass_ms(1000);
    assert_int_equal(health(), HEALTH_TLS_DEAD);
}

TEST(where_udp_is_blocked_it_only_checks_now_and_then)
{
    for (Way blocked = TO_SERVER; blocked <= TO_CLIENT; blocked++) {
        for (int from_ms = 0; from_ms <= 3000; from_ms += 3000) {
            open_path(1);
            pass_ms(from_ms);
            path.loss_percent[blocked] = 100;
            pass_ms(16000);
            begin_counting();
            for (int second = 0; second < 20; second++) {
                send_bytes(TO_SERVER, LINE_BYTES, true);
                pass_ms(1000);
            }
            assert_int_equal(path.bytes[TO_SERVER], 5 * DATAGRAM_OVERHEAD_BYTES);
            assert_in_range(path.bytes[TO_CLIENT], 0, path.bytes[TO_SERVER]);
            assert_int_equal(health(), HEALTH_UNKNOWN);
        }
    }
}

static void assert_changes_nothing(Packet packet)
{
    DatagramPath before;
    memcpy(&before, &path, sizeof path);
    datagram_path_inject(&path, packet);
    assert_memory_equal(&before, &path, sizeof path);
}

TEST(a_forged_replayed_or_reflected_datagram_changes_nothing_and_gets_no_answer)
{
    start_game();
    stall_tls(true);
    pass_ms(500);
    Packet old = path.last[TO_SERVER];
    pass_ms(5000);
    send_bytes(TO_SERVER, LINE_BYTES, true);
    send_bytes(TO_CLIENT, LINE_BYTES, false);
    const Packet fresh[2] = {path.last[TO_SERVER], path.last[TO_CLIENT]};
    for (Way way = TO_SERVER; way <= TO_CLIENT; way++) {
        for (size_t bit = 0; bit < 8 * fresh[way].length; bit++) {
            Packet forged = fresh[way];
            forged.bytes[bit / 8] = (char)(forged.bytes[bit / 8] ^ 1 << bit % 8);
            assert_changes_nothing(forged);
        }
        for (Packet cut = fresh[way]; cut.length-- > 0;)
            assert_changes_nothing(cut);
        Packet reflected = fresh[way];
        reflected.way = !way;
        assert_changes_nothing(reflected);
        datagram_path_inject(&path, fresh[way]);
        assert_true(has_arrived(way));
        Packet replayed = fresh[way];
        replayed.client = datagram_path_address(9, 9);
        assert_changes_nothing(replayed);
    }
    assert_changes_nothing(old);
}

static Packet craft(Datagram datagram, Endpoint from)
{
    Packet packet = {.way = TO_SERVER, .client = from};
    datagram.number = ++path.asker.repeater.last_number;
    datagram.ack = path.asker.repeater.received;
    packet.length = datagram_seal(&path.asker.repeater.keys, &datagram, packet.bytes);
    return packet;
}

static bool resumes(uint64_t id, const Buffer *bytes)
{
    return repeater_resume(&path.answerer.repeater, id, &(Line){bytes->bytes, bytes->length});
}

TEST(a_resumption_is_good_only_for_its_own_connection_and_with_no_gap)
{
    start_game();
    stall_tls(true);
    Buffer bytes = {0};
    buffer_append(&bytes, (char[]){RESUMPTION_MARK}, 1);
    buffer_append(&bytes, path.last[TO_SERVER].bytes, path.last[TO_SERVER].length);
    assert_false(resumes(path.asker.repeater.last_number, &bytes));
    buffer_clear(&bytes);
    repeater_write_resumption(&path.asker.repeater, 7, &bytes);
    assert_false(resumes(8, &bytes));
    assert_true(resumes(7, &bytes));
    send_bytes(TO_SERVER, 80000, false);
    buffer_clear(&bytes);
    repeater_write_resumption(&path.asker.repeater, 7, &bytes);
    assert_false(resumes(7, &bytes));
    buffer_free(&bytes);
}

TEST(a_player_cannot_aim_the_stream_at_somebody_else)
{
    start_game();
    Endpoint victim = datagram_path_address(9, 9);
    for (uint64_t guess = 0; guess < 50; guess++) {
        send_bytes(TO_CLIENT, 3000, false);
        begin_counting();
        /* It knows the challenge that its own address was sent. */
        Packet packet = craft((Datagram){.flags = DATAGRAM_ASKS | DATAGRAM_FETCHES,
                                         .challenge = guess % 2 ? path.asker.challenge : guess},
                              victim);
        datagram_path_inject(&path, packet);
        assert_int_equal(path.bytes[TO_CLIENT], packet.length);
        assert_true(endpoint_same_host(&path.answerer.proved, &path.client));
    }
}

TEST(a_player_who_never_stops_fetching_gets_a_limited_stream)
{
    start_game();
    send_bytes(TO_CLIENT, 30000, false);
    begin_counting();
    for (int ms = 0; ms < 10000; ms++) {
        path.now_ms++;
        datagram_path_inject(
            &path, craft((Datagram){.flags = DATAGRAM_ASKS | DATAGRAM_FETCHES}, path.client));
    }
    assert_in_range(path.packets[TO_CLIENT], 2000, 2300);
    assert_in_range(path.bytes[TO_CLIENT] - path.packets[TO_CLIENT] * DATAGRAM_OVERHEAD_BYTES,
                    80000, 96000);
}
