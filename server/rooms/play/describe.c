#include "server/rooms/play/describe.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/numbers.h"
#include "common/base/text.h"
#include "server/game/ghosts/ghost.h"
#include "server/game/modes/stage.h"
#include "server/game/modes/twists.h"
#include "server/rooms/play/card.h"

Phase describe_phase(const Room *room)
{
    static const Phase of_status[] = {
        [ROOM_LOBBY] = PHASE_LOBBY,     [ROOM_PAUSED] = PHASE_PAUSED, [ROOM_WAITING] = PHASE_PAUSED,
        [ROOM_SCORING] = PHASE_PLAYING, [ROOM_OVER] = PHASE_OVER,
    };
    static const Phase of_game[] = {
        [GAME_COUNTDOWN] = PHASE_COUNTDOWN,
        [GAME_PLAYING] = PHASE_PLAYING,
        [GAME_CLEARED] = PHASE_CLEARED,
        [GAME_OVER] = PHASE_PLAYING,
    };
    return room->status == ROOM_RUNNING ? of_game[room->match.game.phase] : of_status[room->status];
}

static int timer_ticks(const Room *room)
{
    if (describe_phase(room) == PHASE_COUNTDOWN)
        return room->match.game.phase_ticks;
    if (!room_is_between_games(room) || room->deadline_ms == HUB_NEVER)
        return 0;
    return max_int((int)(room->deadline_ms - room->env->now_ms) * TICKS_PER_SECOND / 1000, 1);
}

static WirePlayerState wire_player_state(const Game *game, const Player *player)
{
    if (player->away)
        return WIRE_AWAY;
    if (player->state == PLAYER_DOWN)
        return WIRE_DOWN;
    /* Its safe time only runs in play, so it only shows then. */
    return player->state == PLAYER_SAFE && game->phase == GAME_PLAYING ? WIRE_SAFE : WIRE_ALIVE;
}

static WireActor actor_at(int id, const Body *body, int state, int speed)
{
    return (WireActor){.id = id,
                       .x = body->x,
                       .y = body->y,
                       .dir = body->dir,
                       .state = state,
                       .speed = speed,
                       .effort = body->effort,
                       .wanted = DIR_NONE};
}

static void fill_actors(const Match *match, WireState *state)
{
    const Game *game = &match->game;
    bool moves = game->phase == GAME_PLAYING || game->phase == GAME_COUNTDOWN;
    state->player_count = 0;
    for (int id = 0; id < MAX_PLAYERS; id++) {
        const Player *player = &game->players[id];
        if (player->state == PLAYER_ABSENT)
            continue;
        WireActor *actor = &state->players[state->player_count++];
        *actor = actor_at(id, &player->body, (int)wire_player_state(game, player),
                          moves && player_is_standing(player) ? game_percent_of(game, id) : 0);
        if (moves && player_needs_reviving(player) && game_has_spare_life(game))
            actor->down_ticks = max_int(player->timer_ticks, 1);
        if (actor->state == WIRE_SAFE)
            actor->safe_ticks = player->timer_ticks;
        actor->wanted = player->steering.wanted;
        actor->running = player->steering.running;
        actor->key_number = match->turns[id].taken_number;
    }
    state->ghost_count = game->ghost_count;
    for (int id = 0; id < game->ghost_count; id++) {
        const Ghost *ghost = &game->ghosts[id];
        state->ghosts[id] =
            actor_at(id, &ghost->body, (int)ghost->state,
                     moves && ghost->wait_ticks == 0 ? ghost_speed_percent(game, ghost) : 0);
    }
}

static WireBoss boss_of(const Game *game)
{
    const Fight *fight = &game->fight;
    if (!fight->boss)
        return (WireBoss){0};
    return (WireBoss){.kind = fight->boss,
                      .health = fight->health,
                      .full_health = game_boss(game)->health,
                      .mark = fight->mark,
                      .blasts = fight->blasts,
                      .exposed_ticks = game_boss_is_exposed(game) ? fight->ticks : 0};
}

static WireCrown crown_of(const Game *game)
{
    if (!stage_wants_crown(game))
        return (WireCrown){0};
    const JourneyStage *stage = journey_stage(game->level);
    return (WireCrown){true, game->crown.enthroned_ticks > 0 ? stage->throne : stage->crown,
                       stage->throne, game->crown.carrier, game->crown.carry_ticks};
}

static WireTeam team_of(const Game *game)
{
    const Teamwork *teamwork = &game->teamwork;
    bool in_play = game->phase == GAME_PLAYING || game->phase == GAME_COUNTDOWN;
    bool has_item = in_play && teamwork->item_ticks > 0;
    WireTeam team = {
        .present = true,
        .gates_open = game->gates_open,
        .dark = stage_is_dark(game),
        .no_link = !game_has_taught(game, GOAL_STUNS),
        .no_pincer = !game_has_taught(game, GOAL_PINCERS),
        .boss = boss_of(game),
        .crown = crown_of(game),
        .link_ticks = in_play ? teamwork->link_ticks : 0,
        .clock_ticks = game->rush.clock_ticks,
        .par_ticks = in_play ? game->stage.par_ticks : 0,
        .goal_left = game_mode(game)->has_stages ? stage_goal_left(game) : 0,
        .multiplier = game->multiplier,
        .arming = in_play ? teamwork->arming : (Arming){0},
        .item = has_item ? teamwork->item : ITEM_NONE,
        .item_tile = has_item ? teamwork->item_tile : (Point){0, 0},
    };
    for (Item item = 0; item < ITEM_COUNT; item++)
        team.active[item] = teamwork->effect_ticks[item] > 0;
    return team;
}

void describe_state(const Room *room, const GameEvents *events, WireState *state)
{
    const Game *game = &room->match.game;
    state->tick = game->tick;
    state->score = game->score;
    state->timer_ticks = timer_ticks(room);
    state->hunted_ticks = game->power_ticks;
    state->fruit_points = game->fruit_ticks > 0 ? game->rules.fruit_points : 0;
    state->fruit = game->board->fruit_tile;
    state->dining_speed = game->rules.player_percent;
    state->team = game_mode(game)->teamwork ? team_of(game) : (WireTeam){0};
    fill_actors(&room->match, state);
    state->eaten_count = state->event_count = 0;
    for (const GameEvent *event = events->items; event < events->items + events->count; event++) {
        bool is_meal = event->kind == EVENT_DOT || event->kind == EVENT_COOKIE;
        if (is_meal && state->eaten_count < MAX_EATEN_PER_TICK)
            state->eaten[state->eaten_count++] = event->tile;
        if (event->kind != EVENT_DOT && state->event_count < MAX_EVENTS_PER_TICK)
            state->events[state->event_count++] = *event;
    }
}

void describe_ghost_turns(Room *room, WireState *state)
{
    for (int id = 0; id < state->ghost_count; id++)
        if (state->ghosts[id].speed > 0)
            state->ghosts[id].wanted =
                ghost_next_turn(&room->match.game, room->match.catalog->search, id);
}

WireOrder describe_order(const Room *room, int id)
{
    Callout kind = room->match.bots ? bots_order_of(room->match.bots, id) : CALLOUT_GO;
    return (WireOrder){kind != CALLOUT_GO, kind};
}

static void fill_roster(const Room *room, Snapshot *snapshot)
{
    bool awaits_ready = room_is_between_games(room) || card_is_shown(room);
    for (int id = 0; id < MAX_PLAYERS; id++) {
        const Seat *seat = &room->seats[id];
        if (seat->kind == SEAT_FREE)
            continue;
        RosterEntry *entry = &snapshot->roster[snapshot->roster_count++];
        *entry = (RosterEntry){
            .id = id,
            .order = describe_order(room, id),
            .bot = seat->kind == SEAT_BOT,
            .ready = seat->kind == SEAT_BOT ? awaits_ready : seat->ready && awaits_ready,
            .offline = seat->kind == SEAT_PERSON && (!seat->connected || seat->silent),
            .stats = room->match.game.players[id].stats,
        };
        TEXT_COPY(entry->name, seat->name);
    }
    snapshot->departed_count = room->match.credits.departed_count;
    memcpy(snapshot->departed, room->match.credits.departed, sizeof snapshot->departed);
}

static void fill_visitor(const Session *session, Visitor *visitor)
{
    visitor->id = session->visitor_id;
    TEXT_COPY(visitor->name, session->name);
}

static int compare_visitors(const void *a, const void *b)
{
    return ((const Visitor *)a)->id - ((const Visitor *)b)->id;
}

static void fill_visitors(const Audience *audience, Snapshot *snapshot)
{
    LIST_EACH (Session, session, &audience->sessions, in_room)
        if (session->seat == NOBODY)
            fill_visitor(session, &snapshot->watchers[snapshot->watcher_count++]);
    for (int i = 0; i < MAX_DEPARTURES && snapshot->watcher_count < MAX_SPECTATORS; i++)
        if (audience->departures[i].visitor.id)
            snapshot->watchers[snapshot->watcher_count++] = audience->departures[i].visitor;
    qsort(snapshot->watchers, snapshot->watcher_count, sizeof(Visitor), compare_visitors);
    if (audience->knocks.count > 0) {
        const Session *first = list_first(&audience->knocks);
        fill_visitor(first, &snapshot->knock);
        TEXT_COPY(snapshot->knock_companion, first->companion);
    }
}

static void fill_stars(const Match *match, Snapshot *snapshot)
{
    if (!match->game.stage.stars)
        return;
    snapshot->barred_stars = match_barred_stars(match);
    snapshot->stars = match->game.stage.stars & ~snapshot->barred_stars;
    snapshot->stage_ticks = match->level_ticks;
}

void describe_snapshot(const Room *room, const WireState *state, Buffer *out)
{
    const Game *game = &room->match.game;
    ServerMessage message = {
        .type = SERVER_SNAPSHOT,
        .snapshot = {.phase = describe_phase(room),
                     .level = game->level,
                     .lives = game->lives,
                     .sight = game->rules.sight_tiles,
                     .maze = game->grid,
                     .leader = seats_leader(room->seats),
                     .paused_by = room->paused_by,
                     .spectators = room->audience.spectators,
                     .rank = room->match.rank,
                     .brought = room->brought.board != NULL,
                     .standings = room->match.standings,
                     .medals = room->match.medals,
                     .team_size = room->status == ROOM_OVER ? room->match.team.size : 0,
                     .team_bots = room->status == ROOM_OVER ? room->match.team.bots : 0,
                     .mode = game->mode,
                     .settings = room->settings},
    };
    fill_stars(&room->match, &message.snapshot);
    /* A client of release 2.0.0 ends on a stage that it lacks, even in a mode with no stages. */
    if (!modes[room->settings.mode].has_stages && room->settings.skipped_stages >= OLD_STAGES)
        message.snapshot.settings.skipped_stages = 0;
    TEXT_COPY(message.snapshot.maze_name, room->match.level_name);
    TEXT_COPY(message.snapshot.twist, twists[game->twist].name);
    if (room->status == ROOM_LOBBY)
        TEXT_COPY(message.snapshot.twist_text, twists[game->twist].text);
    wire_state_copy(&message.snapshot.state, state);
    /* A private room's key opens no list of other teams. */
    for (int i = 0; room_is_private(room) && i < MAX_STANDINGS_ROWS; i++)
        message.snapshot.standings.rows[i].names[0] = '\0';
    fill_roster(room, &message.snapshot);
    fill_visitors(&room->audience, &message.snapshot);
    server_message_encode(&message, out);
}

static WireTransition transition_of(const Ghost *ghost)
{
    const Transition *last = &ghost->transition;
    return (WireTransition){
        /* A restored ghost's last transition is not known. */
        .present = last->reason != REASON_NEW_LEVEL || ghost->state == GHOST_IN_BOX ||
                   ghost->state == GHOST_WAKING,
        .from = last->from,
        .reason = last->reason,
        .player = last->reason == REASON_SAW_PREY ? last->prey : NOBODY,
        .tiles = last->tiles,
    };
}

void describe_plans(Room *room, Buffer *out)
{
    Game *game = &room->match.game;
    GhostPlan plans[MAX_GHOSTS];
    for (int id = 0; id < game->ghost_count; id++) {
        Route route = {0};
        ghost_route(game, room->match.catalog->search, id, &route);
        plans[id].id = id;
        plans[id].prey = game->ghosts[id].prey;
        plans[id].transition = transition_of(&game->ghosts[id]);
        plans[id].target = route.target;
        plans[id].path_length = min_int(route.length, MAX_PLAN_TILES);
        memcpy(plans[id].path, route.tiles, plans[id].path_length * sizeof(Point));
    }
    server_message_encode(
        &(ServerMessage){.type = SERVER_PLANS, .plans = {game->ghost_count, plans}}, out);
}

void describe_summary(const Room *room, RoomSummary *summary)
{
    *summary = (RoomSummary){
        .phase = describe_phase(room),
        .players = seats_count(room->seats, SEAT_PERSON),
        .bots = seats_count(room->seats, SEAT_BOT),
        .spectators = room->audience.spectators,
        .level = room->match.game.level,
        .score = room->match.game.score,
        .difficulty = room->match.game.difficulty,
        .mode = room->match.game.mode,
    };
    int leader = seats_leader(room->seats);
    TEXT_COPY(summary->name, room->name);
    TEXT_COPY(summary->leader, leader == NOBODY ? "" : room->seats[leader].name);
    TEXT_COPY(summary->maze, room->match.maze.name);
}
