#include "client/model/play/replay.h"

#include "common/base/numbers.h"

enum {
    TOP_SPEED_QUARTERS = 64,
    SEEK_US = 5 * 1000 * 1000,
    SHORTEST_FRAME_MS = 16,
    LONGEST_FRAME_MS = 250, /* the clock on the screen moves between lines too */
};

static void seek(Replay *replay, int64_t to_us)
{
    replay->wanted_tenths = 0;
    replay->position_us = to_us < 0 ? 0 : min_int64(to_us, replay->recording->length_us);
    replay->cursor = recording_seek(replay->recording, replay->position_us, &replay->room_state);
}

static void run_to(Replay *replay, int64_t to_us)
{
    replay->position_us = min_int64(to_us, replay->recording->length_us);
    recording_play(replay->recording, &replay->cursor, replay->position_us, &replay->room_state);
}

void replay_init(Replay *replay, Recording *recording, int64_t now_ms)
{
    *replay = (Replay){.recording = recording,
                       .advanced_at_ms = now_ms,
                       .speed_quarters = TRUE_SPEED_QUARTERS,
                       .overlay = true};
    seek(replay, 0);
    replay->followed_id = max_int(replay->room_state.welcome.id, 0);
}

void replay_free(Replay *replay)
{
    room_state_free(&replay->room_state);
}

bool replay_at_end(const Replay *replay)
{
    return replay->position_us == replay->recording->length_us;
}

static bool is_running(const Replay *replay)
{
    return !replay->paused && replay->dialog == DIALOG_NONE && !replay_at_end(replay);
}

static int64_t us_per_ms(const Replay *replay)
{
    return 1000 * replay->speed_quarters / TRUE_SPEED_QUARTERS;
}

/* A tenth of the whole is known only once the whole is read. */
static void catch_up(Replay *replay, int64_t now_ms)
{
    if (replay->wanted_tenths > 0 && !recording_has_unread_lines(replay->recording))
        seek(replay, replay->recording->length_us * replay->wanted_tenths / 10);
    else if (is_running(replay))
        run_to(replay, replay->position_us + (now_ms - replay->advanced_at_ms) * us_per_ms(replay));
    replay->advanced_at_ms = now_ms;
}

int64_t replay_advance(Replay *replay, int64_t now_ms)
{
    bool reading = recording_read_on(replay->recording);
    catch_up(replay, now_ms);
    if (reading)
        return now_ms;
    if (!is_running(replay))
        return NEVER_MS;
    int64_t wait_ms = (replay->cursor.at_us - replay->position_us) / us_per_ms(replay) + 1;
    return now_ms + clamp_int((int)wait_ms, SHORTEST_FRAME_MS, LONGEST_FRAME_MS);
}

static void act(Replay *replay, Action action)
{
    switch (action) {
    case ACTION_QUIT:
    case ACTION_HELP:
        replay->dialog = action == ACTION_QUIT ? DIALOG_QUIT : DIALOG_HELP;
        break;
    case ACTION_PLANS:
        replay->overlay = !replay->overlay;
        break;
    case ACTION_FOLLOW:
        replay->followed_id = room_state_next_player(&replay->room_state, replay->followed_id);
        break;
    case ACTION_REWIND:
    case ACTION_FORWARD:
        seek(replay, replay->position_us + (action == ACTION_REWIND ? -SEEK_US : SEEK_US));
        break;
    case ACTION_FASTER:
        replay->speed_quarters = min_int(2 * replay->speed_quarters, TOP_SPEED_QUARTERS);
        break;
    case ACTION_SLOWER:
        replay->speed_quarters = max_int(replay->speed_quarters / 2, 1);
        break;
    case ACTION_STEP:
        replay->paused = true;
        run_to(replay, replay->cursor.at_us);
        break;
    case ACTION_PAUSE:
    case ACTION_PLAY_ON:
        replay->paused = !replay->paused && !replay_at_end(replay);
        if (replay_at_end(replay))
            seek(replay, 0);
        break;
    default:
        if (action_picked(action) == 0)
            seek(replay, 0);
        else if (action_picked(action) > 0)
            replay->wanted_tenths = action_picked(action);
    }
}

void replay_press(Replay *replay, Key key, int64_t now_ms)
{
    if (key == PRESS_CONTINUE) /* the time for which the process was stopped is not played */
        replay->advanced_at_ms = now_ms;
    catch_up(replay, now_ms);
    if (key == PRESS_INTERRUPT)
        replay->finished = true;
    else if (replay->dialog != DIALOG_NONE)
        replay->finished |= dialog_press(&replay->dialog, key);
    else
        act(replay, keymap_action(KEYS_REPLAY, key));
    catch_up(replay, now_ms);
}
