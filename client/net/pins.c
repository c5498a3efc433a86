#include "client/net/pins.h"

#include <ctype.h>
#include <errno.h>
#include <string.h>

#include "client/files/state_folder.h"
#include "client/model/address/address_list.h"
#include "common/base/digest.h"
#include "common/base/text.h"

enum { DIGEST_SIZE = 26 + 1 };

/* The file is named by a digest, because a host's name may be longer than a file's. */
static Phrase file_name_of(const Address *address)
{
    Address canonical = *address;
    size_t length = strlen(canonical.host);
    for (size_t i = 0; i < length; i++)
        canonical.host[i] = (char)tolower((unsigned char)canonical.host[i]);
    if (length > 1 && canonical.host[length - 1] == '.')
        canonical.host[length - 1] = '\0';
    Phrase endpoint = address_endpoint(&canonical);
    char digest[DIGEST_SIZE];
    digest_text(endpoint.text, strlen(endpoint.text), digest, sizeof digest);
    return phrase_format("pins/%s", digest);
}

static int remember(const char *name, const Address *address, const char *pin)
{
    AddressList list = {.count = 1, .addresses[0].port = address->port};
    TEXT_COPY(list.addresses[0].host, address->host);
    TEXT_COPY(list.addresses[0].pin, pin);
    return state_write_addresses(name, &list);
}

bool pins_check(const Address *address, const char *seen, Problem *problem)
{
    Phrase endpoint = address_endpoint(address), name = file_name_of(address);
    AddressList list;
    int error = state_read_addresses(name.text, &list);
    const char *known = list.count == 1 ? list.addresses[0].pin : ""; /* empty if it is damaged */
    if (strcmp(known, seen) == 0)
        return true;
    if (known[0] && !address->pin[0])
        return problem_set(problem,
                           "The server at %s has changed its pin since you last came, so it may "
                           "be an impostor, and nothing was sent to it. Ask its host for a new "
                           "invite: the +PIN in that replaces the old one.",
                           endpoint.text);
    if (error == ENOENT || address->pin[0])
        error = remember(name.text, address, seen);
    else if (!error)
        return problem_set(problem,
                           "The pin that was remembered for %s is damaged. Use an invite that "
                           "has its +PIN.",
                           endpoint.text);
    return !error ||
           problem_set(problem,
                       "The pin of %s can't be remembered: %s. Use an invite that has its +PIN, "
                       "or set XDG_STATE_HOME to a folder of yours.",
                       endpoint.text, strerror(error));
}
