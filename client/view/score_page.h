/* The body of the menu's Scores page. */
#pragma once

#include "client/model/score_book.h"
#include "client/view/pen.h"

void score_page_write(Pen *pen, const ScoreBook *book);
