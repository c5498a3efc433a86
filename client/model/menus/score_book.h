/* The menu's Scores page: a mode at a time, and one of its tables at a time. */
#pragma once

#include "client/input/keymap.h"
#include "protocol/reports.h"

/* Zeroed, it is empty. */
typedef struct {
    ScoreList list; /* owned; the rows of a table follow each other */
    ModeId mode;
    int page; /* from 0 */
} ScoreBook;

typedef struct {
    const ScoreEntry *rows;
    int row_count;
    int page_count; /* of the mode */
} ScorePage;

/* Takes over the list's memory, and opens at the table that was played last. */
void score_book_take(ScoreBook *book, ScoreList *list);
void score_book_free(ScoreBook *book);
/* Left and right change the mode, up and down the table. */
void score_book_turn(ScoreBook *book, Action action);
ScorePage score_book_page(const ScoreBook *book);
