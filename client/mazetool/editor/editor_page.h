/* The page on which one draws. Its `self` is an Editor. It ends, and sets the editor's request, for
 * whatever needs another page or another program. */
#pragma once

#include "client/mazetool/editor/editor.h"
#include "client/mazetool/kit/prompt.h"

extern const Page editor_page;

static inline Backdrop editor_backdrop(Editor *editor)
{
    return (Backdrop){editor->window, &editor_page, editor};
}
