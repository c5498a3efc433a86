#include "server/store/private_rooms.h"

#include <time.h>

#include "common/base/text.h"

enum { LIFE_S = 30 * 24 * 60 * 60 };

/* In every statement here ?1 is the time before which a room has expired, and ?2 is its name. */
static sqlite3_stmt *prepare(Store *store, const char *sql, const char *name)
{
    sqlite3_stmt *statement = database_prepare(store, sql);
    sqlite3_bind_int64(statement, 1, time(NULL) - LIFE_S);
    if (name)
        sqlite3_bind_text(statement, 2, name, -1, SQLITE_STATIC);
    return statement;
}

bool private_rooms_find(Store *store, StoreReply *reply)
{
    sqlite3_stmt *row =
        prepare(store, "SELECT room_key FROM private_rooms WHERE used_at >= ?1 AND name = ?2",
                reply->request.key);
    while (database_next_row(row))
        TEXT_COPY(reply->room_key, database_text(row, 0));
    return database_finish(store, row);
}

/* A save has the key too, and would bring the room back at the next start. */
static bool delete_room(Store *store, StoreReply *reply)
{
    const char *name = reply->request.key;
    bool deleted =
        database_execute(store, prepare(store, "DELETE FROM rooms WHERE name = ?2", name)) &&
        database_execute(store, prepare(store, "DELETE FROM private_rooms WHERE name = ?2", name));
    reply->changed = sqlite3_changes(store->db);
    return deleted;
}

bool private_rooms_keep(Store *store, StoreReply *reply)
{
    const StoreRequest *request = &reply->request;
    if (!request->text)
        return delete_room(store, reply);
    /* A request that names an opener is for a new room, which must not take over an old one. */
    sqlite3_stmt *statement =
        prepare(store,
                "INSERT INTO private_rooms SELECT ?2, ?3, ?4, ?5 WHERE ?6 = 0 OR ?6 >"
                "  (SELECT count(*) FROM private_rooms WHERE opener = ?4 AND used_at >= ?1)"
                " ON CONFLICT DO UPDATE SET room_key = ?3, used_at = ?5 WHERE ?4 = ''",
                request->key);
    sqlite3_bind_text(statement, 3, request->text, -1, SQLITE_STATIC);
    sqlite3_bind_text(statement, 4, request->opener, -1, SQLITE_STATIC);
    sqlite3_bind_int64(statement, 5, request->asked_at);
    sqlite3_bind_int(statement, 6, request->most_rooms);
    return database_execute(store, statement) && private_rooms_find(store, reply);
}

bool private_rooms_purge(Store *store)
{
    /* As with saves, a room that a running server has in use never expires, whatever another
     * server's clock says. */
    return database_execute(store, prepare(store,
                                           "DELETE FROM private_rooms WHERE used_at < ?1"
                                           " AND name NOT IN (SELECT name FROM rooms)",
                                           NULL));
}
