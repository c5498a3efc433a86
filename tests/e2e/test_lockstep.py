"""--lockstep, with raw clients and with docs/bot.py."""
import json
import subprocess
import sys
import unittest

from wire import PATIENCE_S, TOP, ServerTest


class Lockstep(ServerTest):
    def result(self, server):
        return json.loads(server.process.stdout.readline())

    def run_bots(self, server, *names):
        bots = [subprocess.Popen([sys.executable, TOP / "docs/bot.py", f"127.0.0.1:{server.port}",
                                  name], stdout=subprocess.PIPE, text=True) for name in names]
        return [int(bot.communicate(timeout=PATIENCE_S)[0]) for bot in bots]

    def test_copies_of_a_bot_get_a_room_each_and_one_score_and_nothing_is_stored(self):
        server = self.serve("--lockstep", "--seed", "7", "--ticks", "900", "--difficulty", "hard")
        names = [f"pupil {letter}" for letter in "abcdef"]
        scores = self.run_bots(server, *names)
        self.assertEqual(len(set(scores)), 1)
        self.assertGreater(scores[0], 500)
        results = [self.result(server) for _ in names]
        self.assertEqual(sorted(result.pop("names") for result in results), [[n] for n in names])
        for result in results:
            self.assertEqual((result["seed"], result["score"], result["settings"]["difficulty"]),
                             ("7", scores[0], "hard"))
            self.assertLessEqual(result["ticks"], 900)
        self.assertFalse(self.data.exists())

    def test_the_bot_plays_every_mode_to_its_end(self):
        for mode in "classic", "teamwork", "journey", "rush", "daily":
            with self.subTest(mode):
                server = self.serve("--lockstep", "--seed", "1", "--mode", mode, "--ticks", "2000")
                (score,) = self.run_bots(server, "ann")
                result = self.result(server)
                self.assertEqual((result["settings"]["mode"], result["score"]), (mode, score))
                self.assertGreater(score, 100)

    def test_a_room_waits_for_every_player_and_for_no_spectator_on_either_feed(self):
        server = self.serve("--lockstep", "--ticks", "200")
        ann, bob = self.join(server, "ann"), self.join(server, "bob", feed="courses")
        self.join(server, "eve", role="spectator")
        ann.send("ready")
        bob.send("ready")
        for tick in range(1, 200):
            ann.until(tick=tick)
            ann.send("ack", tick=tick)
            ann.send("ack", tick=tick + 1)
            ann.send("ping", id=tick)
            self.assertEqual(ann.read(), {"type": "pong", "id": tick})
            bob.until(tick=tick)
            bob.send("ack", tick=tick)
        ann.until(phase="over", tick=200)
        self.assertEqual(self.result(server)["ticks"], 200)

    def test_what_the_flags_name_is_fixed_and_a_game_ends_when_its_players_have_gone(self):
        server = self.serve("--lockstep", "--difficulty", "hard", "--bots", "0", "--seed", "3")
        ann = self.join(server, "ann")
        for change in {"difficulty": "easy"}, {"bots": 3}:
            ann.send("settings", **change)
            ann.until(code="not_allowed")
        ann.send("settings", mode="rush")
        ann.send("ready")
        ann.until(tick=1)
        ann.close()
        result = self.result(server)
        self.assertEqual((result["names"], result["ticks"], result["score"]), (["ann"], 1, 0))
        self.assertEqual(result["settings"],
                         {"maze": "tour", "difficulty": "hard", "bots": 0, "mode": "rush"})

    def test_it_stays_on_loopback_and_wrong_flags_are_named(self):
        for status, words, flags in ((2, "none of", ("--lockstep", "--announce")),
                                     (2, "needs --lockstep", ("--ticks", "5")),
                                     (2, "journey", ("--mode", "quest")),
                                     (2, "own maze", ("--mode", "rush", "--maze", "vault")),
                                     (2, "own lives",
                                      ("--lockstep", "--mode", "rush", "--lives", "5")),
                                     (2, "loopback", ("--lockstep", "--listen", "any"))):
            refusal = self.refusal(*flags)
            self.assertEqual(refusal[0], status)
            self.assertIn(words, refusal[1])


if __name__ == "__main__":
    unittest.main()
