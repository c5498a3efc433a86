#include "server/net/ssh/guests.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/base/alloc.h"
#include "common/base/numbers.h"
#include "common/base/rate_limiter.h"
#include "common/system/log.h"

enum {
    MAX_GUESTS = 100,
    MAX_GUESTS_PER_ADDRESS = 16,
    LOGIN_LIMIT_MS = 60000, /* a newcomer may be comparing the fingerprint */
};

/* More than a key that is held down can ask for. */
#define REQUEST_RATE ((Rate){.burst = 16, .refill_ms = 10})

typedef struct {
    Guests *guests;
    PeerOrigin origin;
    Subprocess process;
    int control;
    uv_poll_t requests;
    uv_timer_t deadline;
    RateLimiter request_rate;
    bool is_logged_in;
    ListNode in_all; /* until it is told to end */
} Guest;

static void forget(Guest *guest)
{
    uv_poll_stop(&guest->requests);
    list_remove(&guest->in_all);
}

static void put_down(Guest *guest)
{
    forget(guest);
    subprocess_kill(&guest->process, SIGKILL);
}

static void on_deadline(uv_timer_t *timer)
{
    put_down(timer->data);
}

static void free_guest(uv_handle_t *deadline)
{
    free(deadline->data);
}

static void on_requests_closed(uv_handle_t *requests)
{
    Guest *guest = requests->data;
    close(guest->control);
    uv_close((uv_handle_t *)&guest->deadline, free_guest);
}

static void on_end(void *owner)
{
    Guest *guest = owner;
    SubprocessExit exit = guest->process.exit;
    if (exit.killed_by && exit.killed_by != SIGKILL && exit.killed_by != SIGTERM)
        log_event("%s: its ssh guest's process died: %s", guest->origin.address,
                  strsignal(exit.killed_by));
    forget(guest);
    uv_timer_stop(&guest->deadline);
    uv_close((uv_handle_t *)&guest->requests, on_requests_closed);
}

static bool dial(Guest *guest)
{
    uv_os_sock_t ends[2];
    char answer = REQUEST_DIAL;
    if (uv_socketpair(SOCK_STREAM, 0, ends, 0, 0) != 0)
        return handover_send(guest->control, &answer, 1, -1);
    bool sent = handover_send(guest->control, &answer, 1, ends[1]);
    close(ends[1]);
    guest->guests->connect(guest->guests->context, ends[0], &guest->origin);
    return sent;
}

/* A plain read drops any descriptor that came with the byte. */
static void on_request(uv_poll_t *requests, int status, int events)
{
    (void)events;
    Guest *guest = requests->data;
    char request;
    ssize_t length = status < 0 ? 0 : read(guest->control, &request, 1);
    if (length < 0 && errno == EAGAIN)
        return;
    if (length == 1 && request == REQUEST_STAY && !guest->is_logged_in) {
        guest->is_logged_in = true;
        uv_timer_stop(&guest->deadline);
    } else if (length != 1 || request != REQUEST_DIAL ||
               !rate_limiter_take(&guest->request_rate, REQUEST_RATE,
                                  (int64_t)uv_now(requests->loop)) ||
               !dial(guest)) {
        put_down(guest);
    }
}

/* Whether fewer than `most` are left, of all or of those from the newcomer's address. An unfinished
 * login makes way, so that those who have no key can't keep the others out. It is the oldest from
 * the same address as the newcomer, if there is one. */
static bool make_room(Guests *guests, const PeerOrigin *newcomer, bool only_its_address, int most)
{
    int count = 0;
    Guest *oldest = NULL, *oldest_neighbour = NULL;
    LIST_EACH (Guest, guest, &guests->all, in_all) {
        bool is_neighbour = strcmp(guest->origin.address, newcomer->address) == 0;
        if (only_its_address && !is_neighbour)
            continue;
        count++;
        if (!guest->is_logged_in && !oldest)
            oldest = guest;
        if (!guest->is_logged_in && !oldest_neighbour && is_neighbour)
            oldest_neighbour = guest;
    }
    if (count >= most && oldest)
        put_down(oldest_neighbour ? oldest_neighbour : oldest);
    return count < most || oldest;
}

static bool start(Guests *guests, int socket, const PeerOrigin *origin)
{
    uv_os_sock_t ends[2];
    if (uv_socketpair(SOCK_STREAM, 0, ends, 0, 0) != 0)
        return false;
    Guest *guest = alloc_zeroed(1, sizeof *guest);
    *guest = (Guest){.guests = guests, .origin = *origin, .control = ends[0]};
    uv_poll_init(guests->loop, &guest->requests, guest->control);
    uv_timer_init(guests->loop, &guest->deadline);
    guest->requests.data = guest->deadline.data = guest;
    uv_poll_start(&guest->requests, UV_READABLE, on_request);
    uv_timer_start(&guest->deadline, on_deadline, LOGIN_LIMIT_MS, 0);
    list_append(&guests->all, &guest->in_all, guest);

    SubprocessSpec spec = guest_program(ends[1]);
    spec.on_end = on_end;
    spec.owner = guest;
    Problem problem = {"Its connection can't be handed over."};
    bool started = subprocess_start(&guest->process, guests->loop, spec, &problem) &&
                   handover_send(guest->control, guests->key->text, HOST_KEY_SIZE, socket);
    close(ends[1]);
    if (!started) {
        log_event("%s: no ssh: %s", origin->address, problem.text);
        put_down(guest);
    }
    return started;
}

bool guests_admit(Guests *guests, int socket, const PeerOrigin *origin, Problem *refusal)
{
    int most = min_int(guests->most, MAX_GUESTS);
    int most_per_address = min_int(guests->most_per_address, MAX_GUESTS_PER_ADDRESS);
    if (!guests->key)
        return problem_set(refusal, "This server takes no ssh guests. Join it with pacmates.");
    if (most_per_address > 0 && !make_room(guests, origin, true, most_per_address))
        return problem_set(refusal, "The server takes at most %d ssh guests from one address.",
                           most_per_address);
    if (!make_room(guests, origin, false, most))
        return problem_set(refusal, "The server is full: its limit of ssh guests is %d.", most);
    return start(guests, socket, origin) ||
           problem_set(refusal, "The server can't take an ssh guest just now.");
}

static void append_number(Buffer *out, size_t number)
{
    buffer_append(out, (const char *)&(uint32_t){htonl((uint32_t)number)}, sizeof(uint32_t));
}

/* A banner, and then SSH_MSG_DISCONNECT in clear: see RFC 4253, sections 6 and 11.1. */
void guests_write_refusal(const char *sentence, Buffer *out)
{
    enum { DISCONNECT = 1, BY_APPLICATION = 11, OTHER_BYTES = 18, BLOCK = 8, LEAST_PADDING = 4 };
    static const char zeros[2 * BLOCK] = {0};
    size_t length = OTHER_BYTES + strlen(sentence);
    size_t padding = LEAST_PADDING + (BLOCK - (length + LEAST_PADDING) % BLOCK) % BLOCK;
    buffer_append_text(out, SSH_FIRST_BYTES "2.0-pacmates\r\n");
    append_number(out, length + padding - sizeof(uint32_t));
    buffer_append(out, (const char[]){(char)padding, DISCONNECT}, 2);
    append_number(out, BY_APPLICATION);
    append_number(out, strlen(sentence));
    buffer_append_text(out, sentence);
    append_number(out, 0); /* the length of the language's name */
    buffer_append(out, zeros, padding);
}

void guests_stop(Guests *guests)
{
    LIST_EACH (Guest, guest, &guests->all, in_all) {
        forget(guest);
        subprocess_kill(&guest->process, guest->is_logged_in ? SERVER_GONE_SIGNAL : SIGKILL);
        uv_timer_start(&guest->deadline, on_deadline, GOODBYE_SECONDS * UINT64_C(1000), 0);
    }
}
