#include "client/view/hud/hud.h"

#include "common/base/text.h"

enum { GAP_COLUMNS = 2 };

void medals_write(Pen *pen, const Snapshot *snapshot)
{
    int won = medals_won(&snapshot->medals, snapshot->state.score);
    Phrase parts[MEDAL_COUNT];
    int columns = -GAP_COLUMNS;
    for (int medal = 0; medal < MEDAL_COUNT; medal++) {
        parts[medal] = phrase_format("%s%s %d", medal == won - 1 ? "★ " : "", medal_words[medal],
                                     snapshot->medals.scores[medal]);
        columns += text_columns(parts[medal].text) + GAP_COLUMNS;
    }
    pen_to_column(pen, (pen->area.width - columns) / 2);
    for (int medal = 0; medal < MEDAL_COUNT && snapshot->medals.scores[medal]; medal++)
        pen_print(pen, medal == won - 1 ? style_bold(INK_PLAYER) : style_plain(INK_TEXT), "%s%*s",
                  parts[medal].text, GAP_COLUMNS, "");
    if (!snapshot->medals.scores[0])
        pen_centre(pen, style_plain(INK_FAINT), "Bots are setting the medals");
    pen_down(pen, 1);
}

void medals_write_streak(Pen *pen, const Streak *streak)
{
    int days = streak_length(streak);
    if (days == 0)
        return;
    pen_centre(pen, style_plain(INK_GOOD), "Your streak is %d day%s%s\n", days, days > 1 ? "s" : "",
               streak->played ? ", with today" : ". Keep it going!");
}
