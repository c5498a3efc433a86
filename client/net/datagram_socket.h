/* The UDP socket beside a TLS connection, with the timer that drives its Asker. The socket is bound
 * to no address, so it follows this machine to a new one. */
#pragma once

#include <uv.h>

#include "client/net/asker.h"
#include "protocol/tls.h"

typedef struct DatagramSocket DatagramSocket;

/* `deliver` is given the server's stream, once and in order, from whichever way is first. */
DatagramSocket *datagram_socket_open(const uv_tcp_t *connection, const Tls *tls,
                                     void (*deliver)(void *owner, const char *bytes, size_t length),
                                     void *owner);
/* Call these with all that is given to TLS, and all that it brings. */
void datagram_socket_note_sent(DatagramSocket *socket, Line bytes, bool is_urgent);
void datagram_socket_take_tls(DatagramSocket *socket, Line bytes);
/* Sends all that is unacknowledged, for when TLS will never bring it. */
void datagram_socket_flush(DatagramSocket *socket);
Health datagram_socket_health(const DatagramSocket *socket);
/* It flushes, and the loop frees it later. NULL is fine. */
void datagram_socket_close(DatagramSocket *socket);
