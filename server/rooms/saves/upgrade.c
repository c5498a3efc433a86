#include "server/rooms/saves/upgrade.h"

#include "server/rooms/saves/persist.h"

/* Every stage has a new maze, so the one of the same number is played from its start. */
static void renew_stage(Match *match)
{
    Game *game = &match->game;
    int lives = game->lives;
    bool was_cleared = game->phase == GAME_CLEARED;
    game->level -= !was_cleared;
    game->phase = GAME_CLEARED;
    game->phase_ticks = 0;
    match_begin_next_level(match);
    if (!was_cleared)
        game->lives = lives;
}

void upgrade_game(Room *room)
{
    Match *match = &room->match;
    Game *game = &match->game;
    if (game->edition == mode_edition(game->mode) || game->edition == MIXED_EDITION)
        return;
    game->stage.stars = 0; /* they are not those of today's stage */
    if (game->phase == GAME_OVER || room_is_between_games(room))
        return;
    /* The score so far stays in its old table, and what follows counts as another game. */
    persist_unfinished_score(room);
    env_make_secret(room->env, HEX_DIGITS, match->id, sizeof match->id);
    game->edition = MIXED_EDITION;
    if (game_mode(game)->has_stages)
        renew_stage(match);
}

const char *upgrade_notice(const Room *room)
{
    const Game *game = &room->match.game;
    if (game->edition != MIXED_EDITION || room_is_between_games(room))
        return NULL;
    return game_mode(game)->has_stages
               ? "After an upgrade, this journey goes on in new mazes and is ranked apart."
               : "After an upgrade, this game goes on under new rules and is ranked apart.";
}
