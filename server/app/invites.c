#include "server/app/invites.h"

#include <stdio.h>
#include <string.h>

#include "common/system/log.h"
#include "protocol/commands.h"

enum { FOLLOW_NETWORKS_MS = 2000 };

/* `vpn` is the interface's name, or NULL. */
static void write_invite(const Invites *invites, const char *kind, const Endpoint *endpoint,
                         const char *vpn, Buffer *out)
{
    const ServerOptions *options = invites->options;
    const Secrets *secrets = invites->secrets;
    Phrase own_host = endpoint_host(endpoint);
    bool is_advertised = options->advertised_host[0] && strcmp(kind, "internet") == 0;
    const char *host = is_advertised ? options->advertised_host : own_host.text;
    int port = is_advertised && options->advertised_port ? options->advertised_port
                                                         : endpoint_port(endpoint);
    buffer_printf(out, "invite %s %s%s%s+%s%s%s\n", kind, secrets->key, secrets->key[0] ? "@" : "",
                  host_port_text(host, port).text, secrets->pin, vpn ? " " : "", vpn ? vpn : "");
    if (secrets->ssh.fingerprint[0]) {
        command_write_ssh(secrets->key, host, port, out);
        buffer_append_text(out, "\n");
    }
}

/* One IPv6 address is worth offering, since the rest mostly share its route. A further one is
 * offered only for an interface that has no other address. */
static bool is_worth_offering(const Networks *networks, int index)
{
    const Network *network = &networks->items[index];
    bool follows_v6 = false;
    bool follows_own_interface = false;
    for (int i = 0; i < index; i++) {
        follows_v6 |= networks->items[i].own.any.sa_family == AF_INET6;
        follows_own_interface |= strcmp(networks->items[i].interface, network->interface) == 0;
    }
    return network->own.any.sa_family == AF_INET || !follows_own_interface ||
           (!follows_v6 && !network->is_vpn);
}

/* Appends an invite for each network that friends may be on, the likeliest first, or else one for
 * this machine. There is none if the server's only address is gone. An advertised address stands
 * for them all, unless it is the router's, which has an invite of its own. */
static void write_network_invites(const Invites *invites, Buffer *out)
{
    if (invites->options->advertised_host[0] && !invites->options->internet) {
        write_invite(invites, "internet", &invites->listening->items[0], NULL, out);
        return;
    }
    const Networks *networks = &invites->networks;
    for (int i = 0; i < networks->count; i++) {
        const Network *network = &networks->items[i];
        if (is_worth_offering(networks, i))
            write_invite(invites, network->is_vpn ? "vpn" : "lan", &network->own,
                         network->is_vpn ? network->interface : NULL, out);
    }
    Endpoint own = invites->listening->items[0];
    if (endpoint_is_wildcard(&own))
        uv_ip4_addr("127.0.0.1", endpoint_port(&own), &own.v4);
    if (networks->count == 0 && endpoint_is_loopback(&own))
        write_invite(invites, "local", &own, NULL, out);
}

static void tell_parent(const Invites *invites, const char *lines)
{
    if (invites->options->attached && lines) {
        fputs(lines, stdout);
        fflush(stdout);
    }
}

static void tell_parent_of_networks(const Invites *invites, const char *heading)
{
    Buffer lines = {0};
    buffer_append_text(&lines, heading);
    write_network_invites(invites, &lines);
    tell_parent(invites, lines.bytes);
    buffer_free(&lines);
}

static void follow_networks(Invites *invites)
{
    Networks before = invites->networks;
    networks_find(&invites->networks, invites->listening);
    announcer_join_networks(&invites->announcer);
    if (networks_equal(&before, &invites->networks))
        return;
    tell_parent_of_networks(invites, "networks changed\n");
    router_ask_again(invites->router);
}

static void on_timer(uv_timer_t *timer)
{
    follow_networks(timer->data);
}

static void on_router_answer(void *context, const Endpoint *outside, const char *sentence)
{
    Invites *invites = context;
    Buffer *line = &invites->router_line;
    buffer_clear(line);
    invites->outside = outside ? *outside : (Endpoint){0};
    if (outside) {
        log_event("router: friends outside reach %s", endpoint_text(outside).text);
        write_invite(invites, "internet", outside, NULL, line);
    } else {
        log_event("router: %s", sentence);
        buffer_printf(line, "router %s\n", sentence);
    }
    tell_parent(invites, line->bytes);
}

void invites_start(Invites *invites, uv_loop_t *loop, const Hub *hub, const char *data_folder)
{
    const ServerOptions *options = invites->options;
    networks_find(&invites->networks, invites->listening);
    tell_parent_of_networks(invites, "");
    if (options->announce)
        announcer_start(&invites->announcer, loop, hub, &invites->networks,
                        endpoint_port(&invites->listening->items[0]), invites->secrets->pin,
                        invites->secrets->key[0]);
    invites->router = router_start(loop, options->internet ? invites->listening : NULL, data_folder,
                                   on_router_answer, invites);
    uv_timer_init(loop, &invites->timer);
    invites->timer.data = invites;
    uv_unref((uv_handle_t *)&invites->timer);
    if ((options->attached || options->announce || invites->router) &&
        !endpoints_are_loopback(invites->listening))
        uv_timer_start(&invites->timer, on_timer, FOLLOW_NETWORKS_MS, FOLLOW_NETWORKS_MS);
}

void invites_write(Invites *invites, Buffer *out)
{
    follow_networks(invites);
    if (invites->options->internet)
        buffer_append_text(out, invites->router_line.bytes ? invites->router_line.bytes
                                                           : ASKING_ROUTER "\n");
    size_t before = out->length;
    write_network_invites(invites, out);
    if (out->length == before)
        buffer_append_text(out, "problem The server listens at no address that friends can reach: "
                                "restart it with --listen any.\n");
    else if (invites->secrets->ssh.fingerprint[0])
        buffer_printf(out, FINGERPRINT_NOTE "%s\n", invites->secrets->ssh.fingerprint);
}

void invites_follow_key(Invites *invites)
{
    Endpoint outside = invites->outside;
    tell_parent_of_networks(invites, "networks changed\n");
    if (outside.any.sa_family)
        on_router_answer(invites, &outside, NULL);
}

void invites_stop(Invites *invites)
{
    uv_timer_stop(&invites->timer);
    announcer_stop(&invites->announcer);
    router_stop(invites->router);
}

void invites_finish(Invites *invites)
{
    router_finish(invites->router);
    buffer_free(&invites->router_line);
}
