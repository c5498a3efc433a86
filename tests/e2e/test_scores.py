"""The tables of scores: what ranks beside what."""
import socket
import unittest

from stored import COLUMNS, StoreTest
from wire import CORRIDOR, wait_for


class Scores(StoreTest):
    def test_scores_are_ranked_by_maze_difficulty_and_team_size(self):
        server = self.serve()
        rows = [("a", "easy", 1, points) for points in range(12)]
        rows += [("a", "easy", 2, 5), ("a", "hard", 1, 5), ("b", "easy", 1, 5)]
        for number, (maze, difficulty, team, points) in enumerate(rows):
            self.sql(f"INSERT INTO scores ({COLUMNS})"
                     f" VALUES ({number}, '{maze}', '{difficulty}', {team},"
                     f" {points}, 1, 'ann' || char(10, 27), 0, '', 3, 'classic', NULL)")
        scores = self.ask(server, "scores")["scores"]
        self.assertEqual([(entry["rank"], entry["score"]) for entry in scores],
                         [(rank, 12 - rank) for rank in range(1, 11)] + [(1, 5)] * 3)
        self.assertEqual(scores[0]["names"], ["ann", "?"])

    def test_scores_reach_a_client_that_has_finished_sending(self):
        client = self.connect(self.serve())
        client.send("query", protocol=1, topic="scores")
        client.socket.shutdown(socket.SHUT_WR)
        self.assertEqual([client.read()["type"], client.read()], ["scores", None])

    def score_and_leave(self, *clients):
        for client in clients:
            client.until(score=20)
            client.send("leave")

    def test_people_are_not_ranked_against_a_team_with_a_bot(self):
        server = self.serve("--maze", "classic")
        self.sql(f"INSERT INTO scores ({COLUMNS}) VALUES"
                 " ('pair', 'classic', 'normal', 2, 99990, 1, 'jo', 0, '', 3, 'classic', NULL)")
        client = self.join(server, "ann")
        client.send("settings", bots=1)
        client.send("ready")
        client.send("input", dir="left")
        self.assertNotIn("best", client.until(phase="playing"))
        self.score_and_leave(client)
        wait_for(lambda: len(self.sql("SELECT 1 FROM scores")) == 2)
        self.assertEqual([(row["team_size"], row.get("team_bots"), row["rank"])
                          for row in self.ask(server, "scores")["scores"]],
                         [(2, None, 1), (2, 1, 1)])

    def test_other_lives_and_other_files_of_one_name_rank_apart(self):
        for name, drawing in (("a", "%P..      .%G%"), ("b", "%P..       .%G%")):
            (self.folder / name).mkdir()
            (self.folder / name / "Classic").write_text(drawing)
        flags = [("--maze", self.folder / name / "Classic", "--lives", lives)
                 for name, lives in (("a", "3"), ("a", "99"), ("b", "3"))]
        servers = [self.serve(*each) for each in flags]
        self.score_and_leave(*[self.start_game(server, "ann") for server in servers])
        wait_for(lambda: len(self.sql("SELECT 1 FROM scores")) == 3)
        rows = self.ask(servers[0], "scores")["scores"]
        self.assertEqual(len({(row["maze_id"], row["lives"]) for row in rows}), 3)
        self.assertEqual({row["maze"] for row in rows}, {"custom"})

    def test_a_brought_maze_is_ranked_by_its_content_under_any_name(self):
        server = self.serve()
        for name, best in (("mine", None), ("yours", 20)):
            client = self.join(server, "ann", room=name)
            client.send("maze", name=name, height=1, rows=["%.P..     %G%"])
            client.send("ready")
            client.send("input", dir="right")
            self.assertEqual(client.until(phase="playing").get("best"), best)
            self.score_and_leave(client)
            wait_for(lambda: self.sql(f"SELECT 1 FROM scores WHERE file_name = '{name}'"))
        self.sql("UPDATE scores SET score = 30 WHERE file_name = 'yours'")
        rows = self.ask(server, "scores")["scores"]
        self.assertEqual([(row["maze"], row["rank"]) for row in rows], [("yours", 1), ("mine", 2)])

    def test_every_table_keeps_its_best_ten_however_many_there_are(self):
        server = self.serve()
        with self.database() as database:
            database.execute("BEGIN")
            database.executemany(
                f"INSERT INTO scores ({COLUMNS}) VALUES"
                " (?, ?, 'easy', 1, ?, 1, 'ann', 0, '', 3, 'classic', NULL)",
                [(f"{table} {points}", f"m{table:02}", points)
                 for table in range(70) for points in range(7 if table == 3 else 12)])
            database.execute("COMMIT")
        pages = [self.ask(server, "scores")]
        self.sql("DELETE FROM scores WHERE maze = 'm00'")  # which must not shift the later pages
        while pages[-1].get("more"):
            pages.append(self.ask(server, "scores", page=len(pages)))
        self.assertEqual([(row["maze"], row["rank"]) for page in pages for row in page["scores"]],
                         [(f"m{table:02}", rank + 1)
                          for table in range(70) for rank in range(7 if table == 3 else 10)])
        self.assertEqual([page["scores"][0]["rank"] for page in pages], [1] * 5)
        self.assertEqual(self.ask(server, "scores", page=99)["scores"], [])

    def test_a_far_page_is_found_at_the_first_asking(self):
        server = self.serve()
        self.add_scores(9000, maze="printf('m%04d', n)")
        page = self.ask(server, "scores", page=50)
        self.assertEqual([row["maze"] for row in page["scores"]],
                         [f"m{n}" for n in range(7501, 7651)])

    def test_the_client_sorts_tables_by_mode_and_difficulty(self):
        self.serve().stop()
        self.add_scores(4, maze="iif(n = 1, 'a', 'b')")
        self.sql("UPDATE scores SET mode = iif(score = 1, 'rush', mode), difficulty ="
                 " CASE score WHEN 2 THEN 'hard' WHEN 3 THEN 'normal' ELSE 'easy' END")
        self.assertEqual([row["score"] for row in self.own_scores()], [4, 3, 2, 1])

    def play_brought_maze(self, server, room):
        client = self.join(server, "ann", room=room)
        client.send("maze", name=room, height=1, rows=["%.P.." + " " * (5 + len(room)) + "%G%"])
        client.send("ready")
        client.send("input", dir="right")
        client.until(score=20)
        return client

    def test_a_flood_of_brought_mazes_displaces_only_its_own_lowest_scores(self):
        server = self.serve()
        self.play_brought_maze(server, "a").send("leave")
        (bringer,), = wait_for(lambda: self.sql("SELECT bringer FROM origins"))
        self.add_scores(2100, maze="''", maze_id="'id' || n")
        # Scores up to 101 are from an earlier release, and those up to 110 are somebody else's.
        self.sql(f"INSERT INTO origins SELECT game_id, iif(score <= 110, 1, {bringer}) FROM scores"
                 " WHERE score > 101")
        self.sql("UPDATE scores SET score = 5000 WHERE file_name = 'a'")
        self.sql("UPDATE scores SET score = 1 WHERE score <= 111")
        before = set(self.sql("SELECT game_id FROM scores"))
        self.play_brought_maze(server, "bb")
        wait_for(lambda: self.sql("SELECT 1 FROM rooms WHERE state ->> '$.game.score' = 20"))
        server.kill()  # the save, too, must say who brought the maze
        self.sql("UPDATE rooms SET saved_at = 1000")
        self.serve()
        after = set(self.sql("SELECT game_id FROM scores"))
        self.assertEqual((before - after, len(after - before)), ({("game 111",)}, 1))

    def test_a_table_keeps_a_thousand_scores_and_all_those_of_earlier_releases(self):
        server = self.serve("--maze", CORRIDOR)

        def play(room):
            self.score_and_leave(self.start_game(server, "ann", room=room))
            wait_for(lambda: f'"{room}": closed' in server.log())
            self.ask(server, "scores")  # is answered after the write

        play("first")
        (maze_id,), = self.sql("SELECT maze_id FROM scores")
        self.add_scores(999, maze="''", maze_id=f"'{maze_id}'")
        play("second")
        self.assertEqual(self.sql("SELECT count(*) FROM scores"), [(1001,)])
        self.sql("UPDATE scores SET score = 99 WHERE game_id LIKE 'game %'")
        play("third")
        self.assertEqual(self.sql("SELECT score, count(*) FROM scores GROUP BY score"),
                         [(20, 1), (99, 999)])


if __name__ == "__main__":
    unittest.main()
