/* Two players at one keyboard, and a spectator who sits down: real clients in the real rooms. */
#include <string.h>

#include "client/model/play/controls.h"
#include "tests/rooms/guests.h"

typedef struct {
    Client client;
    Guest *guest;
} Party;

static struct {
    Party first, second;
    Controls controls;
} rig;

static int64_t now_ms(void)
{
    return the_server()->now_us / 1000;
}

static void serve(Party *party)
{
    Client *client = &party->client;
    if (party->guest &&
        (client->connection == CONNECTION_WAITING || client->connection == CONNECTION_ENDED)) {
        memory_connection_hang_up(&party->guest->connection, the_server());
        party->guest = NULL;
    }
    client_advance(client, now_ms());
    if (client->connection == CONNECTION_DIALING) {
        party->guest = connect_from("loopback");
        client_connected(client, now_ms());
    }
    if (!party->guest)
        return;
    MemoryConnection *connection = &party->guest->connection;
    if (client->outbox.length > 0 && !connection->closed)
        memory_connection_send(connection, the_server(), client->outbox.bytes,
                               client->outbox.length);
    buffer_clear(&client->outbox);
    if (connection->unread.length > 0)
        client_receive(client, connection->unread.bytes, connection->unread.length, now_ms());
    buffer_clear(&connection->unread);
}

static void pass(int ms)
{
    for (; ms > 0; ms -= 10) {
        memory_server_run(the_server(), 10);
        serve(&rig.first);
        if (rig.controls.pair.second)
            serve(&rig.second);
        controls_advance(&rig.controls, &rig.first.client, now_ms());
        pair_make_frame(&rig.controls.pair, &rig.first.client, now_ms());
    }
}

static void press(Key key)
{
    controls_press(&rig.controls, &rig.first.client, key, now_ms());
}

static int tear_down(void **state)
{
    client_free(&rig.first.client);
    client_free(&rig.second.client);
    controls_free(&rig.controls);
    memset(&rig, 0, sizeof rig);
    return close_server(state);
}

static void arrive(bool spectator)
{
    client_init(&rig.first.client,
                &(Greeting){.room = "lobby", .name = "ann", .spectator = spectator}, now_ms());
    pass(100);
    if (spectator)
        return;
    client_init(&rig.second.client, &(Greeting){.room = "lobby", .name = "bob"}, now_ms());
    rig.controls.pair = (Pair){.second = &rig.second.client, .second_name = "bob"};
    pass(100);
}

static void start_as_pair(void)
{
    tear_down(NULL);
    open_server(NULL);
    arrive(false);
    press(PRESS_ENTER);
    pass(3300);
    assert_int_equal(rig.first.client.room_state.snapshot.phase, PHASE_PLAYING);
}

static const WireActor *shown(int id)
{
    return room_state_player(client_shown(&rig.first.client), id);
}

TEST(each_set_of_keys_moves_its_own_figure_before_the_server_has_heard)
{
    start_as_pair();
    press(PRESS_LEFT);
    press('a');
    pass(100);
    /* Only the clients' time passes, so nothing here comes from the server. */
    press('d');
    pair_make_frame(&rig.controls.pair, &rig.first.client, now_ms() + 40);
    assert_true(shown(0)->dir == DIR_LEFT && shown(1)->dir == DIR_RIGHT);
    press(PRESS_RIGHT);
    pair_make_frame(&rig.controls.pair, &rig.first.client, now_ms() + 80);
    assert_int_equal(shown(0)->dir, DIR_RIGHT);
    assert_int_equal(room_state_player(&rig.first.client.room_state, 1)->dir, DIR_LEFT);
}

TEST(in_a_chat_the_arrows_steer_whoever_has_them)
{
    start_as_pair();
    join("cat");
    press(PRESS_LEFT);
    press('a');
    pass(100);
    keymap_choose(
        &(KeyChoices){.changed = {[BIND_RIGHT] = 'd', [BIND_SECOND_RIGHT] = PRESS_RIGHT}});
    press('t');
    press(PRESS_RIGHT);
    press('d');
    keymap_choose(&(KeyChoices){0});
    pass(50);
    assert_true(shown(0)->dir == DIR_LEFT && shown(1)->dir == DIR_RIGHT);
    assert_string_equal(rig.controls.chat.text, "d");
}

TEST(two_alone_are_paused_by_the_help_and_leave_together)
{
    start_as_pair();
    press('?');
    pass(50);
    assert_int_equal(rig.first.client.room_state.snapshot.phase, PHASE_PAUSED);
    press('q');
    press('y');
    pass(50);
    assert_null(room_named("lobby")); /* a held seat would keep it open */
}

static Guest *fill_room(int count)
{
    tear_down(NULL);
    open_server(NULL);
    Guest *last = NULL;
    while (count-- > 0)
        last = join("somebody");
    return last;
}

TEST(the_second_sits_out_of_a_room_with_one_seat_until_another_is_free)
{
    Guest *leaver = fill_room(MAX_PLAYERS - 1);
    arrive(false);
    assert_contains(rig.first.client.room_state.headline.text,
                    "only one free seat, so bob sits out");
    say(leaver, "{'type':'leave'}");
    pass(50);
    press('e');
    pass(100);
    assert_true(room_state_is_own(&rig.first.client.room_state, 2) &&
                room_state_is_own(&rig.first.client.room_state, 3));
}

TEST(a_spectator_who_loses_the_race_for_a_seat_goes_on_watching)
{
    fill_room(MAX_PLAYERS - 1);
    arrive(true);
    press('e');
    Guest *rival = join("rival");
    pass(200);
    assert_true(rig.first.client.connection == CONNECTION_SEATED &&
                !client_has_seat(&rig.first.client));
    assert_contains(rig.first.client.room_state.headline.text, "is full");
    say(rival, "{'type':'leave'}");
    pass(50);
    press('e');
    pass(200);
    assert_true(client_has_seat(&rig.first.client));
    assert_int_equal(rig.first.client.room_state.snapshot.spectators, 0);
}

TEST(two_alone_are_paused_by_a_chat_which_takes_the_seconds_keys)
{
    start_as_pair();
    press('t');
    pass(50);
    assert_int_equal(rig.first.client.room_state.snapshot.phase, PHASE_PAUSED);
    press(PRESS_ESCAPE);
    pass(50);
    assert_true(phase_is_ticking(rig.first.client.room_state.snapshot.phase));
}

AFTER_ALL(tear_down);
