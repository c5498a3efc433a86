/* The journey as a client knows it: from the server's plan, on cards, and from release 2.0.0. */
#include <string.h>

#include "client/model/sync/recording.h"
#include "common/base/text.h"
#include "common/system/file.h"
#include "tests/unit/client_rig.h"

static Buffer sample(const char *path)
{
    Buffer text = {0};
    assert_int_equal(file_read(path, 1 << 20, &text), 0);
    return text;
}

static void play_stage(ClientRig *rig, int stage)
{
    rig->room.mode = rig->room.settings.mode = MODE_JOURNEY;
    rig->room.level = stage;
    rig->room.phase = PHASE_PLAYING;
    rig->room.stars = rig->room.stage_ticks = 0;
    rig->room.state.team = (WireTeam){.present = true, .multiplier = 1, .item = ITEM_NONE};
    rig_send_room(rig);
}

static const char *clear_stage(ClientRig *rig, int stage, int ticks)
{
    play_stage(rig, stage);
    rig->room.phase = PHASE_CLEARED;
    rig->room.stars = STAR_CLEARED;
    rig->room.stage_ticks = ticks;
    rig_send_room(rig);
    return rig_screen(rig, 80, 24);
}

RIG_TEST(a_stage_that_only_the_server_has_is_named_taught_and_chosen)
{
    rig_seat(rig, 0);
    ServerMessage message = {SERVER_WELCOME, .welcome = rig->client.room_state.welcome};
    JourneyPlan *plan = &message.welcome.journey;
    plan->stages[plan->stage_count++] = (StagePlan){"Moon Base", "Mind the gap.", "hop", 61, 0};
    TEXT_COPY(plan->worlds[JOURNEY_STAGES / STAGES_PER_WORLD], "The Moon");
    rig_send(rig, message);
    assert_contains(clear_stage(rig, JOURNEY_STAGES, 1), "Mind the gap.");

    play_stage(rig, JOURNEY_STAGES + 1);
    rig->room.state.team.goal_left = 2;
    rig_send_tick(rig);
    assert_contains(rig_screen(rig, 80, 24), "2 more hops");
    rig->room.phase = PHASE_LOBBY;
    rig->room.settings.skipped_stages = JOURNEY_STAGES;
    rig_send_room(rig);
    rig_type(rig, "m");
    assert_contains(rig_screen(rig, 80, 24), "The Moon");
    assert_contains(rig->text.bytes, "Moon Base, par 1:01");
}

RIG_TEST(the_card_has_the_time_and_the_best_of_that_team_and_offers_a_retry)
{
    rig_seat(rig, 0);
    assert_contains(clear_stage(rig, 2, 1245), "Time 0:41.5");
    assert_contains(rig->text.bytes, "best yet!");
    assert_contains(clear_stage(rig, 2, 1900), "best is 0:41.5");
    assert_contains(rig->text.bytes, "retries");
    rig_type(rig, "\n\b");
    assert_contains(rig->client.outbox.bytes, "{\"type\":\"ready\"}");
    assert_contains(rig->client.outbox.bytes, "{\"type\":\"retry\"}");

    TEXT_COPY(rig->room.roster[1].name, "eve");
    assert_contains(clear_stage(rig, 2, 1900), "best yet!");
    TEXT_COPY(rig->room.roster[0].name, "bob");
    TEXT_COPY(rig->room.roster[1].name, "ann");
    assert_contains(clear_stage(rig, 2, 1300), "best is 0:41.5");
    rig->room.settings.difficulty = DIFFICULTY_EASY;
    rig->room.barred_stars = STAR_NO_LIFE_LOST | STAR_UNDER_PAR;
    assert_contains(clear_stage(rig, 2, 1300), "best yet!");
    assert_contains(rig->text.bytes, "takes normal or hard");
    assert_contains(rig->text.bytes, "one bot at most");
}

/* That player had cleared five stages, and the fourth of them is now the fifteenth. */
TEST(the_stars_of_release_2_0_0_follow_their_stages_and_the_way_stays_open)
{
    Buffer text = sample("tests/e2e/samples/release-2.0.0.journey");
    JourneyPlan plan = {0};
    journey_plan_fill(&plan);
    Progress progress = {0};
    progress_read(&text, &progress);
    static const int stars[JOURNEY_STAGES] = {7, 5, 3, 0, 1, [14] = 7};
    for (int stage = 1; stage <= JOURNEY_STAGES; stage++) {
        assert_int_equal(progress_stars(&progress, &plan, stage), stars[stage - 1]);
        assert_int_equal(progress_is_open(&progress, &plan, stage), stage <= 6 || stage == 15);
    }
    assert_int_equal(progress_next_stage(&progress, &plan), 4);
    assert_int_equal(progress_step_on_map(&progress, &plan, 6, ACTION_RIGHT), 15);
    assert_int_equal(progress_step_on_map(&progress, &plan, 15, ACTION_UP), 6);

    size_t length = text.length;
    progress_note(&progress, &plan, 4, STAR_CLEARED, (BestTime){0});
    progress_note(&progress, journey_plan_old(), 7, STAR_CLEARED, (BestTime){0});
    progress_add_to_text(&progress, &text);
    assert_string_equal(text.bytes + length, "stage 7 cleared\nstop 4 cleared\n");
    buffer_free(&text);
}

TEST(every_old_stage_has_one_heir_and_no_text_is_cut_on_the_wire)
{
    JourneyPlan plan = {0};
    journey_plan_fill(&plan);
    int heirs[OLD_STAGES + 1] = {0};
    for (int i = 0; i < JOURNEY_STAGES; i++) {
        heirs[plan.stages[i].old_number]++;
        assert_string_equal(plan.stages[i].lesson, journey_stage(i + 1)->lesson);
    }
    for (int old = 1; old <= OLD_STAGES; old++)
        assert_int_equal(heirs[old], 1);
}

TEST(a_journey_that_release_2_0_0_recorded_keeps_its_own_stages)
{
    Buffer text = sample("tests/e2e/samples/release-2.0.0.recording");
    Recording recording;
    assert_true(recording_load(&recording, &text, &(Problem){0}));
    assert_int_equal(recording.bad_line, 0);
    assert_string_equal(room_state_stage(&recording.last.room_state)->name, "The Vault");
    recording_free(&recording);
}
