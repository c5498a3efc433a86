#include "server/store/sanctions.h"

#include <time.h>

#include "common/base/text.h"

bool sanctions_keep(Store *store, StoreReply *reply)
{
    const Sanctions *sanctions = &reply->request.sanctions;
    sqlite3_stmt *statement =
        database_prepare(store, "INSERT OR REPLACE INTO sanctions VALUES (?, ?, ?, ?)");
    sqlite3_bind_text(statement, 1, reply->request.key, -1, SQLITE_STATIC);
    sqlite3_bind_text(statement, 2, sanctions->name, -1, SQLITE_STATIC);
    sqlite3_bind_int64(statement, 3, sanctions->until_s[SANCTION_MUTE]);
    sqlite3_bind_int64(statement, 4, sanctions->until_s[SANCTION_BAN]);
    return database_execute(store, statement) && sanctions_purge(store);
}

bool sanctions_restore(Store *store, SanctionsRestorer *restore, void *context)
{
    sqlite3_stmt *rows =
        database_prepare(store, "SELECT address, name, muted_until, banned_until FROM sanctions");
    while (database_next_row(rows)) {
        Sanctions sanctions = {.until_s = {[SANCTION_MUTE] = sqlite3_column_int64(rows, 2),
                                           [SANCTION_BAN] = sqlite3_column_int64(rows, 3)}};
        text_sanitize(database_text(rows, 1), sanctions.name, sizeof sanctions.name);
        restore(context, database_text(rows, 0), &sanctions);
    }
    return database_finish(store, rows);
}

bool sanctions_purge(Store *store)
{
    sqlite3_stmt *statement =
        database_prepare(store, "DELETE FROM sanctions WHERE max(muted_until, banned_until) <= ?");
    sqlite3_bind_int64(statement, 1, time(NULL));
    return database_execute(store, statement);
}
