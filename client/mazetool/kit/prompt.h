/* Boxes over a page, which ask one thing and return the answer. */
#pragma once

#include "client/mazetool/kit/window.h"

/* The page behind the box. It is still drawn, and its time still passes. */
typedef struct {
    Window *window;
    const Page *page;
    void *self;
} Backdrop;

/* Gives ACTION_YES, ACTION_NO or ACTION_BACK. `yes` and `no` say what those keys will do. */
Action prompt_ask(Backdrop backdrop, const char *title, const char *question, const char *yes,
                  const char *no);
/* Lets the user change `text`, or type over it. False if they back out. */
bool prompt_text(Backdrop backdrop, const char *title, const char *question, char *text,
                 size_t size);
void prompt_help(Backdrop backdrop, KeyContext context);
