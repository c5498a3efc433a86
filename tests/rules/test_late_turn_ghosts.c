/* Which ghosts near a junction keep a player from being put back onto it, and which do not. */
#include "tests/rules/scenario.h"

enum { JUNCTION_X = 8 * UNITS_PER_TILE };

static const char crossing[] = "%%%%%%%%%%%%%%%%%%\n"
                               "%%%%%%%% %%%%%%%%%\n"
                               "%P             .%%\n"
                               "%%%%%%%% %%%%%%%%%\n"
                               "%%%%%%%% %%%%%%%%%\n"
                               "%%%%%%%%.%%%%%%GG%\n"
                               "%%%%%%%%%%%%%%%%%%\n";

/* The key comes when the player is about a tile and a half past the junction. */
static bool turns_late(int id, GhostStateId state, int dx, int dy, Direction dir)
{
    Scenario *s = stage(crossing, 1);
    press(s, 0, DIR_RIGHT);
    RUN_UNTIL(s, s->game.players[0].body.x >= JUNCTION_X, 60)
    int seen_tick = s->game.tick;
    run(s, 6);
    put_ghost(s, id, 8, 2, dir, state);
    s->game.ghosts[id].body.x += dx;
    s->game.ghosts[id].body.y += dy;
    s->tick.turns[0] = (Turn){DIR_DOWN, seen_tick};
    run(s, 1);
    return s->game.players[0].body.dir == DIR_DOWN;
}

TEST(a_ghost_that_has_just_crossed_the_junction_in_either_line_forbids_it)
{
    for (int id = 0; id < 2; id++) {
        assert_false(turns_late(id, GHOST_WANDER, 0, -16, DIR_UP));
        assert_false(turns_late(id, GHOST_WANDER, -16, 0, DIR_LEFT));
        assert_false(turns_late(id, GHOST_HUNTED, -16, 0, DIR_LEFT));
        assert_false(turns_late(id, GHOST_WANDER, 8, 0, DIR_LEFT));
    }
}

TEST(one_that_is_still_coming_is_long_gone_or_is_harmless_does_not)
{
    assert_true(turns_late(0, GHOST_WANDER, -20, 0, DIR_RIGHT));
    assert_true(turns_late(0, GHOST_WANDER, -40, 0, DIR_LEFT));
    assert_true(turns_late(0, GHOST_STUNNED, -16, 0, DIR_LEFT));
    assert_true(turns_late(0, GHOST_STUNNED, 8, 0, DIR_LEFT));
}

AFTER_ALL(strike_stage);
