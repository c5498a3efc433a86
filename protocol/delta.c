#include "protocol/delta.h"

#include <limits.h>

static void change_format(Json *list, Change *change)
{
    WireActor *course = &change->course;
    if (change->whole) {
        wire_course_format(list, &change->actor, course);
        return;
    }
    Json items = json_tuple(list, "turns");
    json_int(&items, "actor", &change->actor, 0, MAX_ACTORS - 1);
    wire_heading_format(&items, course);
    json_optional_int(&items, "key", &course->key_number, KEY_NUMBERS - 1);
}

static void changes_format(Json *json, const char *key, Delta *delta, bool whole)
{
    int count = 0;
    for (int i = 0; i < delta->change_count; i++)
        count += delta->changes[i].whole == whole;
    if (!json_has(json, key, count))
        return;
    Json list = json_array(json, key, &count, MAX_ACTORS - delta->change_count);
    for (int i = 0; json_reading(json) && i < count; i++)
        delta->changes[delta->change_count++].whole = whole;
    for (int i = 0; i < delta->change_count; i++)
        if (delta->changes[i].whole == whole)
            change_format(&list, &delta->changes[i]);
}

void delta_format(Json *json, Delta *delta)
{
    WireState *state = &delta->state;
    json_int(json, "tick", &delta->tick, 0, INT_MAX);
    changes_format(json, "turns", delta, false);
    changes_format(json, "courses", delta, true);
    if ((delta->has_score = json_has(json, "score", delta->has_score)))
        json_int(json, "score", &state->score, 0, INT_MAX);
    if ((delta->has_power = json_has(json, "power", delta->has_power)))
        json_int(json, "power", &state->hunted_ticks, 0, MAX_TIMER_TICKS);
    if ((delta->has_fruit = json_has(json, "fruit", delta->has_fruit)))
        wire_fruit_format(json, state);
    if ((delta->has_eaten = json_has(json, "eaten", delta->has_eaten)))
        wire_eaten_format(json, state);
    wire_team_format(json, &state->team);
    if (state->team.present)
        json_int(json, "dining_speed", &state->dining_speed, 1, MAX_SPEED_PERCENT);
    wire_events_format(json, state);
}
