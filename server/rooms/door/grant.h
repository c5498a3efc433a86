/* What a greeting's key, token or knock entitles it to. */
#pragma once

#include "server/rooms/table/room_table.h"

typedef enum {
    GRANT_NOTHING, /* the session is ending */
    GRANT_LATER,   /* ask again at the session's `retry_ms` */
    GRANT_KNOCK,   /* to ask the room's leader for a seat */
    GRANT_ROOM,    /* that room alone, by its own key or by the token of a seat in it */
    GRANT_SERVER,  /* every query, and every room that is not private */
} GrantKind;

typedef struct {
    GrantKind kind;
    char room[ROOM_SIZE]; /* empty if the server is to choose one */
} Grant;

/* Judges a session's first message, which must be a hello or a query. */
Grant grant_judge(RoomTable *table, Session *session, const ClientMessage *message);
/* Hands the store's reply about a private room to a session, which may be waiting for it. */
void grant_take_reply(Session *session, const StoreReply *reply);
