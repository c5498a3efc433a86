/* The tokens that clients keep in the state folder. */
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>
#include <utime.h>

#include "client/files/seat_file.h"
#include "tests/support/check.h"

static char folder[] = "/tmp/pacmates-test-XXXXXX";

static int set_up(void **state)
{
    (void)state;
    return !mkdtemp(folder) || chdir(folder) || setenv("XDG_STATE_HOME", folder, true);
}

/* It fails if a test leaves a file behind. */
static int tear_down(void **state)
{
    (void)state;
    return rmdir("pacmates/seats") || rmdir("pacmates") || rmdir(folder);
}

static SeatFile seated(const char *name, const char *token)
{
    SeatFile seat;
    seat_file_claim(&seat, "pin", "den", name, false);
    assert_string_equal(seat.record.token, "");
    seat_file_keep(&seat, "den", token);
    return seat;
}

/* Leaves whatever seat it finds. */
static void expect(const char *pin, const char *room, const char *name, bool any_name,
                   const char *token)
{
    SeatFile seat;
    seat_file_claim(&seat, pin, room, name, any_name);
    assert_string_equal(seat.record.token, token);
    seat_file_keep(&seat, room, "");
}

TEST(a_token_is_only_for_its_server_and_room_once_its_client_is_gone)
{
    SeatFile ann = seated("ann", "one");
    expect("pin", "den", "ann", true, "");
    seat_file_keep(&ann, "den", "two");
    seat_file_release(&ann);
    expect("other", "den", "ann", true, "");
    expect("pin", "other", "ann", true, "");
    expect("pin", "den", "ann", true, "two");
    expect("pin", "den", "ann", true, "");
}

TEST(no_room_finds_a_seat_that_quick_play_gave_and_no_other)
{
    SeatFile chosen = seated("ann", "one");
    seat_file_release(&chosen);
    for (int by_name = 0; by_name < 2; by_name++) {
        SeatFile given;
        seat_file_claim(&given, "pin", "", "ann", true);
        assert_string_equal(given.record.token, "");
        seat_file_keep(&given, "lobby-2", "two");
        seat_file_release(&given);
        expect("other", "", "ann", true, "");
        expect("pin", "lobby", "ann", true, "");
        expect("pin", by_name ? "lobby-2" : "", "ann", true, "two");
    }
    expect("pin", "den", "ann", true, "one");
}

TEST(two_clients_that_died_each_get_their_own)
{
    SeatFile ann = seated("ann", "one");
    SeatFile bob = seated("bob", "two");
    SeatFile cy = seated("cy", "three");
    seat_file_release(&ann);
    seat_file_release(&bob);
    seat_file_release(&cy);
    expect("pin", "den", "di", false, "");
    expect("pin", "den", "bob", true, "two");
    expect("pin", "den", "ann", true, "one");
    expect("pin", "den", "di", true, "three");
}

TEST(a_stale_token_is_deleted_unless_its_client_still_runs)
{
    SeatFile ann = seated("ann", "one");
    time_t long_ago = time(NULL) - 8 * 24 * 3600;
    assert_int_equal(utime(ann.path.text, &(struct utimbuf){long_ago, long_ago}), 0);
    expect("other", "den", "ann", true, "");
    assert_int_equal(access(ann.path.text, F_OK), 0);
    seat_file_release(&ann);
    expect("other", "den", "ann", true, "");
    assert_int_not_equal(access(ann.path.text, F_OK), 0);
}

BEFORE_ALL(set_up);
AFTER_ALL(tear_down);
