#include "client/model/sync/feed.h"

#include <limits.h>

#include "protocol/dead_reckoning.h"

/* A later server may well stay quiet for longer than ours. */
enum { LONGEST_GAP_TICKS = 5 * TICKS_PER_SECOND };

bool feed_has_courses(const Mirror *mirror)
{
    const WireState *state = &mirror->room.state;
    return mirror_has_room(mirror) && phase_is_ticking(mirror->room.phase) &&
           mirror->welcome.unit == UNITS_PER_TILE && state->dining_speed > 0 &&
           state->tick < INT_MAX - LONGEST_GAP_TICKS;
}

bool feed_can_take(const Mirror *mirror, const News *news)
{
    int gap = news->tick - mirror->room.state.tick;
    return feed_has_courses(mirror) && gap > 0 && gap <= LONGEST_GAP_TICKS;
}

bool feed_next_tick(const Mirror *mirror, const ServerMessage *message, ServerMessage *tick)
{
    bool is_news = message->type == SERVER_NEWS;
    if ((!is_news && message->type != SERVER_SNAPSHOT) || !feed_has_courses(mirror))
        return false;
    int gap =
        (is_news ? message->news.tick : message->snapshot.state.tick) - mirror->room.state.tick;
    /* A snapshot tells its own tick. After a longer gap than news leaves, lines were missed. */
    if (is_news ? gap < 1 : gap < 2 || gap > NEWS_EVERY_TICKS)
        return false;
    tick->type = SERVER_TICK;
    tick->tick = mirror->room.state;
    if (gap == 1)
        courses_apply(&tick->tick, &mirror->room.maze, &message->news);
    else
        courses_carry(&tick->tick, &mirror->room.maze);
    return true;
}
