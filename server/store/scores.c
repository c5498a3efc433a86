#include "server/store/scores.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/alloc.h"
#include "common/base/buffer.h"
#include "common/base/numbers.h"
#include "common/base/text.h"

enum { SCORES_PER_TABLE = 10 };

#define TABLE_COLUMNS "maze, maze_id, difficulty, team_size, lives"

/* Binds ?1 to ?5 to the table, ?6 to the score and ?7 to the game. */
static sqlite3_stmt *prepare(Store *store, const char *sql, const GameScore *score,
                             Problem *problem)
{
    const ScoreEntry *entry = &score->entry;
    sqlite3_stmt *statement = database_prepare(store, sql, problem);
    if (statement) {
        sqlite3_bind_text(statement, 1, entry->maze, -1, SQLITE_STATIC);
        sqlite3_bind_text(statement, 2, entry->maze_id, -1, SQLITE_STATIC);
        sqlite3_bind_text(statement, 3, difficulty_names[entry->difficulty], -1, SQLITE_STATIC);
        sqlite3_bind_int(statement, 4, entry->team_size);
        sqlite3_bind_int(statement, 5, entry->lives);
        sqlite3_bind_int(statement, 6, entry->score);
        sqlite3_bind_text(statement, 7, score->game_id, -1, SQLITE_STATIC);
    }
    return statement;
}

bool scores_find_rank(Store *store, GameScore *score, Problem *problem)
{
    int64_t rank = 0;
    sqlite3_stmt *statement = prepare(store,
                                      "SELECT 1 + count(*) FROM scores WHERE (" TABLE_COLUMNS ")"
                                      " = (?1, ?2, ?3, ?4, ?5) AND score > ?6 AND game_id != ?7",
                                      score, problem);
    bool found = statement && database_read_row(store, statement, &rank, 1, problem);
    score->entry.rank = (int)rank;
    return found;
}

bool scores_insert(Store *store, const GameScore *score, Problem *problem)
{
    const ScoreEntry *entry = &score->entry;
    sqlite3_stmt *statement =
        prepare(store,
                "INSERT INTO scores (" TABLE_COLUMNS ", score, game_id, level, names, ended_at)"
                " VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10) ON CONFLICT (game_id) DO UPDATE"
                " SET team_size = ?4, score = ?6, level = ?8, names = ?9, ended_at = ?10"
                " WHERE ?6 >= score",
                score, problem);
    if (!statement)
        return false;
    Buffer names = {0};
    for (int i = 0; i < entry->name_count; i++) {
        buffer_append_text(&names, i ? "\n" : "");
        buffer_append_text(&names, entry->names[i]);
    }
    sqlite3_bind_int(statement, 8, entry->level);
    sqlite3_bind_text(statement, 9, names.bytes ? names.bytes : "", -1, SQLITE_TRANSIENT);
    sqlite3_bind_int64(statement, 10, entry->ended_at);
    buffer_free(&names);
    return database_finish(store, statement, sqlite3_step(statement), problem);
}

/* Anybody can edit the file, so its text is checked like a stranger's. */
static void accept_text(const char *text, char *out, size_t size)
{
    if (text_accept_again(text, out, size) != TEXT_OK)
        text_copy(out, size, "?");
}

static void read_entry(sqlite3_stmt *row, ScoreEntry *entry)
{
    *entry = (ScoreEntry){
        .team_size = clamp_int(sqlite3_column_int(row, 3), 1, MAX_PLAYERS),
        .lives = clamp_int(sqlite3_column_int(row, 4), 1, MAX_LIVES),
        .rank = sqlite3_column_int(row, 5),
        .score = max_int(sqlite3_column_int(row, 6), 0),
        .level = max_int(sqlite3_column_int(row, 7), 1),
        .ended_at = max_int64(sqlite3_column_int64(row, 9), 0),
    };
    accept_text(database_text(row, 0), entry->maze, sizeof entry->maze);
    if (*database_text(row, 1))
        accept_text(database_text(row, 1), entry->maze_id, sizeof entry->maze_id);
    for (int i = 0; i < DIFFICULTY_COUNT; i++)
        if (strcmp(database_text(row, 2), difficulty_names[i]) == 0)
            entry->difficulty = (Difficulty)i;
    char names[MAX_PLAYERS * NAME_SIZE];
    TEXT_COPY(names, database_text(row, 8));
    for (char *rest = names[0] ? names : NULL; rest && entry->name_count < MAX_PLAYERS;)
        accept_text(strsep(&rest, "\n"), entry->names[entry->name_count++], NAME_SIZE);
}

bool scores_list_best(Store *store, ScoreList *list, Problem *problem)
{
    sqlite3_stmt *rows = database_prepare(
        store,
        "SELECT " TABLE_COLUMNS ", place, score, level, names, ended_at FROM ("
        "  SELECT *, rank() OVER kind AS place, row_number() OVER kind AS line FROM scores"
        "  WINDOW kind AS (PARTITION BY " TABLE_COLUMNS " ORDER BY score DESC))"
        " WHERE line <= ?"
        " ORDER BY maze, maze_id, instr('easy normal hard', difficulty), team_size, lives, place,"
        "  ended_at",
        problem);
    if (!rows)
        return false;
    sqlite3_bind_int(rows, 1, SCORES_PER_TABLE);
    int status;
    for (int capacity = 0; (status = sqlite3_step(rows)) == SQLITE_ROW;) {
        if (list->count == capacity) {
            capacity = 2 * capacity + SCORES_PER_TABLE;
            list->scores = alloc_resize(list->scores, capacity * sizeof(ScoreEntry));
        }
        read_entry(rows, &list->scores[list->count++]);
    }
    return database_finish(store, rows, status, problem);
}
