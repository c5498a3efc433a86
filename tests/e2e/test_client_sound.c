/* ALSA's `file` device stands in for a sound card. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "client/sound/synth.h"
#include "common/system/file.h"
#include "tests/e2e/stage.h"

enum { BYTES_PER_MS = SAMPLES_PER_MS * 2 * sizeof(int16_t) };

static const TtySetup with_device = {.variables = {"ALSA_CONFIG_PATH=./alsa.conf"}};
static const TtySetup over_ssh = {
    .variables = {"ALSA_CONFIG_PATH=./alsa.conf", "SSH_CONNECTION=127.0.0.1 1 127.0.0.1 22"}};

static const char file_device[] =
    "pcm.!default { type file slave.pcm { type null } file \"samples\" format raw }\n";

static void serve(Stage *stage)
{
    stage_write_file("alsa.conf", file_device);
    stage_serve(stage, stage_calm_maze, "3");
}

typedef struct {
    int ms;
    int silent_ms; /* at its end */
} Heard;

static Heard listen_to_file(void)
{
    Buffer bytes = {0};
    file_read("samples", 1 << 28, &bytes);
    size_t end = bytes.length;
    while (end > 0 && bytes.bytes[end - 1] == 0)
        end--;
    Heard heard = {(int)(bytes.length / BYTES_PER_MS), (int)((bytes.length - end) / BYTES_PER_MS)};
    buffer_free(&bytes);
    return heard;
}

static int sounding_ms(void)
{
    Heard heard = listen_to_file();
    return heard.ms - heard.silent_ms;
}

static void quit(Stage *stage, Tty *tty)
{
    tty_type(tty, "\003");
    assert_int_equal(stage_await_exit(stage, tty), 0);
    assert_true(tty_is_restored(tty));
}

STAGE_TEST(a_game_is_heard_until_one_key_mutes_it)
{
    serve(stage);
    Tty *ann = stage_join(stage, &with_device, "ann");
    assert_int_equal(listen_to_file().ms, 0);
    int64_t started_ms = stage_now_ms();
    tty_type(ann, "\r");
    AWAIT(stage, ann, sounding_ms() > 4000); /* the tune, and then the siren */
    assert_true(listen_to_file().ms < 1.1 * (stage_now_ms() - started_ms) + 500);
    stage_type_for(stage, ann, "u", "Sound off.");
    AWAIT(stage, ann, listen_to_file().silent_ms > 300);
    int before = sounding_ms();
    stage_type_for(stage, ann, "1", "ann: help!");
    quit(stage, ann);
    assert_int_equal(sounding_ms(), before);
}

/* The key says so once the speaker has given up, and the next press starts another. */
static void await_no_device(Stage *stage, Tty *tty)
{
    for (int wait_ms = 50; !tty_shows(tty, "No device was found."); wait_ms *= 2) {
        assert_true(wait_ms < 60000);
        if (tty_shows(tty, "Sound off."))
            stage_type_for(stage, tty, "u", "Sound on.");
        int64_t until_ms = stage_now_ms() + wait_ms;
        AWAIT(stage, tty, stage_now_ms() > until_ms);
        stage_type_for(stage, tty, "u", "Sound off.");
    }
}

STAGE_TEST(with_no_device_the_game_goes_on_and_prints_nothing)
{
    /* With the first the libraries complain, and with the second PortAudio aborts. */
    static const char *const configurations[] = {"pcm.!default { type absent }", ""};
    serve(stage);
    for (int i = 0; i < 2; i++) {
        stage_write_file("alsa.conf", configurations[i]);
        Tty *ann = stage_join(stage, &with_device, "ann");
        await_no_device(stage, ann);
        quit(stage, ann);
        assert_null(strstr(ann->output.bytes, "ALSA"));
        assert_null(strstr(ann->output.bytes, "Assertion"));
    }
}

/* The speaker is started anew from a program whose file has been replaced in the meantime. */
STAGE_TEST(sound_comes_with_its_device_even_after_an_upgrade)
{
    stage_write_file("alsa.conf", "pcm.!default { type absent }");
    Tty *copy =
        stage_run(stage, NULL,
                  WORDS("/bin/sh", "-c",
                        "cp \"$PACMATES_BUILD\"/pacmates \"$PACMATES_BUILD\"/pacmates-server ."));
    assert_int_equal(stage_await_exit(stage, copy), 0);
    Tty *ann = stage_run(stage, &with_device, WORDS("/usr/bin/env", "./pacmates"));
    stage_await_text(stage, ann, "how to play");
    Tty *upgrade =
        stage_run(stage, NULL, WORDS("/bin/sh", "-c", "cp pacmates new && mv new pacmates"));
    assert_int_equal(stage_await_exit(stage, upgrade), 0);
    stage_type_for(stage, ann, "3", "Press Enter");
    stage_type_for(stage, ann, "\r", "steer");
    stage_await_text(stage, ann, "chase");
    stage_write_file("alsa.conf", file_device);
    AWAIT(stage, ann, sounding_ms() > 200);
    quit(stage, ann);
}

STAGE_TEST(over_ssh_it_takes_a_wish)
{
    serve(stage);
    Tty *remote = stage_join(stage, &over_ssh, "ann");
    Tty *quiet =
        stage_run(stage, &with_device, WORDS("pacmates", "join", stage->address, "--sound", "off"));
    stage_await_text(stage, quiet, "(you)");
    stage_type_for(stage, remote, "1", "ann: help!");
    stage_await_text(stage, quiet, "ann: help!");
    quit(stage, quiet);
    assert_int_not_equal(access("samples", F_OK), 0);
    stage_type_for(stage, remote, "u", "Sound on.");
    AWAIT(stage, remote, sounding_ms() > 50);
}
