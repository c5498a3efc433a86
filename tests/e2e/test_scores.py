"""The tables of scores: what ranks beside what."""
import socket
import unittest

from wire import ServerTest, wait_for


class Scores(ServerTest):
    def test_scores_are_ranked_by_maze_difficulty_and_team_size(self):
        server = self.serve()
        rows = [("a", "easy", 1, points) for points in range(12)]
        rows += [("a", "easy", 2, 5), ("a", "hard", 1, 5), ("b", "easy", 1, 5)]
        for number, (maze, difficulty, team, points) in enumerate(rows):
            self.sql(f"INSERT INTO scores VALUES ({number}, '{maze}', '{difficulty}', {team},"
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
                "INSERT INTO scores VALUES"
                " (?, ?, 'easy', 1, ?, 1, 'ann', 0, '', 3, 'classic', NULL)",
                [(f"{table} {points}", f"m{table:02}", points)
                 for table in range(70) for points in range(7 if table == 3 else 12)])
            database.execute("COMMIT")
        pages = [self.ask(server, "scores")]
        self.sql("DELETE FROM scores")  # the later pages come from the same reading
        while pages[-1].get("more"):
            pages.append(self.ask(server, "scores", page=len(pages)))
        self.assertEqual([(row["maze"], row["rank"]) for page in pages for row in page["scores"]],
                         [(f"m{table:02}", rank + 1)
                          for table in range(70) for rank in range(7 if table == 3 else 10)])
        self.assertEqual([page["scores"][0]["rank"] for page in pages], [1] * 5)
        self.assertEqual(self.ask(server, "scores", page=99)["scores"], [])


if __name__ == "__main__":
    unittest.main()
