#include "client/app/core/client_session.h"

#include "common/base/text.h"

static int64_t loop_ms(const Attendance *attendance)
{
    return (int64_t)uv_now(attendance->loop);
}

void attendance_start(Attendance *attendance, uv_loop_t *loop, const AttendanceTerms *terms,
                      Greeting greeting)
{
    *attendance = (Attendance){.terms = *terms, .loop = loop};
    TEXT_COPY(attendance->name, greeting.name);
    TEXT_COPY(greeting.key, terms->address.key);
    TEXT_COPY(greeting.room, address_room(&terms->address));
    uv_update_time(loop);
    client_init(&attendance->client, &greeting, loop_ms(attendance));
}

static void on_connected(void *self, const char *pin)
{
    Attendance *attendance = self;
    const AttendanceTerms *terms = &attendance->terms;
    if (attendance->client.link != LINK_DIALING) /* the player left in the same moment */
        return;
    TEXT_COPY(attendance->terms.address.pin, pin); /* a reconnect must meet the same server */
    attendance->owes_hello = true;
    /* A seat is looked up by the pin that the server has proved, so its token goes to no other. */
    if (!attendance->seat && terms->remembers_seat && !client_only_watches(&attendance->client))
        attendance->seat = seat_keeper_start(attendance->loop, pin, address_room(&terms->address),
                                             attendance->name, terms->takes_any_name);
}

static void greet(Attendance *attendance)
{
    if (attendance->owes_hello && attendance->client.link == LINK_DIALING)
        client_connected(&attendance->client, loop_ms(attendance));
    attendance->owes_hello = false;
}

static void on_received(void *self, const char *bytes, size_t length)
{
    Attendance *attendance = self;
    greet(attendance); /* a server that refuses us does not wait for the hello */
    client_receive(&attendance->client, bytes, length, loop_ms(attendance));
}

static void on_lost(void *self, const char *sentence)
{
    Attendance *attendance = self;
    client_disconnected(&attendance->client, sentence, loop_ms(attendance));
}

static void hang_up(Attendance *attendance)
{
    channel_close(attendance->channel);
    attendance->channel = NULL;
    attendance->owes_hello = false;
}

static void hang_up_if_asked(Attendance *attendance)
{
    if (attendance->client.link == LINK_WAITING || attendance->client.link == LINK_ENDED)
        hang_up(attendance);
}

int64_t attendance_advance(Attendance *attendance, bool may_dial, int64_t now_ms)
{
    static const ChannelEvents events = {on_connected, on_received, on_lost};
    Client *client = &attendance->client;
    if (seat_keeper_follow(attendance->seat, client, now_ms))
        greet(attendance);
    hang_up_if_asked(attendance); /* client_advance may go straight on to dial again */
    int64_t next_ms = client_advance(client, now_ms);
    hang_up_if_asked(attendance);
    if (attendance->channel)
        channel_send(attendance->channel, &client->outbox);
    else if (client->link == LINK_DIALING && may_dial)
        attendance->channel = channel_open(attendance->loop, &attendance->terms.address,
                                           attendance->terms.remembers_pin, &events, attendance);
    return next_ms;
}

void attendance_end(Attendance *attendance)
{
    hang_up(attendance);
    seat_keeper_follow(attendance->seat, &attendance->client, loop_ms(attendance));
    seat_keeper_end(attendance->seat);
    client_free(&attendance->client);
}
