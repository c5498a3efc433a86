/* The body of the menu's Scores page. */
#pragma once

#include "client/model/menus/score_book.h"
#include "client/view/widgets/pen.h"

void score_page_write(Pen *pen, const ScoreBook *book);
