#include "server/app/reach.h"

#include <stdio.h>

#include "server/app/invites.h"

enum { FOLLOW_NETWORKS_MS = 2000 };

static void tell_parent(const Reach *reach, const char *lines)
{
    if (reach->options->attached && lines) {
        fputs(lines, stdout);
        fflush(stdout);
    }
}

static void tell_parent_of_networks(const Reach *reach, const char *heading)
{
    Buffer lines = {0};
    buffer_append_text(&lines, heading);
    invites_write_inside(reach->secrets, reach->listening, &reach->networks, &lines);
    tell_parent(reach, lines.bytes);
    buffer_free(&lines);
}

static void follow_networks(Reach *reach)
{
    Networks before = reach->networks;
    networks_find(&reach->networks, reach->listening);
    announcer_join_networks(&reach->announcer);
    if (networks_equal(&before, &reach->networks))
        return;
    tell_parent_of_networks(reach, "networks changed\n");
    router_ask_again(reach->router);
}

static void on_timer(uv_timer_t *timer)
{
    follow_networks(timer->data);
}

static void on_router_news(void *context, const Endpoint *outside, const char *sentence)
{
    Reach *reach = context;
    char address[ENDPOINT_TEXT_SIZE] = "";
    Buffer *line = &reach->router_line;
    buffer_clear(line);
    if (outside) {
        endpoint_text(outside, address);
        invites_write_outside(reach->secrets, outside, line);
    } else {
        buffer_append_text(line, "router ");
        buffer_append_text(line, sentence);
        buffer_append_text(line, "\n");
    }
    Problem event;
    problem_set(&event, "router: %s%s", outside ? "friends outside reach " : sentence, address);
    log_event(reach->log, event.text);
    tell_parent(reach, line->bytes);
}

void reach_start(Reach *reach, uv_loop_t *loop, const Hub *hub, const char *data_folder)
{
    const ServerOptions *options = reach->options;
    networks_find(&reach->networks, reach->listening);
    tell_parent_of_networks(reach, "");
    if (options->announce)
        announcer_start(&reach->announcer, loop, hub, &reach->networks,
                        endpoint_port(&reach->listening->items[0]), reach->secrets->pin,
                        reach->secrets->key[0]);
    reach->router = router_start(loop, options->internet ? reach->listening : NULL, data_folder,
                                 on_router_news, reach);
    uv_timer_init(loop, &reach->timer);
    reach->timer.data = reach;
    uv_unref((uv_handle_t *)&reach->timer);
    if ((options->attached || options->announce || reach->router) &&
        !endpoints_are_loopback(reach->listening))
        uv_timer_start(&reach->timer, on_timer, FOLLOW_NETWORKS_MS, FOLLOW_NETWORKS_MS);
}

void reach_write_invites(Reach *reach, Buffer *out)
{
    follow_networks(reach);
    if (reach->options->internet)
        buffer_append_text(out, reach->router_line.bytes ? reach->router_line.bytes
                                                         : ASKING_ROUTER "\n");
    size_t before = out->length;
    invites_write_inside(reach->secrets, reach->listening, &reach->networks, out);
    if (out->length == before)
        buffer_append_text(out, "problem The server listens at no address that friends can reach: "
                                "restart it with --listen any.\n");
}

void reach_stop(Reach *reach)
{
    uv_timer_stop(&reach->timer);
    announcer_stop(&reach->announcer);
    router_stop(reach->router);
}

void reach_finish(Reach *reach)
{
    router_finish(reach->router);
    buffer_free(&reach->router_line);
}
