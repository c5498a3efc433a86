#include "client/view/pages/pages.h"

#include "client/view/widgets/table.h"

enum { TABS_COLUMNS = 46 };

static void write_tabs(Pen *pen, ModeId chosen)
{
    pen_to_column(pen, (pen->area.width - TABS_COLUMNS) / 2);
    for (ModeId mode = 0; mode < MODE_COUNT; mode++) {
        pen_print(pen, mode == chosen ? style_on(INK_DARK, INK_PLAYER) : style_plain(INK_TEXT),
                  " %s ", modes[mode].name);
        pen_print(pen, style_plain(INK_TEXT), " ");
    }
}

static void write_terms(Pen *pen, const ScoreEntry *entry)
{
    pen_print(pen, style_bold(INK_BRIGHT), "%s, %s, team of %d", table_score_words(entry).maze,
              difficulty_names[entry->difficulty], entry->team_size);
    if (entry->lives != DEFAULT_LIVES)
        pen_print(pen, style_bold(INK_BRIGHT), ", lives %d", entry->lives);
}

static void write_row(Pen *pen, const ScoreEntry *entry)
{
    ScoreWords words = table_score_words(entry);
    pen_print(pen, style_plain(INK_TEXT), "%4d", entry->rank);
    pen_print(pen, style_bold(entry->rank == 1 ? INK_PLAYER : INK_BRIGHT), "%9d", entry->score);
    pen_print(pen, style_plain(INK_FAINT), "%7d  %-10s  ", entry->level, words.day);
    pen_fit(pen, style_plain(INK_TEXT), words.names, pen_columns_left(pen));
}

void score_page_write(Pen *pen, const ScoreBook *book)
{
    ScorePage page = score_book_page(book);
    int gap = pen_rows_left(pen) > page.row_count + 4;
    write_tabs(pen, book->mode);
    pen_down(pen, 1 + gap);
    if (page.row_count == 0) {
        pen_centre(pen, style_plain(INK_FAINT), "No %s game has been played on this machine yet.",
                   modes[book->mode].name);
        return;
    }
    write_terms(pen, page.rows);
    pen_right(pen, style_plain(INK_FAINT), " table %d of %d", book->page + 1, page.page_count);
    pen_down(pen, 1 + gap);
    pen_print(pen, style_plain(INK_FAINT), "%4s%9s%7s  %-10s  %s", "Rank", "Score",
              modes[book->mode].has_stages ? "Stage" : "Level", "Date", "Team");
    for (int i = 0; i < page.row_count; i++) {
        pen_down(pen, 1);
        write_row(pen, &page.rows[i]);
    }
}
