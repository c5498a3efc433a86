/* One game of a room, from its setup to its score. Every input of the game goes through here. */
#pragma once

#include "protocol/reports.h"
#include "server/game/bots/bots.h"
#include "server/game/game.h"
#include "server/rooms/match/catalog.h"
#include "server/rooms/match/credits.h"
#include "server/rooms/match/turn_queue.h"

/* Zero it, and set `catalog`. */
typedef struct {
    Catalog *catalog;
    Game game; /* in a lobby, one that has not begun */
    uint64_t seed;
    MazeChoice maze;
    char level_name[MAZE_NAME_SIZE]; /* of this level's maze */
    TurnQueue turns[MAX_PLAYERS];
    Bots *bots;       /* NULL until one plays */
    bool holds_level; /* the next one does not begin yet; the caller sets it */
    int level_ticks;  /* of play in this level */
    int level_bots;   /* the most that have played it at once */

    char id[GAME_ID_SIZE]; /* empty until it has begun */
    int rank;              /* once its score is stored; else 0 */
    Standings standings;
    Medals medals; /* of a daily, for a team of `medals_team_size` */
    int medals_team_size;
    Credits credits;
    Team team; /* updated from the credits now and then, until the game is over */
} Match;

/* Puts a new game in place of the last. `maze` is one on offer. In a mode with mazes of its own, it
 * only names the table of scores. */
void match_set_up(Match *match, const MazeChoice *maze, GameSetup setup);
void match_free(Match *match);

/* For an input that is no tick, such as a join or a resume. */
void match_apply(Match *match, GameInput input);
/* What the player did stays in the results. */
void match_leave(Match *match, int id, const Seat *seat);
void match_set_away(Match *match, int id, bool away);
/* The bots answer what the player in that seat has called out. */
void match_call_out(Match *match, int id, Callout callout);
/* Only while game_awaits_next_level. A tick does it too, unless `holds_level` is set. */
void match_begin_next_level(Match *match);
/* One tick, with bots playing the seats for which `is_bot` is true. */
void match_tick(Match *match, const bool is_bot[MAX_PLAYERS], GameEvents *events);

/* The stars that this stage can't give, since it was made easier. */
int match_barred_stars(const Match *match);
GameScore match_score(const Match *match, bool with_names);
