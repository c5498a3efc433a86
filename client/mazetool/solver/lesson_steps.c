/* Steps a lesson's searches, by hand or by the clock. */
#include "client/mazetool/solver/lesson.h"

#include <limits.h>

#include "common/base/numbers.h"

enum { FRAME_MS = 33, MAX_CATCH_UP_MS = 250 };

Move lesson_move_of(SearchEdge edge)
{
    return edge.old_cost == COST_NONE ? QUEUED : edge.cost < edge.old_cost ? LOWERED : KEPT;
}

static void take_step(Runner *runner, bool whole_tile)
{
    int expanded = search_result(runner->search).expanded;
    do {
        Point before = search_in_hand(runner->search);
        bool goes_on = search_step(runner->search);
        SearchResult result = search_result(runner->search);
        const SearchEdge *edges;
        int count = search_edges(runner->search, &edges);
        runner->move = !goes_on                     ? (result.found ? FOUND : GAVE_UP)
                       : count > 0                  ? lesson_move_of(edges[count - 1])
                       : result.expanded > expanded ? TOOK
                                                    : BACKTRACKED;
        runner->touched = count > 0              ? edges[count - 1].to
                          : runner->move == TOOK ? search_in_hand(runner->search)
                                                 : before;
    } while (whole_tile && runner->move != TOOK && runner->move < FOUND);
}

static void run_to(Lesson *lesson, int step)
{
    int from = lesson->step;
    lesson->over = true;
    for (Runner *runner = lesson->runners; runner < lesson->runners + lesson_lanes(lesson);
         runner++) {
        int at = from;
        for (; at < step && runner->move < FOUND; at++)
            take_step(runner, lesson->racing);
        lesson->step = max_int(lesson->step, at);
        lesson->over &= runner->move >= FOUND;
    }
}

void lesson_restart(Lesson *lesson)
{
    for (int i = 0; i < lesson_lanes(lesson); i++) {
        Runner *runner = &lesson->runners[i];
        runner->algorithm = lesson->racing ? (Algorithm)i : lesson->algorithm;
        search_start(runner->search, lesson->graph, runner->algorithm, &lesson->query);
        runner->move = search_result(runner->search).found ? FOUND : BEGAN;
        /* The DFS starts with its first tile expanded, so in a race the others do too. */
        if (lesson->racing && runner->algorithm != ALGORITHM_DFS)
            take_step(runner, true);
    }
    lesson->step = lesson->steps_back = 0;
    lesson->owed_millisteps = 0;
    run_to(lesson, 0);
}

void lesson_seek(Lesson *lesson, int step)
{
    lesson->steps_back = 0;
    if (step < lesson->step)
        lesson_restart(lesson);
    run_to(lesson, step);
}

int64_t lesson_advance(void *self, int64_t now_ms)
{
    Lesson *lesson = self;
    /* While the start or the goal is being moved, the finished search follows it. */
    lesson_seek(lesson, lesson->held ? INT_MAX : lesson->step - lesson->steps_back);
    if (!lesson->paused && lesson->played_to_ms != NEVER_MS) {
        int64_t elapsed_ms = min_int64(now_ms - lesson->played_to_ms, MAX_CATCH_UP_MS);
        lesson->owed_millisteps += lesson->steps_per_second * elapsed_ms;
        run_to(lesson, lesson->step + (int)(lesson->owed_millisteps / 1000));
        lesson->owed_millisteps %= 1000;
    }
    bool running = !lesson->paused && !lesson->over;
    lesson->played_to_ms = running ? now_ms : NEVER_MS;
    return running ? now_ms + FRAME_MS : NEVER_MS;
}
