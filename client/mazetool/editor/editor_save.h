/* Saving the editor's work, with the questions that keep any of it from being lost. */
#pragma once

#include "client/mazetool/editor/editor.h"

/* Both return whether the maze was saved. A failure leaves a message in the editor. */
bool editor_save(Editor *editor);
bool editor_save_as(Editor *editor);

/* True once the changes are saved, or the user has chosen to drop them. */
bool editor_may_leave(Editor *editor);

/* Offers each draft of the file in turn. Gives ACTION_YES if the sketch now holds one, ACTION_NO if
 * there is none or all were dropped, and ACTION_BACK if the user backs out. */
Action editor_offer_drafts(Editor *editor);
