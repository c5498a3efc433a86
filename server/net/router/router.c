#include "server/net/router/router.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/base/alloc.h"
#include "common/base/numbers.h"
#include "common/base/problem.h"
#include "common/base/text.h"
#include "common/system/lock.h"
#include "common/system/path.h"
#include "common/system/platform.h"
#include "server/net/networks.h"
#include "server/net/router/mapping.h"

#define RELAY "relay it with ssh -R (see man pacmates-server)."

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
    Endpoints listening; /* none if no port is wanted */
    Path data_folder;    /* or empty */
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

/* Once the server is stopping, its loop may be gone. */
static void publish(Router *router, const Answer *answer)
{
    const Answer *last = &router->answer;
    uv_mutex_lock(&router->mutex);
    if (!router->stopping && (strcmp(answer->problem.text, last->problem.text) != 0 ||
                              !endpoint_equal(&answer->outside, &last->outside))) {
        router->answer = *answer;
        uv_async_send(&router->wake_loop);
    }
    uv_mutex_unlock(&router->mutex);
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

/* Only the router's thread touches this. Some routers grant only leases without an end, which
 * outlive a server that is killed. So such a lease has a note in the data folder, which is an empty
 * file that its server keeps locked. */
typedef struct {
    Mapping mapping;
    bool (*release)(const Mapping *mapping); /* NULL while no router has granted it */
    bool granted;                            /* when it was last asked for */
    FILE *note;                              /* or NULL */
    Path note_path;
} Lease;

static bool is_listening_at(const Endpoints *listening, const Endpoint *own)
{
    for (int i = 0; i < listening->count; i++)
        if (endpoint_is_wildcard(&listening->items[i]) ||
            endpoint_same_host(&listening->items[i], own))
            return true;
    return false;
}

static bool find_inside(const Endpoints *listening, Endpoint *inside, Problem *problem)
{
    if (!endpoints_are_loopback(listening) && !networks_address_at_router(inside))
        return problem_set(problem, "This machine has no IPv4 route to the internet.");
    if (endpoints_are_loopback(listening) || !is_listening_at(listening, inside))
        return problem_set(problem, "The server does not listen on the router's network: leave "
                                    "--listen out, or " RELAY);
    endpoint_set_port(inside, endpoint_port(&listening->items[0]));
    return true;
}

static MappingOutcome ask_router(Lease *lease)
{
    MappingOutcome by_nat_pmp = nat_pmp_request(&lease->mapping);
    if (by_nat_pmp == MAPPING_GRANTED) {
        lease->release = nat_pmp_release;
        return by_nat_pmp;
    }
    MappingOutcome by_upnp = upnp_request(&lease->mapping);
    if (by_upnp == MAPPING_GRANTED)
        lease->release = upnp_release;
    return by_upnp > by_nat_pmp ? by_upnp : by_nat_pmp;
}

/* Asks for the port, or renews it. The problem quotes nothing that a router said. */
static bool request_port(Lease *lease, const Endpoints *listening, Problem *problem)
{
    Endpoint inside = {0};
    if (!find_inside(listening, &inside, problem))
        return false;
    /* On another network, the old router is out of reach, and lets the lease run out. */
    if (!endpoint_same_host(&inside, &lease->mapping.inside)) {
        lease->mapping = (Mapping){.inside = inside, .outside = inside, .lease_s = MAPPING_LEASE_S};
        lease->release = NULL;
    }
    int port = endpoint_port(&inside);
    switch (ask_router(lease)) {
    case MAPPING_GRANTED:
        return true;
    case MAPPING_NO_PUBLIC_ADDRESS:
        return problem_set(problem, "Your router has no public address, as behind a second "
                                    "router or a provider's NAT, so " RELAY);
    case MAPPING_REFUSED:
        return problem_set(
            problem,
            "Your router refused to open a port: forward port %d (TCP and UDP) by hand, or " RELAY,
            port);
    default:
        return (!lease->release && endpoint_is_public_v4(&inside)) || /* it needs no router */
               problem_set(problem,
                           "No router answered NAT-PMP or UPnP, or a firewall dropped the answer "
                           "from UDP port 1900: mend that, forward port %d (TCP and UDP) by hand, "
                           "or " RELAY,
                           port);
    }
}

static bool give_back(Lease *lease)
{
    bool is_gone = !lease->release || lease->release(&lease->mapping);
    lease->release = NULL;
    return is_gone;
}

/* Asks for UDP where TCP was granted. An invite has one port, so no other is of any use. Players
 * do without datagrams, so a refusal is no problem. */
static bool request_udp(Lease *udp, const Lease *tcp)
{
    Mapping *mapping = &udp->mapping;
    int port = endpoint_port(&tcp->mapping.outside);
    if (!endpoint_same_host(&mapping->inside, &tcp->mapping.inside))
        udp->release = NULL;
    if (udp->release != tcp->release || endpoint_port(&mapping->outside) != port) {
        give_back(udp);
        *mapping = (Mapping){
            .is_udp = true, .inside = tcp->mapping.inside, .outside = tcp->mapping.inside};
        endpoint_set_port(&mapping->outside, port);
    }
    TEXT_COPY(mapping->upnp_url, tcp->mapping.upnp_url);
    TEXT_COPY(mapping->upnp_service, tcp->mapping.upnp_service);
    if (!tcp->release ||
        (tcp->release == upnp_release ? upnp_request : nat_pmp_request)(mapping) != MAPPING_GRANTED)
        return false;
    udp->release = tcp->release;
    if (endpoint_port(&mapping->outside) != port)
        give_back(udp);
    return udp->release;
}

/* A note is named lease_INSIDEADDRESS_INSIDEPORT_OUTSIDEPORT, with _udp after it for UDP. */
static bool read_name(const char *name, Mapping *mapping)
{
    char host[INET_ADDRSTRLEN], inside[8], outside[8];
    int64_t inside_port, outside_port;
    int end = 0;
    int fields = sscanf(name, "lease_%15[0-9.]_%7[0-9]_%7[0-9]%n", host, inside, outside, &end);
    *mapping = (Mapping){.is_udp = strcmp(name + end, "_udp") == 0};
    return fields == 3 && (mapping->is_udp || !name[end]) &&
           parse_integer(inside, 1, UINT16_MAX, &inside_port) &&
           parse_integer(outside, 1, UINT16_MAX, &outside_port) &&
           uv_ip4_addr(host, (int)inside_port, &mapping->inside.v4) == 0 &&
           uv_ip4_addr("0.0.0.0", (int)outside_port, &mapping->outside.v4) == 0;
}

/* An earlier mapping's note stays in the folder, so that its lease is taken back later. */
static void update_note(Lease *lease, const char *data_folder)
{
    if (!data_folder[0])
        return;
    const Mapping *mapping = &lease->mapping;
    Path path = path_format("%s/lease_%s_%d_%d%s", data_folder,
                            endpoint_host(&mapping->inside).text, endpoint_port(&mapping->inside),
                            endpoint_port(&mapping->outside), mapping->is_udp ? "_udp" : "");
    if (lease->note && mapping->is_permanent && strcmp(path.text, lease->note_path.text) == 0)
        return;
    if (lease->note)
        fclose(lease->note);
    lease->note = mapping->is_permanent ? lock_try(path.text, true) : NULL;
    lease->note_path = path;
}

static void close_note(FILE *note, const char *path, bool lease_is_gone)
{
    if (lease_is_gone)
        unlink(path);
    fclose(note);
}

/* Returns whether the folder has any notes. With `takes_back`, it also has the router end the
 * leases whose notes no server holds. */
static bool look_for_notes(const char *data_folder, bool takes_back)
{
    bool found = false;
    uv_fs_t listing;
    uv_fs_scandir(NULL, &listing, data_folder, 0, NULL);
    for (uv_dirent_t entry; uv_fs_scandir_next(&listing, &entry) == 0;) {
        Mapping mapping;
        if (!read_name(entry.name, &mapping))
            continue;
        found = true;
        Path path = path_format("%s/%s", data_folder, entry.name);
        FILE *note = takes_back ? lock_try(path.text, false) : NULL;
        if (note)
            close_note(note, path.text, upnp_take_back(&mapping));
    }
    uv_fs_req_cleanup(&listing);
    return found;
}

static int renewal_s(const Lease *lease)
{
    return lease->granted ? clamp_int(lease->mapping.lease_s / 2, 1, ASK_EVERY_S) : ASK_EVERY_S;
}

/* Returns how many seconds to wait before the next time. */
static int renew(Router *router, Lease *lease, Lease *udp)
{
    Answer answer = {0};
    bool was_granted = lease->granted;
    lease->granted = request_port(lease, &router->listening, &answer.problem);
    update_note(lease, router->data_folder.text);
    udp->granted = lease->granted && request_udp(udp, lease);
    update_note(udp, router->data_folder.text);
    if (was_granted && !lease->granted) /* one lost packet should not withdraw the invite */
        return SECOND_TRY_S;
    if (lease->granted)
        answer.outside = lease->mapping.outside;
    publish(router, &answer);
    return min_int(renewal_s(lease), renewal_s(udp));
}

static void end_lease(Lease *lease)
{
    bool is_gone = give_back(lease);
    if (lease->note)
        close_note(lease->note, lease->note_path.text, is_gone);
}

static void keep_forwarded(void *context)
{
    Router *router = context;
    Lease tcp = {0}, udp = {0};
    do {
        if (router->data_folder.text[0])
            look_for_notes(router->data_folder.text, true);
    } while (
        rest(router, router->listening.count > 0 ? renew(router, &tcp, &udp) : TAKE_BACK_EVERY_S));
    end_lease(&tcp);
    end_lease(&udp);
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
    if (!listening && !(data_folder && look_for_notes(data_folder, false)))
        return NULL;
    Router *router = alloc_zeroed(1, sizeof *router);
    *router = (Router){.answered = answered, .context = context};
    if (listening)
        router->listening = *listening;
    if (data_folder)
        TEXT_COPY(router->data_folder.text, data_folder);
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
