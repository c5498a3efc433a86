/* Quick play, private rooms and full rooms, with real clients of a real server. */
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "common/system/file.h"
#include "protocol/protocol.h"
#include "tests/e2e/island.h"
#include "tests/e2e/stage.h"

enum { LINE_SIZE = 256 };

static Tty *join(Stage *stage, const char *address, const char *name, const char *awaited)
{
    Tty *tty = stage_run(stage, NULL, WORDS("pacmates", "join", address, "--name", name));
    stage_await_text(stage, tty, awaited);
    return tty;
}

/* Two pairs take the four seats. Returns the second pair's terminal. */
static Tty *fill_room(Stage *stage, const char *address)
{
    Tty *tty = stage_run(stage, NULL,
                         WORDS("pacmates", "join", address, "--name", "ann", "--with", "amy"));
    stage_await_text(stage, tty, "amy");
    tty = stage_run(stage, NULL,
                    WORDS("pacmates", "join", address, "--name", "bob", "--with", "ben"));
    stage_await_text(stage, tty, "ben steers");
    return tty;
}

static void quit(Stage *stage, Tty *tty)
{
    tty_type(tty, "qy");
    assert_int_equal(stage_await_exit(stage, tty), 0);
}

static bool read_invite(Tty *tty, char invite[LINE_SIZE], char key[LINE_SIZE])
{
    const char *command = strstr(tty_text(tty), "pacmates join ");
    return command && sscanf(command, "pacmates join %255s", invite) == 1 &&
           sscanf(invite, "%255[^@]", key) == 1 && strchr(invite, '+') &&
           strlen(strchr(invite, '+')) == PIN_SIZE;
}

static Tty *host_on(Stage *stage, char invite[LINE_SIZE], char key[LINE_SIZE])
{
    Tty *tty =
        stage_run(stage, NULL, WORDS("pacmates", "host", "--on", stage->address, "--name", "ann"));
    AWAIT(stage, tty, read_invite(tty, invite, key));
    return tty;
}

STAGE_TEST(a_pair_overflows_together_and_a_killed_client_finds_its_seat)
{
    stage_serve(stage, stage_calm_maze, "3");
    join(stage, stage->address, "ann", "#lobby ");
    join(stage, stage->address, "bob", "#lobby ");
    join(stage, stage->address, "cy", "#lobby ");
    Tty *pair = stage_run(
        stage, NULL, WORDS("pacmates", "join", stage->address, "--name", "di", "--with", "dot"));
    stage_await_text(stage, pair, "dot steers");
    assert_true(tty_shows(pair, "#lobby-2"));
    Tty *eve = join(stage, stage->address, "eve", "#lobby ");
    Tty *fay = join(stage, stage->address, "fay", "#lobby-2");
    quit(stage, eve); /* a newcomer would now go to the first room */
    AWAIT(stage, fay, stage_state_holds("{\"name\":\"fay\"") && stage_state_holds("/lobby-2"));
    kill(fay->pid, SIGKILL);
    stage_await_exit(stage, fay);
    fay = join(stage, stage->address, "fay", "#lobby-2");
    assert_false(tty_shows(fay, "fay 2"));
}

STAGE_TEST(a_private_room_is_found_again_and_its_new_key_reaches_everybody)
{
    char invite[LINE_SIZE], key[LINE_SIZE], later[LINE_SIZE], later_key[LINE_SIZE];
    stage_serve(stage, stage_calm_maze, "3");
    quit(stage, host_on(stage, invite, key));
    Tty *ann = host_on(stage, later, later_key);
    assert_string_equal(later, invite);
    Tty *bob = stage_run(stage, NULL,
                         WORDS("pacmates", "join", invite, "--name", "bob", "--record", "game"));
    stage_await_text(stage, bob, invite);
    assert_false(tty_shows(bob, "r new key"));
    stage_await_text(stage, ann, "r new key");
    stage_type_for(stage, bob, "r", "Only ann can");
    stage_type_for(stage, bob, "q", "Leave the game?");
    assert_false(tty_shows(bob, "another room"));
    tty_type(bob, "n");

    stage_type_for(stage, ann, "r", "Change the room's key?");
    tty_type(ann, "y");
    AWAIT(stage, ann, tty_shows(ann, "old one no longer") && read_invite(ann, later, later_key));
    assert_string_not_equal(later_key, key);
    stage_await_text(stage, bob, later);
    AWAIT(stage, bob, stage_state_holds(later_key) && !stage_state_holds(key));
    REFUSED(1, "key", NULL, "pacmates", "join", invite);

    quit(stage, bob);
    Buffer recording = {0};
    assert_int_equal(file_read("game", 1 << 20, &recording), 0);
    assert_contains(recording.bytes, "welcome");
    assert_null(strstr(recording.bytes, key));
    assert_null(strstr(recording.bytes, later_key));
    assert_null(strstr(stage->server->output.bytes, later_key));
    buffer_free(&recording);
    quit(stage, ann);
    host_on(stage, invite, key);
    assert_string_equal(invite, later);
}

STAGE_TEST(a_remembered_room_that_is_gone_gives_way_to_a_new_one)
{
    char invite[LINE_SIZE], key[LINE_SIZE], later[LINE_SIZE];
    stage_serve(stage, stage_calm_maze, "3");
    quit(stage, host_on(stage, invite, key));
    invite[ROOM_KEY_SIZE - 2] = invite[ROOM_KEY_SIZE - 2] == 'a' ? 'b' : 'a';
    stage_write_file("state/pacmates/rooms", invite);
    Tty *ann = host_on(stage, later, key);
    stage_await_text(stage, ann, "This is a new room");
    REFUSED(2, "--lives does not go", NULL, "pacmates", "host", "--on", later, "--lives", "5");
    REFUSED(1, "server's own invite", NULL, "pacmates", "host", "--on", later);
    REFUSED(2, "only its private room", NULL, "pacmates", "join", later, "--room", "den");
}

STAGE_TEST(a_full_room_offers_a_view_the_next_seat_or_another_room)
{
    char den[LINE_SIZE];
    stage_serve(stage, stage_calm_maze, "3");
    snprintf(den, sizeof den, "%s/den", stage->address);
    Tty *bob = fill_room(stage, den);
    Tty *cy = join(stage, den, "cy", "NO FREE SEAT");
    stage_type_for(stage, cy, "w", "waits for a seat");
    Tty *di = join(stage, den, "di", "NO FREE SEAT");
    stage_type_for(stage, di, "e", "get the next free seat");
    Tty *eve = join(stage, den, "eve", "NO FREE SEAT");
    stage_type_for(stage, eve, "o", "4 of 4");
    stage_type_for(stage, eve, "\r", "#lobby");
    Tty *fay = join(stage, den, "fay", "NO FREE SEAT");
    tty_type(fay, "q");
    stage_await_refusal(stage, fay, 1, "is full");

    stage_type_for(stage, bob, "qo", "Quick play");
    stage_await_text(stage, di, "Enter ready");
    assert_false(tty_shows(cy, "Enter ready"));
    stage_type_for(stage, bob, "\r", "eve");
}

STAGE_TEST(the_menu_hosts_on_a_recent_server_and_changes_rooms)
{
    island_require();
    stage_serve(stage, stage_calm_maze, "3");
    quit(stage, join(stage, stage->address, "ann", "#lobby"));
    Tty *ann = stage_run(stage, NULL, WORDS("pacmates", "--name", "ann"));
    stage_await_text(stage, ann, "Join");
    stage_type_for(stage, ann, "43", stage->address);
    stage_type_for(stage, ann, "\t\r", "Private room");
    stage_type_for(stage, ann, "qy", "its invite still works");
    stage_type_for(stage, ann, "5", "#private-");
    stage_type_for(stage, ann, "\t\r", "Private room");
    stage_type_for(stage, ann, "qy", "You have left");
    stage_type_for(stage, ann, "5", "#private-");
    stage_type_for(stage, ann, "\t\t\r", "Quick play");
    stage_type_for(stage, ann, "\r", "#lobby");
    stage_type_for(stage, ann, "qo", "No room is open");
    stage_type_for(stage, ann, "den\r", "#den");
}
