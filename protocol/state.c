#include "protocol/state.h"

#include <limits.h>

const char *const phase_names[] = {"lobby", "countdown", "playing", "cleared", "paused", "over"};
const char *const wire_player_state_names[] = {"alive", "safe", "down", "away"};
const char *const wire_ghost_state_names[] = {"in_box", "wander", "chase", "hunted", "returning"};
const char *const wire_event_names[] = {"cookie", "ghost",     "fruit",     "caught",
                                        "revive", "life_lost", "extra_life"};

enum { MAX_TIMER_TICKS = 3600 * TICKS_PER_SECOND };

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

static void event_format(Json *list, WireEvent *event)
{
    Json items = json_tuple(list, "event");
    JSON_WORD_OR(&items, "kind", event->kind, wire_event_names, WIRE_EVENT_UNKNOWN);
    json_int(&items, "player", &event->player, NOBODY, MAX_PLAYERS - 1);
    json_point(&items, "tile", &event->tile);
    json_int(&items, "points", &event->points, 0, INT_MAX);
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
        JSON_WORD_OR(&items, "state", state->ghosts[i].state, wire_ghost_state_names, WIRE_WANDER);
    }
    if (json_has(json, "eaten", state->eaten_count)) {
        list = json_array(json, "eaten", &state->eaten_count, MAX_EATEN_PER_TICK);
        for (int i = 0; i < state->eaten_count; i++)
            json_point(&list, "eaten", &state->eaten[i]);
    }
    if (json_has(json, "events", state->event_count)) {
        list = json_array(json, "events", &state->event_count, MAX_EVENTS_PER_TICK);
        for (int i = 0; i < state->event_count; i++)
            event_format(&list, &state->events[i]);
    }
    if (json_has(json, "fruit", state->fruit_points)) {
        Json items = json_tuple(json, "fruit");
        json_point(&items, "tile", &state->fruit);
        json_int(&items, "points", &state->fruit_points, 0, INT_MAX);
    }
    json_optional_int(json, "power", &state->hunted_ticks, MAX_TIMER_TICKS);
    json_optional_int(json, "timer", &state->timer_ticks, MAX_TIMER_TICKS);
}

static void roster_entry_format(Json *list, RosterEntry *entry)
{
    Json json = json_object(list, "roster");
    json_int(&json, "id", &entry->id, 0, MAX_PLAYERS - 1);
    json_text(&json, "name", entry->name, NAME_SIZE);
    json_optional_flag(&json, "bot", &entry->bot);
    json_optional_flag(&json, "ready", &entry->ready);
    json_optional_flag(&json, "offline", &entry->offline);
    json_optional_int(&json, "score", &entry->score, INT_MAX);
    json_optional_int(&json, "dots", &entry->dots, INT_MAX);
    json_optional_int(&json, "ghosts_eaten", &entry->ghosts, INT_MAX);
    json_optional_int(&json, "revives", &entry->revives, INT_MAX);
}

void departed_list_format(Json *json, DepartedEntry departed[MAX_DEPARTED], int *count)
{
    if (!json_has(json, "departed", *count))
        return;
    Json list = json_array(json, "departed", count, MAX_DEPARTED);
    for (DepartedEntry *entry = departed; entry < departed + *count; entry++) {
        Json fields = json_object(&list, "departed");
        json_optional_text(&fields, "name", entry->name, NAME_SIZE);
        json_optional_int(&fields, "score", &entry->score, INT_MAX);
        json_optional_int(&fields, "dots", &entry->dots, INT_MAX);
        json_optional_int(&fields, "ghosts_eaten", &entry->ghosts, INT_MAX);
        json_optional_int(&fields, "revives", &entry->revives, INT_MAX);
    }
}

void room_settings_format(Json *json, RoomSettings *settings)
{
    Json fields = json_object(json, "settings");
    json_text(&fields, "maze", settings->maze, MAZE_NAME_SIZE);
    JSON_WORD_OR(&fields, "difficulty", settings->difficulty, difficulty_names, DIFFICULTY_NORMAL);
    json_int(&fields, "bots", &settings->bots, 0, MAX_BOTS);
}

static void visitor_format(Json *json, const char *key, Visitor *visitor)
{
    Json fields = json_object(json, key);
    json_int(&fields, "id", &visitor->id, 1, INT_MAX);
    json_text(&fields, "name", visitor->name, NAME_SIZE);
}

void snapshot_format(Json *json, Snapshot *snapshot)
{
    wire_state_format(json, &snapshot->state);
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
    if (json_has(json, "watchers", snapshot->watcher_count)) {
        list = json_array(json, "watchers", &snapshot->watcher_count, MAX_SPECTATORS);
        for (int i = 0; i < snapshot->watcher_count; i++)
            visitor_format(&list, "watchers", &snapshot->watchers[i]);
    }
    if (json_has(json, "knock", snapshot->knock.id))
        visitor_format(json, "knock", &snapshot->knock);
    json_optional_int(json, "rank", &snapshot->rank, INT_MAX);
    if (json_has(json, "settings", snapshot->settings.maze[0]))
        room_settings_format(json, &snapshot->settings);
    else
        snapshot->settings.difficulty = DIFFICULTY_NORMAL;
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
}
