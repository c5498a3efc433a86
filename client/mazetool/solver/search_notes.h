/* The numbers and the words that explain a search's last step. Each writes down a pen's area. */
#pragma once

#include "client/mazetool/solver/stepper.h"
#include "client/view/widgets/pen.h"

/* The columns that the figures need for the longest path of this maze. */
int search_notes_columns(const Stepper *stepper);
/* The counts, the tile in hand, its edges, and as much of the stack or the queue as fits. */
void search_notes_figures(Pen *pen, const Stepper *stepper, const Runner *runner);
void search_notes_sentence(Pen *pen, const Stepper *stepper, const Runner *runner);
void search_notes_legend(Pen *pen, bool with_stack, bool with_queue);

enum { METHOD_COLUMNS = 34 };
/* The search in a few lines, of which the one that just ran stands out. */
void search_notes_method(Pen *pen, const Stepper *stepper, const Runner *runner);
