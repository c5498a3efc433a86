"""Databases that the released servers wrote, as they left them when stopped in the middle of play.

Each has a finished game, a lobby and a running game, and that of 2.0.0 has a journey too.
"""
import json
import shutil
import subprocess
import unittest

from wire import SERVER, TOP, ServerTest, wait_for


class Migrations(ServerTest):
    def shape(self):
        return self.sql("SELECT m.name, c.name, c.type FROM sqlite_master AS m"
                        " LEFT JOIN pragma_table_info(m.name) AS c ORDER BY 1, 2")

    def admin(self, *words):
        return subprocess.check_output([SERVER, "admin", "--data", self.data, *words], text=True)

    def check(self, release, version, room_names):
        probe = self.serve()
        probe.stop()
        new_shape = self.shape()
        shutil.copyfile(TOP / f"tests/e2e/samples/release-{release}.db", self.data / "pacmates.db")
        self.assertEqual(self.sql("PRAGMA user_version"), [(version,)])
        self.sql(f"UPDATE rooms SET port = {probe.port}, saved_at = unixepoch()")
        scores = self.sql("SELECT score, level, names, ended_at FROM scores")
        saves = {name: json.loads(text) for name, text in self.sql("SELECT name, state FROM rooms")}
        self.assertEqual(set(saves), room_names)

        server = self.serve(port=probe.port)
        self.assertEqual(self.shape(), new_shape)
        self.assertCountEqual([(row["score"], row["level"], "\n".join(row["names"]),
                                row["ended_at"]) for row in self.ask(server, "scores")["scores"]],
                              scores)
        views = {}
        for name, save in saves.items():
            seat = save["seats"][0]
            view = views[name] = self.join(server, "x", room=name,
                                           token=seat["token"]).first_snapshot
            self.assertEqual((view["score"], view["roster"][0]["name"]),
                             (save["game"]["score"], seat["name"]))
        self.assertEqual((views["nook"]["phase"], views["nook"]["settings"]["difficulty"]),
                         ("lobby", "hard"))
        self.assertEqual(views["den"]["phase"], "countdown")

        key = self.join(server, "ann", private=True).welcome["room_key"]
        self.admin("ban", "192.0.2.1")
        self.assertIn("1 score.", self.admin("forget", "민아"))
        server.stop()
        self.join(self.serve(), "bob", key=key)
        self.assertIn("192.0.2.1", self.admin("ban"))
        return views

    def test_names_tell_how_many_bots_a_score_had(self):
        teams = [(2, "ann\nBolt (bot)", 1), (4, "Chip (bot)\nann\nGizmo (bot)\nPixel (bot)", 3),
                 (2, "ann\nbob", 0), (2, "", 0), (1, "Chip (bot)", 0),
                 (3, "my (bot)\nA Bolt (bot)\nbob", 0)]
        self.data.mkdir(0o700)
        shutil.copyfile(TOP / "tests/e2e/samples/release-2.0.0.db", self.data / "pacmates.db")
        for score, (size, names, _) in enumerate(teams):
            self.sql(f"INSERT INTO scores VALUES ('{score}', 'vault', 'easy', {size}, {score}, 1,"
                     f" '{names}', 0, '', 3, 'classic', NULL)")
        self.assertCountEqual([(row["team_size"], "\n".join(row["names"]), row.get("team_bots", 0))
                               for row in self.ask(self.serve(), "scores")["scores"]
                               if row["maze"] == "vault"], teams)

    def test_release_1_0_0(self):
        self.check("1.0.0", 1, {"den", "nook"})

    def test_release_2_0_0(self):
        self.assertEqual(self.check("2.0.0", 2, {"den", "nook", "trip"})["trip"]["mode"], "journey")

    def test_scores_under_the_rules_of_2_0_0_keep_their_own_tables_and_its_games_go_on(self):
        probe = self.serve()
        probe.stop()
        shutil.copyfile(TOP / "tests/e2e/samples/release-2.0.0.db", self.data / "pacmates.db")
        self.sql("DELETE FROM rooms WHERE name != 'trip'")
        self.sql(f"UPDATE rooms SET port = {probe.port}, saved_at = unixepoch()")
        trip = json.loads(self.sql("SELECT state FROM rooms")[0][0])
        self.sql("DELETE FROM scores")
        for mode, team in ("classic", 1), ("teamwork", 2):
            self.sql("INSERT INTO scores (game_id, maze, difficulty, team_size, score, level,"
                     f" names, ended_at, mode) VALUES ('{mode}', 'tour', 'normal', {team}, 99990,"
                     f" 9, 'old\nBolt (bot)', 1, '{mode}')")
        server = self.serve(port=probe.port)
        back = self.join(server, "x", room="trip", token=trip["seats"][0]["token"])
        self.assertIn("ranked apart", back.until(type="notice")["text"])
        self.assertEqual(back.until(phase="playing")["score"], trip["game"]["score"])
        for mode in "classic", "teamwork":
            ann = self.join(server, "ann", room=mode)
            ann.send("settings", mode=mode)
            ann.send("ready")
            ann.until(phase="playing")
            for step in range(300):
                ann.send("input", dir=("left", "up", "right", "down")[step // 15 % 4])
                if ann.read().get("score"):
                    break
            ann.send("leave")

        def rows():
            return sorted((row["mode"], row.get("edition", 0), row["rank"], "old" in row["names"])
                          for row in self.ask(server, "scores")["scores"])
        wait_for(lambda: len(rows()) == 5)
        self.assertEqual(rows(), [("classic", 0, 1, True), ("classic", 0, 2, False),
                                  ("journey", 0, 1, False), ("teamwork", 0, 1, True),
                                  ("teamwork", 2, 1, False)])
        listed = subprocess.check_output([SERVER.removesuffix("-server"), "scores", "--data",
                                          self.data], text=True).splitlines()
        self.assertEqual(sorted(line.split()[0] for line in listed if "(old rules)" in line),
                         ["journey", "teamwork"])


if __name__ == "__main__":
    unittest.main()
