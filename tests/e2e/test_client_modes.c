/* Modes, two at one keyboard, brought mazes and the way back to the menu, with the real programs.
 */
#include <signal.h>
#include <unistd.h>

#include "protocol/server_message.h"
#include "tests/e2e/mock_server.h"

STAGE_TEST(two_at_one_keyboard_get_both_seats_back_after_either_side_is_killed)
{
    stage_serve(stage, stage_calm_maze, "3");
    const char *const *joining =
        WORDS("pacmates", "join", stage->address, "--name", "ann", "--with", "bob");
    Tty *pair = stage_run(stage, NULL, joining);
    stage_await_text(stage, pair, "waiting WASD");
    stage_type_for(stage, pair, "\r", "GET READY");
    AWAIT(stage, pair, !tty_shows(pair, "GET READY"));
    stage_type_for(stage, pair, "d\x1b[D", "Dots  1 ");

    kill(pair->pid, SIGKILL);
    stage_await_exit(stage, pair);
    pair = stage_run(stage, NULL, joining);
    stage_await_text(stage, pair, "bob is back");
    stage_await_text(stage, pair, " WASD");

    kill(stage->server->pid, SIGKILL);
    stage_await_text(stage, pair, "NO CONNECTION");
    stage_serve(stage, stage_calm_maze, "3");
    AWAIT(stage, pair,
          !tty_shows(pair, "NO CONNECTION") && !tty_shows(pair, "offline") &&
              tty_shows(pair, " WASD"));
    Tty *rooms = stage_run(stage, NULL, WORDS("pacmates", "rooms", stage->address));
    stage_await_text(stage, rooms, "2/4");
}

STAGE_TEST(a_brought_maze_is_kept_by_a_spectator_who_then_sits_down)
{
    stage_serve(stage, NULL, "3");
    stage_write_file("own.txt", "WWWWWWWWW\nWa***WmWW\nWWWWWWWWW\n");
    REFUSED(1, "own.txt:2:2", NULL, "pacmates", "join", stage->address, "--maze", "own.txt");
    Tty *ann = stage_run(stage, NULL,
                         WORDS("pacmates", "join", stage->address, "--maze", "own.txt", "--legend",
                               "wall=W,start=a,dot=*,ghost=m", "--mode", "teamwork"));
    stage_await_text(stage, ann, "Dots  3 ");
    stage_await_text(stage, ann, "teamwork");
    Tty *bob = stage_run(stage, NULL, WORDS("pacmates", "watch", stage->address, "--name", "bob"));
    stage_await_text(stage, bob, "v keeps a copy");
    stage_type_for(stage, bob, "v", "Kept as own.txt");
    stage_type_for(stage, bob, "e", "(you)");
    Tty *copy = stage_run(stage, NULL, WORDS("pacmates", "solo"));
    stage_await_text(stage, copy, "LOBBY");
    stage_type_for(stage, copy, "mw\r", "Dots  3 ");

    assert_int_equal(unlink("own.txt"), 0);
    stage_await_text(stage, stage_run(stage, NULL, WORDS("pacmates", "solo", "--maze", "own")),
                     "Dots  3 ");
}

static void clear_first_stage(MockServer *mock, int stars)
{
    Buffer lines = {0};
    ServerMessage message = {
        .type = SERVER_WELCOME,
        .welcome = {PROTOCOL_VERSION, 0, "token", "den", TICKS_PER_SECOND, .unit = 16}};
    journey_plan_fill(&message.welcome.journey);
    server_message_encode(&message, &lines);
    message = (ServerMessage){.type = SERVER_SNAPSHOT,
                              .snapshot = {.phase = PHASE_PLAYING,
                                           .level = 1,
                                           .mode = MODE_JOURNEY,
                                           .maze = {3, 1, (char[]){"%.%"}}}};
    server_message_encode(&message, &lines);
    message.snapshot.phase = PHASE_CLEARED;
    message.snapshot.stars = stars;
    server_message_encode(&message, &lines);
    mock_say(mock, lines.bytes);
    buffer_free(&lines);
}

STAGE_TEST(a_cleared_stage_opens_the_next_in_a_later_run)
{
    REFUSED(1, "reached stage 1", NULL, "pacmates", "solo", "--stage", "2");
    MockServer mock;
    mock_open(&mock, stage);
    Tty *ann = stage_run(stage, NULL, WORDS("pacmates", "join", stage->address));
    mock_await_peer(&mock, stage, ann);
    clear_first_stage(&mock, STAR_CLEARED | STAR_UNDER_PAR);
    stage_await_text(stage, ann, "STAGE 1 CLEARED");
    /* The file is written by another thread, and then put in place whole. */
    AWAIT(stage, ann, access("pacmates/journey", F_OK) == 0);
    kill(ann->pid, SIGKILL);
    mock_close(&mock);

    Tty *menu = stage_run(stage, NULL, WORDS("pacmates"));
    stage_await_text(stage, menu, "Journey");
    stage_type_for(stage, menu, "1", "1 ★☆★");
    stage_type_for(stage, menu, "\r\r", "2 of 20");
    stage_await_text(stage, menu, "(bot)");
    stage_type_for(stage, menu, "qy", "2 of 60 stars");
}

STAGE_TEST(a_newcomer_who_is_alone_gets_a_partner_unless_a_flag_names_the_game)
{
    stage_await_text(stage, stage_run(stage, NULL, WORDS("pacmates", "solo")), "(bot)");
    Tty *menu = stage_run(stage, NULL, WORDS("pacmates"));
    stage_await_text(stage, menu, "Daily");
    stage_type_for(stage, menu, "2\r", "(bot)");
    assert_true(tty_shows(menu, "daily"));
    stage_type_for(stage, menu, "qy", "You have left the game.");
    stage_type_for(stage, menu, "3", "(bot)");
    assert_true(tty_shows(menu, "classic"));
    Tty *alone = stage_run(stage, NULL, WORDS("pacmates", "solo", "--mode", "classic"));
    stage_await_text(stage, alone, "LOBBY");
    stage_type_for(stage, alone, "\r", "GET READY");
    assert_false(tty_shows(alone, "(bot)"));
}

STAGE_TEST(a_score_shows_in_the_menu_and_under_its_own_mode)
{
    stage_write_file("maze.lay", stage_calm_maze);
    Tty *menu = stage_run(stage, NULL, WORDS("pacmates", "--name", "zed", "--maze", "maze.lay"));
    stage_await_text(stage, menu, "Solo");
    stage_type_for(stage, menu, "3", "LOBBY");
    stage_type_for(stage, menu, "\r", "GET READY");
    stage_type_for(stage, menu, "a", "Score 30");
    stage_type_for(stage, menu, "qy", "You have left the game.");
    stage_type_for(stage, menu, "6", "table 1 of 1");
    stage_await_text(stage, menu, "   1       30");
    stage_type_for(stage, menu, "d", "No journey game");
    stage_await_text(stage, stage_run(stage, NULL, WORDS("pacmates", "scores", "--mode", "rush")),
                     "No scores yet.");
    stage_await_text(stage,
                     stage_run(stage, NULL, WORDS("pacmates", "scores", "--mode", "classic")),
                     "classic   maze.lay");
}

STAGE_TEST(the_menu_lends_the_terminal_to_the_editor_and_takes_it_back)
{
    Tty *menu = stage_run(stage, NULL, WORDS("pacmates", "--ascii"));
    stage_await_text(stage, menu, "Edit a maze");
    stage_type_for(stage, menu, "7", "Your mazes");
    stage_await_text(stage, menu, "> New:");
    stage_type_for(stage, menu, "\x1b", "Solo");
    tty_type(menu, "qy");
    assert_int_equal(stage_await_exit(stage, menu), 0);
    assert_true(tty_is_restored(menu));
}

STAGE_TEST(ctrl_c_or_a_signal_ends_both_the_editor_and_the_menu)
{
    for (int by_signal = 0; by_signal <= 1; by_signal++) {
        Tty *menu = stage_run(stage, NULL, WORDS("pacmates"));
        stage_await_text(stage, menu, "Edit a maze");
        stage_type_for(stage, menu, "7", "Your mazes");
        if (by_signal)
            kill(menu->pid, SIGTERM);
        else
            tty_type(menu, "\x03");
        assert_int_equal(stage_await_exit(stage, menu), by_signal ? 128 + SIGTERM : 0);
        assert_true(tty_is_restored(menu));
        assert_false(tty_shows(menu, "failed"));
    }
}
