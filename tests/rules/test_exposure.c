/* The client's count of a boss's time, against the rules' own, in whole fights of bots. */
#include "client/model/play/exposure.h"
#include "server/game/bots/bots.h"
#include "server/game/modes/stage.h"
#include "tests/rules/scenario.h"

static Snapshot snapshot_of(const Game *game, int tick)
{
    Snapshot snapshot = {
        .state = {.tick = tick,
                  .ghost_count = game->ghost_count,
                  .team.boss = {game->fight.boss, game->fight.health, game_boss(game)->health}},
        .phase = game->phase == GAME_PLAYING ? PHASE_PLAYING : PHASE_COUNTDOWN,
        .settings.difficulty = game->difficulty};
    for (int id = 0; id < game->ghost_count; id++)
        snapshot.state.ghosts[id].state = (int)game->ghosts[id].state;
    return snapshot;
}

static void check_fight(BossId boss, Difficulty difficulty)
{
    int number = (int)boss * STAGES_PER_WORLD;
    Scenario *s = stage_maze(
        journey_maze(number), 2,
        (GameSetup){1, difficulty, 99, .mode = MODE_JOURNEY, .skipped_levels = number - 1});
    const Game *game = &s->game;
    Bots *bots = bots_new(BOTS_COOPERATE);
    Exposure exposure = {0};
    for (int tick = 1; game->fight.health > 0; tick++) {
        assert_true(tick < 900 * TICKS_PER_SECOND);
        bots_think(bots, game, s->search, (bool[MAX_PLAYERS]){true, true}, s->tick.turns);
        run(s, 1);
        Snapshot snapshot = snapshot_of(game, tick);
        exposure_follow(&exposure, &snapshot);
        assert_int_equal(exposure.left_ticks, game_boss_is_exposed(game) ? game->fight.ticks : 0);
    }
    bots_free(bots);
}

TEST(a_client_knows_to_the_tick_how_long_a_boss_can_be_hurt)
{
    for (BossId boss = BOSS_WARDEN; boss < BOSS_COUNT; boss++)
        for (int difficulty = 0; difficulty < DIFFICULTY_COUNT; difficulty++)
            check_fight(boss, (Difficulty)difficulty);
}

AFTER_ALL(strike_stage);
