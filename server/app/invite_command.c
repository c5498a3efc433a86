#include "server/app/invite_command.h"

#include "server/app/invites.h"
#include "server/net/forwarding.h"
#include "server/net/listener.h"

/* The router answers a second request for the same port as it did the server's own. */
static bool print_outside(const Secrets *secrets, const Endpoints *listening, Problem *problem)
{
    Forwarding forwarding = {0};
    if (!forwarding_request(&forwarding, listening, problem))
        return false;
    invites_print_outside(INVITES_FOR_PERSON, secrets, &forwarding.mapping.outside);
    if (!listener_exists(&forwarding.mapping.inside))
        forwarding_release(&forwarding);
    return true;
}

bool invite_command_run(const ServerOptions *options, Problem *problem)
{
    Endpoints listening;
    Secrets secrets = {0};
    bool succeeded = listener_resolve(options->listen, options->port, &listening, problem) &&
                     secrets_load(&secrets, options, &listening, problem);
    if (succeeded) {
        succeeded = !options->internet || print_outside(&secrets, &listening, problem);
        invites_print(INVITES_FOR_PERSON, &secrets, &listening);
    }
    secrets_free(&secrets);
    return succeeded;
}
