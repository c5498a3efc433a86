/* Usage: test_simulation [TICKS [FIRST_SEED]]
 * Runs one seeded world after another until their rooms have ticked that often. */
#include <inttypes.h>
#include <stdio.h>

#include "common/base/numbers.h"
#include "tests/simulation/world.h"
#include "tests/support/check.h"

enum { TICKS_PER_WORLD = 50000, DEFAULT_TICKS = 1000000 };

static int64_t wanted_ticks = DEFAULT_TICKS;
static int64_t first_seed = 1;

TEST(whole_servers_keep_their_invariants)
{
    Tally tally = {0};
    for (int64_t seed = first_seed; tally.ticks < wanted_ticks; seed++) {
        print_message("seed %" PRId64 "\r", seed); /* left showing if a sanitizer stops it */
        fflush(stdout);
        world_run(seed, TICKS_PER_WORLD, &tally);
    }
    print_message("%" PRId64 " ticks, %" PRId64 " views compared, %" PRId64 " levels, %" PRId64
                  " results, %" PRId64 " rejoins, %" PRId64 " restarts, %" PRId64 " junk lines\n",
                  tally.ticks, tally.views + tally.implied_ticks, tally.levels, tally.results,
                  tally.rejoins, tally.restarts, tally.junk_lines);
    print_message("%" PRId64 " seats by quick play, %" PRId64 " by a room's key, %" PRId64
                  " orders\n",
                  tally.quick_seats, tally.invited, tally.orders);
    print_message("%" PRId64 " hits on bosses, and %" PRId64 " drops and %" PRId64
                  " restores in mid-fight\n",
                  tally.hits, tally.fight_drops, tally.fight_restores);
    print_message("%" PRId64 " bytes up and %" PRId64 " down came first by datagram, with %" PRId64
                  " moves\n",
                  tally.datagram_bytes[TO_SERVER], tally.datagram_bytes[TO_CLIENT], tally.moves);
    for (BossId boss = BOSS_WARDEN; boss < BOSS_COUNT && wanted_ticks >= DEFAULT_TICKS; boss++)
        assert_true(tally.fights[boss] && tally.hits && tally.fight_drops && tally.fight_restores);
    assert_true(tally.views + tally.implied_ticks > tally.ticks / 2);
    if (wanted_ticks > TICKS_PER_WORLD)
        assert_true(tally.levels && tally.results && tally.rejoins && tally.restarts &&
                    tally.quick_seats && tally.invited && tally.orders && tally.moves &&
                    tally.datagram_bytes[TO_SERVER] && tally.datagram_bytes[TO_CLIENT]);
}

int main(int argc, char **argv)
{
    if ((argc > 1 && !parse_integer(argv[1], 1, INT64_MAX, &wanted_ticks)) ||
        (argc > 2 && !parse_integer(argv[2], 0, INT32_MAX, &first_seed))) {
        fputs("usage: test_simulation [TICKS [FIRST_SEED]]\n", stderr);
        return 2;
    }
    return run_all_tests();
}
