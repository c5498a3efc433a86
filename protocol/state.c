#include "protocol/state.h"

#include <limits.h>
#include <string.h>

#include "common/grid/body.h"
#include "protocol/journey_plan.h"

const char *const phase_names[] = {"lobby", "countdown", "playing", "cleared", "paused", "over"};
const char *const wire_player_state_names[] = {"alive", "safe", "down", "away"};

bool wire_state_has_standing(const WireState *state)
{
    for (int i = 0; i < state->player_count; i++)
        if (state->players[i].state <= WIRE_SAFE)
            return true;
    return false;
}

void wire_state_copy(WireState *to, const WireState *from)
{
    memcpy(to, from, offsetof(WireState, ghosts) + from->ghost_count * sizeof(WireActor));
    memcpy(to->eaten, from->eaten, from->eaten_count * sizeof(Point));
    memcpy(to->events, from->events, from->event_count * sizeof(GameEvent));
}

static void optional_player(Json *json, const char *key, int *id)
{
    if (json_has(json, key, *id != NOBODY))
        json_int(json, key, id, NOBODY, MAX_PLAYERS - 1);
    else
        *id = NOBODY;
}

static Json actor_format(Json *list, WireActor *actor, int max_count)
{
    Json items = json_tuple(list, "actor");
    json_int(&items, "id", &actor->id, 0, max_count - 1);
    json_int(&items, "x", &actor->x, 0, MAX_PLAY_SIDE_TILES * MAX_UNIT);
    json_int(&items, "y", &actor->y, 0, MAX_PLAY_SIDE_TILES * MAX_UNIT);
    actor->dir = json_word(&items, "dir", actor->dir, direction_names, DIRECTION_COUNT);
    return items;
}

static void event_format(Json *list, GameEvent *event)
{
    Json items = json_tuple(list, "event");
    JSON_WORD_OR(&items, "kind", event->kind, event_words, EVENT_UNKNOWN);
    json_int(&items, "player", &event->player, NOBODY, MAX_PLAYERS - 1);
    json_point(&items, "tile", &event->tile);
    json_int(&items, "points", &event->points, 0, INT_MAX);
    optional_player(&items, "partner", &event->partner);
}

void wire_heading_format(Json *items, WireActor *course)
{
    int dir = (int)course->dir, wanted = (int)course->wanted;
    json_int(items, "dir", &dir, DIR_UP, DIR_LEFT);
    json_int(items, "wanted", &wanted, DIR_UP, DIR_NONE);
    course->dir = (Direction)dir;
    course->wanted = (Direction)wanted;
}

void wire_course_format(Json *list, int *actor, WireActor *course)
{
    Json items = json_tuple(list, "courses");
    json_int(&items, "actor", actor, 0, MAX_ACTORS - 1);
    json_int(&items, "x", &course->x, 0, MAX_PLAY_SIDE_TILES * UNITS_PER_TILE);
    json_int(&items, "y", &course->y, 0, MAX_PLAY_SIDE_TILES * UNITS_PER_TILE);
    wire_heading_format(&items, course);
    json_int(&items, "state", &course->state, 0, INT_MAX);
    json_int(&items, "speed", &course->speed, 0, MAX_SPEED_PERCENT);
    json_int(&items, "effort", &course->effort, -MAX_EFFORT, MAX_EFFORT);
    if (*actor >= FIRST_GHOST_ACTOR) {
        if (course->state >= COUNT_OF(ghost_state_words))
            course->state = GHOST_WANDER;
        return;
    }
    if (course->state >= COUNT_OF(wire_player_state_names))
        course->state = WIRE_ALIVE;
    int running = course->running;
    json_int(&items, "running", &running, 0, 1);
    course->running = running;
    json_int(&items, "key", &course->key_number, 0, KEY_NUMBERS - 1);
    json_optional_int(&items, "ticks",
                      course->state == WIRE_SAFE ? &course->safe_ticks : &course->down_ticks,
                      MAX_TIMER_TICKS);
}

/* The list ends with the last pair that is in place. */
static void pair_ticks_format(Json *json, const char *key, int ticks[MAX_PAIRS], int most)
{
    int count = MAX_PAIRS;
    while (count > 0 && ticks[count - 1] == 0)
        count--;
    Json list = json_optional_array(json, key, &count, MAX_PAIRS);
    for (int i = 0; i < count; i++)
        json_int(&list, key, &ticks[i], 0, most);
}

void wire_arming_format(Json *json, Arming *arming)
{
    pair_ticks_format(json, "lined", arming->link_ticks, LINK_ARMING_TICKS);
    pair_ticks_format(json, "cornered", arming->pincer_ticks, PINCER_ARMING_TICKS);
}

void wire_blasts_format(Json *json, Blasts *blasts)
{
    Json list = json_optional_array(json, "blasts", &blasts->count, MAX_BLASTS);
    for (int i = 0; i < blasts->count; i++) {
        Json items = json_tuple(&list, "blasts");
        json_point(&items, "tile", &blasts->items[i].tile);
        json_int(&items, "reach", &blasts->items[i].reach, 0, MAX_BLAST_REACH);
    }
}

static void boss_format(Json *json, WireBoss *boss)
{
    if (json_has(json, "boss", boss->full_health)) {
        Json items = json_tuple(json, "boss");
        JSON_WORD_OR(&items, "kind", boss->kind, boss_words, BOSS_NONE);
        json_int(&items, "health", &boss->health, 0, MAX_BOSS_HEALTH);
        json_int(&items, "full health", &boss->full_health, 1, MAX_BOSS_HEALTH);
        json_int(&items, "mark", &boss->mark, NOBODY, MAX_PLAYERS - 1);
        json_optional_int(&items, "ticks", &boss->exposed_ticks, MAX_TIMER_TICKS);
    }
    wire_blasts_format(json, &boss->blasts);
}

static void crown_format(Json *json, WireCrown *crown)
{
    crown->present = json_has(json, "crown", crown->present);
    if (!crown->present)
        return;
    Json items = json_tuple(json, "crown");
    json_point(&items, "tile", &crown->tile);
    json_point(&items, "throne", &crown->throne);
    json_int(&items, "carrier", &crown->carrier, NOBODY, MAX_PLAYERS - 1);
    json_int(&items, "ticks", &crown->carry_ticks, 0, MAX_TIMER_TICKS);
}

void wire_team_format(Json *json, WireTeam *team)
{
    team->present = json_has(json, "team", team->present);
    if (!team->present)
        return;
    json_optional_int(json, "clock", &team->clock_ticks, MAX_TIMER_TICKS);
    Json fields = json_object(json, "team");
    json_int(&fields, "multiplier", &team->multiplier, 1, INT_MAX);
    json_optional_flag(&fields, "gates", &team->gates_open);
    json_optional_int(&fields, "link", &team->link_ticks, MAX_TIMER_TICKS);
    wire_arming_format(&fields, &team->arming);
    for (int item = ITEM_COUNT - 1; item >= 0; item--)
        if (item_facts[item].seconds != ACTS_AT_ONCE)
            json_optional_flag(&fields, item_words[item], &team->active[item]);
    json_optional_int(&fields, "par", &team->par_ticks, MAX_TIMER_TICKS);
    json_optional_int(&fields, "goal", &team->goal_left, INT_MAX);
    json_optional_flag(&fields, "no_link", &team->no_link);
    json_optional_flag(&fields, "no_pincer", &team->no_pincer);
    json_optional_flag(&fields, "dark", &team->dark);
    boss_format(&fields, &team->boss);
    crown_format(&fields, &team->crown);
    if (!json_has(&fields, "item", team->item != ITEM_NONE)) {
        team->item = ITEM_NONE;
        return;
    }
    Json item = json_tuple(&fields, "item");
    json_point(&item, "tile", &team->item_tile);
    JSON_WORD_OR(&item, "kind", team->item, item_words, ITEM_NONE);
}

void wire_fruit_format(Json *json, WireState *state)
{
    Json items = json_tuple(json, "fruit");
    json_point(&items, "tile", &state->fruit);
    json_int(&items, "points", &state->fruit_points, 0, INT_MAX);
}

void wire_eaten_format(Json *json, WireState *state)
{
    Json list = json_array(json, "eaten", &state->eaten_count, MAX_EATEN_PER_TICK);
    for (int i = 0; i < state->eaten_count; i++)
        json_point(&list, "eaten", &state->eaten[i]);
}

void wire_events_format(Json *json, WireState *state)
{
    Json list = json_optional_array(json, "events", &state->event_count, MAX_EVENTS_PER_TICK);
    for (int i = 0; i < state->event_count; i++)
        event_format(&list, &state->events[i]);
}

void wire_state_format(Json *json, WireState *state)
{
    json_int(json, "tick", &state->tick, 0, INT_MAX);
    json_int(json, "score", &state->score, 0, INT_MAX);
    Json list = json_array(json, "players", &state->player_count, MAX_PLAYERS);
    for (int i = 0; i < state->player_count; i++) {
        Json items = actor_format(&list, &state->players[i], MAX_PLAYERS);
        JSON_WORD_OR(&items, "state", state->players[i].state, wire_player_state_names, WIRE_ALIVE);
        json_optional_int(&items, "down ticks", &state->players[i].down_ticks, MAX_TIMER_TICKS);
    }
    list = json_array(json, "ghosts", &state->ghost_count, MAX_GHOSTS);
    for (int i = 0; i < state->ghost_count; i++) {
        Json items = actor_format(&list, &state->ghosts[i], MAX_GHOSTS);
        JSON_WORD_OR(&items, "state", state->ghosts[i].state, ghost_state_words, GHOST_WANDER);
    }
    if (json_has(json, "eaten", state->eaten_count))
        wire_eaten_format(json, state);
    wire_events_format(json, state);
    if (json_has(json, "fruit", state->fruit_points))
        wire_fruit_format(json, state);
    json_optional_int(json, "power", &state->hunted_ticks, MAX_TIMER_TICKS);
    json_optional_int(json, "timer", &state->timer_ticks, MAX_TIMER_TICKS);
    wire_team_format(json, &state->team);
}

void wire_order_format(Json *json, WireOrder *order)
{
    order->present = json_has(json, "order", order->present);
    if (order->present)
        JSON_WORD_OR(json, "order", order->kind, callout_names, CALLOUT_GO);
}

static void stats_format(Json *json, PlayerStats *stats)
{
    json_optional_int(json, "score", &stats->score, INT_MAX);
    json_optional_int(json, "dots", &stats->dots, INT_MAX);
    json_optional_int(json, "ghosts_eaten", &stats->ghosts, INT_MAX);
    json_optional_int(json, "revives", &stats->revives, INT_MAX);
    json_optional_int(json, "moves", &stats->moves, INT_MAX);
}

static void roster_entry_format(Json *list, RosterEntry *entry)
{
    Json json = json_object(list, "roster");
    json_int(&json, "id", &entry->id, 0, MAX_PLAYERS - 1);
    json_text(&json, "name", entry->name, NAME_SIZE);
    json_optional_flag(&json, "bot", &entry->bot);
    wire_order_format(&json, &entry->order);
    json_optional_flag(&json, "ready", &entry->ready);
    json_optional_flag(&json, "offline", &entry->offline);
    stats_format(&json, &entry->stats);
}

void departed_list_format(Json *json, DepartedEntry departed[MAX_DEPARTED], int *count)
{
    Json list = json_optional_array(json, "departed", count, MAX_DEPARTED);
    for (DepartedEntry *entry = departed; entry < departed + *count; entry++) {
        Json fields = json_object(&list, "departed");
        json_optional_text(&fields, "name", entry->name, NAME_SIZE);
        stats_format(&fields, &entry->stats);
        json_optional_int(&fields, "ticks", &entry->ticks, INT_MAX);
    }
}

static void standings_format(Json *json, Standings *standings)
{
    json_optional_int(json, "best", &standings->best, INT_MAX);
    Json list = json_optional_array(json, "standings", &standings->row_count, MAX_STANDINGS_ROWS);
    for (StandingsRow *row = standings->rows; row < standings->rows + standings->row_count; row++) {
        Json fields = json_object(&list, "standings");
        json_int(&fields, "rank", &row->rank, 1, INT_MAX);
        json_int(&fields, "score", &row->score, 0, INT_MAX);
        json_optional_text(&fields, "names", row->names, NAME_SIZE);
    }
}

void room_settings_format(Json *json, RoomSettings *settings)
{
    Json fields = json_object(json, "settings");
    json_text(&fields, "maze", settings->maze, MAZE_NAME_SIZE);
    JSON_WORD_OR(&fields, "difficulty", settings->difficulty, difficulty_names, DIFFICULTY_NORMAL);
    json_int(&fields, "bots", &settings->bots, 0, MAX_BOTS);
    if (json_has(&fields, "mode", true))
        JSON_WORD_OR(&fields, "mode", settings->mode, mode_words, MODE_CLASSIC);
    int stage = settings->skipped_stages + 1;
    if (json_has(&fields, "stage", stage > 1))
        json_int(&fields, "stage", &stage, 1, MAX_STAGES);
    settings->skipped_stages = stage - 1;
}

static void visitor_format(Json *json, const char *key, Visitor *visitor)
{
    Json fields = json_object(json, key);
    json_int(&fields, "id", &visitor->id, 1, INT_MAX);
    json_text(&fields, "name", visitor->name, NAME_SIZE);
}

/* One for each player and then each ghost, in their order. */
static void courses_format(Json *json, WireState *state)
{
    if (!json_has(json, "courses", state->dining_speed))
        return;
    json_int(json, "dining_speed", &state->dining_speed, 1, MAX_SPEED_PERCENT);
    Json list = json_tuple(json, "courses");
    for (int i = 0; i < state->player_count + state->ghost_count; i++) {
        bool is_ghost = i >= state->player_count;
        WireActor *actor = is_ghost ? &state->ghosts[i - state->player_count] : &state->players[i];
        int expected = actor->id + (is_ghost ? FIRST_GHOST_ACTOR : 0);
        int number = expected;
        wire_course_format(&list, &number, actor);
        json_require(json, number == expected, "courses", "in the order of the actors");
    }
}

static void daily_format(Json *json, Snapshot *snapshot)
{
    json_optional_text(json, "twist", snapshot->twist, TWIST_SIZE);
    json_optional_text(json, "twist_text", snapshot->twist_text, TWIST_TEXT_SIZE);
    if (!json_has(json, "medals", snapshot->medals.scores[0]))
        return;
    Json scores = json_tuple(json, "medals");
    for (int medal = 0; medal < MEDAL_COUNT; medal++)
        json_int(&scores, medal_words[medal], &snapshot->medals.scores[medal], 1, INT_MAX);
}

void snapshot_format(Json *json, Snapshot *snapshot)
{
    wire_state_format(json, &snapshot->state);
    courses_format(json, &snapshot->state);
    JSON_WORD_OR(json, "phase", snapshot->phase, phase_names, PHASE_PLAYING);
    json_int(json, "level", &snapshot->level, 0, INT_MAX);
    json_int(json, "lives", &snapshot->lives, 0, INT_MAX);
    json_int(json, "sight", &snapshot->sight, 0, INT_MAX);
    json_grid(json, "maze", &snapshot->maze);
    json_optional_text(json, "maze_name", snapshot->maze_name, MAZE_NAME_SIZE);
    Json list = json_array(json, "roster", &snapshot->roster_count, MAX_PLAYERS);
    for (int i = 0; i < snapshot->roster_count; i++)
        roster_entry_format(&list, &snapshot->roster[i]);
    departed_list_format(json, snapshot->departed, &snapshot->departed_count);
    optional_player(json, "leader", &snapshot->leader);
    optional_player(json, "paused_by", &snapshot->paused_by);
    json_optional_int(json, "spectators", &snapshot->spectators, INT_MAX);
    list = json_optional_array(json, "watchers", &snapshot->watcher_count, MAX_SPECTATORS);
    for (int i = 0; i < snapshot->watcher_count; i++)
        visitor_format(&list, "watchers", &snapshot->watchers[i]);
    if (json_has(json, "knock", snapshot->knock.id))
        visitor_format(json, "knock", &snapshot->knock);
    json_optional_text(json, "knock_with", snapshot->knock_companion, NAME_SIZE);
    json_optional_int(json, "rank", &snapshot->rank, INT_MAX);
    standings_format(json, &snapshot->standings);
    daily_format(json, snapshot);
    json_optional_int(json, "team_size", &snapshot->team_size, MAX_PLAYERS);
    json_optional_int(json, "team_bots", &snapshot->team_bots, MAX_PLAYERS);
    if (json_has(json, "mode", snapshot->mode != MODE_CLASSIC))
        JSON_WORD_OR(json, "mode", snapshot->mode, mode_words, MODE_CLASSIC);
    json_require(json,
                 !modes[snapshot->mode].has_stages ||
                     (snapshot->level >= 1 && snapshot->level <= MAX_STAGES),
                 "level", "a stage of the journey");
    json_optional_flag(json, "brought", &snapshot->brought);
    json_optional_int(json, "stars", &snapshot->stars, ALL_STARS);
    json_optional_int(json, "barred_stars", &snapshot->barred_stars, ALL_STARS);
    json_optional_int(json, "stage_ticks", &snapshot->stage_ticks, INT_MAX);
    if (json_has(json, "settings", snapshot->settings.maze[0]))
        room_settings_format(json, &snapshot->settings);
    else
        snapshot->settings.difficulty = DIFFICULTY_NORMAL;
}

static void transition_format(Json *json, WireTransition *transition)
{
    transition->present = json_has(json, "transition", transition->present);
    if (!transition->present)
        return;
    Json fields = json_object(json, "transition");
    JSON_WORD_OR(&fields, "from", transition->from, ghost_state_words, GHOST_WANDER);
    JSON_WORD_OR(&fields, "reason", transition->reason, reason_words, REASON_UNKNOWN);
    optional_player(&fields, "player", &transition->player);
    json_optional_int(&fields, "tiles", &transition->tiles, INT_MAX);
}

void ghost_plan_format(Json *json, GhostPlan *plan)
{
    json_int(json, "id", &plan->id, 0, MAX_GHOSTS - 1);
    optional_player(json, "prey", &plan->prey);
    Json path = json_array(json, "path", &plan->path_length, MAX_PLAN_TILES);
    for (int i = 0; i < plan->path_length; i++)
        json_point(&path, "path", &plan->path[i]);
    if (plan->path_length > 0)
        json_point(json, "target", &plan->target);
    transition_format(json, &plan->transition);
}
