/* Answers to `query`: one reply, and the session ends. */
#pragma once

#include "server/rooms/session.h"

void queries_answer(Session *session, QueryTopic topic);
/* To every session that waits for them; NULL if they could not be read. */
void queries_send_scores(Hub *hub, const ScoreList *scores);
