#include "client/app/run.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "client/app/ask.h"
#include "client/app/game_screen.h"
#include "client/app/menu_screen.h"
#include "client/app/replay_screen.h"
#include "common/base/key_file.h"
#include "common/base/program.h"
#include "common/base/text.h"

/* A choice that is refused or cancelled leads back to the menu, with the reason. */
static bool run_menu(App *app, const Address *only_server)
{
    static const Command commands[] = {[CHOICE_SOLO] = COMMAND_SOLO,
                                       [CHOICE_HOST] = COMMAND_HOST,
                                       [CHOICE_JOIN] = COMMAND_JOIN,
                                       [CHOICE_WATCH] = COMMAND_WATCH};
    Menu menu;
    menu_init(&menu, app->options->name, only_server, (int64_t)uv_now(&app->loop));
    menu.internet = app->options->flags[FLAG_INTERNET] != NULL;
    while (menu_screen_run(app, &menu) && menu.choice != CHOICE_QUIT) {
        bool own_server = menu.choice == CHOICE_SOLO || menu.choice == CHOICE_HOST;
        PlayRequest request = {.command = commands[menu.choice],
                               .address = own_server ? app->options->address : menu.address,
                               .name = menu.name,
                               .internet = menu.internet,
                               .announced = !own_server && menu.announced};
        if (game_screen_run(app, &request))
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
    PlayRequest request = {.command = COMMAND_JOIN, .address = *server, .name = name};
    if (menu_read_guest_line(line, request.address.room, name, &app->problem))
        game_screen_run(app, &request);
    return !app->problem.text[0];
}

static bool run_on_terminal(App *app, const Address *address)
{
    const ClientOptions *options = app->options;
    const char *record_path = options->flags[FLAG_RECORD];
    if (!terminal_check(&app->problem) ||
        (record_path && !recorder_open(&app->recorder, record_path, &app->problem)))
        return false;
    if (options->command == COMMAND_MENU)
        return run_menu(app, NULL);
    if (options->command == COMMAND_GUEST)
        return run_guest(app, address);
    game_screen_run(app, &(PlayRequest){.command = options->command,
                                        .address = *address,
                                        .name = options->name,
                                        .internet = options->flags[FLAG_INTERNET] != NULL});
    return !app->problem.text[0];
}

static bool run_command(App *app)
{
    const ClientOptions *options = app->options;
    Address address = options->address;
    const char *key_path = options->flags[FLAG_KEY_FILE];
    if (key_path && options->operand &&
        !key_file_read(key_path, address.key, SECRET_SIZE, &app->problem))
        return false;
    const Address *asked = options->operand ? &address : NULL;
    switch (options->command) {
    case COMMAND_ROOMS:
        return ask_and_print(app, asked, QUERY_ROOMS);
    case COMMAND_SCORES:
        return ask_and_print(app, asked, QUERY_SCORES);
    case COMMAND_STATUS:
        return ask_and_print(app, asked, QUERY_STATUS);
    case COMMAND_REPLAY:
        return replay_screen_run(app, options->operand);
    default:
        return run_on_terminal(app, &address);
    }
}

int run_client(const ClientOptions *options)
{
    App app = {.options = options, .remembers = options->command != COMMAND_GUEST};
    int status = uv_loop_init(&app.loop);
    if (status < 0) {
        program_complain("%s", uv_strerror(status));
        return EXIT_FAILURE;
    }
    app.console = (Console){.loop = &app.loop,
                            .ascii = options->flags[FLAG_ASCII] != NULL,
                            .graphics = options->graphics,
                            .may_suspend = options->command != COMMAND_GUEST};
    bool succeeded = run_command(&app);

    /* The terminal comes back first: the rest may take a moment, and has things to say. */
    console_close(&app.console);
    if (app.problem.text[0])
        program_complain("%s", app.problem.text);
    if (!recorder_close(&app.recorder, &app.problem)) {
        program_complain("%s", app.problem.text);
        succeeded = false;
    }
    child_stop(&app.child);
    if (app.child.complaint.text[0] && strcmp(app.child.complaint.text, app.problem.text) != 0)
        program_complain("%s", app.child.complaint.text);
    status = succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
    if (app.console.end_signal)
        status = EXIT_SIGNAL_BASE + app.console.end_signal;

    /* One turn of the loop finishes closing everything, except for a look-up of a host's name.
     * That can't be cancelled, and both the loop and exit() would wait for a silent resolver. */
    uv_run(&app.loop, UV_RUN_NOWAIT);
    if (uv_loop_close(&app.loop) == UV_EBUSY) {
        fflush(NULL);
        _Exit(status);
    }
    return status;
}
