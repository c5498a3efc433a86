"""Copies of the database: taking them, putting them back, and only reading."""
import itertools
import shutil
import subprocess
import unittest

from stored import StoreTest, insert_scores
from wire import SHORT_GAME, TOP, wait_for

WAYS_BACK = {"cp": shutil.copyfile, "mv": shutil.move}
# So many that SQLite writes some into the file before it commits.
HALF_A_COMMIT = ("PRAGMA cache_size = 5", "BEGIN", insert_scores(3000, game="undone"))


class Backups(StoreTest):
    def start_afresh(self, name):
        self.data = self.folder / name
        self.path = self.data / "pacmates.db"
        self.serve().stop()

    def backup_of(self, scores, *statements):
        """A database that has nothing to do with the one that it will replace."""
        self.start_afresh("elsewhere")
        self.add_scores(scores)
        for statement in statements:
            self.sql(statement)
        return shutil.move(self.path, self.folder / "backup")

    def assert_holds(self, scores):
        self.assertEqual(self.sql("SELECT count(*), (SELECT * FROM pragma_integrity_check)"
                                  " FROM scores"), [(scores, "ok")])

    def test_a_plain_copy_of_a_running_servers_file_has_the_result(self):
        self.start_game(self.serve(*SHORT_GAME), "ann").until(phase="over")
        (self.folder / "copy").mkdir()
        shutil.copy(self.data / "pacmates.db", self.folder / "copy")
        self.data = self.folder / "copy"
        self.assert_holds(1)

    def test_a_backup_takes_over_under_a_running_server_which_saves_its_rooms_there(self):
        for name, put_back in WAYS_BACK.items():
            with self.subTest(name):
                self.start_afresh(name)
                self.add_scores(500)
                server = self.serve()
                gone = self.join(server, "ann", room="gone")
                wait_for(lambda: self.sql("SELECT 1 FROM rooms"))
                backup = shutil.copyfile(self.path, self.folder / "backup")
                gone.send("leave")
                self.join(server, "bob", room="den")
                wait_for(lambda: self.sql("SELECT name FROM rooms") == [("den",)])
                self.sql("DELETE FROM scores WHERE score > 3")
                put_back(backup, self.path)
                self.assertEqual(self.ask(server, "scores")["scores"][0]["score"], 500)
                wait_for(lambda: self.sql("SELECT name FROM rooms") == [("den",)])
                server.kill()
                self.assert_holds(500)

    def test_a_copy_that_is_under_way_is_not_written_into(self):
        whole = self.backup_of(500).read_bytes()
        self.start_afresh("data")
        server = self.serve()
        with open(self.path, "wb", buffering=0) as copy:
            self.join(server, "ann")
            for reason, part in (("empty", whole[:8192]), ("damaged", whole[8192:])):
                wait_for(lambda: reason in self.ask(server, "status").get("storage_problem", ""))
                copy.write(part)
        wait_for(lambda: self.sql("SELECT 1 FROM rooms"))
        self.assert_holds(500)

    def test_a_copy_in_the_middle_of_a_commit_is_not_written_into(self):
        backup = self.backup_of(500)
        self.start_afresh("data")
        server = self.serve()
        with self.database() as reader:
            reader.execute("BEGIN")
            reader.execute("SELECT 1 FROM scores").fetchall()  # holds the commit up
            self.join(server, "ann")
            wait_for(self.path.with_name("pacmates.db-journal").exists)
            subprocess.check_call(["cp", backup, self.path])  # here, it would end the reader's lock
        wait_for(lambda: "working again" in server.log())
        self.assert_holds(500)

    def test_after_a_crash_a_log_is_played_over_its_own_file_and_over_no_backup(self):
        crashes = {"wal": (lambda: self.crash_with_wal(scores=3), 5),
                   "journal": (lambda: self.crash_after(*HALF_A_COMMIT), 2)}
        for crash, way, mode in itertools.product(crashes, (None, *WAYS_BACK), ("WAL", "DELETE")):
            with self.subTest(crash=crash, way=way, mode=mode):
                backup = self.backup_of(500, f"PRAGMA journal_mode = {mode}")
                self.start_afresh(f"{crash} {way} {mode}")
                self.add_scores(2)
                leave_log, own_scores = crashes[crash]
                leave_log()
                if way:
                    WAYS_BACK[way](backup, self.path)
                if way or crash == "wal":
                    self.assertEqual(self.read_without_a_trace()[0]["score"], 500 if way else 3)
                self.serve().kill()
                self.assertEqual([path.name for path in self.data.glob("*-[wj]*")],
                                 ["pacmates.db-wal.stray"] if way and crash == "wal" else [])
                self.assert_holds(500 if way else own_scores)

    def read_without_a_trace(self):
        before = self.files()
        scores = self.own_scores()
        self.assertEqual(self.files(), before)
        return scores

    def test_listing_the_scores_makes_upgrades_and_purges_nothing(self):
        self.assertEqual((self.own_scores(), list(self.folder.iterdir())), ([], []))
        self.data.mkdir()
        shutil.copyfile(TOP / "tests/e2e/samples/version-1.db", self.data / "pacmates.db")
        self.sql("UPDATE rooms SET saved_at = 1000")
        self.assertCountEqual(
            [(row["score"],) for row in self.read_without_a_trace()],
            self.sql("SELECT score FROM scores UNION ALL SELECT state ->> '$.game.score' FROM rooms"
                     " WHERE state ->> '$.game_id' NOT IN (SELECT game_id FROM scores)"))


if __name__ == "__main__":
    unittest.main()
