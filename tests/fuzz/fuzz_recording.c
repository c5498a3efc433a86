/* Any file as a recording: loaded, played, sought through and drawn. */
#include "client/view/pages/pages.h"
#include "common/base/array.h"
#include "common/base/problem.h"
#include "tests/fuzz/picture_check.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const Key keys[] = {'+', '5', '.', PRESS_LEFT, PRESS_TAB, '9', ' ', PRESS_RIGHT};
    Buffer text = {0};
    Recording recording;
    buffer_append(&text, (const char *)data, size);
    if (!recording_load(&recording, &text, &(Problem){0}))
        return 0;
    Replay replay;
    Camera camera = {0};
    Canvas canvas = {0};
    replay_init(&replay, &recording, 0);
    for (int i = 0; i < COUNT_OF(keys); i++) {
        replay_press(&replay, keys[i], i * 200);
        picture_begin(&canvas, (int)((size + i) % COUNT_OF(picture_kinds)), 0);
        game_view_draw_replay(&canvas, &camera, &replay);
        picture_check(&canvas);
    }
    /* Whatever loading accepted must play to its last line, also after a seek. */
    while (recording_read_on(&recording))
        ;
    RecordingCursor place = recording_seek(&recording, recording.length_us, &replay.room_state);
    if (place.offset != recording.last.next.offset)
        abort();
    canvas_free(&canvas);
    replay_free(&replay);
    recording_free(&recording);
    return 0;
}
