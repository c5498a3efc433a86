"""Games that go on while nothing can be stored."""
import resource
import unittest

from wire import SHORT_GAME, ServerTest


class Storage(ServerTest):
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


if __name__ == "__main__":
    unittest.main()
