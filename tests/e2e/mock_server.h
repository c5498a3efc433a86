/* A stand-in for a server, on loopback, that speaks TLS under a certificate of its own. */
#pragma once

#include "protocol/tls.h"
#include "tests/e2e/stage.h"

typedef struct {
    int listener, peer;
    char pin[PIN_SIZE];
    TlsContext *context;
    Tls *tls;
    Buffer heard; /* all that the present peer has said inside TLS */
    bool peer_gone;
} MockServer;

/* At `stage->address`. */
void mock_open(MockServer *mock, Stage *stage);
/* From the next connection on, it is another server at the same address. */
void mock_change_certificate(MockServer *mock);
/* Hangs up on the last peer, takes the next, and waits for its first line or its end. */
void mock_await_peer(MockServer *mock, Stage *stage, Tty *tty);
void mock_say(MockServer *mock, const char *text);
void mock_close(MockServer *mock);
