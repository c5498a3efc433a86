#include "client/model/profile/progress.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/numbers.h"
#include "common/base/problem.h"

static const char *const star_words[STARS_PER_STAGE] = {"cleared", "no-life-lost", "under-par"};

/* The team's place, or else the last, which is free or the oldest. */
static int find_team(const BestTime bests[KEPT_TEAMS], uint32_t team)
{
    int at = 0;
    while (at < KEPT_TEAMS - 1 && bests[at].team != team)
        at++;
    return at;
}

int progress_best_ticks(const Progress *progress, int stage, uint32_t team)
{
    const BestTime *bests = progress->bests[stage - 1];
    const BestTime *best = &bests[find_team(bests, team)];
    return best->team == team ? best->ticks : 0;
}

static bool improves(const Progress *progress, int stage, BestTime time)
{
    int best = time.ticks > 0 ? progress_best_ticks(progress, stage, time.team) : 0;
    return time.ticks > 0 && (best == 0 || time.ticks < best);
}

static bool note_time(Progress *progress, int stage, BestTime time)
{
    if (!improves(progress, stage, time))
        return false;
    BestTime *bests = progress->bests[stage - 1];
    memmove(bests + 1, bests, find_team(bests, time.team) * sizeof *bests);
    bests[0] = time;
    return true;
}

void progress_note(Progress *progress, const JourneyPlan *plan, int stage, int stars, BestTime time)
{
    (plan->is_old ? progress->old_stars : progress->stars)[stage - 1] |= stars;
    note_time(progress, stage, time);
}

static bool add_stars(int *stars, int more)
{
    bool is_new = more & ~*stars;
    *stars |= more;
    return is_new;
}

bool progress_merge(Progress *progress, const Progress *more)
{
    bool is_new = false;
    for (int i = 0; i < OLD_STAGES; i++)
        is_new |= add_stars(&progress->old_stars[i], more->old_stars[i]);
    for (int i = 0; i < MAX_STAGES; i++) {
        is_new |= add_stars(&progress->stars[i], more->stars[i]);
        for (int team = KEPT_TEAMS - 1; team >= 0 && more->bests[i][0].ticks; team--)
            is_new |= note_time(progress, i + 1, more->bests[i][team]);
    }
    return is_new;
}

int progress_stars(const Progress *progress, const JourneyPlan *plan, int stage)
{
    int old_number = plan->stages[stage - 1].old_number;
    return (plan->is_old ? 0 : progress->stars[stage - 1]) |
           (old_number ? progress->old_stars[old_number - 1] : 0);
}

int progress_count_set(int stars)
{
    int count = 0;
    for (int star = 0; star < STARS_PER_STAGE; star++)
        count += stars >> star & 1;
    return count;
}

int progress_count_stars(const Progress *progress, const JourneyPlan *plan)
{
    int count = 0;
    for (int stage = 1; stage <= plan->stage_count; stage++)
        count += progress_count_set(progress_stars(progress, plan, stage));
    return count;
}

static int furthest_cleared(const int *stars, int count)
{
    while (count > 0 && !(stars[count - 1] & STAR_CLEARED))
        count--;
    return count;
}

int progress_reached(const Progress *progress, const JourneyPlan *plan)
{
    int cleared = max_int(furthest_cleared(progress->stars, MAX_STAGES),
                          furthest_cleared(progress->old_stars, OLD_STAGES));
    return min_int(cleared + 1, plan->stage_count);
}

bool progress_is_open(const Progress *progress, const JourneyPlan *plan, int stage)
{
    return journey_plan_stage(plan, stage) &&
           (stage <= progress_reached(progress, plan) || progress_stars(progress, plan, stage));
}

int progress_next_stage(const Progress *progress, const JourneyPlan *plan)
{
    for (int stage = 1; stage <= plan->stage_count; stage++)
        if (!(progress_stars(progress, plan, stage) & STAR_CLEARED))
            return stage;
    return 1;
}

/* It goes on past stages that are shut, and failing that it stops short. */
int progress_step_on_map(const Progress *progress, const JourneyPlan *plan, int stage,
                         Action action)
{
    int way = action_columns_right(action) + action_rows_down(action);
    int wanted = stage + action_columns_right(action) + STAGES_PER_WORLD * action_rows_down(action);
    for (int at = wanted; way != 0 && journey_plan_stage(plan, at); at += way)
        if (progress_is_open(progress, plan, at))
            return at;
    while (wanted != stage && !progress_is_open(progress, plan, wanted))
        wanted -= way;
    return wanted;
}

/* Release 2.0.0 wrote "stage 4 cleared" for a stage of its own, and skips all other lines. */
static Phrase line_of_star(bool is_old, int stage, int star)
{
    return phrase_format("%s %d %s", is_old ? "stage" : "stop", stage, star_words[star]);
}

static Phrase line_of_time(int stage, BestTime time)
{
    return phrase_format("stop %d team %" PRIu32 " ticks %d", stage, time.team, time.ticks);
}

static int64_t next_number(char **rest)
{
    return strtoll(*rest + strcspn(*rest, "0123456789"), rest, 10);
}

/* A line counts only if its numbers would be written as just that line. */
static void read_line(char *line, Progress *progress)
{
    char *rest = line;
    int stage = (int)min_int64(next_number(&rest), MAX_STAGES + 1);
    if (stage < 1 || stage > MAX_STAGES)
        return;
    for (int star = 0; star < STARS_PER_STAGE; star++) {
        if (strcmp(line, line_of_star(false, stage, star).text) == 0)
            progress->stars[stage - 1] |= 1 << star;
        if (stage <= OLD_STAGES && strcmp(line, line_of_star(true, stage, star).text) == 0)
            progress->old_stars[stage - 1] |= 1 << star;
    }
    BestTime time = {.team = (uint32_t)next_number(&rest)};
    time.ticks = (int)next_number(&rest);
    if (strcmp(line, line_of_time(stage, time).text) == 0)
        note_time(progress, stage, time);
}

void progress_read(const Buffer *text, Progress *progress)
{
    for (size_t start = 0, end = 0; start < text->length; start = ++end) {
        while (end < text->length && text->bytes[end] != '\n')
            end++;
        size_t last = end;
        while (last > start && (text->bytes[last - 1] == '\r' || text->bytes[last - 1] == ' '))
            last--;
        Phrase line = phrase_format("%.*s", (int)(last - start), text->bytes + start);
        read_line(line.text, progress);
    }
}

static void add_star_lines(Buffer *text, bool is_old, int stage, int stars)
{
    for (int star = 0; star < STARS_PER_STAGE; star++)
        if (stars >> star & 1)
            buffer_printf(text, "%s\n", line_of_star(is_old, stage, star).text);
}

void progress_add_to_text(const Progress *progress, Buffer *text)
{
    Progress written = {0};
    progress_read(text, &written);
    if (text->length == 0)
        buffer_append_text(text, "pacmates journey 1\n");
    if (text->bytes[text->length - 1] != '\n')
        buffer_append_text(text, "\n");
    for (int i = 0; i < OLD_STAGES; i++)
        add_star_lines(text, true, i + 1, progress->old_stars[i] & ~written.old_stars[i]);
    for (int i = 0; i < MAX_STAGES; i++) {
        add_star_lines(text, false, i + 1, progress->stars[i] & ~written.stars[i]);
        for (int team = KEPT_TEAMS - 1; team >= 0; team--)
            if (improves(&written, i + 1, progress->bests[i][team]))
                buffer_printf(text, "%s\n", line_of_time(i + 1, progress->bests[i][team]).text);
    }
}
