/* A tick line holds only integers and fixed words, so nothing in it needs escaping. */
#include <string.h>

#include "common/base/numbers.h"
#include "protocol/state.h"

/* Room for the fixed fields, and for one item of any list with its numbers at their longest. */
enum { FRAME_BYTES = 256, ITEM_BYTES = 80 };

static char *put_number(char *out, const char *before, int value)
{
    return format_integer(stpcpy(out, before), value);
}

static char *put_point(char *out, const char *before, Point point)
{
    out = put_number(stpcpy(out, before), "[", point.x);
    return stpcpy(put_number(out, ",", point.y), "]");
}

static char *put_actors(char *out, const WireActor *actors, int count, const char *const *states)
{
    for (const WireActor *actor = actors; actor < actors + count; actor++) {
        out = put_number(out, actor == actors ? "[" : ",[", actor->id);
        out = put_number(out, ",", actor->x);
        out = put_number(out, ",", actor->y);
        out = stpcpy(stpcpy(out, ",\""), direction_names[actor->dir]);
        out = stpcpy(stpcpy(stpcpy(out, "\",\""), states[actor->state]), "\"");
        if (actor->down_ticks)
            out = put_number(out, ",", actor->down_ticks);
        out = stpcpy(out, "]");
    }
    return stpcpy(out, "]");
}

static char *put_happenings(char *out, const WireState *state)
{
    for (int i = 0; i < state->eaten_count; i++)
        out = put_point(out, i == 0 ? ",\"eaten\":[" : ",", state->eaten[i]);
    if (state->eaten_count)
        out = stpcpy(out, "]");
    for (int i = 0; i < state->event_count; i++) {
        const WireEvent *event = &state->events[i];
        out = stpcpy(out, i == 0 ? ",\"events\":[[\"" : ",[\"");
        out = put_number(stpcpy(out, wire_event_names[event->kind]), "\",", event->player);
        out = put_number(put_point(out, ",", event->tile), ",", event->points);
        out = stpcpy(out, "]");
    }
    return state->event_count ? stpcpy(out, "]") : out;
}

static void tick_format(Json *json, void *state)
{
    json_word(json, "type", 0, (const char *const[]){"tick"}, 1);
    wire_state_format(json, state);
}

void tick_line_encode(const WireState *state, Buffer *out)
{
    if (state->team.present) { /* only `classic` has crowds of bots on full lines to be fast for */
        WireState copy = *state;
        json_write(tick_format, &copy, out);
        return;
    }
    int items = state->player_count + state->ghost_count + state->eaten_count + state->event_count;
    char *start = buffer_reserve(out, FRAME_BYTES + ITEM_BYTES * items);
    char *end = put_number(start, "{\"type\":\"tick\",\"tick\":", state->tick);
    end = put_number(end, ",\"score\":", state->score);
    end = put_actors(stpcpy(end, ",\"players\":["), state->players, state->player_count,
                     wire_player_state_names);
    end = put_actors(stpcpy(end, ",\"ghosts\":["), state->ghosts, state->ghost_count,
                     wire_ghost_state_names);
    end = put_happenings(end, state);
    if (state->fruit_points) {
        end = put_point(end, ",\"fruit\":[", state->fruit);
        end = stpcpy(put_number(end, ",", state->fruit_points), "]");
    }
    if (state->hunted_ticks)
        end = put_number(end, ",\"power\":", state->hunted_ticks);
    if (state->timer_ticks)
        end = put_number(end, ",\"timer\":", state->timer_ticks);
    end = stpcpy(end, "}\n");
    buffer_commit(out, (size_t)(end - start));
}
