#include "server/net/router/router.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/alloc.h"
#include "common/base/numbers.h"
#include "common/base/text.h"
#include "common/system/platform.h"
#include "server/net/router/forwarding.h"
#include "server/net/router/lease_notes.h"

enum {
    /* Far sooner than the lease needs: a router that restarts forgets, and a laptop sleeps. */
    ASK_EVERY_S = 60,
    TAKE_BACK_EVERY_S = 3600, /* if no port is wanted */
    SECOND_TRY_S = 5,
    FINISH_MS = 500,
    GIVE_BACK_MS = 4000, /* long enough for a slow router, and a renewal that is under way */
};

typedef struct {
    Endpoint outside; /* zeroed if there is a problem */
    Problem problem;
} Answer;

struct Router {
    Endpoints listening;        /* none if no port is wanted */
    char data_folder[PATH_MAX]; /* or empty */
    RouterAnswered *answered;
    void *context;
    uv_thread_t thread;
    uv_async_t wake_loop;
    uv_mutex_t mutex; /* guards the rest */
    uv_cond_t changed;
    Answer answer;
    bool woken, stopping, finished;
};

/* The caller holds the mutex. Returns the flag. */
static bool wait_for_flag(Router *router, const bool *flag, int64_t limit_ms)
{
    int64_t deadline_us = platform_now_us() + limit_ms * 1000;
    for (int64_t left_us; !*flag && (left_us = deadline_us - platform_now_us()) > 0;)
        uv_cond_timedwait(&router->changed, &router->mutex, left_us * 1000);
    return *flag;
}

static void raise_flag(Router *router, bool *flag)
{
    uv_mutex_lock(&router->mutex);
    *flag = true;
    uv_cond_broadcast(&router->changed);
    uv_mutex_unlock(&router->mutex);
}

/* The caller holds the mutex. Once the server is stopping, its loop may be gone. */
static void publish(Router *router, const Answer *answer)
{
    const Answer *last = &router->answer;
    if (router->stopping || (strcmp(answer->problem.text, last->problem.text) == 0 &&
                             endpoint_same_host(&answer->outside, &last->outside) &&
                             endpoint_port(&answer->outside) == endpoint_port(&last->outside)))
        return;
    router->answer = *answer;
    uv_async_send(&router->wake_loop);
}

/* Returns false once the server is stopping. */
static bool rest(Router *router, int seconds)
{
    uv_mutex_lock(&router->mutex);
    wait_for_flag(router, &router->woken, seconds * INT64_C(1000));
    router->woken = false;
    bool goes_on = !router->stopping;
    uv_mutex_unlock(&router->mutex);
    return goes_on;
}

/* Only the router's thread touches this. */
typedef struct {
    Forwarding forwarding;
    LeaseNote note;
    bool granted;
} Lease;

/* Returns how many seconds to wait before the next time. */
static int renew(Router *router, Lease *lease)
{
    const Mapping *mapping = &lease->forwarding.mapping;
    Answer answer = {0};
    bool was_granted = lease->granted;
    lease->granted = forwarding_request(&lease->forwarding, &router->listening, &answer.problem);
    if (router->data_folder[0])
        lease_note_update(&lease->note, router->data_folder, mapping);
    if (was_granted && !lease->granted) /* one lost packet should not withdraw the invite */
        return SECOND_TRY_S;
    if (lease->granted)
        answer.outside = mapping->outside;
    uv_mutex_lock(&router->mutex);
    publish(router, &answer);
    uv_mutex_unlock(&router->mutex);
    return lease->granted ? clamp_int(mapping->lease_s / 2, 1, ASK_EVERY_S) : ASK_EVERY_S;
}

static void keep_forwarded(void *context)
{
    Router *router = context;
    Lease lease = {0};
    do {
        if (router->data_folder[0])
            lease_notes_take_back(router->data_folder);
    } while (rest(router, router->listening.count > 0 ? renew(router, &lease) : TAKE_BACK_EVERY_S));
    lease_note_close(&lease.note, forwarding_release(&lease.forwarding));
    raise_flag(router, &router->finished);
}

static void tell_owner(uv_async_t *handle)
{
    Router *router = handle->data;
    uv_mutex_lock(&router->mutex);
    Answer answer = router->answer;
    uv_mutex_unlock(&router->mutex);
    router->answered(router->context, answer.problem.text[0] ? NULL : &answer.outside,
                     answer.problem.text);
}

Router *router_start(uv_loop_t *loop, const Endpoints *listening, const char *data_folder,
                     RouterAnswered *answered, void *context)
{
    if (!listening && !(data_folder && lease_notes_exist(data_folder)))
        return NULL;
    Router *router = alloc_zeroed(1, sizeof *router);
    *router = (Router){.answered = answered, .context = context};
    if (listening)
        router->listening = *listening;
    if (data_folder)
        TEXT_COPY(router->data_folder, data_folder);
    if (uv_mutex_init(&router->mutex) != 0 || uv_cond_init(&router->changed) != 0 ||
        uv_async_init(loop, &router->wake_loop, tell_owner) != 0)
        abort(); /* as libuv does for its own threads */
    router->wake_loop.data = router;
    uv_unref((uv_handle_t *)&router->wake_loop);
    if (uv_thread_create(&router->thread, keep_forwarded, router) != 0)
        abort();
    return router;
}

void router_ask_again(Router *router)
{
    if (router)
        raise_flag(router, &router->woken);
}

void router_stop(Router *router)
{
    if (router)
        raise_flag(router, &router->stopping);
    router_ask_again(router);
}

void router_finish(Router *router)
{
    if (!router)
        return;
    uv_mutex_lock(&router->mutex);
    bool holds_port = endpoint_port(&router->answer.outside) != 0;
    bool finished = wait_for_flag(router, &router->finished, holds_port ? GIVE_BACK_MS : FINISH_MS);
    uv_mutex_unlock(&router->mutex);
    if (!finished)
        return;
    uv_thread_join(&router->thread);
    uv_cond_destroy(&router->changed);
    uv_mutex_destroy(&router->mutex);
    free(router);
}
