/* Asks a server for its rooms, scores or status, and waits for the answer. */
#pragma once

#include "client/app/core/app.h"
#include "protocol/client_message.h"

/* With no address, it starts a server on this machine's data and asks that. */
bool ask_and_print(App *app, const Address *address, QueryTopic topic);
/* This machine's, likewise. The caller frees them. */
bool ask_for_own_scores(App *app, ScoreList *scores);
/* Settles the address's room, if a pasted invite has left that in doubt. */
bool ask_which_room(App *app, Address *address);
