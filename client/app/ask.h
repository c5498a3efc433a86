/* The commands that print a server's rooms, scores or status. */
#pragma once

#include "client/app/app.h"
#include "protocol/client_message.h"

/* With no address, it starts a server on this machine's data and asks that. */
bool ask_and_print(App *app, const Address *address, QueryTopic topic);
