/* The bots' half of each boss fight. A person takes a role by doing it, and a bot takes the other
 * and says what it is waiting for. */
#include "server/game/bots/jobs.h"

#include <limits.h>

#include "server/game/bots/sight.h"

enum {
    DODGE_WORTH = 60, /* more than anything else */
    HIT_WORTH = 18,
    ROLE_WORTH = 5,
    GATE_ROOM_TILES = 6,  /* that the bait keeps from the gates once it is through */
    BLAST_ROOM_TILES = 3, /* since nobody can stop at a blast's edge */
    NEAR_TILES = 12,      /* from a boss, for a partner to count as ready */
    JAW_TILES = 3,        /* how far out from a boss two players stand, to have it between them */
    BITE_TILES = 3,       /* at which a bot waits for its partner */
    READY_TILES = 7,      /* from its twin, for the partner to be in time */
};

static Point seen_tile(const Mind *mind, int part)
{
    return body_tile(&bot_sight_noticed(mind)[part].body, &mind->game->grid);
}

static bool is_seen_exposed(const Mind *mind)
{
    return game_boss_is_exposed(mind->game) && bot_sight_noticed(mind)[0].contact != CONTACT_DEADLY;
}

/* Those who have no part in a hit yet keep near the boss. */
static void shadow_boss(const Mind *mind, int except)
{
    Point tile = seen_tile(mind, 0);
    for (int id = 0; id < MAX_PLAYERS; id++)
        if (id != except && mind_is_free(mind, id) && !bot_is_near(mind, id, tile, NEAR_TILES))
            bot_send(mind, id, &tile, 1, 1);
}

static void hold_plate(const Mind *mind, int id)
{
    bot_send(mind, id, mind->bots->tiles, mind_list_tiles(mind, TILE_PLATE), ROLE_WORTH);
}

/* Lists the open tiles that are at least so many steps from all of the given ones. It leaves the
 * field to those in the bots' `steps`. */
static int list_tiles_clear_of(const Mind *mind, const Point *tiles, int count, int least_steps)
{
    Bots *bots = mind->bots;
    mind_map_steps_to(mind, tiles, count, bots->steps);
    count = 0;
    for (int i = 0; i < bots->area; i++)
        if (bots->steps[i] >= least_steps && bots->steps[i] != STEPS_FAR)
            bots->tiles[count++] = grid_point(&mind->game->grid, i);
    return count;
}

/* The bait makes for the yard that the Warden is not in, and keeps clear of the gates there. */
static void lure_warden(const Mind *mind, int id)
{
    const Game *game = mind->game;
    Bots *bots = mind->bots;
    int zone = board_zone(game->board, seen_tile(mind, 0));
    int gates = mind_list_tiles(mind, game->gates_open ? TILE_OPEN_GATE : TILE_GATE), count = 0;
    for (int i = 0, end = list_tiles_clear_of(mind, bots->tiles, gates, GATE_ROOM_TILES); i < end;
         i++)
        if (board_zone(game->board, bots->tiles[i]) != zone)
            bots->tiles[count++] = bots->tiles[i];
    if (game_player_zone(game, id) == zone ||
        mind_steps_of(mind, bots->steps, id) < GATE_ROOM_TILES)
        bot_send(mind, id, bots->tiles, count, ROLE_WORTH);
}

static void warden_plan(const Mind *mind)
{
    const Game *game = mind->game;
    int bait = game->fight.mark;
    Point warden = seen_tile(mind, 0);
    bool person_holds = false;
    for (int id = 0; id < MAX_PLAYERS; id++) {
        bool holds = id != bait && game_is_on_plate(game, id);
        person_holds |= holds && !mind->is_bot[id];
        if (holds && is_seen_exposed(mind))
            bot_send(mind, id, &warden, 1, HIT_WORTH);
    }
    if (is_seen_exposed(mind) && person_holds)
        bot_ask(mind, "step off, now!");
    if (is_seen_exposed(mind) && game->fight.helper != NOBODY)
        return;
    int holder = person_holds ? NOBODY : bot_nearest_free(mind, game->board->steps_to_plate, bait);
    if (holder != NOBODY)
        hold_plate(mind, holder);
    if (mind_is_free(mind, bait))
        lure_warden(mind, bait);
    if (holder == NOBODY && !person_holds)
        bot_ask(mind, "take a plate!");
    else if (!mind->is_bot[bait] && game->gates_open && game->ghosts[0].state == GHOST_STALKING &&
             board_zone(game->board, warden) == game_player_zone(game, bait))
        bot_ask(mind, "cross the gate!");
}

/* Two players, and a place for each. */
typedef struct {
    int players[2];
    Point tiles[2];
    int steps[2];
    int cost; /* INT_MAX until there is one */
} Pairing;

/* Keeps the better of `best` and the two players who can be at these places soonest. */
static void consider(const Mind *mind, Point one, Point other, Pairing *best)
{
    for (int a = 0; a < MAX_PLAYERS; a++) {
        for (int b = 0; b < MAX_PLAYERS; b++) {
            if (a == b || !bot_can_count_on(mind, a) || !bot_can_count_on(mind, b))
                continue;
            int to_one = bot_steps_to(mind, a, one), to_other = bot_steps_to(mind, b, other);
            int cost = 2 * max_int(to_one, to_other) + min_int(to_one, to_other);
            if (cost < best->cost)
                *best = (Pairing){{a, b}, {one, other}, {to_one, to_other}, cost};
        }
    }
}

static void take_places(const Mind *mind, const Pairing *pairing)
{
    for (int i = 0; i < 2 && pairing->cost != INT_MAX; i++)
        bot_send(mind, pairing->players[i], &pairing->tiles[i], 1, HIT_WORTH);
}

static Point walk_out(const Grid *grid, Point tile, Direction dir)
{
    for (int steps = 0; steps < JAW_TILES && motion_is_open(grid, tile, dir); steps++)
        tile = grid_neighbour(grid, tile, dir);
    return tile;
}

/* Considers each way to have the tile between two players. */
static void straddle(const Mind *mind, Point tile, bool in_line, Pairing *best)
{
    const Grid *grid = &mind->game->grid;
    for (Direction one = 0; one < DIR_NONE; one++)
        for (Direction other = 0; other < one; other++)
            if (motion_is_open(grid, tile, one) && motion_is_open(grid, tile, other) &&
                (!in_line || other == direction_opposite(one)))
                consider(mind, walk_out(grid, tile, one), walk_out(grid, tile, other), best);
}

static void worm_plan(const Mind *mind)
{
    Pairing ends = {.cost = INT_MAX};
    if (is_seen_exposed(mind)) {
        for (int part = 0; part < mind->game->fight.health; part++)
            straddle(mind, seen_tile(mind, part), true, &ends);
        take_places(mind, &ends);
        bot_ask(mind, "take one end!");
    }
    shadow_boss(mind, NOBODY);
}

/* A bot that is at its twin first waits there, or the bite would wear off before the other. */
static void bite_twins(const Mind *mind)
{
    const Game *game = mind->game;
    Pairing twins = {.cost = INT_MAX};
    consider(mind, seen_tile(mind, 0), seen_tile(mind, 1), &twins);
    for (int i = 0; i < 2 && twins.cost != INT_MAX; i++) {
        twins.tiles[i] = body_next_tile(&game->ghosts[i].body, &game->grid);
        if (twins.steps[i] <= BITE_TILES && twins.steps[1 - i] > READY_TILES)
            twins.tiles[i] = game_player_tile(game, twins.players[i]);
    }
    take_places(mind, &twins);
    bot_ask(mind, "bite one, now!");
}

static void twins_plan(const Mind *mind)
{
    const Game *game = mind->game;
    int biter = game->fight.helper;
    if (!is_seen_exposed(mind)) {
        if (game->ghosts[0].state == GHOST_STALKING && game->power_ticks == 0)
            bot_send_nearest(mind, mind->bots->tiles, mind_list_tiles(mind, TILE_COOKIE),
                             HIT_WORTH);
    } else if (biter == NOBODY) {
        bite_twins(mind);
    } else {
        Point other =
            body_next_tile(&game->ghosts[game->ghosts[0].state == GHOST_PINNED].body, &game->grid);
        for (int id = 0; id < MAX_PLAYERS; id++)
            if (id != biter)
                bot_send(mind, id, &other, 1, HIT_WORTH);
        bot_say(mind, biter, "now the other!");
    }
}

static void lantern_plan(const Mind *mind)
{
    const Game *game = mind->game;
    int flame = game->fight.mark;
    Point lantern = body_next_tile(&game->ghosts[0].body, &game->grid);
    bool is_exposed = is_seen_exposed(mind), has_biter = false;
    for (int id = 0; id < MAX_PLAYERS; id++) {
        if (id == flame || !bot_can_count_on(mind, id))
            continue;
        has_biter |= bot_is_near(mind, id, lantern, NEAR_TILES);
        if (is_exposed)
            bot_send(mind, id, &lantern, 1, HIT_WORTH);
    }
    shadow_boss(mind, flame);
    if (!mind_is_free(mind, flame)) {
        if (!mind->is_bot[flame] && has_biter && game->ghosts[0].state == GHOST_STALKING)
            bot_ask(mind, "take a plate!");
    } else if (is_exposed) {
        bot_say(mind, flame, "bite it, now!");
    } else if (game->fight.cause_is_spent) {
        bot_send(mind, flame, &lantern, 1, ROLE_WORTH); /* off the plate, to light it again */
    } else if (has_biter) {
        hold_plate(mind, flame);
    } else {
        bot_say(mind, flame, "get near it!");
    }
}

/* Until he kneels, the bots are busy with the crown. */
static void king_plan(const Mind *mind)
{
    if (!is_seen_exposed(mind))
        return;
    Point king = seen_tile(mind, 0);
    Pairing jaws = {.cost = INT_MAX};
    straddle(mind, king, false, &jaws);
    if (jaws.cost != INT_MAX &&
        mind->game->teamwork.arming.pincer_ticks[pair_of(jaws.players[0], jaws.players[1])] ==
            PINCER_ARMING_TICKS)
        jaws.tiles[!mind->is_bot[jaws.players[0]]] = king;
    take_places(mind, &jaws);
    bot_ask(mind, "other side!");
}

static bool is_strike_noticed(const Game *game)
{
    return game->fight.blasts.count > 0 &&
           (game->ghosts[0].state == GHOST_STRIKING ||
            game->fight.ticks <= WARNING_TICKS - BOT_REACTION_TICKS);
}

bool bot_bosses_blast(const Mind *mind, Point tile)
{
    const Game *game = mind->game;
    return is_strike_noticed(game) && blasts_cover(&game->fight.blasts, &game->grid, tile);
}

void bot_bosses_dodge(const Mind *mind)
{
    const Game *game = mind->game;
    if (!is_strike_noticed(game))
        return;
    Point struck[MAX_BLAST_TILES];
    int count = list_tiles_clear_of(mind, struck,
                                    blasts_list_tiles(&game->fight.blasts, &game->grid, struck),
                                    BLAST_ROOM_TILES);
    for (int id = 0; id < MAX_PLAYERS; id++)
        if (mind_steps_of(mind, mind->bots->steps, id) <= BLAST_ROOM_TILES)
            bot_send(mind, id, mind->bots->tiles, count, DODGE_WORTH);
}

#define PLAN(id, word, ...) [id] = word##_plan,

void bot_bosses_plan(const Mind *mind)
{
    static void (*const plans[])(const Mind *mind) = {BOSSES(PLAN)};
    if (mind->game->fight.health > 0 && mind->game->fight.mark != NOBODY)
        plans[mind->game->fight.boss](mind);
}
