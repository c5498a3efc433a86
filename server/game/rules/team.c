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

/* A newcomer may be the one who went, so it lies where that one fell, with the time that was left.
 */
static bool take_over_fall(Game *game, int id)
{
    for (OwedFall *fall = game->owed_falls; fall < game->owed_falls + MAX_PLAYERS; fall++) {
        if (game->tick >= fall->until_tick)
            continue;
        bool is_open = grid_contains(&game->grid, fall->tile) &&
                       (grid_at(&game->grid, fall->tile) == TILE_FLOOR ||
                        tile_is_food(grid_at(&game->grid, fall->tile)));
        player_place(&game->players[id], is_open ? fall->tile : board_player_start(game->board, id),
                     PLAYER_DOWN);
        game->players[id].timer_ticks = fall->timer_ticks;
        *fall = (OwedFall){0};
        return true;
    }
    return false;
}

bool team_is_wiped_out(const Game *game)
{
    bool anybody_down = false;
    for (const Player *player = game->players; player < game->players + MAX_PLAYERS; player++) {
        /* One whose connection has only just dropped may well be back in time. */
        if (player->state != PLAYER_ABSENT && player->state != PLAYER_DOWN &&
            player->away_ticks < REVIVE_TICKS)
            return false;
        anybody_down |= player_needs_reviving(player);
    }
    return anybody_down;
}

void team_add(Game *game, int id)
{
    bool comes_too_late = team_is_wiped_out(game);
    Player *player = &game->players[id];
    *player = (Player){.body.dir = DIR_LEFT};
    if (take_over_fall(game, id))
        return;
    player_place(player, board_player_start(game->board, id),
                 comes_too_late                         ? PLAYER_DOWN
                 : game->tick < game->next_shelter_tick ? PLAYER_ALIVE
                                                        : arrival_state(game));
    if (player->state == PLAYER_SAFE)
        player->next_shelter_tick = game->tick + LONG_MEMORY_TICKS;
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
    const Player *player = &game->players[id];
    game->owed_falls[id] =
        (OwedFall){.until_tick = game->tick + LONG_MEMORY_TICKS,
                   .timer_ticks = player->state == PLAYER_DOWN ? player->timer_ticks : REVIVE_TICKS,
                   .tile = game_player_tile(game, id)};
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
        game->owed_falls[id] = (OwedFall){0};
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
    return player->away && player->state == PLAYER_DOWN && game->owed_falls[id].until_tick == 0;
}
