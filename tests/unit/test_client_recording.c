/* Recording a game, and playing it back. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "client/files/recording_file.h"
#include "client/model/play/replay.h"
#include "client/view/pages/pages.h"
#include "common/base/array.h"
#include "common/base/problem.h"
#include "common/system/file.h"
#include "tests/unit/client_rig.h"

enum { TICKS = 600, TICK_US = 1000000 / TICKS_PER_SECOND };

/* The score counts the ticks. A dot goes at the 100th, and level 2 begins at the 300th. */
static Buffer record_game(ClientRig *rig)
{
    Buffer file = {0};
    recording_add_header(&file);
    rig->client.recording = &file;
    rig_seat(rig, 0);
    for (int tick = 1; tick <= TICKS; tick++) {
        rig->room.state.score = tick;
        rig->room.state.eaten[0] = (Point){2, 1};
        rig->room.state.eaten_count = tick == 100;
        rig->room.level += tick == 300;
        (tick == 300 ? rig_send_room : rig_send_tick)(rig);
        rig_send(rig, (ServerMessage){.type = SERVER_PONG});
    }
    rig->client.recording = NULL;
    return file;
}

static bool load(Recording *recording, const char *bytes, size_t length, Problem *problem)
{
    Buffer copy = {0};
    buffer_append(&copy, bytes, length);
    return recording_load(recording, &copy, problem);
}

RIG_TEST(a_recording_holds_no_secret)
{
    Buffer file = record_game(rig);
    assert_contains(file.bytes, "{\"type\":\"recording\",\"version\":1}\n{\"type\":\"welcome\"");
    assert_int_equal(rig_count(file.bytes, "secret") + rig_count(file.bytes, "sesame"), 0);
    assert_int_equal(rig_count(file.bytes, "\n"), 3 + TICKS);
    buffer_free(&file);
}

RIG_TEST(it_plays_pauses_speeds_up_and_seeks)
{
    Buffer file = record_game(rig);
    Recording recording;
    Replay replay;
    assert_true(recording_load(&recording, &file, &(Problem){0}));
    replay_init(&replay, &recording, 0);
    const int *score = &replay.room_state.snapshot.state.score;
    replay_press(&replay, ' ', 4000);
    assert_int_equal(*score, 120);
    assert_true(replay_advance(&replay, 9000) == NEVER_MS);
    replay_press(&replay, '.', 9000);
    assert_int_equal(*score, 121);
    replay_press(&replay, '+', 9000);
    replay_press(&replay, ' ', 9000);
    replay_advance(&replay, 13000);
    assert_int_equal(*score, 361);
    assert_int_equal(replay.room_state.snapshot.level, 2);

    replay_press(&replay, PRESS_LEFT, 13000);
    assert_int_equal(*score, 211);
    assert_int_equal(replay.room_state.snapshot.level, 1);
    assert_int_equal(replay.room_state.food_left, 13);
    replay_press(&replay, '0', 13000);
    assert_int_equal(replay.room_state.food_left, 14);
    assert_true(replay_advance(&replay, 99000) == NEVER_MS);
    canvas_begin(&rig->canvas, 80, 24, 0);
    game_view_draw_replay(&rig->canvas, &rig->camera, &replay);
    assert_contains(rig_canvas_text(rig), "Score 600");
    assert_contains(rig->text.bytes, "ended   0:20");
    replay_free(&replay);
    recording_free(&recording);
}

RIG_TEST(a_long_recording_plays_while_it_is_read_and_seeks_to_the_tick)
{
    enum { LONG_TICKS = 9000 };
    Buffer file = {0};
    recording_add_header(&file);
    rig->client.recording = &file;
    rig_seat(rig, 0);
    for (int tick = 1; tick <= LONG_TICKS; tick++) {
        rig->room.state.score = tick;
        rig->room.state.eaten[0] = (Point){2, 1};
        rig->room.state.eaten_count = tick == LONG_TICKS / 2;
        rig_send_tick(rig);
    }
    rig->client.recording = NULL;
    buffer_append_text(&file, "{\"type\":\"ti");
    Recording recording;
    Replay replay;
    assert_true(recording_load(&recording, &file, &(Problem){0}));
    assert_true(recording.length_us < LONG_TICKS / 2 * TICK_US);
    replay_init(&replay, &recording, 0);
    assert_int_equal(replay_advance(&replay, 0), 0);
    size_t read = recording.unread_offset;
    replay_press(&replay, '5', 0);
    replay_press(&replay, '0', 0);
    assert_int_equal(replay.wanted_tenths, 0);
    replay_press(&replay, '9', 0);
    assert_int_equal(recording.unread_offset, read); /* no key waits for the file */
    while (replay_advance(&replay, 0) == 0)
        assert_int_equal(replay.position_us, 0);
    assert_int_equal(replay.room_state.snapshot.state.score, LONG_TICKS * 9 / 10);
    assert_int_equal(recording.bad_line, LONG_TICKS + 4);
    assert_true(recording.keyframe_count > 2);
    for (int i = 1; i < recording.keyframe_count; i++) {
        int keyframe_tick = (int)(recording.keyframes[i].at_us / TICK_US);
        for (int tick = keyframe_tick - 1; tick <= keyframe_tick + 1; tick++) {
            recording_seek(&recording, (int64_t)tick * TICK_US, &replay.room_state);
            assert_int_equal(replay.room_state.snapshot.state.score, tick);
            assert_int_equal(grid_at(&replay.room_state.snapshot.maze, (Point){2, 1}),
                             tick < LONG_TICKS / 2 ? TILE_DOT : TILE_FLOOR);
        }
    }
    replay_free(&replay);
    recording_free(&recording);
}

RIG_TEST(it_plays_the_same_however_an_editor_saved_it)
{
    Buffer file = record_game(rig);
    Buffer saved = {0};
    buffer_append_text(&saved, "\xef\xbb\xbf\r\n");
    for (char *line = strtok(file.bytes, "\n"); line; line = strtok(NULL, "\n")) {
        buffer_append_text(&saved, " \r\n\r\n");
        buffer_append_text(&saved, line);
    }
    Recording recording;
    char path[] = P_tmpdir "/pacmates-test-XXXXXX";
    int descriptor = mkstemp(path);
    assert_int_equal(write(descriptor, saved.bytes, saved.length), saved.length);
    close(descriptor);
    buffer_free(&saved);
    assert_true(recording_file_load(path, &recording, &(Problem){0}));
    remove(path);
    assert_int_equal(recording.bad_line, 0);
    assert_int_equal(recording.length_us, (TICKS + 1) * TICK_US);
    recording_free(&recording);
    buffer_free(&file);
}

RIG_TEST(a_file_cut_at_any_byte_plays_up_to_the_cut)
{
    Buffer file = record_game(rig);
    int lines = 0;
    for (size_t cut = 0; lines < 7; cut++) {
        bool at_line_end = file.bytes[cut] == '\n';
        lines += at_line_end;
        Recording recording;
        assert_int_equal(load(&recording, file.bytes, cut, &(Problem){0}), lines >= 3);
        if (lines < 3)
            continue;
        assert_int_equal(recording.length_us, (lines - 2) * TICK_US);
        assert_int_equal(recording.bad_line,
                         at_line_end || file.bytes[cut - 1] == '\n' ? 0 : lines + 1);
        recording_free(&recording);
    }
    buffer_free(&file);
}

TEST(other_files_are_refused_with_the_reason)
{
    static const char *const cases[][2] = {
        {"", "It is empty."},
        {"%%%\n", "It is not a pacmates recording."},
        {"{\"type\":\"recording\",\"version\":2}",
         "It is a recording of version 2, and this client plays 1."},
        {"{\"type\":\"recording\",\"version\":1}\n", "It holds no game."},
        {"{\"type\":\"recording\",\"version\":1}\n\n\x1b[2J\n",
         "It is cut or damaged at line 3, before the game begins."},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Problem problem;
        assert_false(load(&(Recording){0}, cases[i][0], strlen(cases[i][0]), &problem));
        assert_string_equal(problem.text, cases[i][1]);
    }
}

RIG_TEST(the_recorder_stops_at_the_last_whole_line_that_replay_would_open)
{
    enum { LIMIT_BYTES = 5000 };
    char folder[] = P_tmpdir "/pacmates-test-XXXXXX";
    char path[sizeof folder + 8];
    assert_non_null(mkdtemp(folder));
    snprintf(path, sizeof path, "%s/game", folder);
    Recorder recorder;
    Problem problem;
    assert_true(recorder_open(&recorder, path, &problem));
    assert_int_equal(recorder.bytes_left, MAX_RECORDING_BYTES);
    recorder.bytes_left = LIMIT_BYTES;
    Buffer file = {0};
    rig->client.recording = &file;
    rig_seat(rig, 0);
    int stops = 0;
    for (int tick = 0; tick < TICKS; tick++) {
        rig_send_tick(rig);
        stops += !recorder_write(&recorder, &file);
        buffer_clear(&file);
    }
    buffer_free(&file);
    assert_int_equal(stops, 1);
    assert_false(recorder_close(&recorder, &problem));
    assert_contains(problem.text, "stopped at 512 MB");

    Buffer text = {0};
    Recording recording;
    assert_int_equal(file_read(path, LIMIT_BYTES, &text), 0);
    assert_true(text.length > LIMIT_BYTES - 200);
    assert_true(recording_load(&recording, &text, &problem));
    assert_int_equal(recording.bad_line, 0);
    recording_free(&recording);
    remove(path);
    remove(folder);
}
