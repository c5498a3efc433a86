/* A prompt is a box over a page, which asks one thing and returns the answer. */
#pragma once

#include "client/mazetool/kit/window.h"

/* Gives ACTION_YES, ACTION_NO or ACTION_BACK. `yes` and `no` say what those keys will do. */
Action prompt_ask(const Page *behind, const char *title, const char *question, const char *yes,
                  const char *no);
/* Lets the user change `text`, or type over it. Returns false if they back out. */
bool prompt_text(const Page *behind, const char *title, const char *question, char *text,
                 size_t size);
void prompt_help(const Page *behind, KeyContext context);
