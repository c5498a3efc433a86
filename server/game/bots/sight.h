/* What the bots believe of the ghosts, from what they saw a reaction time ago. */
#pragma once

#include "server/game/bots/mind.h"

/* Records the ghosts. Call it in every tick. */
void bot_sight_watch(const Mind *mind);
/* By ghost: how it looked a reaction time ago. One that the dark hid has CONTACT_NONE. */
const Sighting *bot_sight_noticed(const Mind *mind);
/* By tile: steps from the nearest deadly ghost, or STEPS_FAR if that is far off. It leaves out
 * the ghosts that can't matter within `tiles` of `near`. A later call in the tick only adds to the
 * same field. */
const uint16_t *bot_sight_threats(const Mind *mind, Point near, int tiles);
enum { EVERYWHERE_TILES = MAX_PLAY_SIDE_TILES };
/* By ghost: where it will go if it chases the nearest player. */
const Trajectory *bot_sight_forecast(const Mind *mind);
/* A bot is expected to follow its plan, and a person to run on along the corridor. */
Trajectory bot_sight_trajectory_of(const Mind *mind, int player_id);
