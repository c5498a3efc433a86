#include "server/store/pages.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/alloc.h"
#include "common/base/numbers.h"
#include "common/base/text.h"
#include "server/store/scores.h"

enum { SCORES_PER_TABLE = 10, PAGES_AT_ONCE = 16 };
enum { KEY_COLUMNS = 6, TEXT_COLUMNS = 3 /* the first of them */ };

/* The last table of a page, so that the next page is found by one search of the index. Zeroed, it
 * comes before all tables. */
struct Bookmark {
    sqlite3_value *key[KEY_COLUMNS];
};

static void free_bookmark(Bookmark *bookmark)
{
    for (int i = 0; i < KEY_COLUMNS; i++)
        sqlite3_value_free(bookmark->key[i]);
}

void pages_forget_bookmarks(Store *store, int first)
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
        .lives = clamp_int(sqlite3_column_int(row, 4), 1, MAX_LIVES),
        .score = max_int(sqlite3_column_int(row, 6), 0),
        .level = max_int(sqlite3_column_int(row, 7), 1),
        .ended_at = max_int64(sqlite3_column_int64(row, 9), 0),
    };
    accept_text(database_text(row, 10), entry->maze, sizeof entry->maze);
    if (*database_text(row, 1))
        accept_text(database_text(row, 1), entry->maze_id, sizeof entry->maze_id);
    for (int i = 0; i < DIFFICULTY_COUNT; i++)
        if (strcmp(database_text(row, 2), difficulty_names[i]) == 0)
            entry->difficulty = (Difficulty)i;
    entry->mode = mode_named(database_text(row, 5)) % MODE_COUNT;
    char names[MAX_PLAYERS * NAME_SIZE];
    TEXT_COPY(names, database_text(row, 8));
    for (char *rest = names[0] ? names : NULL; rest && entry->name_count < MAX_PLAYERS;)
        accept_text(strsep(&rest, "\n"), entry->names[entry->name_count++], NAME_SIZE);
}

/* With a plain > SQLite would step through all the rows of the bookmark's own table. */
static const char next_table[] =
    "SELECT " TABLE_COLUMNS ", score, level, names, ended_at, coalesce(file_name, maze)"
    " FROM scores WHERE (" TABLE_COLUMNS ") = (SELECT " TABLE_COLUMNS " FROM scores"
    "  WHERE (" TABLE_COLUMNS ") >= (?1, ?2, ?3, ?4, ?5, ?6 || char(1))"
    "  ORDER BY " TABLE_COLUMNS " LIMIT 1)"
    " ORDER BY score DESC LIMIT ?7";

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
        pages_forget_bookmarks(store, number);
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

bool pages_read(Store *store, StoreJob *job, Problem *problem)
{
    int number = job->reply.request.page;
    ScoreList *page = &job->reply.scores;
    sqlite3_stmt *rows = database_prepare(store, next_table, problem);
    if (!rows)
        return false;
    page->scores = alloc_zeroed(MAX_LISTED_SCORES + SCORES_PER_TABLE, sizeof(ScoreEntry));
    int first = min_int(number, store->bookmark_count);
    int reached = first;
    int status;
    while ((status = read_page(store, rows, reached, page)) == SQLITE_DONE && page->more &&
           reached < number && reached < first + PAGES_AT_ONCE)
        reached++;
    if (reached < number)
        page->count = 0;
    job->is_unfinished = reached < number && page->more;
    return database_finish(store, rows, status, problem);
}
