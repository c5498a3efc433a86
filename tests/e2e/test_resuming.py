"""Games that go on after their server has ended."""
import unittest

from wire import ServerTest, wait_for


class Resuming(ServerTest):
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


if __name__ == "__main__":
    unittest.main()
