#include "client/app/app.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "client/net/query.h"
#include "client/view/table.h"
#include "common/base/key_file.h"
#include "common/base/text.h"

enum { SIGNAL_EXIT_BASE = 128 };

void app_complain(const char *sentence)
{
    Problem safe;
    text_sanitize(sentence, safe.text, sizeof safe.text);
    fprintf(stderr, "pacmates: %s\n", safe.text);
}

bool app_start_server(App *app, Command command)
{
    const char *flags[MAX_SERVER_FLAGS];
    options_for_server(app->options, command, flags);
    return child_start(&app->child, &app->loop, flags, &app->problem);
}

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

static bool ask(App *app, const Address *address, QueryTopic topic)
{
    if (!app->options->operand) {
        if (!app_start_server(app, COMMAND_SCORES))
            return false;
        address = &app->child.address;
    }
    Query *query = query_start(&app->loop, address, topic);
    while (!query_is_done(query))
        uv_run(&app->loop, UV_RUN_ONCE);
    const ServerMessage *reply = query_reply(query, &app->problem);
    bool answered = reply && print_reply(reply, app->options->flags[FLAG_JSON], &app->problem);
    query_close(query);
    return answered;
}

/* A choice that is refused leads back to the menu, with the reason. */
static bool run_menu(App *app, const Address *only_server)
{
    static const Command commands[] = {[CHOICE_SOLO] = COMMAND_SOLO,
                                       [CHOICE_HOST] = COMMAND_HOST,
                                       [CHOICE_JOIN] = COMMAND_JOIN,
                                       [CHOICE_WATCH] = COMMAND_WATCH};
    Menu menu;
    menu_init(&menu, app->options->name, only_server, (int64_t)uv_now(&app->loop));
    while (app_choose(app, &menu) && menu.choice != CHOICE_QUIT) {
        bool own_server = menu.choice == CHOICE_SOLO || menu.choice == CHOICE_HOST;
        Visit visit = {commands[menu.choice], own_server ? app->options->address : menu.address,
                       menu.name};
        if (app_visit(app, &visit) != VISIT_REFUSED)
            break;
        child_stop(&app->child);
        menu_refuse(&menu, app->problem.text);
        app->problem.text[0] = '\0';
    }
    menu_free(&menu);
    return !app->problem.text[0];
}

/* What the guest typed after `ssh HOST` is only ever a room and a name. */
static bool run_guest(App *app, const Address *server)
{
    const char *line = getenv("SSH_ORIGINAL_COMMAND");
    if (!line || !line[strspn(line, " ")])
        return run_menu(app, server);
    char name[NAME_SIZE];
    TEXT_COPY(name, app->options->name);
    Visit visit = {COMMAND_JOIN, *server, name};
    return menu_read_guest_line(line, visit.address.room, name, &app->problem) &&
           app_visit(app, &visit) == VISIT_LEFT;
}

static bool run_on_terminal(App *app, const Address *address)
{
    const Options *options = app->options;
    const char *record_path = options->flags[FLAG_RECORD];
    if (!terminal_check(&app->problem) ||
        (record_path && !recorder_open(&app->recorder, record_path, &app->problem)))
        return false;
    if (options->command == COMMAND_MENU)
        return run_menu(app, NULL);
    if (options->command == COMMAND_GUEST)
        return run_guest(app, address);
    return app_visit(app, &(Visit){options->command, *address, options->name}) == VISIT_LEFT;
}

static bool run_command(App *app)
{
    const Options *options = app->options;
    Address address = options->address;
    const char *key_path = options->flags[FLAG_KEY_FILE];
    if (key_path && options->operand &&
        !key_file_read(key_path, address.key, SECRET_SIZE, &app->problem))
        return false;
    switch (options->command) {
    case COMMAND_ROOMS:
        return ask(app, &address, QUERY_ROOMS);
    case COMMAND_SCORES:
        return ask(app, &address, QUERY_SCORES);
    case COMMAND_STATUS:
        return ask(app, &address, QUERY_STATUS);
    case COMMAND_REPLAY:
        return app_replay(app, options->operand);
    default:
        return run_on_terminal(app, &address);
    }
}

int app_run(const Options *options)
{
    App app = {.options = options};
    int status = uv_loop_init(&app.loop);
    if (status < 0) {
        app_complain(uv_strerror(status));
        return EXIT_FAILURE;
    }
    app.console = (Console){.loop = &app.loop,
                            .ascii = options->flags[FLAG_ASCII] != NULL,
                            .may_suspend = options->command != COMMAND_GUEST};
    bool succeeded = run_command(&app);

    /* The terminal comes back first: the rest may take a moment, and has things to say. */
    console_close(&app.console);
    if (app.problem.text[0])
        app_complain(app.problem.text);
    if (!recorder_close(&app.recorder, &app.problem)) {
        app_complain(app.problem.text);
        succeeded = false;
    }
    child_stop(&app.child);
    if (app.child.complaint.text[0] && strcmp(app.child.complaint.text, app.problem.text) != 0)
        app_complain(app.child.complaint.text);
    uv_run(&app.loop, UV_RUN_DEFAULT);
    uv_loop_close(&app.loop);
    if (app.console.end_signal)
        return SIGNAL_EXIT_BASE + app.console.end_signal;
    return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}
