#include "client/app/app.h"

bool app_start_server(App *app, Command command, bool internet)
{
    ClientOptions chosen = *app->options; /* the menu may have overruled the command line */
    chosen.flags[FLAG_INTERNET] = internet ? "" : NULL;
    const char *flags[MAX_SERVER_FLAGS];
    client_options_for_server(&chosen, command, flags);
    return child_start(&app->child, &app->loop, flags, &app->problem);
}
