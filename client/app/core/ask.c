#include "client/app/core/ask.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "client/model/address/address_room.h"
#include "client/net/query.h"
#include "client/view/widgets/table.h"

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

/* NULL if there is no server to ask. */
static Query *ask(App *app, const Address *address, QueryTopic topic)
{
    if (!address && !app_start_server(app, &(ServerWishes){.command = COMMAND_SCORES}))
        return NULL;
    Query *query =
        query_start(&app->loop, address ? address : &app->child.address, app->remembers, topic);
    while (!query_is_done(query))
        uv_run(&app->loop, UV_RUN_ONCE);
    return query;
}

static void keep_mode(ScoreList *list, ModeId mode)
{
    int kept = 0;
    for (int i = 0; i < list->count; i++)
        if (list->scores[i].mode == mode)
            list->scores[kept++] = list->scores[i];
    list->count = kept;
}

bool ask_and_print(App *app, const Address *address, QueryTopic topic)
{
    Query *query = ask(app, address, topic);
    ServerMessage *reply = query ? query_reply(query, &app->problem) : NULL;
    if (reply && topic == QUERY_SCORES && app->options->mode != MODE_COUNT)
        keep_mode(&reply->scores, app->options->mode);
    bool answered = reply && print_reply(reply, app->options->flags[FLAG_JSON], &app->problem);
    query_close(query);
    return answered;
}

bool ask_for_own_scores(App *app, ScoreList *scores)
{
    Query *query = ask(app, NULL, QUERY_SCORES);
    ServerMessage *reply = query ? query_reply(query, &app->problem) : NULL;
    if (reply) {
        *scores = reply->scores;
        reply->scores = (ScoreList){0};
    }
    query_close(query);
    return reply != NULL;
}

bool ask_which_room(App *app, Address *address)
{
    if (!address->room_text[0])
        return true;
    Query *query = ask(app, address, QUERY_ROOMS);
    const ServerMessage *reply = query_reply(query, &app->problem);
    bool settled = reply && address_room_settle(address, &reply->rooms, &app->problem);
    query_close(query);
    return settled;
}
