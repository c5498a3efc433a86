/* Whatever an ssh guest asks for becomes printable text, which makes a hello that can be read. The
 * lines are a user name, a command, a terminal's type, and then variables' names and values. */
#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "client/guest/wishes.h"
#include "common/base/text.h"
#include "protocol/client_message.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const char *next_line(char **text)
{
    return *text ? strsep(text, "\n") : "";
}

static void check_printable(const char *text)
{
    while (*text)
        assert(text_is_printable(text_next(&text)));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *whole = strndup((const char *)data, size), *rest = whole;
    Wishes wishes = {0};
    Problem problem = {""};
    wishes_take_user(&wishes, next_line(&rest));
    assert(wishes_take_command(&wishes, next_line(&rest), &problem) == !problem.text[0]);
    wishes_take_terminal(&wishes, next_line(&rest));
    while (rest) {
        const char *name = next_line(&rest);
        wishes_take_variable(&wishes, name, next_line(&rest));
    }
    free(whole);
    check_printable(problem.text);
    check_printable(wishes.terminal_type);

    ClientMessage hello = {.type = CLIENT_HELLO, .greeting.protocol = PROTOCOL_VERSION}, read;
    TEXT_COPY(hello.greeting.key, wishes.key);
    TEXT_COPY(hello.greeting.token, wishes.seat_code);
    TEXT_COPY(hello.greeting.room, wishes.room);
    TEXT_COPY(hello.greeting.name, wishes.name);
    Buffer line = {0};
    client_message_encode(&hello, &line);
    line.bytes[line.length - 1] = '\0';
    assert(client_message_decode((Line){line.bytes, line.length - 1}, &read, &problem));
    assert(strcmp(read.greeting.key, wishes.key) == 0 && !read.greeting.knock);
    buffer_free(&line);
    return 0;
}
