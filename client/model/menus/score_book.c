#include "client/model/menus/score_book.h"

#include <stdlib.h>

void score_book_free(ScoreBook *book)
{
    free(book->list.scores);
    *book = (ScoreBook){0};
}

static bool starts_table(const ScoreList *list, int index)
{
    return index == 0 || !scores_share_table(&list->scores[index - 1], &list->scores[index]);
}

/* Of the book's mode, or of any. */
static void open_at_newest(ScoreBook *book, bool any_mode)
{
    int tables[MODE_COUNT] = {0};
    const ScoreEntry *newest = NULL;
    book->page = 0;
    for (int i = 0; i < book->list.count; i++) {
        const ScoreEntry *entry = &book->list.scores[i];
        tables[entry->mode] += starts_table(&book->list, i);
        if ((any_mode || entry->mode == book->mode) &&
            (!newest || entry->ended_at > newest->ended_at)) {
            newest = entry;
            book->mode = entry->mode;
            book->page = tables[entry->mode] - 1;
        }
    }
}

void score_book_take(ScoreBook *book, ScoreList *list)
{
    score_book_free(book);
    book->list = *list;
    *list = (ScoreList){0};
    open_at_newest(book, true);
}

ScorePage score_book_page(const ScoreBook *book)
{
    ScorePage page = {0};
    for (int i = 0; i < book->list.count; i++) {
        if (book->list.scores[i].mode != book->mode)
            continue;
        page.page_count += starts_table(&book->list, i);
        if (page.page_count == book->page + 1 && page.row_count++ == 0)
            page.rows = &book->list.scores[i];
    }
    return page;
}

void score_book_turn(ScoreBook *book, Action action)
{
    int page_count = score_book_page(book).page_count;
    if (action_columns_right(action) != 0) {
        book->mode = (ModeId)wrap_once((int)book->mode + action_columns_right(action), MODE_COUNT);
        open_at_newest(book, false);
    } else if (page_count > 0) {
        book->page = wrap_once(book->page + action_rows_down(action), page_count);
    }
}
