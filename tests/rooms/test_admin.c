/* The operator's orders, where they meet seats, tokens, knocks and restarts. */
#include <string.h>

#include "common/base/text.h"
#include "protocol/room_names.h"
#include "tests/rooms/guests.h"

enum { CALL = 7 };

static Guest admin;                          /* hears the latest reply */
static StoreRequest asked[STORE_KIND_COUNT]; /* the latest of each kind, with no texts */
static int times_asked[STORE_KIND_COUNT];
static void (*ask_real_store)(void *context, const StoreRequest *request);

static void note_request(void *context, const StoreRequest *request)
{
    asked[request->kind] = *request;
    times_asked[request->kind]++;
    ask_real_store(context, request);
}

static void watch_store(void)
{
    HubCallbacks *callbacks = &the_server()->hub->env.callbacks;
    if (callbacks->ask_store != note_request)
        ask_real_store = callbacks->ask_store;
    callbacks->ask_store = note_request;
    memset(times_asked, 0, sizeof times_asked);
}

/* Returns whether the order is done without waiting for the store. */
static bool obey(Order order)
{
    forget_heard(&admin);
    watch_store();
    return hub_obey(the_server()->hub, &order, CALL, &admin.connection.unread,
                    the_server()->now_us);
}

static void impose(Sanction sanction, const char *address, int64_t until_s)
{
    Order order = {ORDER_SANCTION, .sanction = sanction, .until_s = until_s};
    TEXT_COPY(order.address, address);
    assert_false(obey(order));
    assert_int_equal(asked[STORE_KEEP_SANCTIONS].call, CALL);
}

#define assert_count(count) assert_heard(&admin, "{'fact':'count','number':" #count "}")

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

TEST(a_mute_follows_a_seat_from_address_to_address_until_it_is_lifted)
{
    open_server(NULL);
    Guest *ann = join_from("ann's", "ann", "");
    Guest *pest = join_from("home", "pat", "");
    impose(SANCTION_MUTE, "home", INT32_MAX);
    for (const char *const *to = (const char *[]){"phone", "cafe", NULL}; *to; to++) {
        pest = join_from(*to, "pat", token_of(pest).text);
        say(pest, "{'type':'chat','text':'muted'}");
        assert_heard(pest, "muted on this server");
    }
    say(join_from("phone", "neighbour", ""), "{'type':'chat','text':'innocent'}");
    impose(SANCTION_MUTE, "home", 0);
    say(pest, "{'type':'chat','text':'free'}");
    assert_int_equal(times_heard(ann, "'type':'chat'"), 2);
}

/* She is at "home". The address "full" is at its limit, and "banned" is banned. */
static Guest *join_beside_full_and_banned(void)
{
    HubConfig config = memory_server_defaults();
    config.max_per_address = 1;
    open_server(&config);
    Guest *ann = join_from("home", "ann", "");
    join_from("full", "bob", "");
    impose(SANCTION_BAN, "banned", INT32_MAX);
    return ann;
}

TEST(a_seat_cannot_move_to_an_address_that_is_banned_or_at_its_limit)
{
    Guest *ann = join_beside_full_and_banned();
    assert_false(hub_may_come_from(ann->connection.session, "banned"));
    assert_true(hub_may_come_from(ann->connection.session, "phone"));
    assert_heard(greet_from("banned", "ann", token_of(ann).text), "'code':'banned'");
    assert_heard(greet_from("full", "ann", token_of(ann).text), "'code':'address_limit'");
    assert_heard(greet_from("home", "ann", token_of(ann).text), "'type':'welcome'");
}

TEST(a_resumed_session_keeps_to_bans_limits_and_mutes)
{
    Guest *ann = join_beside_full_and_banned();
    impose(SANCTION_MUTE, "home", INT32_MAX);
    assert_false(memory_connection_move(&ann->connection, the_server(), "banned"));
    assert_false(memory_connection_move(&ann->connection, the_server(), "full"));
    assert_true(memory_connection_move(&ann->connection, the_server(), "home"));
    assert_true(memory_connection_move(&ann->connection, the_server(), "phone"));
    say(ann, "{'type':'chat','text':'muted'}");
    assert_heard(ann, "muted on this server");
    assert_heard(greet_from("phone", "cy", ""), "'code':'address_limit'");
    join_from("home", "di", "");
    impose(SANCTION_BAN, "phone", INT32_MAX);
    assert_heard(ann, "'code':'banned'");
}

TEST(closing_a_room_keeps_the_score_of_its_game)
{
    MemoryServer *server = open_server(NULL);
    Guest *ann = join("ann");
    start_playing(ann, join("bob"));
    room_named("lobby")->match.game.score = 10;
    assert_true(obey((Order){ORDER_CLOSE, .text = "lobby"}));
    assert_turned_away(ann, "closed");
    assert_int_equal(server->score_count, 1);
    assert_null(memory_server_save_of(server, "lobby"));
}

#define KEY "'key':'a key that is long enough'"

/* The default room has a host, a player, a spectator who has talked, a knock and two held seats. */
static Guest *open_busy_server(void)
{
    HubConfig config = memory_server_defaults();
    config.key = "a key that is long enough";
    config.host_key = "host";
    open_server(&config);
    Guest *host = join_from("lan", "ann", "'key':'host'");
    join_from("lan", "bob", KEY);
    hang_up(join_from("far", "cat", KEY));
    hang_up(join_from("loopback", "dan", KEY));
    say(join_from("lan", "eve", KEY ",'role':'spectator'"), "{'type':'chat','text':'hi'}");
    join_from("lan", "fay", "'knock':true");
    connect_from("lan");
    forget_heard(host);
    return host;
}

TEST(who_lists_players_spectators_knocks_and_held_seats)
{
    open_busy_server();
    assert_true(obey((Order){.kind = ORDER_WHO}));
    static const char *const rows[][4] = {{"person", "ann", "lan", ",'text':'player'"},
                                          {"person", "bob", "lan", ",'text':'player'"},
                                          {"person", "eve", "lan", ",'text':'spectator'"},
                                          {"person", "fay", "lan", ",'text':'knocking'"},
                                          {"seat", "cat", "far", ""},
                                          {"seat", "dan", "127.0.0.1", ""}};
    for (int i = 0; i < COUNT_OF(rows); i++)
        assert_heard(&admin,
                     phrase_format("{'fact':'%s','name':'%s','room':'lobby','address':'%s'%s",
                                   rows[i][0], rows[i][1], rows[i][2], rows[i][3])
                         .text);
    assert_int_equal(times_heard(&admin, "\n"), COUNT_OF(rows));
}

TEST(say_reaches_every_room_and_counts_who_heard_it)
{
    Guest *host = open_busy_server();
    Guest *other = join_with("gus", KEY ",'room':'den'");
    assert_true(obey((Order){ORDER_SAY, .text = "Restart at nine"}));
    assert_count(4);
    assert_heard(host, "{'type':'notice','text':'Restart at nine'}");
    assert_heard(other, "Restart at nine");
    assert_true(obey((Order){.kind = ORDER_NOTHING}));
    assert_string_equal(heard(&admin), "");
}

TEST(a_ban_takes_only_those_at_its_address_and_the_room_is_told_at_once)
{
    Guest *host = open_busy_server();
    const Room *room = room_named("lobby");
    impose(SANCTION_MUTE, "lan", FOREVER_S);
    assert_count(3);
    assert_int_equal(room->audience.sessions.count, 3);
    say(host, "{'type':'chat','text':'a host is never muted'}");
    assert_heard(host, "never muted");
    impose(SANCTION_BAN, "lan", FOREVER_S);
    assert_count(3);
    assert_heard(host, "bob was banned.");
    assert_int_equal(seats_count(room->seats, SEAT_PERSON), 3);
    forget_heard(host);
    impose(SANCTION_BAN, "127.0.0.1", FOREVER_S);
    assert_count(0);
    assert_heard(host, "'name':'cat'");
    assert_int_equal(times_heard(host, "'name':'dan'") + times_heard(host, "'name':'eve'"), 0);
    hang_up(host);
    crash_and_restart();
    pass_ms(100);
    impose(SANCTION_BAN, "far", FOREVER_S);
    assert_int_equal(seats_count(room_named("lobby")->seats, SEAT_PERSON), 1);
}

TEST(a_ban_that_empties_a_room_closes_it)
{
    open_server(NULL);
    Guest *ann = join_from("ann's", "ann", "");
    hang_up(join_from("pest", "pat", "'room':'den'"));
    join_from("pest", "pam", "");
    pass_ms(2000);
    forget_heard(ann);
    impose(SANCTION_BAN, "pest", FOREVER_S);
    assert_heard(ann, "'roster':[{'id':0,'name':'ann'");
    hang_up(join_from("other", "pat", "'room':'attic'"));
    pass_ms(100);
    impose(SANCTION_BAN, "other", FOREVER_S);
    pass_ms(100);
    assert_int_equal(the_server()->hub->table.rooms.count, 1);
}

TEST(sanctions_are_listed_logged_and_stored_again_until_they_end_or_are_lifted)
{
    MemoryServer *server = open_server(NULL);
    int64_t end_s = env_unix_time(&server->hub->env) + 5;
    join_from("c", "cat", "");
    obey((Order){ORDER_SANCTION, "pat", SANCTION_BAN, "a", FOREVER_S});
    impose(SANCTION_MUTE, "b", end_s);
    impose(SANCTION_MUTE, "a", 0);
    assert_contains(server->log.bytes, "admin: a is banned\nadmin: b is muted\n"
                                       "admin: a is no longer muted\n");
    assert_true(obey((Order){ORDER_LIST_SANCTIONS, .sanction = SANCTION_BAN}));
    assert_heard(&admin, "{'fact':'sanction','name':'pat','address':'a',");
    assert_int_equal(times_heard(&admin, "\n"), 1);
    for (int second = 4; second <= 5; second++) {
        pass_ms(second == 4 ? 4000 : 1000);
        obey((Order){ORDER_LIST_SANCTIONS, .sanction = SANCTION_MUTE});
        Phrase row = phrase_format("'address':'b','number':%d}", (int)end_s);
        assert_int_equal(times_heard(&admin, row.text), second == 4);
        hub_storage_replaced(server->hub, server->now_us);
        assert_int_equal(times_asked[STORE_KEEP_SANCTIONS], 1 + (second == 4));
        assert_int_equal(asked[STORE_KEEP_SANCTIONS].call, 0);
    }
    impose(SANCTION_BAN, "a", 0);
    assert_heard(join_from("a", "pat", ""), "welcome");
}

TEST(somebody_who_is_banned_is_told_for_how_long_rounded_up)
{
    static const struct {
        int seconds;
        const char *end;
    } terms[] = {{0, "'type':'welcome'"},
                 {1, "server for 1 more minute."},
                 {60, "server for 1 more minute."},
                 {61, "server for 2 more minutes."},
                 {7200, "server for 120 more minutes."},
                 {7201, "server for 3 more hours."},
                 {48 * 3600, "server for 48 more hours."},
                 {48 * 3600 + 1, "server for 3 more days."},
                 {3649 * 86400, "server for 3649 more days."},
                 {3650 * 86400, "banned from this server."}};
    for (int i = 0; i < COUNT_OF(terms); i++) {
        Hub *hub = open_server(NULL)->hub;
        impose(SANCTION_BAN, "pest", env_unix_time(&hub->env) + terms[i].seconds);
        assert_heard(join_from("pest", "pat", ""), terms[i].end);
    }
}

TEST(closing_a_room_ends_its_knocks_and_spares_all_others)
{
    Guest *host = open_busy_server();
    Guest *knocker = join_from("lan 2", "gus", "'knock':true");
    Guest *spared[] = {join_with("hal", KEY ",'room':'den'"), connect_from("far")};
    assert_true(obey((Order){ORDER_CLOSE, .text = "attic"}));
    assert_count(0);
    assert_false(host->connection.closed);
    obey((Order){ORDER_CLOSE, .text = "lobby"});
    assert_count(1);
    assert_int_equal(times_asked[STORE_KEEP_PRIVATE_ROOM], 0);
    assert_turned_away(host, "closed");
    assert_turned_away(knocker, "not_admitted");
    assert_false(spared[0]->connection.closed || spared[1]->connection.closed);
}

/* The store has the new room, and the hello is about to be served. */
static Guest *begin_private_room(Order *closing)
{
    MemoryServer *server = the_server();
    Guest *guest = greet_from("far", "ann", "'private':true");
    memory_server_run(server, 0);
    *closing = (Order){.kind = ORDER_CLOSE};
    TEXT_COPY(closing->text, server->private_rooms[server->private_room_count - 1].name);
    return guest;
}

TEST(a_private_room_stays_closed_however_far_a_hello_for_it_has_come)
{
    for (int late = 0; late < 2; late++) {
        MemoryServer *server = open_server(NULL);
        Order closing, other;
        Guest *ann = begin_private_room(&closing);
        Guest *bob = begin_private_room(&other);
        if (late) { /* the store tells of the deletion after a look-up has opened the room again */
            pass_ms(50);
            watch_store();
            StoreReply reply = {.request = {STORE_KEEP_PRIVATE_ROOM, .key = closing.text}};
            hub_store_replied(server->hub, &reply, server->now_us);
        } else {
            assert_false(obey(closing));
        }
        assert_int_equal(asked[STORE_KEEP_PRIVATE_ROOM].call, late ? 0 : CALL);
        pass_ms(50);
        assert_int_equal(times_asked[STORE_KEEP_PRIVATE_ROOM], 1);
        assert_turned_away(ann, "closed");
        assert_string_equal(server->private_rooms[0].key, "");
        assert_heard(bob, "welcome");
        assert_false(bob->connection.closed);
    }
}

TEST(a_room_whose_results_show_a_forgotten_name_reads_them_again)
{
    open_server(NULL);
    join("ann");
    Room *room = room_named("lobby");
    room->match.standings = (Standings){.row_count = 2, .rows = {{1, 9, "al, pat"}, {2, 8, "jo"}}};
    static const struct {
        RoomStatus status;
        const char *name;
        int reads;
    } cases[] = {
        {ROOM_OVER, "pat", 1}, {ROOM_OVER, "jo", 1}, {ROOM_OVER, "ann", 0}, {ROOM_LOBBY, "pat", 0}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Order order = {.kind = ORDER_FORGET};
        TEXT_COPY(order.text, cases[i].name);
        room->status = cases[i].status;
        assert_false(obey(order));
        assert_true(times_asked[STORE_FORGET_NAME] == 1 && asked[STORE_FORGET_NAME].call == CALL);
        assert_int_equal(times_asked[STORE_FIND_STANDINGS], cases[i].reads);
    }
    hub_store_replied(the_server()->hub, &(StoreReply){.request = asked[STORE_FORGET_NAME]},
                      the_server()->now_us);
}

/* The sum of the metric's samples for that reason, or -1 if the reply has none. */
static int64_t sample_of(Metric metric, const char *reason)
{
    const Buffer *reply = &admin.connection.unread;
    LineReader reader = {.max_line_bytes = MAX_SERVER_LINE_BYTES};
    int64_t number = -1;
    line_reader_feed(&reader, reply->bytes, reply->length);
    for (Line line; line_reader_next(&reader, &line) != LINE_INCOMPLETE;) {
        Fact fact;
        assert_true(fact_read(line, &fact, &(Problem){""}) && fact.kind == FACT_SAMPLE);
        if (fact.metric == (int)metric && strcmp(fact.text, reason) == 0)
            number = max_int64(number, 0) + fact.number;
    }
    line_reader_free(&reader);
    return number;
}

TEST(metrics_count_people_rooms_and_refusals)
{
    open_busy_server();
    say(join_with("gus", KEY ",'room':'den'"), "{'type':'leave'}");
    join("hal"), join("ida");
    say(connect_from("far"), "nonsense");
    assert_true(obey((Order){.kind = ORDER_METRICS}));
    static const struct {
        Metric metric;
        const char *reason;
        int number;
    } samples[] = {{METRIC_players, "", 2},
                   {METRIC_spectators, "", 1},
                   {METRIC_connections, "", 5},
                   {METRIC_rooms, "", 1},
                   {METRIC_store_failing, "", 0},
                   {METRIC_refusals_total, "bad_key", 2},
                   {METRIC_refusals_total, "bad_message", 1},
                   {METRIC_refusals_total, "flood", 0},
                   {METRIC_refusals_total, "", -1},
                   {METRIC_store_queue_length, "", -1}}; /* which the store adds */
    for (int i = 0; i < COUNT_OF(samples); i++)
        assert_int_equal(sample_of(samples[i].metric, samples[i].reason), samples[i].number);
}

TEST(metrics_count_bytes_and_ticks_and_tell_of_a_failing_store)
{
    MemoryServer *server = open_server(NULL);
    const char *lines = "{\"type\":\"hello\",\"protocol\":1}\n{\"type\":\"ready\"}\n";
    Guest *ann = connect_from("far");
    memory_connection_send(&ann->connection, server, lines, strlen(lines));
    pass_ms(990);
    hub_storage_report(server->hub, "The disk is full.", server->now_us);
    obey((Order){.kind = ORDER_METRICS});
    assert_int_equal(sample_of(METRIC_received_bytes_total, ""), strlen(lines));
    assert_int_equal(sample_of(METRIC_sent_bytes_total, ""), ann->connection.unread.length);
    assert_int_equal(sample_of(METRIC_ticks_total, ""), 30);
    assert_int_equal(sample_of(METRIC_store_failing, ""), 1);
}

TEST(each_order_arrives_with_just_the_fields_of_its_kind)
{
    static const Order orders[] = {
        {.kind = ORDER_WHO},
        {ORDER_SAY, .text = "Restart at nine"},
        {ORDER_SANCTION, "pat", SANCTION_BAN, "203.0.113.7", FOREVER_S},
        {ORDER_LIST_SANCTIONS, .sanction = SANCTION_BAN},
        {ORDER_CLOSE, .text = "den"},
        {ORDER_FORGET, .text = "pat"},
        {.kind = ORDER_NOTHING},
    };
    Buffer *line = &admin.connection.unread;
    for (int i = 0; i < COUNT_OF(orders); i++) {
        Order sent = orders[i], got = orders[2];
        buffer_clear(line);
        order_write(&sent, line);
        assert_true(order_read((Line){line->bytes, line->length}, &got, &(Problem){""}));
        assert_string_equal(got.text, sent.text);
        assert_string_equal(got.address, sent.address);
        assert_true(got.kind == sent.kind && got.sanction == sent.sanction &&
                    got.until_s == sent.until_s);
    }
    const char *unknown = "{\"fact\":\"sample\",\"metric\":11,\"number\":1}";
    assert_int_equal(fact_read((Line){unknown, strlen(unknown)}, &(Fact){0}, &(Problem){""}),
                     METRIC_COUNT > 11);
}

TEST(a_duration_is_a_whole_number_with_at_most_one_unit)
{
    static const struct {
        const char *text;
        int64_t seconds; /* or 0 if it is refused */
    } cases[] = {{"1", 1},         {"90s", 90},    {"10m", 600},
                 {"2h", 7200},     {"3d", 259200}, {"99999999", 99999999},
                 {"100000000", 0}, {"0", 0},       {"", 0},
                 {"m", 0},         {"-1", 0},      {"1w", 0},
                 {"1.5h", 0},      {"1h30m", 0}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        int64_t seconds;
        bool is_read = duration_read(cases[i].text, &seconds);
        assert_int_equal(is_read, cases[i].seconds > 0);
        assert_true(!is_read || seconds == cases[i].seconds);
    }
}

static int close_all(void **cmocka_state)
{
    buffer_free(&admin.connection.unread);
    return close_server(cmocka_state);
}

AFTER_ALL(close_all);
