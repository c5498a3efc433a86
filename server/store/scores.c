#include <stdlib.h>
#include <string.h>

#include "common/base/alloc.h"
#include "common/base/buffer.h"
#include "common/base/numbers.h"
#include "common/base/problem.h"
#include "common/base/text.h"
#include "server/store/database.h"

enum { SCORES_PER_TABLE = 10 };

static sqlite3_stmt *prepare_for_score(Store *store, const char *sql, const ScoreEntry *score,
                                       Problem *problem)
{
    sqlite3_stmt *statement = database_prepare(store, sql, problem);
    if (statement) {
        sqlite3_bind_text(statement, 1, score->maze, -1, SQLITE_STATIC);
        sqlite3_bind_text(statement, 2, difficulty_names[score->difficulty], -1, SQLITE_STATIC);
        sqlite3_bind_int(statement, 3, score->team_size);
        sqlite3_bind_int(statement, 4, score->score);
    }
    return statement;
}

static bool find_rank(Store *store, ScoreEntry *score, Problem *problem)
{
    sqlite3_stmt *statement =
        prepare_for_score(store,
                          "SELECT 1 + count(*) FROM scores"
                          " WHERE maze = ?1 AND difficulty = ?2 AND team_size = ?3 AND score > ?4",
                          score, problem);
    if (!statement)
        return false;
    int status = sqlite3_step(statement);
    score->rank = sqlite3_column_int(statement, 0);
    return database_finish(store, statement, status == SQLITE_ROW ? SQLITE_DONE : status, problem);
}

bool scores_insert(Store *store, const char *game_id, ScoreEntry *score, Problem *problem)
{
    sqlite3_stmt *statement = prepare_for_score(
        store,
        "INSERT INTO scores (maze, difficulty, team_size, score, level, names, ended_at, game_id)"
        " VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8) ON CONFLICT (game_id)"
        " DO UPDATE SET team_size = ?3, score = ?4, level = ?5, names = ?6 WHERE ?4 > score",
        score, problem);
    if (!statement)
        return false;
    Buffer names = {0};
    for (int i = 0; i < score->name_count; i++) {
        buffer_append_text(&names, i ? "\n" : "");
        buffer_append_text(&names, score->names[i]);
    }
    sqlite3_bind_int(statement, 5, score->level);
    sqlite3_bind_text(statement, 6, names.bytes, -1, SQLITE_TRANSIENT);
    sqlite3_bind_int64(statement, 7, score->ended_at);
    sqlite3_bind_text(statement, 8, game_id, -1, SQLITE_STATIC);
    buffer_free(&names);
    return database_finish(store, statement, sqlite3_step(statement), problem) &&
           find_rank(store, score, problem);
}

static const char *column_text(sqlite3_stmt *statement, int column)
{
    const char *text = (const char *)sqlite3_column_text(statement, column);
    return text ? text : "";
}

/* Anybody can edit the file, so its text is checked like a stranger's. */
static void accept_text(const char *text, int max_columns, char *out, size_t size)
{
    if (text_accept(text, max_columns, out, size) != TEXT_OK)
        text_copy(out, size, "?");
}

static void read_entry(sqlite3_stmt *statement, ScoreEntry *entry)
{
    entry->rank = sqlite3_column_int(statement, 0);
    entry->score = max_int(sqlite3_column_int(statement, 1), 0);
    entry->level = max_int(sqlite3_column_int(statement, 2), 1);
    accept_text(column_text(statement, 3), MAZE_NAME_COLUMNS, entry->maze, sizeof entry->maze);
    for (int i = 0; i < DIFFICULTY_COUNT; i++)
        if (strcmp(column_text(statement, 4), difficulty_names[i]) == 0)
            entry->difficulty = (Difficulty)i;
    entry->team_size = clamp_int(sqlite3_column_int(statement, 5), 1, MAX_PLAYERS);
    char names[MAX_PLAYERS * NAME_SIZE];
    TEXT_COPY(names, column_text(statement, 6));
    for (char *rest = names; rest && entry->name_count < MAX_PLAYERS;)
        accept_text(strsep(&rest, "\n"), NAME_COLUMNS, entry->names[entry->name_count++],
                    NAME_SIZE);
    entry->ended_at = max_int64(sqlite3_column_int64(statement, 7), 0);
}

bool store_best_scores(Store *store, ScoreList *list, Problem *problem)
{
    *list = (ScoreList){.scores = alloc_zeroed(MAX_LISTED_SCORES, sizeof(ScoreEntry))};
    /* When there are too many, every table loses its lowest places. */
    sqlite3_stmt *statement = database_prepare(
        store,
        "SELECT place, score, level, maze, difficulty, team_size, names, ended_at FROM ("
        "  SELECT * FROM ("
        "    SELECT *, rank() OVER kind AS place, row_number() OVER kind AS line FROM scores"
        "    WINDOW kind AS (PARTITION BY maze, difficulty, team_size ORDER BY score DESC))"
        "  WHERE line <= ? ORDER BY line LIMIT ?)"
        " ORDER BY maze, instr('easy normal hard', difficulty), team_size, place, ended_at",
        problem);
    if (!statement)
        return false;
    sqlite3_bind_int(statement, 1, SCORES_PER_TABLE);
    sqlite3_bind_int(statement, 2, MAX_LISTED_SCORES);
    int status;
    while ((status = sqlite3_step(statement)) == SQLITE_ROW)
        read_entry(statement, &list->scores[list->count++]);
    return database_finish(store, statement, status, problem);
}
