/* The crown, which has to be carried from its stand to the throne. That is too far for one player,
 * so it must be passed on by a link. */
#include "server/game/modes/stage.h"

#include "server/game/rules/prizes.h"
#include "server/game/rules/teamwork.h"

enum {
    SHORTEST_CARRY_TICKS = 3 * TICKS_PER_SECOND / 2, /* or a link would pass it to and fro */
    ENTHRONED_TICKS = 3 * TICKS_PER_SECOND,
    CROWN_POINTS = 1000,
};

static bool is_at(const Game *game, int id, Point tile)
{
    return player_can_team_up(&game->players[id]) &&
           game_player_touches(game, id, body_at(tile, DIR_UP));
}

static void give_to(const Step *step, int id)
{
    step->game->crown.carrier = id;
    step->game->crown.carry_ticks = CARRY_TICKS;
    step_add_event(step, EVENT_CROWN, id, game_player_tile(step->game, id), 0);
}

static int find_receiver(const Game *game)
{
    const Crown *crown = &game->crown;
    for (int id = 0; id < MAX_PLAYERS; id++)
        if (crown->carry_ticks <= CARRY_TICKS - SHORTEST_CARRY_TICKS && id != crown->carrier &&
            team_moves_is_linked(game, crown->carrier, id))
            return id;
    return NOBODY;
}

static void carry(const Step *step)
{
    Game *game = step->game;
    Crown *crown = &game->crown;
    const JourneyStage *stage = journey_stage(game->level);
    int carrier = crown->carrier;
    if (is_at(game, carrier, stage->throne)) {
        *crown = (Crown){NOBODY, 0, ENTHRONED_TICKS};
        game->teamwork.moves[GOAL_CROWNS]++;
        /* Against a boss there is no end to the crowns, so only the hits pay. */
        prizes_award(step, EVENT_ENTHRONED, carrier, stage->throne, stage->boss ? 0 : CROWN_POINTS);
    } else if (!player_is_standing(&game->players[carrier]) || --crown->carry_ticks <= 0) {
        *crown = (Crown){.carrier = NOBODY};
        step_add_event(step, EVENT_DROPPED, carrier, game_player_tile(game, carrier), 0);
    } else if (find_receiver(game) != NOBODY) {
        give_to(step, find_receiver(game));
    }
}

void crown_tick(const Step *step)
{
    Game *game = step->game;
    Crown *crown = &game->crown;
    if (crown->carrier != NOBODY) {
        carry(step);
    } else if (crown->enthroned_ticks > 0) {
        /* It stays on the throne for as long as the King kneels. */
        crown->enthroned_ticks -= !game_boss_is_exposed(game);
    } else {
        for (int id = 0; id < MAX_PLAYERS && crown->carrier == NOBODY; id++)
            if (is_at(game, id, journey_stage(game->level)->crown))
                give_to(step, id);
    }
}
