/* Scripted peers of one in-memory server, which write and read raw lines. */
#pragma once

#include "common/base/problem.h"
#include "server/rooms/hub.h"
#include "server/rooms/hub_state.h"
#include "tests/support/check.h"
#include "tests/support/memory_server.h"

#define CORRIDOR "tests/rooms/corridor.lay"

typedef struct {
    MemoryConnection connection;
    bool silent; /* otherwise it pings, so that it is not dropped as time passes */
    char token[TOKEN_SIZE];
} Guest;

/* One server lives at a time: opening another, or the end of the group, frees it and its guests.
 * The config may be NULL for the defaults. */
MemoryServer *open_server(const HubConfig *config);
int close_server(void **cmocka_state);
MemoryServer *the_server(void);
void crash_and_restart(void);
void pass_ms(int ms);
Room *room_named(const char *name);

Guest *connect_from(const char *address);
/* `fields` is more of the hello, such as "'room':'den'". */
Guest *join_with(const char *name, const char *fields);
Guest *greet_from(const char *address, const char *name, const char *fields);
/* These name the room "lobby", unless `fields` names another. */
Guest *join_from(const char *address, const char *name, const char *fields);
Guest *join(const char *name);
Guest *rejoin(const Guest *old);
void hang_up(Guest *guest);
/* Sends one line, with each ' turned into ". */
void say(Guest *guest, const char *format, ...) PRINTF_LIKE(2);

/* All that it was sent since forget_heard, with each " turned into '. Valid until the next call. */
const char *heard(Guest *guest);
int times_heard(Guest *guest, const char *text);
void forget_heard(Guest *guest);

/* Both are ready and the countdown is over. */
void start_playing(Guest *first, Guest *second);

#define assert_heard(guest, text) assert_contains(heard(guest), text)
#define assert_turned_away(guest, code)                                                            \
    do {                                                                                           \
        assert_heard(guest, "{'type':'error','code':'" code "'");                                  \
        assert_true((guest)->connection.closed);                                                   \
    } while (0)
