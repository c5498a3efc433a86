#include "server/store/scores.h"

#include "common/base/array.h"
#include "common/base/buffer.h"
#include "common/base/numbers.h"
#include "common/base/text.h"

/* All that players can make the store keep. docs/server.md gives these numbers. */
#define KEPT_IN_TABLE "1000"
#define KEPT_ON_BROUGHT_MAZES "2000"

/* Binds ?1 to ?6 to the table, ?7 to the score and ?8 to the game. */
static sqlite3_stmt *prepare(Store *store, const char *sql, const GameScore *score,
                             Problem *problem)
{
    const ScoreEntry *entry = &score->entry;
    sqlite3_stmt *statement = database_prepare(store, sql, problem);
    if (statement) {
        sqlite3_bind_text(statement, 1, score_is_of_content(entry) ? "" : entry->maze, -1,
                          SQLITE_STATIC);
        sqlite3_bind_text(statement, 2, entry->maze_id, -1, SQLITE_STATIC);
        sqlite3_bind_text(statement, 3, difficulty_names[entry->difficulty], -1, SQLITE_STATIC);
        sqlite3_bind_int(statement, 4, entry->team_size);
        sqlite3_bind_int(statement, 5, entry->lives);
        sqlite3_bind_text(statement, 6, modes[entry->mode].name, -1, SQLITE_STATIC);
        sqlite3_bind_int(statement, 7, entry->score);
        sqlite3_bind_text(statement, 8, score->game_id, -1, SQLITE_STATIC);
    }
    return statement;
}

static bool insert(Store *store, const GameScore *score, Problem *problem)
{
    const ScoreEntry *entry = &score->entry;
    sqlite3_stmt *statement =
        prepare(store,
                "INSERT INTO scores (" TABLE_COLUMNS ", score, game_id, level, names, ended_at,"
                " file_name)"
                " VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12) ON CONFLICT (game_id) "
                "DO UPDATE"
                " SET team_size = ?4, score = ?7, level = ?9, names = ?10, ended_at = ?11"
                " WHERE ?7 >= score",
                score, problem);
    if (!statement)
        return false;
    Buffer names = {0};
    for (int i = 0; i < entry->name_count; i++) {
        buffer_append_text(&names, i ? "\n" : "");
        buffer_append_text(&names, entry->names[i]);
    }
    sqlite3_bind_int(statement, 9, entry->level);
    sqlite3_bind_text(statement, 10, names.bytes ? names.bytes : "", -1, SQLITE_TRANSIENT);
    sqlite3_bind_int64(statement, 11, entry->ended_at);
    if (score_is_of_content(entry))
        sqlite3_bind_text(statement, 12, entry->maze, -1, SQLITE_STATIC);
    buffer_free(&names);
    return database_finish(store, statement, sqlite3_step(statement), problem);
}

/* `sql` has the bringer as ?9. */
static bool run(Store *store, const char *sql, const GameScore *score, Problem *problem)
{
    sqlite3_stmt *statement = prepare(store, sql, score, problem);
    if (statement && sqlite3_bind_parameter_count(statement) >= 9)
        sqlite3_bind_int(statement, 9, score->bringer);
    return statement && database_finish(store, statement, sqlite3_step(statement), problem);
}

static const char note_origin[] = "INSERT OR REPLACE INTO origins SELECT ?8, ?9"
                                  " WHERE NOT EXISTS (SELECT 1 FROM scores WHERE game_id = ?8)";

/* Only the new score and the one that it has pushed out need looking at. */
static const char trim_table[] =
    "WITH beyond AS (SELECT game_id, score " IN_TABLE
    "  ORDER BY score DESC LIMIT 1 OFFSET " KEPT_IN_TABLE ")"
    "DELETE FROM scores WHERE game_id IN (SELECT game_id FROM origins WHERE game_id IN"
    "  (SELECT game_id FROM beyond UNION ALL SELECT ?8 FROM beyond WHERE ?7 <= score))";

/* Whoever has the most gives up the lowest, so a flood only ever displaces itself. */
static const char trim_brought[] =
    "DELETE FROM scores WHERE game_id = (SELECT CASE"
    "  WHEN (SELECT count(*) FROM origins WHERE bringer > 0) > " KEPT_ON_BROUGHT_MAZES " THEN"
    "  (SELECT game_id FROM origins CROSS JOIN scores USING (game_id)"
    "   WHERE bringer = (SELECT bringer FROM origins WHERE bringer > 0 GROUP BY bringer"
    "                    ORDER BY count(*) DESC, bringer = ?9 DESC LIMIT 1)"
    "   ORDER BY score, scores.rowid DESC LIMIT 1) END)";

bool scores_insert(Store *store, const GameScore *score, Problem *problem)
{
    return run(store, note_origin, score, problem) && insert(store, score, problem) &&
           run(store, trim_table, score, problem) &&
           (!score->bringer || run(store, trim_brought, score, problem));
}

static bool read_top_rows(Store *store, const GameScore *score, Standings *standings,
                          Problem *problem)
{
    sqlite3_stmt *rows = prepare(store,
                                 "SELECT score, replace(names, char(10), ', ') " IN_TABLE
                                 " ORDER BY score DESC, game_id = ?8 DESC LIMIT ?9",
                                 score, problem);
    if (!rows)
        return false;
    sqlite3_bind_int(rows, 9, MAX_STANDINGS_ROWS);
    int status;
    for (standings->row_count = 0; (status = sqlite3_step(rows)) == SQLITE_ROW;) {
        StandingsRow *row = &standings->rows[standings->row_count++];
        row->score = max_int(sqlite3_column_int(rows, 0), 0);
        row->rank = row > standings->rows && row[-1].score == row->score ? row[-1].rank
                                                                         : standings->row_count;
        char names[NAME_SIZE];
        TEXT_COPY(names, database_text(rows, 1));
        if (text_accept_again(names, row->names, NAME_SIZE) != TEXT_OK)
            row->names[0] = '\0';
    }
    return database_finish(store, rows, status, problem);
}

bool scores_find_standings(Store *store, StoreJob *job, Problem *problem)
{
    StoreReply *reply = &job->reply;
    const GameScore *score = &reply->request.score;
    enum { RANK, BEST, IS_KEPT };
    int64_t facts[IS_KEPT + 1] = {0};
    sqlite3_stmt *statement =
        prepare(store,
                "SELECT (SELECT 1 + count(*) " IN_TABLE " AND score > ?7 AND game_id != ?8),"
                "  (SELECT score " IN_TABLE " AND game_id != ?8 ORDER BY score DESC LIMIT 1),"
                "  EXISTS (SELECT 1 FROM scores WHERE game_id = ?8)",
                score, problem);
    if (!statement || !database_read_row(store, statement, facts, COUNT_OF(facts), problem))
        return false;
    reply->rank = facts[IS_KEPT] ? (int)facts[RANK] : 0;
    reply->standings.best = (int)min_int64(max_int64(facts[BEST], 0), INT_MAX);
    return read_top_rows(store, score, &reply->standings, problem);
}

bool scores_add(Store *store, StoreJob *job, Problem *problem)
{
    GameScore *score = &job->reply.request.score;
    score->entry.ended_at = job->asked_at;
    return scores_insert(store, score, problem) && scores_find_standings(store, job, problem);
}
