/* Writes lines of text down an area of the canvas, and never outside it. */
#pragma once

#include <stddef.h>

#include "client/view/draw/canvas.h"
#include "client/view/widgets/hint.h"
#include "common/base/problem.h"

typedef struct {
    Canvas *canvas;
    Rect area;
    Point at;
} Pen;

Pen pen_in(Canvas *canvas, Rect area);
/* What a box takes beyond its inside. */
enum { FRAME_COLUMNS = 4, FRAME_ROWS = 2 };
/* Clears and frames `area`, and returns a pen for its inside. The title may be empty. */
Pen pen_in_box(Canvas *canvas, Rect area, const char *title, int ink);

/* The same for a box in the middle of the canvas, which dims all that is behind it. */
Pen pen_in_dialog(Canvas *canvas, int columns, int rows, const char *title, int ink);
/* A pen for the lower edge of the frame around that inside. */
Pen pen_on_lower_edge(const Pen *inside);
/* Moves up out of the area, so that a list of `rows` shows its `marked` row as near the middle as
 * it can. Returns how many rows are then hidden above. */
int pen_scroll(Pen *pen, int marked, int rows);

/* To the start of a row further down. */
void pen_down(Pen *pen, int rows);
void pen_to_column(Pen *pen, int column);
int pen_columns_left(const Pen *pen);
/* Counting the present one. */
int pen_rows_left(const Pen *pen);

/* With pen_print and pen_centre, a format that ends in a newline moves the pen down a row. */
void pen_print(Pen *pen, Style style, const char *format, ...) PRINTF_LIKE(3);
/* These two place their text in the present row, and leave the pen in its column. */
void pen_right(const Pen *pen, Style style, const char *format, ...) PRINTF_LIKE(3);
void pen_centre(Pen *pen, Style style, const char *format, ...) PRINTF_LIKE(3);
/* Ends in an ellipsis if it is wider than `max_columns`. */
void pen_fit(Pen *pen, Style style, const char *text, int max_columns);
/* It may have several rows. */
void pen_hint(Pen *pen, Hint hint);
void pen_centre_hint(Pen *pen, Hint hint);
/* Writes what each key does in that context, one to a row. */
void pen_key_list(Pen *pen, KeyContext context);
/* Text being typed, and the caret. It scrolls to keep its end in sight. */
void pen_typing(Pen *pen, const char *text, int max_columns);
/* These three write a figure and a space. */
enum { FIGURE_COLUMNS = 4 };
void pen_player(Pen *pen, PlayerPose pose);
void pen_ghost(Pen *pen, GhostPose pose);
void pen_prop(Pen *pen, PropPose pose);
/* In a list, a player stands before the marked row. Returns the style for the row's words. */
Style pen_begin_row(Pen *pen, bool marked);
/* A line of `columns`, of which `part` in `whole` is filled. */
void pen_meter(Pen *pen, int ink, int64_t part, int64_t whole, int columns);

/* Writes the start of `text` in the rest of the row, up to a word's end, and returns the rest. */
const char *pen_row_of(Pen *pen, Style style, const char *text);
/* These two write all of it, and move to the row below. */
void pen_wrap(Pen *pen, Style style, const char *text);
void pen_wrap_centred(Pen *pen, Style style, const char *text);
/* What is left of `text` after one wrapped row. */
const char *pen_after_row(const char *text, int columns);
/* How many bytes of `text` fit in `columns`, where a row may end at any character. */
int pen_bytes_within(const char *text, int columns);
int pen_count_rows(const char *text, int columns);
