/* What the screen shows of each mode, of its results, and of why a ghost did what it did. */
#include <string.h>

#include "common/base/text.h"
#include "tests/unit/client_rig.h"

static void fill_team(ClientRig *rig)
{
    for (int id = 2; id < MAX_PLAYERS; id++) {
        rig->room.roster[id] = (RosterEntry){id, "bot", .bot = true};
        rig->room.state.players[id] = rig->room.state.players[1];
        rig->room.state.players[id].id = id;
    }
    rig->room.roster_count = rig->room.state.player_count = MAX_PLAYERS;
}

RIG_TEST(a_rush_has_a_clock_and_a_multiplier_and_no_lives)
{
    rig_set_mode(rig, MODE_RUSH, 3);
    fill_team(rig);
    rig->room.standings.best = 4200;
    rig->room.state.team.clock_ticks = 187 * TICKS_PER_SECOND;
    rig->room.state.team.multiplier = 5;
    rig->room.state.team.link_ticks = 4 * TICKS_PER_SECOND;
    rig_seat(rig, 0);
    const char *screen = rig_after_event(rig, EVENT_LIFE_LOST, NOBODY);
    static const char *const parts[] = {"Time  3:07", " x5 ", "Best  4200", "charged in 4",
                                        "q quit"};
    for (int i = 0; i < COUNT_OF(parts); i++)
        assert_contains(screen, parts[i]);
    assert_lacks(screen, "Lives");
    assert_lacks(screen, "lost a life");
    assert_lacks(screen, "beaten");
    rig->room.state.score = 4210;
    rig_send_tick(rig);
    assert_contains(rig_screen(rig, 80, 24), "4200 beaten!");
}

RIG_TEST(every_stage_shows_its_whole_sentence_its_par_and_its_goal_to_a_full_team)
{
    fill_team(rig);
    rig->room.standings.best = 1;
    rig_seat(rig, 0);
    for (int number = 1; number <= JOURNEY_STAGES; number++) {
        const JourneyStage *stage = journey_stage(number);
        rig_set_mode(rig, MODE_JOURNEY, number);
        rig->room.state.team.par_ticks = 42 * TICKS_PER_SECOND;
        rig->room.state.team.goal_left = stage->goal_count;
        rig_send_room(rig);
        rig_wait(rig, 6000);
        const char *screen = rig_screen(rig, 80, 24);
        assert_contains(screen, stage->lesson);
        assert_contains(screen, stage->name);
        assert_contains(screen, "Par   0:42");
        assert_int_equal(rig_count(screen, "Goal "), stage->goal != GOAL_NONE);
        assert_int_equal(rig_count(screen, "alive"), MAX_PLAYERS);
    }
}

RIG_TEST(a_stage_is_introduced_once_the_one_before_is_cleared_but_not_again_after_a_pause)
{
    rig_set_mode(rig, MODE_JOURNEY, 4);
    rig->room.phase = PHASE_CLEARED;
    rig->room.stars = ALL_STARS;
    rig_seat(rig, 0);
    assert_contains(rig_screen(rig, 60, 18), "Stage 5: Live Wire");
    assert_contains(rig->text.bytes, "stunned.");

    rig_set_mode(rig, MODE_JOURNEY, 5);
    rig->room.phase = PHASE_COUNTDOWN;
    rig->room.stars = 0;
    for (int played_ticks = 0; played_ticks <= 1; played_ticks++) {
        rig->room.state.team.par_ticks =
            journey_stage(5)->par_seconds * TICKS_PER_SECOND - played_ticks;
        rig_send_room(rig);
        assert_int_equal(rig_count(rig_screen(rig, 80, 24), "Stage 5: Live Wire"), !played_ticks);
    }
}

RIG_TEST(hearts_are_never_fewer_than_the_lives_beside_them)
{
    rig_seat(rig, 0);
    for (rig->room.lives = 0; rig->room.lives < 12; rig->room.lives++) {
        rig_send_room(rig);
        assert_int_equal(rig_count(rig_screen(rig, 80, 24), "♥"),
                         rig->room.lives <= 6 ? rig->room.lives : 0);
    }
}

static int count_drawn(const ClientRig *rig, DrawKind kind, PropKind prop)
{
    int count = 0;
    for (const DrawItem *item = rig->canvas.items;
         item < rig->canvas.items + rig->canvas.item_count; item++)
        count += item->kind == kind && (kind != DRAW_PROP || item->prop.kind == prop);
    return count;
}

RIG_TEST(the_dark_hides_a_far_ghost_but_for_its_eyes_in_a_chase)
{
    rig_set_mode(rig, MODE_JOURNEY, 13);
    WireState *state = &rig->room.state;
    rig_seat(rig, 0);
    state->players[1].x = state->players[0].x;
    state->players[1].y = state->players[0].y;
    state->ghosts[0].x = 7 * rig->client.room_state.welcome.unit;
    int ghosts[2];
    for (int dark = 0; dark < 2; dark++) {
        state->team.dark = dark;
        state->ghosts[0].state = GHOST_CHASE;
        rig_send_room(rig);
        rig_screen(rig, 80, 24);
        ghosts[dark] = count_drawn(rig, DRAW_GHOST, 0);
        assert_int_equal(count_drawn(rig, DRAW_PROP, PROP_GLINT), dark);
    }
    assert_int_equal(ghosts[1], ghosts[0] - 1);
}

RIG_TEST(a_power_up_is_explained_while_it_lies_there_and_named_for_as_long_as_it_works)
{
    rig_set_mode(rig, MODE_TEAMWORK, 1);
    rig->room.state.team.item = ITEM_FREEZE;
    rig->room.state.team.active[ITEM_MEDIC] = true;
    rig_seat(rig, 0);
    assert_contains(rig_screen(rig, 80, 24), "<F> freezes ghosts");
    rig->room.state.team.active[ITEM_MEDIC] = false;
    rig->room.state.team.item = ITEM_NONE;
    rig->room.state.team.active[ITEM_BOOST] = true;
    rig->room.state.ghosts[0].state = GHOST_STUNNED;
    assert_contains(rig_after_event(rig, item_event(ITEM_FREEZE), 1), "Perks freeze boost");
    assert_contains(rig->text.bytes, "bob froze the ghosts!");
    rig->room.state.ghosts[0].state = GHOST_WANDER;
    rig_send_tick(rig);
    rig->room.state.ghosts[0].state = GHOST_STUNNED;
    assert_contains(rig_after_event(rig, EVENT_LINK, 0), "Perks boost");
    assert_contains(rig->text.bytes, "ann closed a link");
}

RIG_TEST(the_help_has_room_for_every_power_up)
{
    rig_set_mode(rig, MODE_TEAMWORK, 1);
    rig_seat(rig, 0);
    rig_type(rig, "?");
    const char *screen = rig_screen(rig, 80, 24);
    for (Item item = 0; item < ITEM_COUNT; item++) {
        assert_contains(screen, item_facts[item].sign);
        assert_contains(screen, item_facts[item].caption);
    }
    assert_contains(screen, "edible");
}

RIG_TEST(nobody_is_said_to_rescue_themselves)
{
    rig_set_mode(rig, MODE_TEAMWORK, 1);
    rig->room.state.players[1].state = WIRE_DOWN;
    rig_seat(rig, 0);
    rig->room.state.players[1].state = WIRE_SAFE;
    assert_contains(rig_after_event(rig, EVENT_REVIVE, 1), "The medic revives bob!");
    assert_contains(rig_after_event(rig, EVENT_REVIVE, 0), "ann to the rescue!");
}

RIG_TEST(stars_go_to_those_who_played_the_stage)
{
    rig_set_mode(rig, MODE_JOURNEY, STAGES_PER_WORLD);
    rig_seat(rig, 0);
    rig->room.phase = PHASE_CLEARED;
    rig->room.stars = STAR_CLEARED | STAR_UNDER_PAR;
    rig_send_room(rig);
    assert_contains(rig_screen(rig, 80, 24), "★ cleared   ☆ no life lost   ★ under par");
    assert_contains(rig->text.bytes, "The team has won The Gatehouse!");
    assert_int_equal(rig->controls.lobby.progress.stars[STAGES_PER_WORLD - 1], rig->room.stars);

    for (int watching = 0; watching <= 1; watching++) {
        ClientRig other;
        rig_start(&other);
        rig_set_mode(&other, MODE_JOURNEY, 1);
        other.room.phase = watching ? PHASE_PLAYING : PHASE_CLEARED;
        other.room.stars = watching ? 0 : ALL_STARS;
        rig_seat(&other, watching ? NOBODY : 1);
        other.room.phase = PHASE_CLEARED;
        other.room.stars = ALL_STARS;
        rig_send_room(&other);
        assert_int_equal(other.client.room_state.earned.stars[0], 0);
        rig_free(&other);
    }
}

static void end_game(ClientRig *rig, int score, int rank, int best)
{
    rig->room.phase = PHASE_OVER;
    rig->room.state.score = score;
    rig->room.rank = rank;
    rig->room.standings = (Standings){best, MAX_STANDINGS_ROWS, {{0}}};
    for (int i = 0; i < MAX_STANDINGS_ROWS; i++)
        rig->room.standings.rows[i] = (StandingsRow){i + 1, 9000 - 1000 * i, "old hands"};
    rig_send_room(rig);
}

RIG_TEST(the_journey_has_an_ending_and_its_last_stars_count)
{
    rig_set_mode(rig, MODE_JOURNEY, JOURNEY_STAGES);
    fill_team(rig);
    rig_seat(rig, 0);
    rig->room.stars = ALL_STARS;
    end_game(rig, 100, 9, 9000);
    const char *screen = rig_screen(rig, 80, 24);
    assert_contains(screen, "THE END");
    assert_contains(screen, "alone.");
    assert_contains(screen, "►  9  this game");
    assert_contains(screen, "to play again");
    assert_int_equal(rig->client.room_state.earned.stars[JOURNEY_STAGES - 1], ALL_STARS);
}

RIG_TEST(a_high_score_is_new_only_when_one_was_beaten)
{
    static const struct {
        int score, rank, best, said;
    } cases[] = {{9000, 1, 0, 0},
                 {9000, 1, 9000, 0},
                 {9000, 1, 8000, 1},
                 {7000, 3, 9000, 0},
                 {10, 77, 9000, 0}};
    rig_seat(rig, 0);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        end_game(rig, cases[i].score, cases[i].rank, cases[i].best);
        assert_int_equal(rig_count(rig_screen(rig, 80, 24), "A new high score!"), cases[i].said);
        assert_int_equal(rig_count(rig->text.bytes, "old hands"),
                         MAX_STANDINGS_ROWS - (cases[i].rank <= MAX_STANDINGS_ROWS));
        assert_int_equal(rig_count(rig->text.bytes, "this game"), 1);
        assert_int_equal(rig_count(rig_screen(rig, 60, 18), "this game"), 1);
    }
}

RIG_TEST(a_daily_ends_with_a_line_to_copy)
{
    rig_set_mode(rig, MODE_DAILY, 4);
    fill_team(rig);
    TEXT_COPY(rig->room.maze_name, "2027-01-01");
    rig_seat(rig, 0);
    rig_type(rig, "c");
    assert_int_equal(rig->controls.to_copy.length, 0);
    rig->room.team_size = 3;
    rig->room.team_bots = 2;
    end_game(rig, 148210, 1, 9000);
    assert_contains(rig_screen(rig, 80, 24), "pacmates daily 2027-01-01: 148210, 1 + 2 bots");
    rig_type(rig, "c");
    assert_contains(rig->controls.to_copy.bytes, "pacmates daily 2027-01-01: 148210");
}

RIG_TEST(a_daily_shows_its_twist_medals_and_streak_from_the_lobby_to_the_results)
{
    rig_set_mode(rig, MODE_DAILY, 1);
    fill_team(rig);
    rig->room.phase = PHASE_LOBBY;
    TEXT_COPY(rig->room.maze_name, "2027-01-01");
    TEXT_COPY(rig->room.twist, "Tenletters");
    TEXT_COPY(rig->room.twist_text, "Words from the server.");
    rig_seat(rig, 0);
    rig->client.room_state.streak = (Streak){.days_before = 1233};
    assert_contains(rig_screen(rig, 80, 24), "Bots are setting the medals");
    assert_contains(rig->text.bytes, "2027-01-01: Tenletters");
    assert_contains(rig->text.bytes, "Words from the server.");
    assert_contains(rig->text.bytes, "streak is 1233 days");
    rig->room.medals = (Medals){{100000, 1000000, 2000000}};
    rig_send_room(rig);
    assert_contains(rig_screen(rig, 80, 24), "bronze 100000  silver 1000000  gold 2000000");

    rig->room.phase = PHASE_PLAYING;
    rig_send_room(rig);
    assert_contains(rig_screen(rig, 80, 24), "Next  100000 bronze");
    assert_contains(rig->text.bytes, "Words from the server.");
    rig->room.state.score = 100000;
    rig_send_tick(rig);
    assert_contains(rig_screen(rig, 80, 24), "Next  1000000 silver");
    assert_contains(rig->text.bytes, "That is bronze!");

    rig->room.team_size = 4;
    rig->room.team_bots = 3;
    rig->client.room_state.streak.played = true;
    end_game(rig, 1999999, 1, 9000);
    assert_contains(rig_screen(rig, 80, 24), "★ silver 1000000");
    const char *line =
        "pacmates daily 2027-01-01 Tenletters: 1999999 silver, 1 + 3 bots, streak 1234";
    assert_string_equal(room_state_daily_result(&rig->client.room_state).text, line);
    assert_contains(rig_screen(rig, 81, 24), line);
}

RIG_TEST(the_overlay_gives_each_of_eight_ghosts_its_reason_at_80x24)
{
    rig_set_mode(rig, MODE_JOURNEY, JOURNEY_STAGES);
    fill_team(rig);
    GhostPlan plans[8];
    rig->room.state.ghost_count = COUNT_OF(plans);
    for (int id = 0; id < COUNT_OF(plans); id++) {
        rig->room.state.ghosts[id] =
            (WireActor){id, 16 * 7, 16 * 3, DIR_LEFT, .state = GHOST_CHASE};
        plans[id] = (GhostPlan){id, 1, .transition = {true, GHOST_WANDER, REASON_SAW_PREY, 1, 7}};
    }
    rig->room.state.ghosts[0].state = GHOST_RETURNING;
    plans[0].transition = (WireTransition){true, GHOST_HUNTED, REASON_EATEN, NOBODY, 0};
    rig_seat(rig, 0);
    rig_type(rig, "o");
    rig_send(rig, (ServerMessage){.type = SERVER_PLANS, .plans = {COUNT_OF(plans), plans}});
    const char *screen = rig_screen(rig, 80, 24);
    assert_contains(screen, "hunted → returning:");
    assert_contains(screen, "it was eaten");
    assert_int_equal(rig_count(screen, "wander → chase:"), 7);
    assert_int_equal(rig_count(screen, "bob, 7 tiles away"), 7);
    assert_contains(screen, "Lives 3");
    assert_contains(screen, "q quit");
}

RIG_TEST(a_knock_shows_over_the_chat_prompt)
{
    rig->room.knock = (Visitor){1, "cat"};
    rig_seat(rig, 0);
    rig_type(rig, "thello");
    assert_contains(rig_screen(rig, 80, 24), "cat is knocking");
    assert_contains(rig->text.bytes, "Say: hello");
}

RIG_TEST(the_hint_at_larger_figures_is_whole_wherever_the_players_start)
{
    rig->room.phase = PHASE_LOBBY;
    rig->room.state.players[0].x = rig->room.state.players[1].x = 4 * UNITS_PER_TILE;
    rig_seat(rig, 0);
    assert_contains(rig_screen(rig, 80, 24), "─ Larger figures at 100x30 ─");
    assert_lacks(rig_screen(rig, 160, 50), "Larger");
}

RIG_TEST(the_help_shows_the_gates_that_it_names)
{
    rig_set_mode(rig, MODE_TEAMWORK, 1);
    rig_seat(rig, 0);
    rig_type(rig, "?");
    assert_contains(rig_screen(rig, 80, 24), "### shut gate");
    assert_contains(rig->text.bytes, ": : open gate");
}

RIG_TEST(the_partner_of_a_lone_player_counts_among_the_bots)
{
    rig_set_mode(rig, MODE_JOURNEY, 1);
    rig->room.phase = PHASE_LOBBY;
    rig_seat(rig, 0);
    assert_contains(rig_screen(rig, 80, 24), "Bots       0");
    rig->room.roster[1].bot = true;
    rig_send_room(rig);
    assert_contains(rig_screen(rig, 80, 24), "Bots       1");
    rig_type(rig, "b");
    assert_contains(rig_sent(rig), "\"bots\":2");
}

RIG_TEST(the_results_say_what_enter_will_start)
{
    rig_set_mode(rig, MODE_JOURNEY, 3);
    rig->room.phase = PHASE_OVER;
    rig_seat(rig, 1);
    assert_contains(rig_screen(rig, 80, 24), "Press Enter to play stage 1");
    rig->room.settings.mode = MODE_RUSH;
    rig_send_room(rig);
    assert_contains(rig_screen(rig, 80, 24), "Press Enter to play rush");
}
