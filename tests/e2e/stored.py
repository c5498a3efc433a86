"""Data folders in the states that hosts and crashes leave them in."""
import json
import os
import pathlib
import subprocess

from wire import PATIENCE_S, SERVER, ServerTest

# Those that release 2.0.0 had.
COLUMNS = ("game_id, maze, difficulty, team_size, score, level, names, ended_at, maze_id, lives,"
           " mode, file_name")


def insert_scores(count, maze="'classic'", maze_id="''", game="game"):
    """A statement for the scores 1 to `count`. The mazes are SQL, and may use the score, n."""
    return (f"WITH RECURSIVE up(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM up WHERE n < {count})"
            f" INSERT INTO scores ({COLUMNS})"
            f" SELECT '{game} ' || n, {maze}, 'normal', 1, n, 1, 'ann', 0,"
            f" {maze_id}, 3, 'classic', iif({maze} = '', 'mine', NULL) FROM up")


class StoreTest(ServerTest):
    def add_scores(self, count, **columns):
        self.sql(insert_scores(count, **columns))

    def files(self):
        return {path: path.read_bytes() for path in self.data.iterdir() if path.is_file()}

    def own_scores(self):
        client = pathlib.Path(SERVER).with_name("pacmates")
        output = subprocess.check_output([client, "scores", "--json", "--data", self.data],
                                         env={**os.environ, "HOME": str(self.folder)},
                                         timeout=PATIENCE_S)
        return json.loads(output)["scores"]

    def crash_after(self, *statements):
        """Leaves the files as a writer would that was killed after these statements."""
        with self.database() as database:
            for statement in statements:
                database.execute(statement)
            files = self.files()
        for path, content in files.items():
            path.write_bytes(content)

    def crash_with_wal(self, scores):
        """As a server of release 2.0.0 did."""
        self.crash_after("DROP TRIGGER forget_origin", "DROP TABLE origins", "DROP TABLE servers",
                         "DROP TABLE private_rooms", "DROP TABLE sanctions",
                         "DROP INDEX ranking", "ALTER TABLE scores DROP bots",
                         "ALTER TABLE scores DROP edition",
                         "CREATE INDEX ranking ON scores (maze)",
                         "PRAGMA user_version = 2", "PRAGMA journal_mode = WAL",
                         insert_scores(scores, game="logged"))
