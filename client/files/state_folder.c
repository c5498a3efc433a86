#include "client/files/state_folder.h"

#include <ctype.h>
#include <errno.h>
#include <string.h>

#include "common/base/digest.h"
#include "common/base/text.h"
#include "common/system/file.h"
#include "common/system/path.h"

enum { MAX_FILE_BYTES = 64 * 1024, DIGEST_SIZE = 26 + 1 };

int state_read_addresses(const char *name, AddressList *list)
{
    Buffer text = {0};
    int error = file_read(user_path(USER_STATE, name).text, MAX_FILE_BYTES, &text);
    address_list_read(list, error ? "" : text.bytes);
    buffer_free(&text);
    return error;
}

int state_write_addresses(const char *name, const AddressList *list)
{
    Path path = user_path(USER_STATE, name);
    Buffer text = {0};
    address_list_write(list, &text);
    int error = file_make_folders(path.text);
    error = error ? error : file_replace(path.text, &text, FILE_PRIVATE);
    buffer_free(&text);
    return error;
}

/* The file is named by a digest, because a host's name may be longer than a file's. */
static Phrase pin_file_of(const Address *address)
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

static int remember_pin(const char *name, const Address *address, const char *pin)
{
    AddressList list = {.count = 1, .addresses[0].port = address->port};
    TEXT_COPY(list.addresses[0].host, address->host);
    TEXT_COPY(list.addresses[0].pin, pin);
    return state_write_addresses(name, &list);
}

bool state_check_pin(const Address *address, const char *seen, Problem *problem)
{
    Phrase endpoint = address_endpoint(address), name = pin_file_of(address);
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
        error = remember_pin(name.text, address, seen);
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
