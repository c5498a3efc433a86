#include "client/view/status_row.h"

#include "client/view/panel.h"
#include "common/base/numbers.h"
#include "common/base/text.h"

enum { HEADLINE_MS = 5000, LEAST_NAME_COLUMNS = 4, PICK_COLUMNS = 4 };

bool status_row_write_headline(Pen *pen, const Scene *scene)
{
    const Remark *headline = &scene->mirror->headline;
    int64_t until_ms = headline->at_ms + HEADLINE_MS;
    for (const char *text = headline->text; *text; until_ms += HEADLINE_MS) {
        const char *mark = panel_speaker_mark(headline, text);
        if (canvas_before(pen->canvas, until_ms)) {
            pen_print(pen, style_plain(INK_FAINT), "%s", mark);
            pen_row_of(pen, scene_remark_style(scene, headline), text);
            return true;
        }
        text = pen_after_row(text, pen_columns_left(pen) - text_columns(mark));
    }
    return false;
}

static Hint kick_keys(const KickPage *page, const Mirror *mirror)
{
    if (mirror->room.watcher_count > 0 && page->watcher_count == 0)
        return hint_make(KEYS_KICK, " {key} spectators  {hint}", ACTION_NEXT_ROW, ACTION_BACK);
    if (page->watcher_count > 0 &&
        (mirror->room.watcher_count > page->watcher_count || mirror_other_people(mirror) > 0))
        return hint_make(KEYS_KICK, " {hint}  {hint}", ACTION_NEXT_ROW, ACTION_BACK);
    return hint_make(KEYS_KICK, " {hint}", ACTION_BACK);
}

static void write_kick_question(Pen *pen, const Scene *scene, const KickPage *page)
{
    bool of_players = page->watcher_count == 0;
    Hint keys = kick_keys(page, scene->mirror);
    pen_print(pen, style_bold(INK_ALERT), of_players ? "Kick whom? " : "Kick which spectator? ");
    int count = of_players ? max_int(mirror_other_people(scene->mirror), 1) : page->watcher_count;
    int name_columns = (pen_columns_left(pen) - text_columns(keys.text)) / count - PICK_COLUMNS;
    for (int pick = 0; pick < MAX_PLAYERS; pick++) {
        const char *name = kick_page_name(page, scene->mirror, pick);
        if (!name)
            continue;
        pen_print(pen, style_bold(INK_KEY), " %s ",
                  keymap_key_name(KEYS_KICK, (Action)(ACTION_PICK + pick)).text);
        pen_fit(pen, style_plain(scene_player_ink(scene, of_players ? pick : NOBODY)), name,
                max_int(name_columns, LEAST_NAME_COLUMNS));
        pen_print(pen, style_plain(INK_TEXT), " ");
    }
    pen_hint(pen, keys);
}

static void write_knock(Pen *pen, const Visitor *knock)
{
    static const char knocking[] = " is knocking ";
    Hint keys = hint_make(KEYS_GAME, "  {hint}   {hint}", ACTION_LET_IN, ACTION_TURN_AWAY);
    Style style = style_on(INK_DARK, INK_KEY);
    pen_print(pen, style, " ");
    pen_fit(pen, style, knock->name,
            pen_columns_left(pen) - text_columns(knocking) - text_columns(keys.text));
    pen_print(pen, style, "%s", knocking);
    pen_hint(pen, keys);
}

/* False if nobody else is. */
static bool write_offline(Pen *pen, const Scene *scene)
{
    const Snapshot *room = &scene->mirror->room;
    int count = 0;
    for (int i = 0; i < room->roster_count; i++) {
        const RosterEntry *seat = &room->roster[i];
        if (!seat->offline || seat->id == scene->own_id)
            continue;
        pen_print(pen, style_plain(INK_TEXT), "%s", count++ ? ", " : "");
        pen_fit(pen, style_bold(scene_player_ink(scene, seat->id)), seat->name, 12);
    }
    if (count > 0)
        pen_print(pen, style_bold(INK_ALERT), " %s offline, and may be back.",
                  count > 1 ? "are" : "is");
    return count > 0;
}

static Hint hint_for_scene(const Scene *scene)
{
    if (scene->own_id == NOBODY)
        return hint_make(KEYS_GAME, "You are watching.   {hint}", ACTION_PLANS);
    if (mirror_is_between_games(scene->mirror) || scene->mirror->room.phase == PHASE_COUNTDOWN)
        return hint_make(KEYS_GAME, "Eat every dot. Steer with {sets}.", ACTION_UP);
    return hint_make(KEYS_PLAY, "{hint}   {hint}   {hint}   {hint}", ACTION_CALL_HELP,
                     ACTION_CALL_COOKIE, ACTION_CALL_WAIT, ACTION_PLANS);
}

static void write_hint(Pen *pen, const Scene *scene, const Controls *controls)
{
    pen_hint(pen, hint_for_scene(scene));
    if (controls->invites && !controls_show_invites(controls, scene->mirror))
        pen_hint(pen, hint_make(KEYS_GAME, "   {hint}", ACTION_INVITE));
}

void status_row_write(Pen *pen, const Scene *scene, const Controls *controls)
{
    if (controls->dialog == DIALOG_CHAT) {
        pen_print(pen, style_bold(INK_KEY), "Say: ");
        pen_typing(pen, controls->chat.text, pen_columns_left(pen));
        if (!controls->chat.text[0])
            pen_hint(pen, hint_make(KEYS_CHAT, "  {hint}, {hint}, {sets} still steer",
                                    ACTION_ACCEPT, ACTION_BACK, ACTION_UP));
    } else if (controls->dialog == DIALOG_KICK) {
        write_kick_question(pen, scene, &controls->kick);
    } else if (controls->knock_id) {
        write_knock(pen, &scene->mirror->room.knock);
    } else if (!status_row_write_headline(pen, scene) && !write_offline(pen, scene)) {
        write_hint(pen, scene, controls);
    }
}
