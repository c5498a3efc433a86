"""Databases that can't be used."""
import subprocess
import unittest

from stored import StoreTest


class UnusableDatabases(StoreTest):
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
        self.crash_with_wal(scores=3)
        files = [self.data / "pacmates.db", self.data / "pacmates.db-wal"]
        whole = files[0].read_bytes()
        files[0].write_bytes(whole[:4096].ljust(len(whole), b"\xff"))
        before = [path.read_bytes() for path in files]
        self.assertIn("damaged", self.refusal()[1])
        self.assertEqual([path.read_bytes() for path in files], before)


if __name__ == "__main__":
    unittest.main()
