/* The jobs that bots take on for the team's sake. Each planner gives jobs to bots that are free. */
#pragma once

#include "server/game/bots/mind.h"

/* voice.c puts a bot's words in a bubble over it. They are a constant of at most 16 columns, such
 * as "take a plate!". Call this for as long as the bot wants that: the team hears it only now and
 * then. For a person's seat it does nothing. */
void bot_say(const Mind *mind, int id, const char *words);
/* The same, but at once. */
void bot_answer(const Mind *mind, int id, const char *words);

/* callouts.c answers "help", "cookie now" and "wait". */
void bot_callouts_plan(const Mind *mind);
/* Whether the bots have been asked to leave what lies on the tile. */
bool bot_callouts_spare(const Mind *mind, Point tile);
bool bot_callouts_spare_any(const Mind *mind);

/* orders.c gives each new order to a bot, which answers, and then keeps it to that order. */
void bot_orders_take(const Mind *mind);
void bot_orders_plan(const Mind *mind);

/* gates.c decides who holds a plate, and who goes through the gates. */
void bot_gates_plan(const Mind *mind);

/* pincers.c closes in on a Hunted ghost from both sides, and has the bots take turns to eat. */
void bot_pincers_plan(const Mind *mind);

/* links.c trails the Hunter that is nearest to the team, while a stage asks for stuns. */
void bot_links_plan(const Mind *mind);
/* Returns the nearest node of the bots' flood at which this bot would make a link, or NULL. */
const FloodNode *bot_links_find(const Mind *mind, int id, Point origin);

/* bosses.c gets the bots out of a boss's blasts, and has them do their half of each hit. */
void bot_bosses_dodge(const Mind *mind);
void bot_bosses_plan(const Mind *mind);
/* Whether the bots have noticed that the tile is about to be struck. */
bool bot_bosses_blast(const Mind *mind, Point tile);

/* crown.c has one player carry the crown, and another keep in line with it. */
void bot_crown_plan(const Mind *mind);

/* route.c sets a bot's goal and course, and returns the key to press, or DIR_NONE for none. */
Direction bot_route_choose(const Mind *mind, int id);

/* roles.c serves them all. It measures every way as if the gates were open, and sends nobody
 * but a free bot. */
void bot_send(const Mind *mind, int id, const Point *goals, int count, int worth);
int bot_steps_to(const Mind *mind, int id, Point tile);
/* The free bot other than `except` that is lowest on a distance field, or NOBODY. */
int bot_nearest_free(const Mind *mind, const uint16_t *steps, int except);
/* Sends the free bot that is nearest to one of the goals, and returns it, or NOBODY. */
int bot_send_nearest(const Mind *mind, const Point *goals, int count, int worth);
/* Whether it is a free bot, or a person who is taking part. */
bool bot_can_count_on(const Mind *mind, int id);
/* Has any one bot say what the team needs from its people. */
void bot_ask(const Mind *mind, const char *words);

static inline bool bot_is_near(const Mind *mind, int id, Point tile, int tiles)
{
    return bot_steps_to(mind, id, tile) <= tiles;
}
