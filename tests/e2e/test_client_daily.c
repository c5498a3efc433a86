/* The streak, as real clients keep it. */
#include "common/base/text.h"
#include "protocol/server_message.h"
#include "tests/e2e/mock_server.h"

static void show(MockServer *mock, const char *date, Phase phase)
{
    ServerMessage message = {.type = SERVER_SNAPSHOT,
                             .snapshot = {.phase = phase,
                                          .level = 1,
                                          .mode = MODE_DAILY,
                                          .twist = "Turbo",
                                          .medals = {{100, 200, 300}},
                                          .state.score = phase == PHASE_OVER ? 250 : 0,
                                          .team_size = 1,
                                          .maze = {3, 1, (char[]){"%.%"}}}};
    TEXT_COPY(message.snapshot.maze_name, date);
    Buffer line = {0};
    server_message_encode(&message, &line);
    mock_say(mock, line.bytes);
    buffer_free(&line);
}

static Tty *join(Stage *stage, MockServer *mock, const char *zone)
{
    mock_open(mock, stage);
    Tty *tty = stage_run(stage, &(TtySetup){.variables = {zone}},
                         WORDS("pacmates", "join", stage->address));
    mock_await_peer(mock, stage, tty);
    Buffer line = {0};
    server_message_encode(&(ServerMessage){.type = SERVER_WELCOME,
                                           .welcome = {PROTOCOL_VERSION, 0, "token", "den",
                                                       TICKS_PER_SECOND, .unit = 16}},
                          &line);
    mock_say(mock, line.bytes);
    buffer_free(&line);
    return tty;
}

static void play(Stage *stage, MockServer *mock, Tty *tty, const char *date, int streak)
{
    show(mock, date, PHASE_PLAYING);
    show(mock, date, PHASE_OVER);
    stage_await_text(
        stage, tty,
        phrase_format("%s Turbo: 250 silver, team of 1, streak %d ", date, streak).text);
}

STAGE_TEST(two_clients_in_far_time_zones_keep_one_streak_by_the_dates_of_their_games)
{
    MockServer east, west;
    Tty *first = join(stage, &east, "TZ=EAST-14");
    play(stage, &east, first, "2028-02-28", 1);
    play(stage, &east, first, "2028-02-29", 2);
    Tty *second = join(stage, &west, "TZ=WEST+12");
    show(&west, "2028-03-01", PHASE_LOBBY);
    stage_await_text(stage, second, "Your streak is 2 days. Keep");
    play(stage, &west, second, "2028-03-01", 3);
    play(stage, &east, first, "2028-03-02", 4);
    mock_close(&east);
    play(stage, &west, second, "2028-03-04", 1);

    /* Seeing only the results of a day does not count as playing it. */
    show(&west, "2028-03-05", PHASE_LOBBY);
    show(&west, "2028-03-05", PHASE_OVER);
    stage_await_text(stage, second, "2028-03-05 Turbo: 250 silver, team of 1 ");
    play(stage, &west, second, "2028-03-06", 1);
    mock_close(&west);
}
