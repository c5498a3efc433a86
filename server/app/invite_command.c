#include "server/app/invite_command.h"

#include "server/app/invites.h"
#include "server/net/listener.h"

bool invite_command_run(const ServerOptions *options, Problem *problem)
{
    Endpoints listening;
    Secrets secrets = {0};
    bool known = listener_resolve(options->listen, options->port, &listening, problem) &&
                 secrets_load(&secrets, options, &listening, problem);
    if (known)
        invites_print(INVITES_FOR_PERSON, &secrets, &listening);
    secrets_free(&secrets);
    return known;
}
