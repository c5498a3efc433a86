#include "tests/rules/journey_try.h"

#include "server/game/bots/bots.h"

enum { LIVES = 3, STUCK_TICKS = 600 * TICKS_PER_SECOND, TICKS_A_LAPSE = 2 * TICKS_PER_SECOND };

Try journey_try(Board *board, Search *search, int stage, Team team, int seed)
{
    GameSetup setup = {seed, DIFFICULTY_NORMAL, LIVES, .mode = MODE_JOURNEY,
                       .skipped_levels = stage - 1};
    bool is_bot[MAX_PLAYERS] = {false};
    for (int id = 0; id < team.size; id++) {
        setup.seated[id] = true;
        is_bot[id] = !team.one_stands || id != seed % 2;
    }
    Game game;
    game_init(&game, board, setup);
    int minds = team.as_strangers ? team.size : 1;
    Bots *bots[MAX_PLAYERS];
    for (int id = 0; id < minds; id++)
        bots[id] = bots_new(BOTS_COOPERATE);
    Rng rng = {~setup.seed};
    int lapse_until_tick[MAX_PLAYERS] = {0};
    Try try = {0};
    while (game.phase != GAME_OVER && !game.stage.stars && game.tick < STUCK_TICKS) {
        GameInput input = TICK_WITHOUT_KEYS;
        GameEvents events;
        for (int id = 0; id < minds; id++) {
            bool is_own[MAX_PLAYERS] = {false};
            is_own[id] = true;
            bots_think(bots[id], &game, search, team.as_strangers ? is_own : is_bot, input.turns);
        }
        for (int id = 0; id < team.size && team.lapses; id++) {
            if (game.tick < lapse_until_tick[id])
                input.turns[id] = NO_TURN;
            else if (rng_below(&rng, TICKS_A_LAPSE) == 0)
                lapse_until_tick[id] = game.tick + BOT_REACTION_TICKS;
        }
        game_step(&game, &input, search, &events);
        for (int i = 0; i < events.count; i++)
            try.catches += events.items[i].kind == EVENT_CAUGHT;
    }
    try.stars = game.stage.stars;
    try.ticks = game.tick - COUNTDOWN_TICKS;
    try.is_stuck = game.tick == STUCK_TICKS;
    for (int id = 0; id < minds; id++)
        bots_free(bots[id]);
    game_free(&game);
    return try;
}
