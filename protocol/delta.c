#include "protocol/delta.h"

#include <limits.h>

/* [actor, dir, wanted], and for a player the number of its latest key. */
static void turn_format(Json *list, Change *change)
{
    Json items = json_tuple(list, "turns");
    WireActor *course = &change->course;
    json_int(&items, "actor", &change->actor, 0, MAX_ACTORS - 1);
    course->dir = wire_direction_format(&items, "dir", course->dir, DIR_LEFT);
    course->wanted = wire_direction_format(&items, "wanted", course->wanted, DIR_NONE);
    json_optional_int(&items, "key", &course->key_number, KEY_NUMBERS - 1);
}

static void change_format(Json *list, Change *change)
{
    if (change->whole)
        wire_course_format(list, &change->actor, &change->course);
    else
        turn_format(list, change);
}

static void changes_format(Json *json, const char *key, News *news, bool whole)
{
    int count = 0;
    for (int i = 0; i < news->change_count; i++)
        count += news->changes[i].whole == whole;
    if (!json_has(json, key, count))
        return;
    Json list = json_array(json, key, &count, MAX_ACTORS - news->change_count);
    for (int i = 0; json_reading(json) && i < count; i++)
        news->changes[news->change_count++].whole = whole;
    for (int i = 0; i < news->change_count; i++)
        if (news->changes[i].whole == whole)
            change_format(&list, &news->changes[i]);
}

void news_format(Json *json, News *news)
{
    json_int(json, "tick", &news->tick, 0, INT_MAX);
    changes_format(json, "turns", news, false);
    changes_format(json, "courses", news, true);
    if ((news->has_score = json_has(json, "score", news->has_score)))
        json_int(json, "score", &news->score, 0, INT_MAX);
    if ((news->has_power = json_has(json, "power", news->has_power)))
        json_int(json, "power", &news->hunted_ticks, 0, MAX_TIMER_TICKS);
    if ((news->has_fruit = json_has(json, "fruit", news->has_fruit)))
        wire_fruit_format(json, &news->fruit, &news->fruit_points);
    if ((news->has_eaten = json_has(json, "eaten", news->has_eaten)))
        wire_eaten_format(json, news->eaten, &news->eaten_count);
    wire_team_format(json, &news->team);
    if (news->team.present)
        json_int(json, "dining_speed", &news->dining_speed, 1, MAX_SPEED_PERCENT);
    wire_events_format(json, news->events, &news->event_count);
}
