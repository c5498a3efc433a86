"""The end of a game: what its players are shown, and that its score is not lost."""
import shutil
import unittest

from wire import CORRIDOR, SHORT_GAME, ServerTest, wait_for


class Results(ServerTest):
    def test_the_results_show_the_top_of_the_table_and_the_score_that_was_to_beat(self):
        server = self.serve(*SHORT_GAME)
        ann = self.start_game(server, "ann")
        ann.until(score=20)
        ann.send("leave")
        wait_for(lambda: self.sql("SELECT 1 FROM scores"))
        self.sql("UPDATE scores SET score = 10, names = 'ann' || char(10) || 'cat'")
        result = self.start_game(server, "bob").until(phase="over")
        server.stop()
        again = self.join(self.serve(*SHORT_GAME, port=server.port), "eve", role="spectator")
        again.until(phase="over", standings=result["standings"])
        self.assertEqual((result["best"], result["standings"]),
                         (10, [{"rank": 1, "score": 20, "names": "bob"},
                               {"rank": 2, "score": 10, "names": "ann, cat"}]))

    def test_a_game_that_never_comes_back_is_scored_when_its_save_expires(self):
        server = self.serve("--maze", CORRIDOR, "--lives", "99")
        self.start_game(server, "ann").until(score=20)
        wait_for(lambda: self.sql("SELECT 1 FROM rooms WHERE state ->> '$.game.score' >= 20"))
        server.kill()
        self.assertEqual(self.sql("SELECT 1 FROM scores"), [])
        self.sql("UPDATE rooms SET saved_at = 1000")
        (points,), = self.sql("SELECT state ->> '$.game.score' FROM rooms")
        row, = self.ask(self.serve(), "scores")["scores"]
        self.assertEqual((row["score"], row["names"], row["lives"], row["ended_at"]),
                         (points, ["ann"], 99, 1000))

    def test_a_deleted_data_folder_is_made_again_and_the_players_are_told(self):
        server = self.serve(*SHORT_GAME)
        client = self.start_game(server, "ann")
        client.until(phase="countdown")
        shutil.rmtree(self.data)
        while "afresh" not in client.until(type="notice")["text"]:
            pass
        client.until(phase="over", rank=1)
        server.kill()
        self.assertEqual(self.sql("SELECT score FROM scores"), [(20,)])
        self.assertIn("deleted", server.log())


if __name__ == "__main__":
    unittest.main()
