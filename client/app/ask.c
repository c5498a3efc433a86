#include "client/app/ask.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "client/net/query.h"
#include "client/view/table.h"

static bool print_reply(const ServerMessage *reply, bool as_json, Problem *problem)
{
    Buffer text = {0};
    if (as_json)
        server_message_encode(reply, &text);
    else
        table_write(reply, &text);
    bool printed = (fputs(text.bytes, stdout) >= 0 && fflush(stdout) == 0) || errno == EPIPE ||
                   problem_set(problem, "Can't write the output: %s.", strerror(errno));
    buffer_free(&text);
    return printed;
}

bool ask_and_print(App *app, const Address *address, QueryTopic topic)
{
    if (!address) {
        if (!app_start_server(app, COMMAND_SCORES, false))
            return false;
        address = &app->child.address;
    }
    Query *query = query_start(&app->loop, address, app->remembers, topic);
    while (!query_is_done(query))
        uv_run(&app->loop, UV_RUN_ONCE);
    const ServerMessage *reply = query_reply(query, &app->problem);
    bool answered = reply && print_reply(reply, app->options->flags[FLAG_JSON], &app->problem);
    query_close(query);
    return answered;
}
