#include "client/app/app.h"

void app_prepare_console(App *app)
{
    const ClientOptions *options = app->options;
    app->console = (Console){.loop = &app->loop,
                             .ascii = options->flags[FLAG_ASCII] != NULL,
                             .graphics = options->graphics,
                             .may_suspend = options->command != COMMAND_GUEST};
}

bool app_start_server(App *app, const ServerWishes *wishes)
{
    ClientOptions chosen = *app->options;
    chosen.flags[FLAG_INTERNET] = wishes->internet ? "" : NULL;
    if (wishes->own_mazes)
        chosen.flags[FLAG_MAZE] = chosen.flags[FLAG_LEGEND] = NULL;
    const char *flags[MAX_SERVER_FLAGS];
    client_options_for_server(&chosen, wishes->command, flags);
    return child_start(&app->child, &app->loop, flags, &app->problem);
}
