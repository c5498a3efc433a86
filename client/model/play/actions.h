/* What each action does in a live game, once controls.c has found that a key means it. */
#pragma once

#include "client/model/play/controls.h"

void actions_perform(Controls *controls, Client *client, Action action, int64_t now_ms);
/* Keeps track of which knock an answer would be for. */
void actions_follow_knock(Controls *controls, const Client *client, int64_t now_ms);
