/* What the hub does for ssh guests: their processes' cost, the fingerprint, and seats' codes. */
#include "tests/rooms/guests.h"

static bool may_start(Guest *guest)
{
    return hub_may_start_guest(guest->connection.session, &(PeerOrigin){0}, the_server()->now_us);
}

TEST(a_storm_of_logins_starts_one_process_at_a_time_and_keeps_nobody_out)
{
    enum { LOGINS = 20 };
    open_server(NULL);
    Guest *waiting[LOGINS], *player = NULL;
    int started = 0;
    for (int i = 0; i < LOGINS; i++)
        waiting[i] = connect_from(phrase_format("10.0.0.%d", i).text);
    for (int ms = 0; ms < 800; ms += TURN_GAP_MS) {
        int before = started;
        for (int i = 0; i < LOGINS; i++) {
            if (waiting[i] && !waiting[i]->connection.session->is_paused && may_start(waiting[i])) {
                hang_up(waiting[i]);
                waiting[i] = NULL;
                started++;
            }
        }
        assert_in_range(started - before, 0, 1);
        if (ms == TURN_GAP_MS)
            player = join("ann");
        if (ms == 5 * TURN_GAP_MS)
            assert_heard(player, "'type':'welcome'");
        pass_ms(TURN_GAP_MS);
    }
    assert_int_equal(started, LOGINS);
}

TEST(only_the_whole_code_takes_a_seat_back)
{
    open_server(NULL);
    Guest *ann = join("ann");
    hang_up(ann);
    for (int length = SEAT_CODE_SIZE; length >= SEAT_CODE_SIZE - 2; length--) {
        Guest *eve = join_with("eve", phrase_format("'token':'%.*s'", length, ann->token).text);
        assert_int_equal(strcmp(eve->token, ann->token) == 0, length == SEAT_CODE_SIZE - 1);
    }
}

TEST(behind_a_proxy_only_quick_play_is_offered_to_ssh)
{
    for (int shares = 0; shares < 2; shares++) {
        HubConfig config = open_server(NULL)->config;
        config.ssh_fingerprint = "SHA256:abc";
        config.shares_rooms = shares;
        open_server(&config);
        assert_heard(join("ann"), "'ssh':'SHA256:abc'");
        assert_int_equal(times_heard(join_with("bob", "'room':'den'"), "'ssh':"), !shares);
    }
}
