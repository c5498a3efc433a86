#include "client/view/hud/hud.h"

static bool is_ready(const Scene *scene)
{
    const RosterEntry *seat = room_state_seat(scene->room, scene->own_id);
    return seat && seat->ready;
}

int readiness_rows(const Scene *scene)
{
    return is_ready(scene) ? 3 : 2;
}

void readiness_write(Pen *pen, const Scene *scene, Hint prompt)
{
    if (is_ready(scene)) {
        pen_centre(pen, style_bold(INK_GOOD), "Ready. Waiting for the others\n");
        pen_centre_hint(pen, hint_make(KEYS_LOBBY, "{key} takes it back", ACTION_READY));
    } else if (room_state_seat(scene->room, scene->own_id)) {
        pen_centre_hint(pen, prompt);
    } else {
        pen_centre(pen, style_plain(INK_TEXT), "Waiting for the players");
    }
    pen_down(pen, 1);
    /* The server tells the time that is left only once, so the client counts it down. */
    const RoomState *room = scene->room;
    int seconds = canvas_seconds_until(
        pen->canvas,
        room->state_at_ms + room_state_ticks_to_ms(room, room->snapshot.state.timer_ticks));
    if (seconds > 0)
        pen_centre(pen, style_bold(INK_BRIGHT), "Starting in %d", seconds);
}
