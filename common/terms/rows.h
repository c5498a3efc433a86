/* Each vocabulary in this folder is one list of rows, written as a macro: LIST(ROW) applies ROW to
 * every row. The enum, the words and each layer's own table are all made from that list, so they
 * cannot drift apart, and a row that lacks a column does not compile.
 *
 * A layer expands only the columns that it needs, so a row may name a sound or a colour that only
 * the client knows. Where a row needs code, the layer builds the function's name from the row's
 * word, and the build fails until that function exists.
 *
 * The words are sent and stored. They must never change. */
#pragma once

#define ROW_ID(id, ...) id,
#define ROW_WORD(id, word, ...) #word,
