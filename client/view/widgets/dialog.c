#include "client/view/widgets/dialog.h"

#include "client/view/widgets/pen.h"
#include "common/base/numbers.h"

enum {
    HELP_COLUMNS = 80,
    HELP_ROWS = 24,
    KEYS_COLUMNS = 28,
    LEGEND_ROWS = 5,
    LEGEND_ENTRIES_A_ROW = 4,
    /* The legend's rows close up when the power-ups need more than one of them. */
    LEGEND_PITCH = (int)ITEM_COUNT > LEGEND_ENTRIES_A_ROW ? 1 : 2,
    QUIT_COLUMNS = 46
};

static const char *const rules[] = {
    "Eat every dot, together. Score and lives belong to the team.",
    "Press a turn early: it is kept until it can be taken.",
    "A caught player is down, and costs a life unless a teammate touches it within 10 s. "
    "Everybody down at once costs just one life.",
    "A power cookie turns the ghosts blue, and anybody can eat them: 200, 400, 800, 1600. "
    "They flash before it ends.",
    "Openings in the edge are tunnels.",
    NULL,
};

static const char *const team_rules[] = {
    "Eat every dot, together. A touch revives a caught teammate, and pays.",
    "Gates are open while one of you stands on a plate, and a moment longer.",
    "Link: stay in line until the dotted line turns solid. It then stuns a ghost.",
    "Pincer: keep an edible ghost between you until the line is solid, and eat it.",
    "Relay: take turns to eat ghosts. A power-up helps the whole team.",
    NULL,
};

/* Writes a caption, and leaves the pen before it, for the figure. */
static Pen *entry(Pen *pen, int index, const char *caption)
{
    int column = index % LEGEND_ENTRIES_A_ROW * pen->area.width / LEGEND_ENTRIES_A_ROW;
    if (index > 0 && column == 0)
        pen_down(pen, LEGEND_PITCH);
    pen_to_column(pen, column + FIGURE_COLUMNS);
    pen_print(pen, style_plain(INK_TEXT), "%s", caption);
    pen_to_column(pen, column);
    return pen;
}

static void write_legend(Pen *pen)
{
    pen_player(entry(pen, 0, "you"), (PlayerPose){.dir = DIR_RIGHT, .ink = INK_PLAYER});
    pen_player(entry(pen, 1, "teammate"),
               (PlayerPose){.dir = DIR_RIGHT, .ink = INK_PLAYER + 1, .number = 2});
    pen_player(entry(pen, 2, "safe"),
               (PlayerPose){POSE_SAFE, DIR_RIGHT, .ink = INK_PLAYER, .blink = true});
    pen_player(entry(pen, 3, "down"), (PlayerPose){POSE_DOWN, .ink = INK_PLAYER + 1});
    pen_ghost(entry(pen, 4, "wandering"), (GhostPose){.state = GHOST_WANDER});
    pen_ghost(entry(pen, 5, "chasing"), (GhostPose){.state = GHOST_CHASE});
    pen_ghost(entry(pen, 6, "edible"), (GhostPose){.state = GHOST_HUNTED});
    pen_ghost(entry(pen, 7, "going home"), (GhostPose){.state = GHOST_RETURNING});
    for (int i = 0; i < FIRST_GHOSTS; i++)
        pen_ghost(
            entry(pen, 8 + i, phrase_format("%s, %s", characters[i].name, characters[i].role).text),
            (GhostPose){.state = GHOST_WANDER, .character = i});
}

static void write_team_legend(Pen *pen)
{
    pen_prop(entry(pen, 0, "shut gate"), (PropPose){PROP_SHUT_GATE, DIR_RIGHT, INK_GATE, 0});
    pen_prop(entry(pen, 1, "open gate"), (PropPose){PROP_OPEN_GATE, DIR_RIGHT, INK_GATE, 0});
    pen_prop(entry(pen, 2, "plate"), (PropPose){PROP_PLATE, DIR_RIGHT, INK_GATE, 0});
    pen_prop(entry(pen, 3, "link"), (PropPose){PROP_LINK_STEP, DIR_RIGHT, INK_KEY, 0});
    pen_ghost(entry(pen, 4, "stunned"), (GhostPose){.state = GHOST_STUNNED});
    pen_ghost(entry(pen, 5, "wandering"), (GhostPose){.state = GHOST_WANDER});
    pen_ghost(entry(pen, 6, "chasing"), (GhostPose){.state = GHOST_CHASE});
    pen_ghost(entry(pen, 7, "edible"), (GhostPose){.state = GHOST_HUNTED});
    for (Item item = 0; item < ITEM_COUNT; item++)
        pen_prop(entry(pen, 8 + (int)item, item_facts[item].caption), pose_of_item(item));
}

static Pen begin_column(const Pen *box, int column, int width, const char *heading)
{
    Rect area = {box->area.x + column, box->area.y, width, box->area.height};
    Pen pen = pen_in(box->canvas, area);
    pen_print(&pen, style_bold(INK_PLAYER), "%s\n", heading);
    return pen;
}

void dialog_draw_help(Canvas *canvas, KeyContext context, ModeId mode)
{
    bool teamwork = modes[mode].teamwork;
    Rect area = rect_centred(canvas_bounds(canvas), HELP_COLUMNS, HELP_ROWS);
    bool roomy = area.width == HELP_COLUMNS && area.height >= HELP_ROWS - 1;
    Pen box = pen_in_box(canvas, area, "HOW TO PLAY", INK_KEY);
    Pen pen = begin_column(&box, 0, KEYS_COLUMNS, "Keys");
    pen_key_list(&pen, context);
    pen = begin_column(&box, KEYS_COLUMNS, box.area.width - KEYS_COLUMNS, "Rules");
    if (context & KEYS_PLAY) {
        pen_hint(&pen, hint_of_orders());
        pen_down(&pen, 1);
    }
    for (const char *const *rule = teamwork ? team_rules : rules; *rule; rule++) {
        if (pen_count_rows(*rule, pen.area.width) > pen_rows_left(&pen))
            break;
        pen_wrap(&pen, style_plain(INK_TEXT), *rule);
        pen_down(&pen, roomy);
    }
    if (roomy) {
        pen_down(&box, box.area.height - LEGEND_ROWS);
        (teamwork ? write_team_legend : write_legend)(&box);
    }
    pen = pen_on_lower_edge(&box);
    pen_centre_hint(&pen, (Hint){" " ANY_KEY " closes this "});
}

void dialog_draw_quit(Canvas *canvas, const char *question, const char *warning, bool offers_rooms)
{
    Pen pen = pen_in_dialog(canvas, QUIT_COLUMNS, warning ? 7 : 6, "QUIT", INK_ALERT);
    pen_down(&pen, 1);
    pen_centre(&pen, style_bold(INK_BRIGHT), "%s\n", question);
    if (warning)
        pen_centre(&pen, style_bold(INK_ALERT), "%s\n", warning);
    pen_centre_hint(&pen, hint_make(KEYS_QUESTION,
                                    offers_rooms ? "{hint}   {hint}   {hint}" : "{hint}   {hint}",
                                    ACTION_YES, ACTION_NO, ACTION_OTHER_ROOM));
}

bool dialog_draw_too_small(Canvas *canvas)
{
    if (canvas->width >= MIN_COLUMNS && canvas->height >= MIN_ROWS)
        return false;
    Phrase why = phrase_format("Terminal too small: it is %dx%d, and needs %dx%d.", canvas->width,
                               canvas->height, MIN_COLUMNS, MIN_ROWS);
    int columns = min_int(canvas->width, 24);
    Pen pen = pen_in(
        canvas, rect_centred(canvas_bounds(canvas), columns, pen_count_rows(why.text, columns)));
    pen_wrap(&pen, style_bold(INK_BRIGHT), why.text);
    return true;
}
