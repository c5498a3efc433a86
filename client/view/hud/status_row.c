#include "client/view/hud/hud.h"

#include "common/base/numbers.h"
#include "common/base/text.h"

enum { HEADLINE_MS = 5000, LEAST_NAME_COLUMNS = 4, SHORT_NAME_COLUMNS = 12, PICK_COLUMNS = 4 };

bool status_row_write_headline(Pen *pen, const Scene *scene)
{
    const Remark *headline = &scene->room->headline;
    int64_t until_ms = headline->at_ms + HEADLINE_MS;
    for (const char *text = headline->text; *text; until_ms += HEADLINE_MS) {
        const char *mark = panel_speaker_mark(headline, text);
        if (canvas_before(pen->canvas, until_ms)) {
            pen_print(pen, style_plain(INK_FAINT), "%s", mark);
            pen_row_of(pen, scene_remark_style(headline), text);
            return true;
        }
        text = pen_after_row(text, pen_columns_left(pen) - text_columns(mark));
    }
    return false;
}

/* The bar behind the text runs out with the boss's time. */
static void write_draining(Pen *pen, const char *text, const WireBoss *boss)
{
    int full_ticks = bosses[boss->kind].exposed_tenths * TICKS_PER_SECOND / 10;
    Pen bar = *pen;
    if (boss->exposed_ticks < full_ticks)
        bar.area.width = bar.area.width * boss->exposed_ticks / full_ticks;
    pen_fit(pen, style_bold(INK_BRIGHT), text, pen_columns_left(pen));
    pen_print(&bar, style_on(INK_BRIGHT, INK_HUNTED), "%s", text);
    canvas_fill(bar.canvas, (Rect){bar.at.x, bar.at.y, pen_columns_left(&bar), bar.area.height},
                ' ', style_on(INK_BRIGHT, INK_HUNTED));
}

void status_row_write_advice(Pen *pen, const Scene *scene)
{
    const WireState *state = &scene->room->snapshot.state;
    const WireTeam *team = &state->team;
    if (scene->room->snapshot.phase != PHASE_PLAYING)
        return;
    bool is_exposed = team->boss.exposed_ticks > 0, is_pinned = false;
    for (int i = 0; i < state->ghost_count; i++)
        is_pinned |= state->ghosts[i].state == GHOST_PINNED;
    const Boss *boss = &bosses[team->boss.kind];
    const char *const *advice = is_exposed ? boss->to_hurt : boss->to_expose;
    bool has_own_job =
        advice[1] && scene->own_id != NOBODY && !room_state_is_shared(scene->room) &&
        scene->own_id == (team->crown.present ? team->crown.carrier : team->boss.mark);
    const char *text = is_pinned ? PINNED_ADVICE : advice[has_own_job];
    if (text && is_exposed)
        write_draining(pen, text, &team->boss);
    else if (team->boss.blasts.count > 0)
        pen_fit(pen, style_bold(INK_ALERT), STRIKE_ADVICE, pen_columns_left(pen));
    else if (text)
        pen_fit(pen, style_bold(INK_KEY), text, pen_columns_left(pen));
}

static Hint people_keys(const PeoplePage *page, const RoomState *room)
{
    if (room->snapshot.watcher_count > 0 && page->watcher_count == 0)
        return hint_make(KEYS_PEOPLE, " {key} spectators  {hint}", ACTION_NEXT_ROW, ACTION_BACK);
    if (page->watcher_count > 0 &&
        (room->snapshot.watcher_count > page->watcher_count || room_state_other_people(room) > 0))
        return hint_make(KEYS_PEOPLE, " {hint}  {hint}", ACTION_NEXT_ROW, ACTION_BACK);
    return hint_make(KEYS_PEOPLE, " {hint}", ACTION_BACK);
}

/* The name of somebody who is muted is faint, and the same key undoes that. */
static void write_people(Pen *pen, const Scene *scene, const PeoplePage *page, const char *verb)
{
    bool of_players = page->watcher_count == 0;
    Hint keys = people_keys(page, scene->room);
    pen_print(pen, style_bold(INK_ALERT), of_players ? "%s whom? " : "%s which spectator? ", verb);
    int count = of_players ? max_int(room_state_other_people(scene->room), 1) : page->watcher_count;
    int name_columns = (pen_columns_left(pen) - text_columns(keys.text)) / count - PICK_COLUMNS;
    for (int pick = 0; pick < MAX_PLAYERS; pick++) {
        const char *name = people_page_name(page, scene->room, pick);
        if (!name)
            continue;
        pen_print(pen, style_bold(INK_KEY), " %s ",
                  keymap_key_name(KEYS_PEOPLE, (Action)(ACTION_PICK + pick)).text);
        int ink = room_state_is_muted(scene->room, name)
                      ? INK_FAINT
                      : scene_player_ink(of_players ? pick : NOBODY);
        pen_fit(pen, style_plain(ink), name, max_int(name_columns, LEAST_NAME_COLUMNS));
        pen_print(pen, style_plain(INK_TEXT), " ");
    }
    pen_hint(pen, keys);
}

static void write_knock(Pen *pen, const Snapshot *snapshot, Hint keys)
{
    bool two = snapshot->knock_companion[0] != '\0';
    const char *knocking = two ? " knock " : " is knocking ";
    Style style = style_on(INK_DARK, INK_KEY);
    pen_print(pen, style, " ");
    int columns = pen_columns_left(pen) - text_columns(knocking) - text_columns(keys.text);
    if (two)
        columns = (columns - text_columns(" and ")) / 2;
    pen_fit(pen, style, snapshot->knock.name, columns);
    if (two) {
        pen_print(pen, style, " and ");
        pen_fit(pen, style, snapshot->knock_companion, columns);
    }
    pen_print(pen, style, "%s", knocking);
    pen_hint(pen, keys);
}

/* Names the teammates who are offline. False if there are none. */
static bool write_offline(Pen *pen, const Scene *scene)
{
    const Snapshot *snapshot = &scene->room->snapshot;
    int count = 0;
    for (int i = 0; i < snapshot->roster_count; i++) {
        const RosterEntry *seat = &snapshot->roster[i];
        if (!seat->offline || seat->id == scene->own_id)
            continue;
        pen_print(pen, style_plain(INK_TEXT), "%s", count++ ? ", " : "");
        pen_fit(pen, style_bold(scene_player_ink(seat->id)), seat->name, SHORT_NAME_COLUMNS);
    }
    if (count > 0)
        pen_print(pen, style_bold(INK_ALERT), " %s offline, and may be back.",
                  count > 1 ? "are" : "is");
    return count > 0;
}

static Hint hint_for_scene(const Scene *scene, const Controls *controls)
{
    const RoomState *room = scene->room;
    if (controls->waits_for_seat)
        return hint_make(KEYS_GAME, "You are watching, and get the next free seat.   {key} cancels",
                         ACTION_TAKE_SEAT);
    if (scene->own_id == NOBODY && room_state_has_free_seat(room))
        return hint_make(KEYS_GAME, "You are watching.   {hint}   {hint}", ACTION_TAKE_SEAT,
                         ACTION_PLANS);
    if (scene->own_id == NOBODY)
        return hint_make(KEYS_GAME, "You are watching.   {key} waits for a seat   {hint}",
                         ACTION_TAKE_SEAT, ACTION_PLANS);
    if (room_state_is_between_games(room) || room->snapshot.phase == PHASE_COUNTDOWN)
        return hint_make(
            KEYS_GAME,
            room->snapshot.state.team.boss.health > 0 ? "Beat the boss. Steer with {sets}."
            : modes[room->snapshot.mode].clock_ticks  ? "Race for points. Steer with {sets}."
                                                      : "Eat every dot. Steer with {sets}.",
            ACTION_UP);
    if (room->snapshot.roster_count > room_state_count_people(room))
        return hint_of_orders();
    return hint_make(KEYS_PLAY, "{hint}   {hint}   {hint}   {hint}", ACTION_CALL_HELP,
                     ACTION_CALL_COOKIE, ACTION_CALL_WAIT, ACTION_PLANS);
}

static void write_steerer(Pen *pen, const Scene *scene, int id)
{
    pen_fit(pen, style_bold(scene_player_ink(id)), room_state_name(scene->room, id),
            SHORT_NAME_COLUMNS);
    pen_print(pen, style_plain(INK_TEXT), " steers with ");
    pen_print(pen, style_bold(INK_KEY), "%s", scene_steering_keys(scene, id).text);
}

/* False unless two share the keyboard and need to be told something. */
static bool write_pair(Pen *pen, const Scene *scene, const Pair *pair)
{
    const RoomState *room = scene->room;
    if (!pair->second)
        return false;
    if (pair->second->connection != CONNECTION_SEATED) {
        pen_fit(pen, style_bold(INK_BRIGHT), pair->second_name, SHORT_NAME_COLUMNS);
        pen_hint(pen, !pair->sits_out ? (Hint){" is waiting for a seat."}
                      : room_state_has_free_seat(room)
                          ? hint_make(KEYS_GAME, " sits out.   {hint}", ACTION_TAKE_SEAT)
                          : (Hint){" sits out: the room is full."});
        return true;
    }
    if (room->snapshot.phase == PHASE_PLAYING)
        return false;
    write_steerer(pen, scene, scene->own_id);
    pen_print(pen, style_plain(INK_TEXT), ", ");
    write_steerer(pen, scene, pair->second->room_state.welcome.id);
    return true;
}

static void write_hint(Pen *pen, const Scene *scene, const Controls *controls)
{
    const RoomState *room = scene->room;
    if (controls->dialog == DIALOG_MAZES) {
        pen_hint(pen, (Hint){"A maze of your own goes to this room only."});
        return;
    }
    const char *lesson =
        room_state_stage(room) ? room_state_stage(room)->lesson : room->snapshot.twist_text;
    if (lesson[0] && room->snapshot.phase == PHASE_PLAYING && scene->own_id != NOBODY &&
        !controls->pair.sits_out) {
        pen_fit(pen, style_plain(INK_TEXT), lesson, pen_columns_left(pen));
        return;
    }
    if (room->snapshot.brought && controls->lobby.folder && room_state_is_between_games(room) &&
        !room_state_is_leader(room))
        pen_hint(pen, hint_make(KEYS_GAME, "The leader has brought this maze. {key} keeps a copy.",
                                ACTION_KEEP_MAZE));
    else if (!write_pair(pen, scene, &controls->pair))
        pen_hint(pen, hint_for_scene(scene, controls));
    if (controls->invites && !controls_show_invites(controls, scene->room))
        pen_hint(pen, hint_make(KEYS_GAME, "   {hint}", ACTION_INVITE));
}

/* The hint stays while it fits, for whoever finds that their steering keys have begun to type. */
static void write_chat_field(Pen *pen, const Controls *controls)
{
    Hint hint = hint_make(KEYS_CHAT,
                          pair_partner(&controls->pair) ? "  {hint}, {hint}, only {sets} steer"
                                                        : "  {hint}, {hint}, {sets} still steer",
                          ACTION_ACCEPT, ACTION_BACK, ACTION_UP);
    pen_print(pen, style_bold(INK_KEY), "Say: ");
    pen_typing(pen, controls->chat.text, pen_columns_left(pen));
    if (text_columns(hint.text) <= pen_columns_left(pen))
        pen_hint(pen, hint);
}

void status_row_write(Pen *pen, const Scene *scene, const Controls *controls)
{
    const Snapshot *snapshot = &scene->room->snapshot;
    if (controls->knock_id &&
        (controls->dialog == DIALOG_CHAT || dialog_lists_people(controls->dialog))) {
        Rect row_above = {pen->area.x, pen->area.y - 1, pen->area.width, 1};
        Pen above = pen_in(pen->canvas, row_above);
        write_knock(&above, snapshot,
                    hint_make(KEYS_CHAT, "  {key}, and then you can answer ", ACTION_BACK));
    }
    if (controls->dialog == DIALOG_CHAT) {
        write_chat_field(pen, controls);
    } else if (dialog_lists_people(controls->dialog)) {
        write_people(pen, scene, &controls->people,
                     controls->dialog == DIALOG_KICK ? "Kick"
                     : scene->room->muted[0][0]      ? "Mute or unmute"
                                                     : "Mute");
    } else if (controls->knock_id) {
        write_knock(pen, snapshot,
                    hint_make(KEYS_GAME, "  {hint}   {hint}", ACTION_LET_IN, ACTION_TURN_AWAY));
    } else if (!status_row_write_headline(pen, scene) && !write_offline(pen, scene)) {
        write_hint(pen, scene, controls);
    }
}
