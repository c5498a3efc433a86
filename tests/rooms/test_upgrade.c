/* Rooms that the server of release 2.0.0 saved as it was stopped. Each is "den", with ann and bob.
 */
#include <stdio.h>
#include <string.h>

#include "server/game/modes/stage.h"
#include "tests/rooms/guests.h"

static char save[8192];

static Room *restore(const char *sample)
{
    FILE *file = fopen(
        phrase_format("tests/fuzz/samples/saved_room/release-2.0.0-%s.json", sample).text, "r");
    assert_non_null(file);
    save[fread(save, 1, sizeof save - 1, file)] = '\0';
    fclose(file);
    Problem problem;
    if (!hub_restore_room(open_server(NULL)->hub, save, strlen(save), &problem))
        fail_msg("%s: %s", sample, problem.text);
    return room_named("den");
}

/* The text after the first field of that name, from `from` on. */
static const char *saved(const char *from, const char *key)
{
    const char *at = strstr(from, phrase_format("\"%s\":", key).text);
    assert_non_null(at);
    return at + strlen(key) + 3;
}

static int saved_number(const char *key)
{
    return (int)strtol(saved(save, key), NULL, 10);
}

/* Both come back by the tokens in the save. Returns ann. */
static Guest *come_back(void)
{
    Guest *people[2];
    const char *token = save;
    for (int id = 0; id < 2; id++) {
        token = saved(token, "token");
        people[id] = join_with("x", phrase_format("'room':'den','token':'%.32s'", token + 1).text);
        assert_heard(people[id], phrase_format("'id':%d,", id).text);
    }
    assert_heard(people[0], "'name':'ann'");
    return people[0];
}

static void assert_maze_is_as_saved(const Grid *grid)
{
    const char *row = saved(save, "maze") + 2;
    for (int y = 0; y < grid->height; y++, row += grid->width + 3)
        assert_memory_equal(row, grid->tiles + (size_t)y * grid->width, grid->width);
}

TEST(teamwork_a_rush_and_a_daily_go_on_from_where_they_were)
{
    static const char *const samples[] = {"teamwork", "rush", "daily"};
    for (int i = 0; i < COUNT_OF(samples); i++) {
        const Game *game = &restore(samples[i])->match.game;
        Guest *ann = come_back();
        assert_heard(ann, "goes on under new rules");
        assert_int_equal(game->mode, mode_named(samples[i]));
        assert_int_equal(game->score, saved_number("score"));
        assert_int_equal(game->lives, saved_number("lives"));
        assert_int_equal(game->level, saved_number("level"));
        assert_int_equal(game->multiplier, saved_number("multiplier"));
        assert_int_equal(game->rush.clock_ticks, i > 0 ? saved_number("clock_ticks") : 0);
        assert_maze_is_as_saved(&game->grid);
        for (int seconds = 0; game->level == saved_number("level"); seconds++) {
            assert_true(seconds < 120);
            say(ann, "{'type':'input','dir':'%s'}", direction_names[seconds % DIRECTION_COUNT]);
            pass_ms(1000);
        }
    }
}

static void assert_begins_stage(const char *sample, int stage)
{
    const Game *game = &restore(sample)->match.game;
    Guest *ann = come_back();
    assert_heard(ann, "goes on in new mazes");
    assert_heard(ann, phrase_format("'maze_name':'%s'", journey_stage(stage)->name).text);
    assert_int_equal(times_heard(ann, "stars"), 0);
    assert_int_equal(game->level, stage);
    assert_int_equal(game->fight.boss, journey_stage(stage)->boss);
    assert_int_equal(game->score, saved_number("score"));
    assert_int_equal(game->lives, saved_number("lives"));
    Maze maze = journey_maze(stage);
    assert_memory_equal(game->grid.tiles, maze.grid.tiles, grid_area(&maze.grid));
    maze_free(&maze);
    pass_ms(3100);
    assert_heard(ann, "'phase':'playing'");
}

TEST(a_journey_goes_on_at_the_start_of_the_stage_that_it_had_reached)
{
    assert_begins_stage("journey", 4);
    assert_begins_stage("journey-cleared", 3);
}

TEST(the_score_so_far_keeps_its_table_and_the_rest_is_ranked_with_neither_edition)
{
    restore("rush");
    MemoryServer *server = the_server();
    GameScore unclaimed;
    assert_true(hub_score_of_save(save, strlen(save), &unclaimed));
    come_back();
    pass_ms(10000);
    crash_and_restart(); /* which must not upgrade it again */
    Guest *ann = come_back();
    assert_heard(ann, "ranked apart");
    for (int round = 0; round < 2; round++) {
        room_named("den")->match.game.rush.clock_ticks = 1;
        pass_ms(4000);
        say(ann, "{'type':'ready'}");
        pass_ms(READY_WAIT_MS);
    }
    assert_int_equal(server->score_count, 3);
    const GameScore *old = &server->scores[0], *mixed = old + 1, *fresh = old + 2;
    assert_memory_equal(old->game_id, saved(save, "game_id") + 1, GAME_ID_SIZE - 1);
    assert_true(scores_share_table(&old->entry, &unclaimed.entry));
    assert_int_equal(old->entry.score, saved_number("score"));
    assert_string_not_equal(mixed->game_id, old->game_id);
    assert_true(mixed->entry.score > old->entry.score);
    assert_true(old->entry.team_bots == 2 && mixed->entry.team_bots == 2);
    assert_true(old->entry.edition == 0 && mixed->entry.edition == 1 && fresh->entry.edition == 2);
}

TEST(a_game_that_was_over_stays_as_it_was)
{
    const Room *room = restore("journey-over");
    Guest *ann = come_back();
    assert_heard(ann, "'phase':'over','level':12");
    assert_int_equal(times_heard(ann, "upgrade"), 0);
    assert_int_equal(room->match.game.score, saved_number("score"));
    assert_int_equal(the_server()->score_count, 0);
}

AFTER_ALL(close_server);
