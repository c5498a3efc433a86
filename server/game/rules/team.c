#include "server/game/rules/team.h"

#include "common/base/numbers.h"
#include "server/game/ghosts/ghost.h"
#include "server/game/rules/player.h"

/* A player who arrives gets shelter, which is a moment of being safe. These limits ensure that
 * leaving and coming back is never a way to get up, to dodge a ghost or to stay safe. */
enum {
    SHORTEST_ABSENCE_TICKS = TICKS_PER_SECOND,
    SHORT_MEMORY_TICKS = 10 * TICKS_PER_SECOND,
    LONG_MEMORY_TICKS = 30 * TICKS_PER_SECOND,
    CLOSE_UNITS = 3 * UNITS_PER_TILE,
};

/* Whoever arrives among loose ghosts needs a moment to look around. */
static PlayerState arrival_state(const Game *game)
{
    for (int id = 0; id < game->ghost_count; id++)
        if (!ghost_states[game->ghosts[id].state].is_confined)
            return PLAYER_SAFE;
    return game->phase == GAME_PLAYING ? PLAYER_SAFE : PLAYER_ALIVE;
}

void team_add(Game *game, int id)
{
    Player *player = &game->players[id];
    *player = (Player){.body.dir = DIR_LEFT};
    player_place(player, board_player_start(game->board, id),
                 game->tick < game->next_shelter_tick ? PLAYER_ALIVE : arrival_state(game));
    if (player->state == PLAYER_SAFE)
        player->next_shelter_tick = game->tick + LONG_MEMORY_TICKS;
    for (int seat = 0; seat < MAX_PLAYERS && player->state != PLAYER_DOWN; seat++) {
        if (game->tick >= game->fall_owed_until_tick[seat])
            continue;
        player->state = PLAYER_DOWN;
        player->timer_ticks = REVIVE_TICKS;
        game->fall_owed_until_tick[seat] = 0;
    }
}

static bool is_about_to_be_caught(const Game *game, int id)
{
    for (const Ghost *ghost = game->ghosts; ghost < game->ghosts + game->ghost_count; ghost++)
        if (ghost->prey == id && player_is_prey(&game->players[id]) &&
            body_units_apart(&ghost->body, &game->players[id].body, &game->grid) <= CLOSE_UNITS)
            return true;
    return false;
}

/* The next player to join starts down, in place of one who went while down or nearly caught. */
static void owe_fall(Game *game, int id)
{
    game->fall_owed_until_tick[id] = game->tick + LONG_MEMORY_TICKS;
}

/* Whoever goes may be the next newcomer, who must be no safer than one who had stayed. */
static void withhold_shelter(Game *game, const Player *gone)
{
    int until_tick = max_int(game->tick + SHORT_MEMORY_TICKS, gone->next_shelter_tick);
    game->next_shelter_tick = max_int(game->next_shelter_tick, until_tick);
}

/* One person may hold several seats, and come back to each of them in turn. */
static bool may_shelter_again(const Game *game, int id)
{
    for (int seat = 0; seat < MAX_PLAYERS; seat++)
        if ((seat == id || game->players[seat].away) &&
            game->tick < game->players[seat].next_shelter_tick)
            return false;
    return true;
}

void team_remove(Game *game, int id, bool may_return)
{
    if (may_return && !game->players[id].away)
        withhold_shelter(game, &game->players[id]);
    if (player_needs_reviving(&game->players[id]) || is_about_to_be_caught(game, id))
        owe_fall(game, id);
    game->players[id] = (Player){.state = PLAYER_ABSENT};
}

void team_set_away(Game *game, int id, bool away)
{
    Player *player = &game->players[id];
    /* One who is in trouble may well come back in a new seat, with the old one still held. */
    if (away && (player->state == PLAYER_DOWN || is_about_to_be_caught(game, id)))
        owe_fall(game, id);
    else if (!away)
        game->fall_owed_until_tick[id] = 0;
    player->away = away;
    if (away) {
        withhold_shelter(game, player);
        return;
    }
    if (player_is_standing(player) && player->away_ticks >= SHORTEST_ABSENCE_TICKS &&
        may_shelter_again(game, id)) {
        player_place(player, body_tile(&player->body, &game->grid), arrival_state(game));
        player->next_shelter_tick = game->tick + LONG_MEMORY_TICKS;
    }
    player->away_ticks = 0;
}

bool team_passed_on_fall(const Game *game, int id)
{
    const Player *player = &game->players[id];
    return player->away && player->state == PLAYER_DOWN && game->fall_owed_until_tick[id] == 0;
}
