/* The operator's orders, where they meet seats, tokens, knocks and restarts. */
#include "common/base/text.h"
#include "tests/rooms/guests.h"

static void obey(Order order)
{
    Buffer reply = {0};
    hub_obey(the_server()->hub, &order, 0, &reply, the_server()->now_us);
    buffer_free(&reply);
}

static void impose(Sanction sanction, const char *address, int64_t until_s)
{
    Order order = {ORDER_SANCTION, .sanction = sanction, .until_s = until_s};
    TEXT_COPY(order.address, address);
    obey(order);
}

static Phrase token_of(const Guest *guest)
{
    return phrase_format("'token':'%s'", guest->token);
}

TEST(a_ban_takes_the_leader_and_a_held_seat_and_their_tokens_open_nothing)
{
    HubConfig config = memory_server_defaults();
    config.key = "a key that is long enough";
    open_server(&config);
    const char *key = "'key':'a key that is long enough'";
    Guest *leader = join_from("pest", "pat", key);
    Guest *held = join_from("pest", "pam", key);
    Guest *ann = join_from("ann's", "ann", key);
    say(held, "{'type':'ready'}");
    start_playing(leader, ann);
    hang_up(held);
    impose(SANCTION_BAN, "pest", FOREVER_S);
    assert_turned_away(leader, "banned");
    assert_heard(ann, "pam was banned.");
    assert_int_equal(seats_leader(room_named("lobby")->seats), 2);
    Guest *back[] = {join_from("elsewhere", "pat", token_of(leader).text),
                     join_from("elsewhere", "pam", token_of(held).text),
                     join_from("pest", "ann", token_of(ann).text)};
    assert_turned_away(back[0], "bad_key");
    assert_turned_away(back[1], "bad_key");
    assert_turned_away(back[2], "banned");
    assert_false(ann->connection.closed);
}

TEST(a_ban_ends_a_knock_and_refuses_queries_but_spares_the_host)
{
    HubConfig config = memory_server_defaults();
    config.key = "guests";
    config.host_key = "host";
    open_server(&config);
    Guest *host = join_from("lan", "ann", "'key':'host'");
    Guest *knocker = join_from("lan", "pat", "'knock':true");
    impose(SANCTION_BAN, "lan", FOREVER_S);
    assert_turned_away(knocker, "banned");
    assert_false(host->connection.closed);
    Guest *asker = connect_from("lan");
    say(asker, "{'type':'query','protocol':1,'topic':'rooms','key':'guests'}");
    assert_turned_away(asker, "banned");
}

TEST(a_ban_frees_a_seat_that_an_older_save_brings_back)
{
    open_server(NULL);
    join_from("ann's", "ann", "");
    join_from("pest", "pat", "");
    pass_ms(2000);
    the_server()->crashed = true; /* so the room's save keeps the seat */
    impose(SANCTION_BAN, "pest", FOREVER_S);
    crash_and_restart();
    assert_int_equal(seats_count(room_named("lobby")->seats, SEAT_PERSON), 1);
}

TEST(a_mute_outlasts_its_connection_and_is_forgotten_when_it_ends)
{
    Hub *hub = open_server(NULL)->hub;
    impose(SANCTION_MUTE, "pest", env_unix_time(&hub->env) + 20);
    Guest *ann = join_from("ann's", "ann", "");
    pass_ms(15000);
    Guest *pest = join_from("pest", "pat", "");
    say(pest, "{'type':'chat','text':'early'}");
    say(pest, "{'type':'callout','kind':'help'}");
    assert_int_equal(times_heard(pest, "muted on this server for 1 more minute."), 2);
    pass_ms(6000);
    say(pest, "{'type':'chat','text':'late'}");
    assert_int_equal(times_heard(ann, "'type':'chat'") + times_heard(ann, "'type':'callout'"), 1);
    hang_up(pest);
    pass_ms(5000);
    assert_int_equal(hub->addresses.all.count, 1);
}

TEST(closing_a_room_keeps_the_score_of_its_game)
{
    MemoryServer *server = open_server(NULL);
    Guest *ann = join("ann");
    start_playing(ann, join("bob"));
    room_named("lobby")->match.game.score = 10;
    obey((Order){ORDER_CLOSE, .text = "lobby"});
    assert_turned_away(ann, "closed");
    assert_int_equal(server->score_count, 1);
    assert_null(memory_server_save_of(server, "lobby"));
}
