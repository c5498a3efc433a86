#include "protocol/commands.h"

#include <string.h>

static void write_word(const char *word, Buffer *out)
{
    /* Without quotes, a last dot or colon would pass for that of a sentence around it. */
    bool bare = !word[strspn(word, PLAIN_IN_A_SHELL)] && !strchr(".:", word[strlen(word) - 1]);
    const char *quote = bare ? "" : "'";
    buffer_append_text(out, quote);
    for (const char *next = word; *next; next++) {
        if (*next == '\'')
            buffer_append_text(out, "'\\'");
        buffer_append(out, next, 1);
    }
    buffer_append_text(out, quote);
}

void command_write_join(const char *address, Buffer *out)
{
    buffer_append_text(out, INVITE_COMMAND);
    write_word(address, out);
}

void command_write_ssh(const char *key, const char *host, int port, Buffer *out)
{
    buffer_printf(out, "ssh -p %d %s", port, key[0] == '-' ? "-- " : "");
    write_word(phrase_format("%s@%s", key[0] ? key : "play", host).text, out);
}
