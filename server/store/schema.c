#include "server/store/schema.h"

#include "protocol/reports.h"

static const char version_1[] =
    "CREATE TABLE scores ("
    "  game_id TEXT PRIMARY KEY, maze TEXT NOT NULL, difficulty TEXT NOT NULL,"
    "  team_size INTEGER NOT NULL, score INTEGER NOT NULL, level INTEGER NOT NULL,"
    "  names TEXT NOT NULL," /* one a line */
    "  ended_at INTEGER NOT NULL);"
    "CREATE INDEX ranking ON scores (maze, difficulty, team_size, score DESC);"
    "CREATE TABLE rooms ("
    "  port INTEGER NOT NULL, name TEXT NOT NULL, saved_at INTEGER NOT NULL,"
    "  state TEXT NOT NULL, PRIMARY KEY (port, name));";

/* Version 1 did not note a game's lives, so its scores count as played with the default. Its rooms
 * get owners that no running server can be. */
static const char version_2[] =
    "ALTER TABLE scores ADD maze_id TEXT NOT NULL DEFAULT '';"
    "ALTER TABLE scores ADD lives INTEGER NOT NULL DEFAULT 3;"
    "ALTER TABLE scores ADD mode TEXT NOT NULL DEFAULT 'classic';"
    "ALTER TABLE scores ADD file_name TEXT;" /* with a digest, `maze` is empty */
    "UPDATE scores SET maze_id = '" UNKNOWN_MAZE_ID "' WHERE maze NOT IN"
    "  ('tour', 'random', 'classic', 'twins', 'orbit', 'pocket', 'subway', 'vault');"
    "DROP INDEX ranking;"
    "CREATE INDEX ranking ON scores"
    "  (maze, maze_id, difficulty, team_size, lives, mode, score DESC);"
    "ALTER TABLE rooms RENAME TO old_rooms;"
    "CREATE TABLE rooms ("
    "  owner INTEGER NOT NULL, port INTEGER NOT NULL, address TEXT NOT NULL, name TEXT NOT NULL,"
    "  saved_at INTEGER NOT NULL, state TEXT NOT NULL, PRIMARY KEY (owner, name));"
    "INSERT INTO rooms SELECT -port, port, '', name, saved_at, state FROM old_rooms ORDER BY rowid;"
    "DROP TABLE old_rooms;";

/* A score with no origin is from an earlier version, and is never dropped. A server whose count of
 * commits has fallen knows that the file was replaced. Only its names tell how many bots an earlier
 * score had, and there was always a person too. */
static const char version_3[] =
    "ALTER TABLE scores ADD edition INTEGER NOT NULL DEFAULT 0;"
    "ALTER TABLE scores ADD bots INTEGER NOT NULL DEFAULT 0;"
    "DROP INDEX ranking;"
    "UPDATE scores SET bots = min(team_size - 1, (SELECT count(*)"
    "  FROM (VALUES ('Chip'), ('Bolt'), ('Gizmo'), ('Pixel'))"
    "  WHERE instr(char(10) || names || char(10), char(10) || column1 || ' (bot)' || char(10))))"
    "  WHERE team_size > 1 AND instr(names, ' (bot)');"
    "CREATE INDEX ranking ON scores"
    "  (maze, maze_id, difficulty, team_size, bots, lives, edition, mode, score DESC);"
    "CREATE TABLE origins (game_id TEXT PRIMARY KEY, bringer INTEGER NOT NULL) WITHOUT ROWID;"
    "CREATE INDEX bringers ON origins (bringer);"
    "CREATE TRIGGER forget_origin AFTER DELETE ON scores"
    "  BEGIN DELETE FROM origins WHERE game_id = old.game_id; END;"
    "CREATE TABLE servers (owner INTEGER PRIMARY KEY, commits INTEGER NOT NULL);"
    "CREATE TABLE private_rooms (name TEXT PRIMARY KEY, room_key TEXT NOT NULL,"
    "  opener TEXT NOT NULL, used_at INTEGER NOT NULL) WITHOUT ROWID;"
    "CREATE INDEX openers ON private_rooms (opener);"
    "CREATE INDEX uses ON private_rooms (used_at);"
    "CREATE TABLE sanctions (address TEXT PRIMARY KEY, name TEXT NOT NULL,"
    "  muted_until INTEGER NOT NULL, banned_until INTEGER NOT NULL) WITHOUT ROWID;";

const char *const schema_steps[] = {version_1, version_2, version_3};
