/* The jobs that bots take on for the team's sake. Each planner gives jobs to bots that are free. */
#pragma once

#include "common/terms/callouts.h"
#include "server/game/bots/mind.h"

/* voice.c puts a bot's words in a bubble over it. They are a constant of at most 16 columns, such
 * as "take a plate!". Call this for as long as the bot wants that: the team hears it only now and
 * then. */
void bot_say(const Mind *mind, int id, const char *words);
/* The same, but at once. */
void bot_answer(const Mind *mind, int id, const char *words);

/* callouts.c answers "help", "cookie now" and "wait". */
void bot_callouts_plan(const Mind *mind);
/* Whether the bots have been asked to leave what lies on the tile. */
bool bot_callouts_spare(const Mind *mind, Point tile);
void bot_callouts_note(Requests *requests, const Game *game, int caller, Callout callout);

/* gates.c decides who holds a plate, and who goes through the gates. */
void bot_gates_plan(const Mind *mind);

/* pincers.c closes in on a Hunted ghost from both sides, and has the bots take turns to eat. */
void bot_pincers_plan(const Mind *mind);

/* links.c trails the Hunter that is nearest to the team, while a stage asks for stuns. */
void bot_links_plan(const Mind *mind);
/* Returns the nearest node of the bots' queue at which this bot would make a link, or NULL. */
const FloodNode *bot_links_find(const Mind *mind, int id, Point origin);
