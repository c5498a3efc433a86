#include "client/model/play/lobby.h"

#include <string.h>

#include "common/base/text.h"

enum { SETTINGS_ECHO_MS = 1000 };

void lobby_free(Lobby *lobby)
{
    grid_free(&lobby->to_keep.drawing);
    maze_list_close(&lobby->mazes);
}

bool lobby_offers_mode(const Welcome *welcome, ModeId mode)
{
    return !welcome->fixed_maze || modes[mode].takes_maze;
}

static bool send_change(Client *client, SettingsChange change, int64_t now_ms)
{
    return client_request(client, &(ClientMessage){.type = CLIENT_SETTINGS, .settings = change},
                          now_ms);
}

/* The server takes a moment to report a change, so a quick second key builds on the first. */
static RoomSettings *settings_to_change(Lobby *lobby, const RoomState *room, int64_t now_ms)
{
    if (now_ms >= lobby->pending_until_ms)
        lobby->pending = room->snapshot.settings;
    return &lobby->pending;
}

/* `stage` counts only for a journey. If the server has no such stage, it is the next to clear. */
static bool choose_mode(Lobby *lobby, Client *client, ModeId mode, int stage, int64_t now_ms)
{
    RoomSettings *settings = settings_to_change(lobby, &client->room_state, now_ms);
    bool staged = modes[mode].has_stages;
    const JourneyPlan *plan = &client->room_state.welcome.journey;
    if (!journey_plan_stage(plan, stage))
        stage = progress_next_stage(&lobby->progress, plan);
    SettingsChange change = {
        {.mode = mode, .skipped_stages = stage - 1}, .has_mode = true, .has_stage = staged};
    if (!send_change(client, change, now_ms))
        return false;
    settings_change_apply(&change, settings);
    lobby->pending_until_ms = now_ms + SETTINGS_ECHO_MS;
    return true;
}

static Dialog open_mazes(Lobby *lobby, RoomState *room, const RoomSettings *settings,
                         int64_t now_ms)
{
    const Mode *mode = &modes[settings->mode];
    if (room->welcome.fixed_maze) {
        room_state_remark(room, REMARK_NOTICE, now_ms,
                          "The maze is fixed: this server was started with --maze.");
    } else if (mode->has_stages) {
        lobby->stage = settings->skipped_stages + 1;
        if (!progress_is_open(&lobby->progress, &room->welcome.journey, lobby->stage))
            lobby->stage = progress_reached(&lobby->progress, &room->welcome.journey);
        return DIALOG_STAGES;
    } else if (mode->takes_maze) {
        maze_list_open(&lobby->mazes, room, lobby->folder);
        return DIALOG_MAZES;
    } else {
        room_state_remark(room, REMARK_NOTICE, now_ms, "The %s makes its own maze.", mode->name);
    }
    return DIALOG_NONE;
}

static void step_setting(Lobby *lobby, Client *client, Action action, int64_t now_ms)
{
    RoomSettings *settings = &lobby->pending;
    if (action == ACTION_DIFFICULTY)
        settings->difficulty = (Difficulty)((settings->difficulty + 1) % DIFFICULTY_COUNT);
    else
        settings->bots =
            (room_state_count_bots(&client->room_state, settings) + 1) % (MAX_BOTS + 1);
    lobby->pending_until_ms = now_ms + SETTINGS_ECHO_MS;
    send_change(client,
                (SettingsChange){{.difficulty = settings->difficulty, .bots = settings->bots},
                                 .has_difficulty = action == ACTION_DIFFICULTY,
                                 .has_bots = action == ACTION_BOTS},
                now_ms);
}

static bool may_change(RoomState *room, int64_t now_ms)
{
    if (!room_state_is_leader(room))
        room_state_remark(room, REMARK_NOTICE, now_ms, "The settings are up to %s.",
                          room_state_name(room, room->snapshot.leader));
    return room_state_is_leader(room);
}

Dialog lobby_change(Lobby *lobby, Client *client, Action action, int64_t now_ms)
{
    RoomState *room = &client->room_state;
    if (!may_change(room, now_ms))
        return DIALOG_NONE;
    const RoomSettings *settings = settings_to_change(lobby, room, now_ms);
    if (action == ACTION_MODE) {
        lobby->mode = settings->mode;
        return DIALOG_MODES;
    }
    if (action == ACTION_MAZE)
        return open_mazes(lobby, room, settings, now_ms);
    if (action == ACTION_DIFFICULTY && modes[settings->mode].daily)
        room_state_remark(room, REMARK_NOTICE, now_ms, "The daily is on normal for everybody.");
    else
        step_setting(lobby, client, action, now_ms);
    return DIALOG_NONE;
}

static void move_mark(Lobby *lobby, const Welcome *welcome, Dialog list, Action action)
{
    if (list == DIALOG_STAGES)
        lobby->stage =
            progress_step_on_map(&lobby->progress, &welcome->journey, lobby->stage, action);
    else if (list == DIALOG_MAZES)
        maze_list_move(&lobby->mazes, welcome, action_rows_down(action));
    else if (action_rows_down(action) != 0)
        do
            lobby->mode =
                (ModeId)wrap_once((int)lobby->mode + action_rows_down(action), MODE_COUNT);
        while (!lobby_offers_mode(welcome, lobby->mode));
}

static bool choose_marked(Lobby *lobby, Client *client, Dialog list, int64_t now_ms)
{
    if (list == DIALOG_MAZES)
        return maze_list_choose(&lobby->mazes, client, now_ms);
    if (list == DIALOG_STAGES)
        return choose_mode(lobby, client, MODE_JOURNEY, lobby->stage, now_ms);
    return lobby->mode == settings_to_change(lobby, &client->room_state, now_ms)->mode ||
           choose_mode(lobby, client, lobby->mode, 0, now_ms);
}

/* The key that opened a list steps through it. */
static Action action_in_list(Dialog list, Key key)
{
    if (keymap_action(KEYS_LOBBY, key) != (list == DIALOG_MODES ? ACTION_MODE : ACTION_MAZE))
        return keymap_action(KEYS_LIST, key);
    return list == DIALOG_STAGES ? ACTION_RIGHT : ACTION_DOWN;
}

Dialog lobby_press(Lobby *lobby, Client *client, Dialog list, Key key, int64_t now_ms)
{
    Action action = action_in_list(list, key);
    if (action == ACTION_QUIT)
        return DIALOG_QUIT;
    if (action == ACTION_BACK ||
        (action == ACTION_ACCEPT && choose_marked(lobby, client, list, now_ms)))
        return DIALOG_NONE;
    move_mark(lobby, &client->room_state.welcome, list, action);
    return list;
}

void lobby_keep_maze(Lobby *lobby, Client *client, int64_t now_ms)
{
    RoomState *room = &client->room_state;
    if (!room->snapshot.brought || !lobby->folder)
        room_state_remark(room, REMARK_NOTICE, now_ms,
                          lobby->folder ? "Nobody has brought a maze."
                                        : "A guest can't keep files.");
    else
        lobby->keeping |= client_fetch_maze(client, room->snapshot.settings.maze);
}

static void keep_fetched(Lobby *lobby, Client *client)
{
    grid_free(&lobby->to_keep.drawing);
    lobby->to_keep = client->fetched;
    client->fetched.drawing = (Grid){0};
    lobby->keeping = false;
}

static void apply_preset(Lobby *lobby, Client *client, const LobbyPreset *preset, int64_t now_ms)
{
    RoomState *room = &client->room_state;
    bool has_maze = preset->maze.name[0] != '\0';
    if ((!preset->has_mode && !has_maze && !preset->wants_partner) || !may_change(room, now_ms))
        return;
    if (!room_state_is_between_games(room)) {
        room_state_remark(room, REMARK_NOTICE, now_ms,
                          "A game is under way, so its settings stay.");
        return;
    }
    /* A room that is set to a mode with mazes of its own would never show the maze that was asked
     * for. */
    if (preset->has_mode || !modes[room->snapshot.settings.mode].takes_maze)
        choose_mode(lobby, client, preset->mode, preset->stage, now_ms);
    SettingsChange change = {.values.bots = 1, .has_bots = preset->wants_partner};
    TEXT_COPY(change.values.maze, preset->maze.name);
    if (preset->maze.drawing.tiles)
        client_bring_maze(client, &preset->maze, now_ms);
    else if (has_maze || preset->wants_partner)
        send_change(client, change, now_ms);
}

Dialog lobby_advance(Lobby *lobby, Client *client, Dialog dialog, int64_t now_ms)
{
    const RoomState *room = &client->room_state;
    progress_merge(&lobby->progress, &room->earned);
    if (lobby->preset && client_has_seat(client)) {
        apply_preset(lobby, client, lobby->preset, now_ms);
        lobby->preset = NULL;
    }
    if (lobby->keeping && client->fetched.drawing.tiles && room->snapshot.brought &&
        strcmp(client->fetched.name, room->snapshot.settings.maze) == 0)
        keep_fetched(lobby, client);
    if (dialog_is_list(dialog) &&
        !(room_state_is_between_games(room) && room_state_is_leader(room)))
        dialog = DIALOG_NONE;
    if (dialog == DIALOG_MAZES)
        maze_list_advance(&lobby->mazes, client);
    else
        maze_list_close(&lobby->mazes);
    grid_free(&client->fetched.drawing);
    return dialog;
}
