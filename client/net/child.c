#include "client/net/child.h"

#include <string.h>

#include "common/base/text.h"

static void take_output(void *owner, const char *line)
{
    Child *child = owner;
    const char *key = text_after(line, "host ");
    const char *pin = text_after(line, "pin ");
    const char *endpoint = text_after(line, "listening on ");
    Address listening;
    if (key) {
        TEXT_COPY(child->address.key, key);
    } else if (pin) {
        TEXT_COPY(child->address.pin, pin);
    } else if (endpoint && child->state == CHILD_STARTING &&
               address_parse(endpoint, &listening, &child->complaint)) {
        bool everywhere =
            strcmp(listening.host, "::") == 0 || strcmp(listening.host, "0.0.0.0") == 0;
        TEXT_COPY(child->address.host, everywhere ? "127.0.0.1" : listening.host);
        child->address.port = listening.port;
        child->state = CHILD_LISTENING;
    } else {
        invites_take_line(&child->invites, line);
    }
}

static void note_exit(void *child)
{
    ((Child *)child)->state = CHILD_EXITED;
}

bool child_start(Child *child, uv_loop_t *loop, const char *const *arguments, Problem *problem)
{
    *child = (Child){.state = CHILD_STARTING};
    SubprocessSpec spec = {.arguments = arguments,
                           .detached = true,
                           .input = SUBPROCESS_PIPE,
                           .complaint = &child->complaint,
                           .on_line = take_output,
                           .on_end = note_exit,
                           .owner = child};
    subprocess_start(&child->process, loop, spec, &child->complaint);
    while (child->state == CHILD_STARTING)
        uv_run(loop, UV_RUN_ONCE);
    if (child->state == CHILD_LISTENING)
        return true;

    child_stop(child);
    problem_set(problem, "%s",
                child->complaint.text[0] ? child->complaint.text : "The server did not start.");
    child->complaint.text[0] = '\0';
    return false;
}

void child_end_games(Child *child)
{
    subprocess_write(&child->process, "\n", 1);
}

void child_stop(Child *child)
{
    subprocess_wait(&child->process);
    child->state = CHILD_NONE;
}
