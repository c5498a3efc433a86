/* What the bots believe of the ghosts, from what they saw a reaction time ago. */
#pragma once

#include "server/game/bots/mind.h"

/* Call it every tick. */
void bot_sight_watch(const Mind *mind);
/* By ghost. */
const Sighting *bot_sight_noticed(const Mind *mind);
/* By tile: steps from the nearest deadly ghost, or STEPS_FAR if that is far off. */
const uint16_t *bot_sight_threats(const Mind *mind);
/* By ghost: where it will go if it chases the nearest player. */
const Course *bot_sight_forecast(const Mind *mind);
/* A bot's plan; or for a person, on along the corridor. */
Course bot_sight_course_of(const Mind *mind, int player_id);
