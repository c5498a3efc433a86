#include <openssl/evp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "client/term/terminal.h"
#include "common/base/alloc.h"

/* As it comes, tmux ignores a program that sets the clipboard, but sets it when asked to. */
static void copy_through_tmux(const char *text)
{
    FILE *tmux = popen("tmux load-buffer -w - >/dev/null 2>&1", "w"); // NOLINT(cert-env33-c)
    if (!tmux)
        return;
    fputs(text, tmux);
    pclose(tmux);
}

void terminal_copy(Terminal *terminal, const char *text)
{
    (void)terminal;
    size_t length = strlen(text);
    unsigned char *encoded = alloc_zeroed(length / 3 + 2, 4);
    EVP_EncodeBlock(encoded, (const unsigned char *)text, (int)length);
    printf("\033]52;c;%s\a", encoded);
    fflush(stdout);
    free(encoded);
    if (getenv("TMUX"))
        copy_through_tmux(text);
}
