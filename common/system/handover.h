/* What the server and a guest's process say on their control socket. The server first sends the
 * ssh host key, with the guest's connection. With no connection, the process only proves that it
 * can confine itself, and prints the key's fingerprint, after a new key if it was sent an empty
 * one. */
#pragma once

#include <signal.h>
#include <stdbool.h>
#include <stddef.h>

#define GUEST_PROGRAM "pacmates-guest"

enum {
    HOST_KEY_SIZE = 1024,
    SERVER_GONE_SIGNAL = SIGUSR1,
    GOODBYE_SECONDS = 2, /* in which a guest's process must then end */
    /* Each of the process's requests is one byte. */
    REQUEST_DIAL = 'd', /* answered by a byte, with a new connection to the hub */
    REQUEST_STAY = 's', /* the login is over, so its time limit is too */
};

/* Sends all the bytes at once, or fails. `descriptor` goes with them, unless it is -1. */
bool handover_send(int control, void *bytes, size_t length, int descriptor);
/* Waits for that many bytes. `descriptor` gets the one that came with them, or -1. */
bool handover_receive(int control, void *bytes, size_t length, int *descriptor);
