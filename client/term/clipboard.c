#include "client/term/clipboard.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "client/term/device/escape.h"

/* As it comes, tmux ignores a program that sets the clipboard, but sets it when asked to. */
static void copy_through_tmux(const char *text)
{
    FILE *tmux = popen("tmux load-buffer -w - >/dev/null 2>&1", "w"); // NOLINT(cert-env33-c)
    if (!tmux)
        return;
    fputs(text, tmux);
    pclose(tmux);
}

void clipboard_copy(const char *text, Buffer *out)
{
    buffer_append_text(out, "\033]52;c;");
    escape_base64(out, text, strlen(text));
    buffer_append_text(out, "\a");
    if (getenv("TMUX"))
        copy_through_tmux(text);
}
