/* How many pictures reach a terminal, and how late, over links of every speed and length. */
#include "client/term/device/pacer.h"
#include "common/base/numbers.h"
#include "tests/support/check.h"

enum { FRAME_MS = 33, IDLE_MS = 2000, RUN_MS = 62000, MAX_SENT = 4096, PICTURE_BYTES = 2500 };

typedef struct {
    int bytes_a_ms, round_trip_ms;
    int later_round_trip_ms; /* from ten seconds on, if not 0 */
    int lost_answer;         /* its number, if not 0 */
    bool mute;
} Link;

typedef struct {
    int pictures_a_second;
    int64_t worst_lag_ms, mean_lag_ms; /* beyond the link's length */
} Outcome;

/* The link buffers without limit. After the first picture they are tiny for a while, as in a lobby.
 */
static Outcome play_over(Link connection)
{
    Pacer pacer = {0};
    int64_t answers_at_ms[MAX_SENT];
    int asked = 0, answered = 0, pictures = 0;
    int64_t drained_at_ms = 0, due_at_ms = 0, lag_ms = 0, worst_lag_ms = 0;
    for (int64_t now_ms = 1; now_ms < RUN_MS; now_ms++) {
        if (now_ms == 10000 && connection.later_round_trip_ms)
            connection.round_trip_ms = connection.later_round_trip_ms;
        while (answered < asked && answers_at_ms[answered] <= now_ms)
            if (++answered != connection.lost_answer && !connection.mute)
                pacer_take_answer(&pacer, now_ms);
        if (now_ms < due_at_ms || now_ms < pacer_free_at_ms(&pacer))
            continue;
        bool bare = pacer_wants_timing(&pacer, now_ms);
        drained_at_ms = max_int64(drained_at_ms, now_ms);
        if (!bare)
            due_at_ms = now_ms + FRAME_MS;
        if (!bare && (now_ms >= IDLE_MS || pictures == 0)) {
            drained_at_ms += PICTURE_BYTES / connection.bytes_a_ms;
            lag_ms += drained_at_ms - now_ms;
            worst_lag_ms = max_int64(worst_lag_ms, drained_at_ms - now_ms);
            pictures++;
        }
        if ((bare || pacer_wants_question(&pacer, now_ms)) && pacer_ask(&pacer, bare, now_ms))
            answers_at_ms[asked++] = drained_at_ms + connection.round_trip_ms;
    }
    return (Outcome){pictures * 1000 / (RUN_MS - IDLE_MS), worst_lag_ms, lag_ms / pictures};
}

TEST(a_fast_terminal_gets_every_picture_however_far_away)
{
    for (int round_trip_ms = 0; round_trip_ms <= 600; round_trip_ms += 50)
        assert_int_equal(play_over((Link){1000, round_trip_ms, .mute = false}).pictures_a_second,
                         30);
}

TEST(a_slow_terminal_is_never_more_than_a_few_pictures_behind)
{
    Outcome near = play_over((Link){.bytes_a_ms = 10});
    assert_in_range(near.pictures_a_second, 3, 4);
    assert_in_range(near.mean_lag_ms, 250, 260);
    assert_in_range(near.worst_lag_ms, 250, 500);
    assert_in_range(play_over((Link){.bytes_a_ms = 10, .round_trip_ms = 150}).mean_lag_ms, 250,
                    300);
}

TEST(a_link_that_grows_longer_is_not_taken_for_a_slow_one_for_long)
{
    Link connection = {.bytes_a_ms = 1000, .round_trip_ms = 10, .later_round_trip_ms = 300};
    assert_in_range(play_over(connection).pictures_a_second, 28, 30);
}

TEST(a_lost_answer_is_got_over)
{
    assert_in_range(play_over((Link){.bytes_a_ms = 1000, .lost_answer = 100}).pictures_a_second, 28,
                    30);
}

TEST(a_terminal_that_never_answers_is_not_waited_for)
{
    assert_int_equal(play_over((Link){.bytes_a_ms = 1000, .mute = true}).pictures_a_second, 30);
}

TEST(the_lag_follows_the_answers_and_one_stall_hardly_moves_it)
{
    Pacer pacer = {0};
    int64_t now_ms = 0;
    for (int i = 0; i < 40; i++) {
        assert_true(pacer_ask(&pacer, false, now_ms));
        now_ms += i == 0 ? 10 : i == 39 ? 2000 : 80;
        pacer_take_answer(&pacer, now_ms);
        if (i > 20)
            assert_in_range(pacer.lag_ms, 78, i == 39 ? 96 : 80);
    }
}

TEST(a_distant_terminal_gets_its_ration_and_never_stands_still)
{
    Pacer pacer = {0};
    int64_t now_ms = 0, bytes = 0;
    for (; now_ms < 10000; bytes += 400)
        now_ms += pacer_ration_ms(&pacer, bytes, 80 * 24, now_ms);
    assert_in_range(bytes, 40000, 52000);
    assert_in_range(pacer_ration_ms(&pacer, bytes + 100000, 80 * 24, now_ms), 1, 166);
}
