/* One guest's ssh connection, joined to a pseudo-terminal on standard input and output. A thread
 * carries the bytes. It tells the game by signals, as a window would: SIGWINCH for a new size,
 * SIGINT if the guest has left, and SIGHUP if the connection is lost. */
#pragma once

#include <uv.h>

#include "client/guest/wishes.h"

typedef struct Login Login;

/* Opens the terminal, and sets the socket up, which a confined process no longer can. With a socket
 * of -1, the standard streams stay as they are. NULL for a failure. */
Login *login_open(int socket, Problem *problem);
/* Takes the host key. If `text` is empty, it makes one and prints it. */
bool login_take_host_key(Login *login, const char *text, Problem *problem);
void login_print_fingerprint(const Login *login);
/* The thread does nothing until login_await has returned. */
bool login_start_thread(Login *login, Problem *problem);

/* Lets anybody in, and waits until the game is asked for. If the guest goes first, the process
 * ends. False if what was asked for can't be had. */
bool login_await(Login *login, Wishes *wishes, Problem *problem);
/* Sends what the terminal still holds and then the sentence, hangs up, and ends the process. */
_Noreturn void login_finish(Login *login, const char *sentence, int exit_status);
