#include "client/app/app.h"

bool app_start_server(App *app, Command command)
{
    const char *flags[MAX_SERVER_FLAGS];
    client_options_for_server(app->options, command, flags);
    return child_start(&app->child, &app->loop, flags, &app->problem);
}
