#include "tests/rooms/guests.h"

#include <stdio.h>
#include <string.h>

#include "common/base/numbers.h"

enum { MAX_GUESTS = 2048 };

static MemoryServer server;
static Guest guests[MAX_GUESTS];
static int guest_count;
static Buffer quoted;

static void hang_everybody_up(void)
{
    for (int i = 0; i < guest_count; i++)
        hang_up(&guests[i]);
}

int close_server(void **cmocka_state)
{
    (void)cmocka_state;
    hang_everybody_up();
    while (guest_count > 0)
        buffer_free(&guests[--guest_count].connection.unread);
    memory_server_free(&server);
    buffer_free(&quoted);
    return 0;
}

MemoryServer *open_server(const HubConfig *config)
{
    close_server(NULL);
    memory_server_start(&server, config ? *config : memory_server_defaults());
    return &server;
}

MemoryServer *the_server(void)
{
    return &server;
}

void crash_and_restart(void)
{
    server.crashed = true;
    hang_everybody_up();
    memory_server_restart(&server);
}

void pass_ms(int ms)
{
    for (; ms > 0; ms -= 10000) {
        for (int i = 0; ms > 2000 && i < guest_count; i++)
            if (!guests[i].silent && guests[i].token[0])
                say(&guests[i], "{'type':'ping','id':0}");
        memory_server_run(&server, min_int(ms, 10000));
    }
}

Room *room_named(const char *name)
{
    return room_table_find(&server.hub->table, name);
}

Guest *connect_from(const char *address)
{
    assert_true(guest_count < MAX_GUESTS);
    Guest *guest = &guests[guest_count++];
    *guest = (Guest){0};
    memory_connection_open(&guest->connection, &server, address);
    return guest;
}

Guest *greet_from(const char *address, const char *name, const char *fields)
{
    Guest *guest = connect_from(address);
    say(guest, "{'type':'hello','protocol':1,'name':'%s'%s%s}", name, *fields ? "," : "", fields);
    const char *token = strstr(heard(guest), "'token':'");
    if (token)
        memcpy(guest->token, token + strlen("'token':'"), TOKEN_SIZE - 1);
    return guest;
}

Guest *join_from(const char *address, const char *name, const char *fields)
{
    char all[MAX_CLIENT_LINE_BYTES];
    snprintf(all, sizeof all, "%s%s'room':'lobby'", fields, *fields ? "," : "");
    return greet_from(address, name, strstr(fields, "'room'") ? fields : all);
}

Guest *join_with(const char *name, const char *fields)
{
    char address[64];
    snprintf(address, sizeof address, "%s's address", name);
    return join_from(address, name, fields);
}

Guest *join(const char *name)
{
    return join_with(name, "");
}

Guest *rejoin(const Guest *old)
{
    char fields[64];
    snprintf(fields, sizeof fields, "'token':'%s'", old->token);
    return join_with("somebody", fields);
}

void hang_up(Guest *guest)
{
    memory_connection_hang_up(&guest->connection, &server);
}

static void swap_quotes(char *text, char from, char to)
{
    for (char *quote = strchr(text, from); quote; quote = strchr(quote, from))
        *quote = to;
}

void say(Guest *guest, const char *format, ...)
{
    char line[2 * MAX_CLIENT_LINE_BYTES];
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(line, sizeof line - 1, format, arguments);
    va_end(arguments);
    swap_quotes(line, '\'', '"');
    line[length] = '\n';
    memory_connection_send(&guest->connection, &server, line, length + 1);
}

const char *heard(Guest *guest)
{
    buffer_clear(&quoted);
    buffer_append(&quoted, guest->connection.unread.bytes, guest->connection.unread.length);
    if (quoted.length == 0)
        return "";
    swap_quotes(quoted.bytes, '"', '\'');
    return quoted.bytes;
}

int times_heard(Guest *guest, const char *text)
{
    int times = 0;
    for (const char *rest = heard(guest); (rest = strstr(rest, text)); rest++)
        times++;
    return times;
}

void forget_heard(Guest *guest)
{
    buffer_clear(&guest->connection.unread);
}

void start_playing(Guest *first, Guest *second)
{
    say(first, "{'type':'ready'}");
    say(second, "{'type':'ready'}");
    pass_ms(3000);
    assert_heard(first, "'phase':'playing'");
    forget_heard(first);
    forget_heard(second);
}
