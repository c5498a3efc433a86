#include "server/store/scores.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/alloc.h"
#include "common/base/buffer.h"
#include "common/base/numbers.h"
#include "common/base/text.h"

enum { SCORES_PER_TABLE = 10 };

#define TABLE_COLUMNS "maze, maze_id, difficulty, team_size, lives, mode"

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

bool scores_insert(Store *store, const GameScore *score, Problem *problem)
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
        .rank = sqlite3_column_int(row, 6),
        .score = max_int(sqlite3_column_int(row, 7), 0),
        .level = max_int(sqlite3_column_int(row, 8), 1),
        .ended_at = max_int64(sqlite3_column_int64(row, 10), 0),
    };
    accept_text(database_text(row, 11), entry->maze, sizeof entry->maze);
    if (*database_text(row, 1))
        accept_text(database_text(row, 1), entry->maze_id, sizeof entry->maze_id);
    for (int i = 0; i < DIFFICULTY_COUNT; i++)
        if (strcmp(database_text(row, 2), difficulty_names[i]) == 0)
            entry->difficulty = (Difficulty)i;
    entry->mode = mode_named(database_text(row, 5)) % MODE_COUNT;
    char names[MAX_PLAYERS * NAME_SIZE];
    TEXT_COPY(names, database_text(row, 9));
    for (char *rest = names[0] ? names : NULL; rest && entry->name_count < MAX_PLAYERS;)
        accept_text(strsep(&rest, "\n"), entry->names[entry->name_count++], NAME_SIZE);
}

#define IN_TABLE "FROM scores WHERE (" TABLE_COLUMNS ") = (?1, ?2, ?3, ?4, ?5, ?6)"

static bool read_top_rows(Store *store, GameScore *score, Problem *problem)
{
    Standings *standings = &score->standings;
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

bool scores_find_standings(Store *store, GameScore *score, Problem *problem)
{
    int64_t facts[2] = {0};
    sqlite3_stmt *statement =
        prepare(store,
                "SELECT (SELECT 1 + count(*) " IN_TABLE " AND score > ?7 AND game_id != ?8),"
                "  (SELECT score " IN_TABLE " AND game_id != ?8 ORDER BY score DESC LIMIT 1)",
                score, problem);
    if (!statement || !database_read_row(store, statement, facts, 2, problem))
        return false;
    score->entry.rank = (int)facts[0];
    score->standings.best = (int)min_int64(max_int64(facts[1], 0), INT_MAX);
    return read_top_rows(store, score, problem);
}

bool scores_list_best(Store *store, ScoreList *list, Problem *problem)
{
    sqlite3_stmt *rows = database_prepare(
        store,
        "SELECT " TABLE_COLUMNS ", place, score, level, names, ended_at,"
        "  coalesce(file_name, maze) FROM ("
        "  SELECT *, rank() OVER kind AS place, row_number() OVER kind AS line FROM scores"
        "  WINDOW kind AS (PARTITION BY " TABLE_COLUMNS " ORDER BY score DESC))"
        " WHERE line <= ?"
        " ORDER BY mode, maze, maze_id, instr('easy normal hard', difficulty), team_size, lives, "
        "place,"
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
