#include "client/term/device/pacer.h"

#include <string.h>

#include "common/base/numbers.h"

enum {
    SLACK_MS = 60,         /* how much later than a round trip an answer may be */
    FIRST_WAIT_MS = 40,    /* for the first answer, which decides how the first picture is drawn */
    FIRST_ANSWER_MS = 300, /* a terminal that has not answered by then most likely never will */
    LOST_MS = 3000,        /* after this silence the open questions count as lost */
    TIMING_GAP_MS = 2000,
    QUESTION_GAP_MS = 150,
    WARY_MS = 60000,
};

static int64_t lost_at_ms(const Pacer *pacer)
{
    return max_int64(pacer->heard_at_ms, pacer->asked_at_ms[0]) + LOST_MS;
}

static bool must_wait(const Pacer *pacer)
{
    int64_t span_ms = pacer->asked_at_ms[pacer->open_questions - 1] - pacer->asked_at_ms[0];
    return pacer->behind || pacer->open_questions == MAX_OPEN_QUESTIONS ||
           span_ms > pacer->round_trip_ms + SLACK_MS / 2;
}

int64_t pacer_free_at_ms(const Pacer *pacer)
{
    if (pacer->open_questions == 0)
        return 0;
    if (!pacer->has_answered)
        return pacer->asked_at_ms[0] + FIRST_WAIT_MS;
    return must_wait(pacer) ? lost_at_ms(pacer) : 0;
}

bool pacer_wants_timing(const Pacer *pacer, int64_t now_ms)
{
    bool in_doubt = pacer->behind && now_ms >= pacer->timed_at_ms + TIMING_GAP_MS;
    return pacer->open_questions == 0 && (in_doubt || !pacer->has_answered);
}

bool pacer_wants_question(const Pacer *pacer, int64_t now_ms)
{
    return pacer->behind || now_ms < pacer->wary_until_ms ||
           now_ms >= pacer->last_asked_at_ms + QUESTION_GAP_MS ||
           (pacer->open_questions > 0 &&
            now_ms > pacer->asked_at_ms[0] + pacer->round_trip_ms + SLACK_MS / 2);
}

bool pacer_ask(Pacer *pacer, bool bare, int64_t now_ms)
{
    if (pacer->open_questions > 0 && !pacer->has_answered)
        return false;
    if (pacer->open_questions > 0 && now_ms >= lost_at_ms(pacer)) {
        pacer->open_questions = 0;
        pacer->behind = true;
    }
    if (pacer->open_questions == MAX_OPEN_QUESTIONS)
        return false;
    if (pacer->open_questions == 0)
        pacer->timing = bare;
    pacer->asked_at_ms[pacer->open_questions++] = pacer->last_asked_at_ms = now_ms;
    return true;
}

void pacer_take_answer(Pacer *pacer, int64_t now_ms)
{
    if (pacer->open_questions == 0)
        return;
    int64_t delay_ms = now_ms - pacer->asked_at_ms[0];
    memmove(pacer->asked_at_ms, pacer->asked_at_ms + 1, --pacer->open_questions * sizeof now_ms);
    /* One stalled answer moves the average only a little. */
    pacer->lag_ms =
        pacer->has_answered
            ? (3 * pacer->lag_ms + min_int64(delay_ms, pacer->lag_ms + SLACK_MS) + 2) / 4
            : delay_ms;
    pacer->has_answered = true;
    pacer->heard_at_ms = now_ms;
    if (pacer->timing) {
        pacer->timing = false;
        pacer->round_trip_ms = delay_ms;
        pacer->timed_at_ms = now_ms;
        return;
    }
    pacer->round_trip_ms = min_int64(pacer->round_trip_ms, delay_ms);
    pacer->behind = delay_ms > pacer->round_trip_ms + SLACK_MS;
    if (pacer->behind)
        pacer->wary_until_ms = now_ms + WARY_MS;
}

int64_t pacer_ration_ms(Pacer *pacer, int64_t sent_bytes, int cells, int64_t now_ms)
{
    enum { CELL_MS_A_BYTE = 370, PACKET_BYTES = 48, LONGEST_WAIT_MS = 150 };
    int64_t bytes = sent_bytes - pacer->charged_bytes;
    pacer->charged_bytes = sent_bytes;
    int64_t cost_ms = bytes ? CELL_MS_A_BYTE * (bytes + PACKET_BYTES) / cells : 0;
    /* A whole new picture is not paid off, or the game would stand still after it. */
    pacer->paid_at_ms = min_int64(max_int64(pacer->paid_at_ms + cost_ms, now_ms),
                                  now_ms + INT64_C(3) * LONGEST_WAIT_MS);
    return min_int64(pacer->paid_at_ms - now_ms, LONGEST_WAIT_MS);
}

int64_t pacer_settled_at_ms(const Pacer *pacer)
{
    if (pacer->open_questions == 0)
        return 0;
    return pacer->has_answered ? lost_at_ms(pacer) : pacer->asked_at_ms[0] + FIRST_ANSWER_MS;
}
