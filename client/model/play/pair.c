#include "client/model/play/pair.h"

#include "common/base/text.h"

Client *pair_partner(const Pair *pair)
{
    return pair->second && pair->second->connection != CONNECTION_ENDED ? pair->second : NULL;
}

bool pair_say(const Pair *pair, Client *first, ClientMessageType type, int64_t now_ms)
{
    if (!client_say(first, type, now_ms))
        return false;
    if (pair_partner(pair))
        client_say(pair->second, type, now_ms);
    return true;
}

void pair_advance(Pair *pair, Client *first, int64_t now_ms)
{
    Client *second = pair->second;
    if (!second)
        return;
    if (first->connection == CONNECTION_LEAVING || first->connection == CONNECTION_ENDED)
        client_leave(second, now_ms);
    TEXT_COPY(second->greeting.key, first->greeting.key); /* one who sits out misses a new key */
    bool ended = second->connection == CONNECTION_ENDED;
    /* While it reconnects, its seat is held under its name. */
    bool has_seat = second->connection == CONNECTION_SEATED ||
                    (!ended && second->lost_at_ms != NEVER_MS && !second->found_room_full);
    for (int id = 0; id < MAX_PLAYERS; id++)
        first->room_state.shares_keyboard[id] = has_seat && id == second->room_state.welcome.id;
    if (ended && !pair->sits_out && second->found_room_full)
        room_state_remark(&first->room_state, REMARK_ALERT, now_ms,
                          "The room had only one free seat, so %s sits out.", pair->second_name);
    else if (ended && !pair->sits_out && second->failure.text[0])
        room_state_remark(&first->room_state, REMARK_ALERT, now_ms, "%s sits out: %s",
                          pair->second_name, second->failure.text);
    pair->sits_out = ended;
}

/* Two connections bring the same lines a moment apart. */
static bool show_same_game(const Snapshot *a, const Snapshot *b)
{
    return a->level == b->level && a->phase == b->phase && a->maze.width == b->maze.width &&
           a->maze.height == b->maze.height && a->state.ghost_count == b->state.ghost_count;
}

static void move_like(WireActor *actor, const WireActor *model)
{
    actor->x = model->x;
    actor->y = model->y;
    actor->dir = model->dir;
}

/* A ghost is drawn as the player sees it whom it is the greater threat to. */
static void merge_frames(Prediction *into, const Prediction *from)
{
    Snapshot *snapshot = &into->frame->snapshot;
    const Snapshot *other = &from->frame->snapshot;
    const WireActor *partner = room_state_own_player(from->frame);
    if (!partner || !show_same_game(snapshot, other))
        return;
    for (int i = 0; i < snapshot->state.player_count; i++)
        if (snapshot->state.players[i].id == partner->id)
            snapshot->state.players[i] = *partner;
    for (int i = 0; i < snapshot->state.ghost_count; i++)
        if (from->figures[FIRST_GHOST_ACTOR + i].ahead > into->figures[FIRST_GHOST_ACTOR + i].ahead)
            move_like(&snapshot->state.ghosts[i], &other->state.ghosts[i]);
    for (int i = 0; i < grid_area(&snapshot->maze); i++)
        if (tile_is_food(snapshot->maze.tiles[i]) && other->maze.tiles[i] == TILE_FLOOR)
            snapshot->maze.tiles[i] = TILE_FLOOR;
}

static bool is_predicting(const Client *client)
{
    return client_shown(client) != &client->room_state;
}

void pair_make_frame(const Pair *pair, Client *first, int64_t now_ms)
{
    client_make_frame(first, now_ms);
    if (!pair->second)
        return;
    client_make_frame(pair->second, now_ms);
    if (is_predicting(first) && is_predicting(pair->second))
        merge_frames(&first->prediction, &pair->second->prediction);
}
