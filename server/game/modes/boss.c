/* A boss fight: what exposes each boss, what then hurts it, and what all five share. */
#include "server/game/modes/stage.h"

#include "server/game/ghosts/ghost.h"
#include "server/game/rules/prizes.h"
#include "server/game/rules/teamwork.h"
#include "server/game/rules/touches.h"

enum { HIT_POINTS = 1000, PERCENT_PER_PHASE = 4, EXPOSED_PERCENT_PER_PHASE = 15 };

/* The two players who hurt it. Both are NOBODY for no hit. */
typedef struct {
    int player, partner;
} Hit;

#define NO_HIT ((Hit){NOBODY, NOBODY})

/* A player other than `except` who has moved, and touches this part. */
static int find_biter(const Game *game, int part, int except)
{
    for (int id = 0; id < MAX_PLAYERS; id++)
        if (id != except && player_can_team_up(&game->players[id]) &&
            game_player_touches(game, id, game->ghosts[part].body))
            return id;
    return NOBODY;
}

/* The Warden sticks in a gateway, and whoever holds the gate drops it by stepping off the plate. */

static bool warden_is_exposed(const Step *step)
{
    const Game *game = step->game;
    return grid_at(&game->grid, game_ghost_tile(game, 0)) == TILE_OPEN_GATE;
}

static Hit warden_find_hit(const Step *step)
{
    Game *game = step->game;
    Fight *fight = &game->fight;
    for (int id = 0; id < MAX_PLAYERS; id++) {
        if (id != fight->mark && game_is_on_plate(game, id)) {
            fight->helper = id;
            return NO_HIT;
        }
    }
    if (fight->helper == NOBODY || fight->helper == fight->mark ||
        !player_is_standing(&game->players[fight->helper]))
        return NO_HIT;
    return (Hit){fight->helper, fight->mark};
}

/* The Worm rests after each strike, and a link across any part of it cuts its tail off. */

static bool worm_is_exposed(const Step *step)
{
    const Game *game = step->game;
    const Transition *last = &game->ghosts[0].transition;
    return last->from == GHOST_STRIKING && last->tick == game->tick;
}

static Hit worm_find_hit(const Step *step)
{
    const Game *game = step->game;
    EACH_PAIR (a, b) {
        Point ends[] = {game_player_tile(game, a), game_player_tile(game, b)};
        for (int id = 0; id < game->fight.health && team_moves_is_linked(game, a, b); id++) {
            Point part = game_ghost_tile(game, id);
            /* The ends count too, or a last part that rests in a corner would be out of reach. */
            if (link_covers(ends[0], ends[1], part) || point_equal(part, ends[0]) ||
                point_equal(part, ends[1]))
                return (Hit){a, b};
        }
    }
    return NO_HIT;
}

/* The Twins flee from a cookie. A bite pins one, and another player must bite the other in time. */

/* The cause ends for a tick with each cookie, so one counts even while the last still runs. */
static bool twins_is_exposed(const Step *step)
{
    for (int i = 0; i < step->events->count; i++)
        if (step->events->items[i].kind == EVENT_COOKIE)
            return false;
    return step->game->power_ticks > 0;
}

static Hit twins_find_hit(const Step *step)
{
    Game *game = step->game;
    if (game->fight.helper != NOBODY && game->players[game->fight.helper].state == PLAYER_ABSENT)
        return NO_HIT;
    for (int id = 0; id < game_boss(game)->parts; id++) {
        int biter = find_biter(game, id, game->fight.helper);
        if (biter == NOBODY || game->ghosts[id].state != GHOST_EXPOSED)
            continue;
        if (game->fight.helper != NOBODY)
            return (Hit){biter, game->fight.helper};
        game->fight.helper = biter;
        ghost_notify(step, &game->ghosts[id], GHOST_IS_PINNED);
    }
    return NO_HIT;
}

/* The Lantern is dazzled when the marked player reaches a plate, and another can then bite it. */

static bool lantern_is_exposed(const Step *step)
{
    const Game *game = step->game;
    return game->fight.mark != NOBODY && game_is_on_plate(game, game->fight.mark);
}

static Hit lantern_find_hit(const Step *step)
{
    int mark = step->game->fight.mark;
    int biter = find_biter(step->game, 0, mark);
    return biter == NOBODY ? NO_HIT : (Hit){biter, mark};
}

/* The King kneels when the crown reaches the throne, and only a pincer hurts him. */

static bool king_is_exposed(const Step *step)
{
    return step->game->crown.enthroned_ticks > 0;
}

static Hit king_find_hit(const Step *step)
{
    const Game *game = step->game;
    int biter = find_biter(game, 0, NOBODY);
    int partner =
        biter == NOBODY ? NOBODY : team_moves_pincer_partner(game, biter, game_ghost_tile(game, 0));
    return partner == NOBODY ? NO_HIT : (Hit){biter, partner};
}

#define HOOKS(id, word, ...) [id] = {word##_is_exposed, word##_find_hit},

static const struct {
    bool (*is_exposed)(const Step *step);
    Hit (*find_hit)(const Step *step); /* is asked in every tick while the boss is exposed */
} hooks[] = {BOSSES(HOOKS)};

void boss_fit_rules(const Game *game, LevelRules *rules)
{
    const Boss *boss = game_boss(game);
    int phase = game_boss_phase(game);
    LevelRules own = level_rules(1, game->difficulty, 1);
    LevelRules normal = level_rules(1, DIFFICULTY_NORMAL, 1);
    rules->ghost_percent[PACE_BOSS] = boss->percent + phase * PERCENT_PER_PHASE +
                                      own.ghost_percent[PACE_HUNTER] -
                                      normal.ghost_percent[PACE_HUNTER];
    rules->ghost_percent[PACE_EXPOSED] = boss->flee_percent;
    rules->exposed_ticks = boss->exposed_tenths * TICKS_PER_SECOND / 10 * own.hunted_ticks /
                           normal.hunted_ticks * (100 - phase * EXPOSED_PERCENT_PER_PHASE) / 100;
}

/* The mark goes to whoever struck the blow, so the players swap roles. */
static void take_hit(const Step *step, Hit hit)
{
    Game *game = step->game;
    Fight *fight = &game->fight;
    fight->health--;
    fight->mark = hit.player == fight->mark ? hit.partner : hit.player;
    int lost_part = game_boss(game)->is_chain ? fight->health : 0;
    prizes_share(step, (GameEvent){EVENT_HIT, hit.player, game_ghost_tile(game, lost_part),
                                   HIT_POINTS, hit.partner});
    for (int id = 0; id < game_boss(game)->parts; id++) {
        bool is_lost = fight->health == 0 || (game_boss(game)->is_chain && id == lost_part);
        ghost_notify(step, &game->ghosts[id], is_lost ? GHOST_IS_BEATEN : GHOST_IS_HURT);
    }
}

static void move_mark(Game *game)
{
    Fight *fight = &game->fight;
    if (game->crown.carrier != NOBODY)
        fight->mark = game->crown.carrier;
    else if (fight->mark == NOBODY || !player_is_standing(&game->players[fight->mark]))
        fight->mark = game_next_standing(game, fight->mark);
}

void boss_tick(const Step *step)
{
    Game *game = step->game;
    Fight *fight = &game->fight;
    const Ghost *head = &game->ghosts[0];
    move_mark(game);
    if (fight->ticks > 0 && --fight->ticks == 0)
        ghosts_notify(step, GHOST_HEARS_TIME_UP);
    for (int id = 0; id < MAX_PLAYERS && head->state == GHOST_STRIKING; id++)
        if (blasts_cover(&fight->blasts, &game->grid, game_player_tile(game, id)))
            touches_catch(step, id);
    bool has_cause = hooks[fight->boss].is_exposed(step);
    fight->cause_is_spent &= has_cause;
    if (has_cause && !fight->cause_is_spent)
        ghosts_notify(step, GHOST_IS_EXPOSED);
    if (!game_boss_is_exposed(game))
        return;
    fight->cause_is_spent = true;
    Hit hit = hooks[fight->boss].find_hit(step);
    if (hit.player != NOBODY)
        take_hit(step, hit);
}
