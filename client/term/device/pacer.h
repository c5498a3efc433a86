/* Keeps pictures from queueing up on the way to a slow terminal. A pty and ssh take megabytes
 * without a sign that they are full, so a picture ends in a question, and its answer shows that
 * the terminal has got that far. A terminal that has never answered is not waited for. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { MAX_OPEN_QUESTIONS = 32 };

/* Zeroed, it is ready. */
typedef struct {
    int64_t asked_at_ms[MAX_OPEN_QUESTIONS]; /* oldest first */
    int open_questions;
    bool has_answered;
    int64_t heard_at_ms;
    int64_t last_asked_at_ms;
    int64_t wary_until_ms;              /* until then every picture ends in a question */
    int64_t round_trip_ms, timed_at_ms; /* measured by a question with no picture */
    bool timing;                        /* the oldest open question measures that */
    bool behind;                        /* the last answer took longer than that */
    int64_t lag_ms;                     /* how long answers take, on average */
    int64_t charged_bytes, paid_at_ms;  /* see pacer_ration_ms */
} Pacer;

/* When the next picture may be sent, unless an answer comes first. */
int64_t pacer_free_at_ms(const Pacer *pacer);
/* Whether to send a bare question instead: at first, and now and then while answers are late, to
 * tell a distant terminal from a slow one. */
bool pacer_wants_timing(const Pacer *pacer, int64_t now_ms);
/* Each answer wakes the loop, so a terminal that keeps up is not asked after every picture. */
bool pacer_wants_question(const Pacer *pacer, int64_t now_ms);
/* Notes that a question is sent, and returns true; or false if it should not be. */
bool pacer_ask(Pacer *pacer, bool bare, int64_t now_ms);
void pacer_take_answer(Pacer *pacer, int64_t now_ms);
/* Call it for each picture on a distant terminal, with all the bytes sent before. Returns how long
 * to wait with the next, so that 80x24 cells take about 5.2 kB a second, and others in proportion.
 */
int64_t pacer_ration_ms(Pacer *pacer, int64_t sent_bytes, int cells, int64_t now_ms);
/* Until when answers may still come, which would show up in the shell if we left before. */
int64_t pacer_settled_at_ms(const Pacer *pacer);
