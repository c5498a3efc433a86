#include <string.h>

#include "common/base/array.h"
#include "common/base/numbers.h"
#include "common/base/problem.h"
#include "common/base/text.h"
#include "server/game/game.h"
#include "server/game/ghosts/ghost.h"
#include "server/game/modes/stage.h"
#include "server/rooms/play/describe.h"
#include "tests/simulation/world.h"

static void mix(uint64_t *digest, int64_t value)
{
    *digest = (*digest ^ (uint64_t)value) * UINT64_C(0x100000001b3) + (*digest >> 29);
}

static uint64_t digest_of_common(const Grid *grid, int tick, int level, int lives)
{
    uint64_t digest = 0;
    int area = grid_area(grid);
    for (int i = 0; i < area; i += 8) {
        int64_t tiles = 0;
        memcpy(&tiles, grid->tiles + i, min_int(8, area - i));
        mix(&digest, tiles);
    }
    const int values[] = {grid->width, tick, level, lives};
    for (int i = 0; i < COUNT_OF(values); i++)
        mix(&digest, values[i]);
    return digest;
}

static void mix_actor(uint64_t *digest, WireActor actor)
{
    mix(digest, (((int64_t)actor.id * 4096 + actor.x) * 4096 + actor.y) * 64 + actor.dir * 16 +
                    actor.state);
}

static void mix_fight(uint64_t *digest, int health, int mark, const Blasts *blasts, int carrier)
{
    mix(digest, (health * 8 + mark) * 8 + carrier);
    for (const Blast *blast = blasts->items; blast < blasts->items + blasts->count; blast++)
        mix(digest, (blast->tile.x * 256 + blast->tile.y) * 256 + blast->reach);
}

uint64_t digest_of_room(const Room *room)
{
    const Game *game = &room->match.game;
    uint64_t digest = digest_of_common(&game->grid, game->tick, game->level, game->lives);
    mix(&digest, describe_phase(room) + 8 * game->power_ticks);
    /* With teamwork a delta may bring the score late. The test of that feed checks how late. */
    mix(&digest, game_mode(game)->teamwork ? 0 : game->score);
    mix(&digest, stage_is_dark(game) + 2 * game->crown.carry_ticks);
    mix(&digest, game_boss_is_exposed(game) ? game->fight.ticks : 0);
    if (game->fight.boss)
        mix_fight(&digest, game->fight.health, game->fight.mark, &game->fight.blasts,
                  game->crown.carrier);
    for (int id = 0; id < MAX_PLAYERS; id++) {
        const Player *player = &game->players[id];
        int state = player->away ? WIRE_AWAY : (int)player->state - PLAYER_ALIVE;
        if (state == WIRE_SAFE && game->phase != GAME_PLAYING)
            state = WIRE_ALIVE;
        if (player->state != PLAYER_ABSENT)
            mix_actor(&digest, (WireActor){id, player->body.x, player->body.y, player->body.dir,
                                           .state = state});
    }
    for (const Ghost *ghost = game->ghosts; ghost < game->ghosts + game->ghost_count; ghost++)
        mix_actor(&digest, (WireActor){ghost->id, ghost->body.x, ghost->body.y, ghost->body.dir,
                                       .state = (int)ghost->state});
    for (int id = 0; id < MAX_PLAYERS; id++)
        if (room->seats[id].kind != SEAT_FREE)
            mix(&digest, id + 4 * room->seats[id].name[1]);
    return digest;
}

uint64_t digest_of_view(const Snapshot *view)
{
    const WireState *state = &view->state;
    uint64_t digest = digest_of_common(&view->maze, state->tick, view->level, view->lives);
    mix(&digest, view->phase + 8 * state->hunted_ticks);
    mix(&digest, state->team.present ? 0 : state->score);
    const WireTeam *team = &state->team;
    mix(&digest, team->dark + 2 * team->crown.carry_ticks);
    mix(&digest, team->boss.exposed_ticks);
    if (team->boss.kind)
        mix_fight(&digest, team->boss.health, team->boss.mark, &team->boss.blasts,
                  team->crown.present ? team->crown.carrier : NOBODY);
    for (int i = 0; i < state->player_count; i++)
        mix_actor(&digest, state->players[i]);
    for (int i = 0; i < state->ghost_count; i++)
        mix_actor(&digest, state->ghosts[i]);
    for (int i = 0; i < view->roster_count; i++)
        mix(&digest, view->roster[i].id + 4 * view->roster[i].name[1]);
    return digest;
}

uint64_t digest_of_positions(const WireState *state)
{
    uint64_t digest = (uint64_t)state->tick;
    for (int i = 0; i < state->player_count; i++)
        mix(&digest,
            (state->players[i].x * 4096 + state->players[i].y) * 4 + state->players[i].dir);
    for (int i = 0; i < state->ghost_count; i++)
        mix_actor(&digest, state->ghosts[i]);
    return digest;
}

/* A frame moves figures, but keeps them on the maze and decides nothing. */
void check_frame(Peer *peer, int64_t now_ms)
{
    client_make_frame(&peer->client, now_ms);
    const Snapshot *frame = &client_shown(&peer->client)->snapshot;
    const WireState *told = &peer->client.room_state.snapshot.state;
    bool sound = frame->state.score == told->score;
    for (int i = 0; i < told->player_count + told->ghost_count; i++) {
        int ghost = i - told->player_count;
        const WireActor *actor = ghost < 0 ? &frame->state.players[i] : &frame->state.ghosts[ghost];
        int state = (ghost < 0 ? told->players[i] : told->ghosts[ghost]).state;
        sound &= (actor->state == state ||
                  (ghost < 0 && state == WIRE_SAFE && actor->state == WIRE_ALIVE)) &&
                 actor->x >= 0 && actor->y >= 0 &&
                 grid_contains(&frame->maze,
                               (Point){actor->x / UNITS_PER_TILE, actor->y / UNITS_PER_TILE});
    }
    world_require(peer->world, sound, "the frame at tick %d is unsound", told->tick);
}

/* Within one tick a cookie can come or end, then the ghost thinks, then it can be touched. */
static bool is_legal(GhostStateId from, GhostStateId to)
{
    static const char *const legal[GHOST_STATE_COUNT] = {
        /* to: in_box, wander, chase, hunted, returning, stunned */
        [GHOST_IN_BOX] = "yy-yyy", [GHOST_WANDER] = "-yyyyy",    [GHOST_CHASE] = "-yyyyy",
        [GHOST_HUNTED] = "-yyyyy", [GHOST_RETURNING] = "y---y-", [GHOST_STUNNED] = "-y-yyy",
    };
    static const char *const legal_for_boss[GHOST_STATE_COUNT] = {
        /* to: waking, stalking, warning, striking, exposed, pinned, reeling, beaten */
        [GHOST_WAKING] = "yy--yyyy",   [GHOST_STALKING] = "-yy-yyyy", [GHOST_WARNING] = "--yy----",
        [GHOST_STRIKING] = "-y-yyyyy", [GHOST_EXPOSED] = "y---yyyy",  [GHOST_PINNED] = "y----yyy",
        [GHOST_REELING] = "y-----y-",  [GHOST_BEATEN] = "-------y",
    };
    if (ghost_state_is_boss(from) != ghost_state_is_boss(to))
        return false;
    return (ghost_state_is_boss(from) ? legal_for_boss[from][to - GHOST_WAKING]
                                      : legal[from][to]) == 'y';
}

/* Returns how many were eaten. */
static int check_ghosts(const World *world, const Game *game, Memory *memory)
{
    int eaten = 0;
    for (int id = 0; id < game->ghost_count; id++) {
        const Ghost *now = &game->ghosts[id];
        const Ghost *before = &memory->ghosts[id];
        world_require(world, is_legal(before->state, now->state), "ghost %d went from %d to %d", id,
                      before->state, now->state);
        world_require(world,
                      now->state != GHOST_HUNTED || game->power_ticks > 0 ||
                          game->phase != GAME_PLAYING,
                      "ghost %d is hunted with no cookie", id);
        eaten += now->state == GHOST_RETURNING && before->state != GHOST_RETURNING;
        int moved = body_units_apart(&now->body, &before->body, &game->grid);
        world_require(world, moved <= 8, "ghost %d jumped %d units", id, moved);
        if (memory->game.phase == GAME_PLAYING)
            memory->stuck_ticks[id] =
                moved > 0 || now->wait_ticks != before->wait_ticks ||
                        (game->fight.boss &&
                         (now->wait_ticks > 0 || ghost_speed_percent(game, now) == 0))
                    ? 0
                    : memory->stuck_ticks[id] + 1;
        world_require(world, memory->stuck_ticks[id] < 5, "ghost %d has stalled", id);
    }
    return eaten;
}

/* A boss loses one point at a time, and only to two players. Its clock never stands still. */
static void check_fight(const World *world, const Game *game, const Game *before)
{
    int hits = before->fight.health - game->fight.health;
    int moves = 0;
    for (int id = 0; id < MAX_PLAYERS; id++)
        moves += game->players[id].stats.moves > before->players[id].stats.moves;
    world_require(world, hits == 0 || (hits == 1 && moves >= 2), "%d hits by %d players", hits,
                  moves);
    bool was_set = false; /* by any part's new state, perhaps to what it already read */
    for (int id = 0; id < game_boss(game)->parts; id++)
        was_set |= game->ghosts[id].transition.tick == game->tick;
    world_require(world,
                  before->phase != GAME_PLAYING || game->phase != GAME_PLAYING ||
                      game->fight.ticks != before->fight.ticks || was_set,
                  "the boss has stalled");
    world->tally->hits += hits;
    world->tally->fights[game->fight.boss]++;
}

static void check_tick(const World *world, const Game *game, Memory *memory, int dots, int cookies)
{
    const Game *before = &memory->game;
    world_require(world, game->tick == before->tick + 1, "a tick was skipped");
    world_require(world, dots <= memory->dots && cookies <= memory->cookies, "food came back");
    int ghosts = check_ghosts(world, game, memory);
    int least = DOT_POINTS * (memory->dots - dots) + COOKIE_POINTS * (memory->cookies - cookies);
    /* The fruit that lay there, and one that this tick's dot brought. */
    int fruits = (before->fruit_ticks > 0) + (dots + cookies < before->food_left);
    int most = least + 1600 * ghosts + fruits * game->rules.fruit_points;
    /* Each ghost can bring a pincer and a relay, and the saved dots three links or rescues. */
    if (game_mode(game)->teamwork)
        most += 5600 * ghosts + 1500;
    most += 1000 * (before->fight.health - game->fight.health + game->teamwork.moves[GOAL_CROWNS] -
                    before->teamwork.moves[GOAL_CROWNS]);
    if (game->fight.boss)
        check_fight(world, game, before);
    int gain = game->score - before->score;
    int rest = gain / before->multiplier - least;
    world_require(world,
                  game->stage.overtime ? gain <= most
                                       : rest >= 200 * ghosts && rest <= most - least &&
                                             rest % 100 == 0 && gain % before->multiplier == 0,
                  "%d points are not accounted for, with %d ghosts eaten", rest, ghosts);
}

static void check_room(World *world, const Room *room, Memory *memory)
{
    const Game *game = &room->match.game;
    bool same_game = room->match.id[0] && strcmp(room->match.id, memory->game_id) == 0;
    if (same_game ? game->tick == memory->game.tick : !room->match.id[0])
        return;
    WireState full;
    describe_state(room, &(GameEvents){0}, &full);
    memory->positions[game->tick % TIMELINE_PAST_TICKS] = digest_of_positions(&full);
    Problem problem;
    bool sound = game_is_valid(game, &problem);
    world_require(world, sound, "%s", sound ? "" : problem.text);
    int dots = grid_count(&game->grid, TILE_DOT);
    int cookies = grid_count(&game->grid, TILE_COOKIE);
    world_require(world, dots + cookies == game->food_left, "the food count is off");
    int points = 0;
    for (int id = 0; id < MAX_PLAYERS; id++)
        points += game->players[id].stats.score;
    for (int i = 0; i < room->match.credits.departed_count; i++)
        points += room->match.credits.departed[i].stats.score;
    world_require(world, points == game->score, "the results do not add up to the score");
    if (same_game && game->level == memory->game.level &&
        game->layout_changes == memory->game.layout_changes)
        check_tick(world, game, memory, dots, cookies);
    else
        memset(memory->stuck_ticks, 0, sizeof memory->stuck_ticks);
    world->tally->ticks += same_game;
    bool in_fight = game->fight.health > 0 && game->fight.health < game_boss(game)->health;
    world->tally->fight_restores += in_fight && !same_game;
    for (int id = 0; id < MAX_PLAYERS && in_fight && same_game; id++)
        world->tally->fight_drops += game->players[id].away && !memory->game.players[id].away;
    world->tally->levels += same_game && game->level != memory->game.level;
    world->tally->results +=
        same_game && game->phase == GAME_OVER && memory->game.phase != GAME_OVER;
    TEXT_COPY(memory->game_id, room->match.id);
    memory->game = *game;
    memory->dots = dots;
    memory->cookies = cookies;
    memcpy(memory->ghosts, game->ghosts, game->ghost_count * sizeof(Ghost));
}

Memory *memory_of(World *world, const Room *room)
{
    for (int i = 0; i < MOST_ROOMS; i++)
        if (strcmp(world->memories[i].room, room->name) == 0)
            return &world->memories[i];
    /* The server has at most as many rooms as there are memories, so one is spare. */
    Memory *spare = world->memories;
    while (room_table_find(&world->server.hub->table, spare->room))
        spare++;
    *spare = (Memory){0};
    TEXT_COPY(spare->room, room->name);
    return spare;
}

void check_rooms(World *world)
{
    LIST_EACH (const Room, room, &world->server.hub->table.rooms, in_table) {
        int sitting[MAX_PLAYERS] = {0};
        LIST_EACH (const Session, session, &room->audience.sessions, in_room) {
            world_require(world, session->room == room && session->status == SESSION_JOINED,
                          "a room has a session that is not in it");
            if (session->seat != NOBODY)
                sitting[session->seat]++;
        }
        for (int id = 0; id < MAX_PLAYERS; id++)
            world_require(world, sitting[id] == room->seats[id].connected,
                          "seat %d and its session disagree", id);
        check_door(world, room);
        check_room(world, room, memory_of(world, room));
    }
}

void check_saves_are_fresh(const World *world)
{
    LIST_EACH (const Room, room, &world->server.hub->table.rooms, in_table) {
        if (room->status != ROOM_RUNNING || room->match.game.phase != GAME_PLAYING)
            continue;
        const MemorySave *save = memory_server_save_of(&world->server, room->name);
        world_require(world, save && world->server.now_us - save->saved_us < 1600000,
                      "room %s was not saved in time", room->name);
    }
}
