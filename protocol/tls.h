/* TLS 1.3 as a filter between a socket's bytes and the lines inside. It does no I/O itself. The
 * functions that free accept NULL. */
#pragma once

#include <stdbool.h>

#include "common/base/buffer.h"
#include "protocol/datagram.h"
#include "protocol/protocol.h"

enum { TLS_FIRST_BYTE = 0x16 };

/* What all the connections of one side share. It must outlive them. */
typedef struct ssl_ctx_st TlsContext;

/* Appends a new private key and a certificate for it, as PEM. */
void tls_make_certificate(Buffer *pem);
/* NULL unless `pem` holds a certificate and its key. */
TlsContext *tls_server_context(const Buffer *pem, char pin[PIN_SIZE]);
TlsContext *tls_client_context(void);
void tls_context_free(TlsContext *context);

/* One connection. Each call appends to `wire` what must be sent to the peer. */
typedef struct Tls Tls;

Tls *tls_accept(TlsContext *context);
/* Begins the handshake. `route` comes from room_route. It is sent unencrypted as the server name,
 * so that a proxy can pick the room's server. */
Tls *tls_connect(TlsContext *context, const char *route, Buffer *wire);
void tls_free(Tls *tls);

typedef enum { TLS_OPEN, TLS_CLOSED, TLS_BROKEN } TlsStatus;

/* Takes all the bytes, and appends what they hold to `plain`, whatever the status. */
TlsStatus tls_receive(Tls *tls, const char *bytes, size_t length, Buffer *plain, Buffer *wire);
/* Whether the handshake is done, and has not broken since. */
bool tls_is_ready(const Tls *tls);
/* Gives the pin of the server's certificate, once tls_is_ready. Send nothing until that pin has
 * been checked. */
void tls_server_pin(const Tls *tls, char pin[PIN_SIZE]);
/* Derives this side's keys from the handshake, once tls_is_ready. */
DatagramKeys tls_datagram_keys(const Tls *tls);
/* These two do nothing unless tls_is_ready. */
void tls_send(Tls *tls, const char *bytes, size_t length, Buffer *wire);
void tls_say_goodbye(Tls *tls, Buffer *wire);
