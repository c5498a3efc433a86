/* A way in from the internet: a port that the router forwards, asked for by NAT-PMP and then by
 * UPnP. Each call blocks. */
#pragma once

#include "common/base/problem.h"
#include "server/net/router/mapping.h"

/* Starts zeroed. */
typedef struct {
    Mapping mapping;
    bool (*release)(const Mapping *mapping); /* NULL while no router has granted it */
} Forwarding;

/* Asks for the port, or renews it. Friends outside then reach `mapping.outside`, or the problem
 * says why they can't.
 * Nothing that a router said is quoted. */
bool forwarding_request(Forwarding *forwarding, const Endpoints *listening, Problem *problem);
/* Returns whether the port is known to be closed. */
bool forwarding_release(const Forwarding *forwarding);
