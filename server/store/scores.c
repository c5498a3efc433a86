#include "server/store/scores.h"

#include <string.h>

#include "common/base/alloc.h"
#include "common/base/array.h"
#include "common/base/buffer.h"
#include "common/base/numbers.h"
#include "common/base/text.h"

/* The columns that tell one table of scores from another, in the order of the index. */
#define TABLE_COLUMNS "maze, maze_id, difficulty, team_size, bots, lives, edition, mode"
#define TABLE_VALUES ":maze, :maze_id, :difficulty, :team_size, :bots, :lives, :edition, :mode"
#define IN_TABLE "FROM scores WHERE (" TABLE_COLUMNS ") = (" TABLE_VALUES ")"

/* These limit how much players can make the store keep. docs/server.md gives the same numbers. */
#define KEPT_IN_TABLE "1000"
#define KEPT_ON_BROUGHT_MAZES "2000"

/* :text is the team's names, where they are needed. */
static sqlite3_stmt *prepare(Store *store, const char *sql, const StoreRequest *request)
{
    const ScoreEntry *entry = &request->score.entry;
    sqlite3_stmt *statement = database_prepare(store, sql, request);
    database_bind_text(statement, ":maze", score_is_of_content(entry) ? "" : entry->maze);
    database_bind_text(statement, ":file_name", score_is_of_content(entry) ? entry->maze : NULL);
    database_bind_text(statement, ":maze_id", entry->maze_id);
    database_bind_text(statement, ":difficulty", difficulty_names[entry->difficulty]);
    database_bind_number(statement, ":team_size", entry->team_size);
    database_bind_number(statement, ":bots", entry->team_bots);
    database_bind_number(statement, ":lives", entry->lives);
    database_bind_number(statement, ":edition", entry->edition);
    database_bind_text(statement, ":mode", modes[entry->mode].name);
    database_bind_number(statement, ":score", entry->score);
    database_bind_number(statement, ":level", entry->level);
    database_bind_text(statement, ":game", request->score.game_id);
    database_bind_number(statement, ":bringer", request->score.bringer);
    return statement;
}

static const char note_origin[] = "INSERT OR REPLACE INTO origins SELECT :game, :bringer"
                                  " WHERE NOT EXISTS (SELECT 1 FROM scores WHERE game_id = :game)";

static const char insert[] =
    "INSERT INTO scores (" TABLE_COLUMNS ", score, game_id, level, names, ended_at, file_name)"
    " VALUES (" TABLE_VALUES ", :score, :game, :level, :text, :asked_at, :file_name)"
    " ON CONFLICT (game_id) DO UPDATE SET team_size = :team_size, bots = :bots, score = :score,"
    "  level = :level, names = :text, ended_at = iif(:score > score, :asked_at, ended_at)"
    "  WHERE :score >= score";

/* Only the new score and the one that it has pushed out need looking at. */
static const char trim_table[] =
    "WITH beyond AS (SELECT game_id, score " IN_TABLE
    "  ORDER BY score DESC LIMIT 1 OFFSET " KEPT_IN_TABLE ")"
    "DELETE FROM scores WHERE game_id IN (SELECT game_id FROM origins WHERE game_id IN"
    "  (SELECT game_id FROM beyond UNION ALL SELECT :game FROM beyond WHERE :score <= score))";

/* The bringer with the most scores loses its lowest, so a flood of scores pushes out only the
 * flooder's own. */
static const char trim_brought[] =
    "DELETE FROM scores WHERE game_id = (SELECT CASE"
    "  WHEN (SELECT count(*) FROM origins WHERE bringer > 0) > " KEPT_ON_BROUGHT_MAZES " THEN"
    "  (SELECT game_id FROM origins CROSS JOIN scores USING (game_id)"
    "   WHERE bringer = (SELECT bringer FROM origins WHERE bringer > 0 GROUP BY bringer"
    "                    ORDER BY count(*) DESC, bringer = :bringer DESC LIMIT 1)"
    "   ORDER BY score, scores.rowid DESC LIMIT 1) END)";

bool scores_insert(Store *store, StoreRequest request)
{
    static const char *const steps[] = {note_origin, insert, trim_table, trim_brought};
    const ScoreEntry *entry = &request.score.entry;
    Buffer names = {0};
    for (int i = 0; i < entry->name_count; i++)
        buffer_printf(&names, "%s%s", i ? "\n" : "", entry->names[i]);
    request.text = names.bytes ? names.bytes : "";
    bool stored = true;
    for (int i = 0; stored && i < COUNT_OF(steps); i++)
        if (steps[i] != trim_brought || request.score.bringer)
            stored = database_read_row(store, prepare(store, steps[i], &request), NULL, 0);
    buffer_free(&names);
    return stored;
}

static bool read_top_rows(Store *store, const StoreRequest *request, Standings *standings)
{
    sqlite3_stmt *rows = prepare(store,
                                 "SELECT score, replace(names, char(10), ', ') " IN_TABLE
                                 " ORDER BY score DESC, game_id = :game DESC LIMIT :rows",
                                 request);
    database_bind_number(rows, ":rows", MAX_STANDINGS_ROWS);
    for (standings->row_count = 0; database_next_row(rows);) {
        StandingsRow *row = &standings->rows[standings->row_count++];
        row->score = max_int(sqlite3_column_int(rows, 0), 0);
        row->rank = row > standings->rows && row[-1].score == row->score ? row[-1].rank
                                                                         : standings->row_count;
        char names[NAME_SIZE];
        TEXT_COPY(names, database_text(rows, 1));
        if (text_accept_again(names, row->names, NAME_SIZE) != TEXT_OK)
            row->names[0] = '\0';
    }
    return database_finish(store, rows);
}

bool scores_find_standings(Store *store, StoreReply *reply)
{
    enum { RANK, BEST, IS_KEPT };
    int64_t facts[IS_KEPT + 1] = {0};
    sqlite3_stmt *statement =
        prepare(store,
                "SELECT (SELECT 1 + count(*) " IN_TABLE " AND score > :score AND game_id != :game),"
                "  (SELECT score " IN_TABLE " AND game_id != :game ORDER BY score DESC LIMIT 1),"
                "  EXISTS (SELECT 1 FROM scores WHERE game_id = :game)",
                &reply->request);
    if (!database_read_row(store, statement, facts, COUNT_OF(facts)))
        return false;
    reply->rank = facts[IS_KEPT] ? (int)facts[RANK] : 0;
    reply->standings.best = (int)min_int64(max_int64(facts[BEST], 0), INT_MAX);
    return read_top_rows(store, &reply->request, &reply->standings);
}

bool scores_add(Store *store, StoreReply *reply)
{
    return scores_insert(store, reply->request) && scores_find_standings(store, reply);
}

bool scores_forget_name(Store *store, StoreReply *reply)
{
    /* Each name is first put between line ends of its own, so that two equal names in a row are
     * both found. */
    static const char forget[] =
        "UPDATE scores SET names = trim(replace(replace("
        "  '\n' || replace(names, '\n', '\n\n') || '\n', '\n' || :key || '\n', ''),"
        "  '\n\n', '\n'), '\n') WHERE instr('\n' || names || '\n', '\n' || :key || '\n')";
    bool succeeded = database_execute(store, forget, &reply->request);
    reply->changed = sqlite3_changes(store->db);
    return succeeded;
}

enum { SCORES_PER_TABLE = 10, PAGES_AT_ONCE = 16 };
enum { KEY_COLUMNS = 8, TEXT_COLUMNS = 3 /* the first of them */ };

/* Names the last table of a page, so that one search of the index finds the next page. A zeroed
 * bookmark comes before all tables. */
struct Bookmark {
    sqlite3_value *key[KEY_COLUMNS];
};

static void free_bookmark(Bookmark *bookmark)
{
    for (int i = 0; i < KEY_COLUMNS; i++)
        sqlite3_value_free(bookmark->key[i]);
}

void scores_forget_bookmarks(Store *store, int first)
{
    while (store->bookmark_count > first)
        free_bookmark(&store->bookmarks[--store->bookmark_count]);
}

static Bookmark copy_bookmark(const Bookmark *bookmark)
{
    Bookmark copy;
    for (int i = 0; i < KEY_COLUMNS; i++)
        copy.key[i] = bookmark->key[i] ? alloc_checked(sqlite3_value_dup(bookmark->key[i])) : NULL;
    return copy;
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
        .team_bots = clamp_int(sqlite3_column_int(row, 4), 0, MAX_PLAYERS),
        .lives = clamp_int(sqlite3_column_int(row, 5), 1, MAX_LIVES),
        .edition = max_int(sqlite3_column_int(row, 6), 0),
        .score = max_int(sqlite3_column_int(row, 8), 0),
        .level = max_int(sqlite3_column_int(row, 9), 1),
        .ended_at = max_int64(sqlite3_column_int64(row, 11), 0),
    };
    accept_text(database_text(row, 12), entry->maze, sizeof entry->maze);
    if (*database_text(row, 1))
        accept_text(database_text(row, 1), entry->maze_id, sizeof entry->maze_id);
    for (int i = 0; i < DIFFICULTY_COUNT; i++)
        if (strcmp(database_text(row, 2), difficulty_names[i]) == 0)
            entry->difficulty = (Difficulty)i;
    entry->mode = mode_named(database_text(row, 7)) % MODE_COUNT;
    char names[MAX_PLAYERS * NAME_SIZE];
    TEXT_COPY(names, database_text(row, 10));
    for (char *rest = names[0] ? names : NULL; rest && entry->name_count < MAX_PLAYERS;)
        accept_text(strsep(&rest, "\n"), entry->names[entry->name_count++], NAME_SIZE);
}

/* With a plain > SQLite would step through all the rows of the bookmark's own table. */
static const char next_table[] =
    "SELECT " TABLE_COLUMNS ", score, level, names, ended_at, coalesce(file_name, maze)"
    " FROM scores WHERE (" TABLE_COLUMNS ") = (SELECT " TABLE_COLUMNS " FROM scores"
    "  WHERE (" TABLE_COLUMNS ") >= (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8 || char(1))"
    "  ORDER BY " TABLE_COLUMNS " LIMIT 1)"
    " ORDER BY score DESC LIMIT ?9";

/* Appends the table that follows `after`, if there is one, and names it in `table`. */
static int read_table(sqlite3_stmt *rows, const Bookmark *after, Bookmark *table, ScoreList *page)
{
    sqlite3_reset(rows);
    for (int i = 0; i < KEY_COLUMNS; i++)
        if (after->key[i])
            sqlite3_bind_value(rows, i + 1, after->key[i]);
        else if (i < TEXT_COLUMNS)
            sqlite3_bind_text(rows, i + 1, "", 0, SQLITE_STATIC);
        else
            sqlite3_bind_int(rows, i + 1, INT_MIN);
    sqlite3_bind_int(rows, KEY_COLUMNS + 1, SCORES_PER_TABLE);
    int status;
    for (int line = 0; (status = sqlite3_step(rows)) == SQLITE_ROW; line++) {
        for (int i = 0; i < KEY_COLUMNS && line == 0; i++)
            table->key[i] = alloc_checked(sqlite3_value_dup(sqlite3_column_value(rows, i)));
        ScoreEntry *entry = &page->scores[page->count++];
        read_entry(rows, entry);
        entry->rank = line > 0 && entry[-1].score == entry->score ? entry[-1].rank : line + 1;
    }
    return status;
}

/* Moves `last` on to the last table that fits the page. */
static int fill_page(sqlite3_stmt *rows, Bookmark *last, ScoreList *page)
{
    for (page->count = 0;;) {
        int count = page->count;
        Bookmark table = {0};
        int status = read_table(rows, last, &table, page);
        page->more = page->count > MAX_LISTED_SCORES;
        if (status != SQLITE_DONE || page->more || page->count == count) {
            free_bookmark(&table);
            page->count = count;
            return status;
        }
        free_bookmark(last);
        *last = table;
    }
}

/* The page before it must have a bookmark. Each reading renews the page's own, so whoever reads the
 * pages in turn misses no table, whatever has been added since they were last read. */
static int read_page(Store *store, sqlite3_stmt *rows, int number, ScoreList *page)
{
    Bookmark last = number > 0 ? copy_bookmark(&store->bookmarks[number - 1]) : (Bookmark){0};
    int status = fill_page(rows, &last, page);
    if (!page->more) {
        free_bookmark(&last);
        scores_forget_bookmarks(store, number);
        return status;
    }
    if (number < store->bookmark_count)
        free_bookmark(&store->bookmarks[number]);
    else
        store->bookmarks =
            alloc_resize(store->bookmarks, ++store->bookmark_count * sizeof(Bookmark));
    store->bookmarks[number] = last;
    return status;
}

bool scores_read_page(Store *store, StoreReply *reply)
{
    int number = reply->request.page;
    ScoreList *page = &reply->scores;
    sqlite3_stmt *rows = database_prepare(store, next_table, NULL);
    if (!rows)
        return database_fail(store);
    page->scores = alloc_zeroed(MAX_LISTED_SCORES + SCORES_PER_TABLE, sizeof(ScoreEntry));
    int first = min_int(number, store->bookmark_count);
    int reached = first;
    while (read_page(store, rows, reached, page) == SQLITE_DONE && page->more && reached < number &&
           reached < first + PAGES_AT_ONCE)
        reached++;
    if (reached < number)
        page->count = 0;
    reply->is_unfinished = reached < number && page->more;
    return database_finish(store, rows);
}
