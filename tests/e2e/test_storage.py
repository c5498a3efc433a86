"""Games that go on, and databases that can't be used."""
import resource
import subprocess
import unittest

from wire import SHORT_GAME, ServerTest, wait_for


class Storage(ServerTest):
    def test_a_game_goes_on_after_kill_9_and_after_sigterm(self):
        server = self.serve("--lives", "99")
        client = self.start_game(server, "ann")
        token = client.welcome["token"]
        wait_for(lambda: self.sql("SELECT 1 FROM rooms WHERE state ->> '$.game.score' > 0"))
        for end in ("kill", "stop"):
            getattr(server, end)()
            saved = self.sql("SELECT state ->> '$.game.score' FROM rooms")[0][0]
            if end == "stop":
                self.assertEqual(self.sql("SELECT score FROM scores"), [(saved,)])
            server = self.serve(port=server.port)
            client = self.join(server, "ann", token=token)
            resumed = client.first_snapshot
            self.assertEqual((resumed["phase"], resumed["lives"], resumed["score"]),
                             ("countdown", 99, saved))
            self.assertEqual([seat["name"] for seat in resumed["roster"]], ["ann"])
            client.until(phase="playing")

    def test_a_lock_stalls_no_game_and_loses_no_score(self):
        server = self.serve(*SHORT_GAME)
        with self.database() as rival:
            rival.execute("BEGIN EXCLUSIVE")
            client = self.start_game(server, "ann")
            self.assertIn("can't save", client.until(type="notice")["text"])
            self.assertNotIn("rank", client.until(phase="over"))
            self.assertIn("locked", self.ask(server, "status")["storage_problem"])
        client.until(phase="over", rank=1)
        self.assertEqual(self.sql("SELECT score FROM scores"), [(20,)])

    def test_a_file_that_can_not_grow_stalls_no_game(self):
        server = self.serve()
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (4096, resource.RLIM_INFINITY))
        client = self.start_game(server, "ann")
        self.assertIn("can't save", client.until(type="notice")["text"])
        client.until(phase="playing")
        self.assertEqual(server.stop(), 1)
        self.assertIn("The last save failed", server.log())
        self.assertEqual(self.sql("PRAGMA integrity_check"), [("ok",)])

    def test_an_unusable_database_is_named_and_left_as_it_is(self):
        path = self.data / "pacmates.db"

        def tear_a_page():
            path.write_bytes(path.read_bytes()[:4096] + b"\xff" * 4096 + path.read_bytes()[8192:])

        for spoil, reason in ((lambda: path.write_text("my notes\n" * 99), "damaged"),
                              (tear_a_page, "damaged"),
                              (lambda: self.sql("PRAGMA user_version = 99"), "newer release"),
                              (lambda: self.sql("PRAGMA application_id = 7"), "another program")):
            self.serve().stop()
            spoil()
            spoiled = path.read_bytes()
            status, sentence = self.refusal()
            self.assertEqual(status, 1)
            self.assertIn(reason, sentence)

            playing_anyway = self.serve("--attached", stdin=subprocess.PIPE)
            self.join(playing_anyway, "ann").until(type="notice")
            self.assertIn(reason, self.ask(playing_anyway, "scores")["message"])
            playing_anyway.stop()
            self.assertEqual(path.read_bytes(), spoiled)
            path.unlink()

    def test_a_database_damaged_in_a_crash_keeps_its_log_too(self):
        self.serve().stop()
        server = self.serve()
        self.join(server, "ann")
        files = [self.data / "pacmates.db", self.data / "pacmates.db-wal"]
        wait_for(lambda: self.sql("SELECT 1 FROM rooms"))
        server.kill()
        whole = files[0].read_bytes()
        files[0].write_bytes(whole[:4096].ljust(len(whole), b"\xff"))
        before = [path.read_bytes() for path in files]
        self.assertIn("damaged", self.refusal()[1])
        self.assertEqual([path.read_bytes() for path in files], before)


if __name__ == "__main__":
    unittest.main()
