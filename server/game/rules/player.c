#include "server/game/rules/player.h"

#include "server/game/rules/late_turn.h"
#include "server/game/rules/prizes.h"

typedef struct {
    const Step *step;
    int id;
} Mover;

void player_place(Player *player, Point tile, PlayerState state)
{
    player->state = state;
    player->timer_ticks = state == PLAYER_SAFE ? SAFE_TICKS : 0;
    player->body = body_at(tile, player->body.dir);
    player->steering = NO_STEERING;
}

void player_steer(const Step *step, int id, Turn turn)
{
    Player *player = &step->game->players[id];
    player->steering.wanted = turn.dir;
    if (step->game->phase == GAME_PLAYING)
        late_turn_try(step->game, player, turn);
}

static void eat(void *context, Point tile)
{
    const Mover *mover = context;
    prizes_collect(mover->step, mover->id, tile);
}

void player_move(const Step *step, int id)
{
    Game *game = step->game;
    Player *player = &game->players[id];
    if (player->state == PLAYER_SAFE && --player->timer_ticks <= 0) {
        player->state = PLAYER_ALIVE;
        player->timer_ticks = 0;
    }
    /* It may have been placed on food, or fruit may have come to where it stands. */
    if (body_at_centre(&player->body))
        prizes_collect(step, id, body_tile(&player->body, &game->grid));
    motion_run(&player->body, &player->steering, &game->grid, game_player_percent(game), eat,
               &(Mover){step, id});
}
