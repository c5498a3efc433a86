"""Scores and rooms against kill -9, other servers, and databases that can't be used."""
import contextlib
import resource
import socket
import sqlite3
import subprocess
import unittest

from wire import CORRIDOR, ServerTest, wait_for

SHORT_GAME = ("--maze", CORRIDOR, "--lives", "1")


class Storage(ServerTest):
    def database(self):
        return contextlib.closing(sqlite3.connect(self.data / "pacmates.db", isolation_level=None))

    def sql(self, statement):
        with self.database() as database:
            return database.execute(statement).fetchall()

    def start_game(self, server, name, **fields):
        client = self.join(server, name, **fields)
        client.send("ready")
        client.send("input", dir="right")
        return client

    def test_a_result_on_screen_survives_kill_9_once_beside_another_server(self):
        servers = [self.serve(*SHORT_GAME) for _ in range(2)]
        names = ["ann'); DROP TABLE scores;--", "한글"]
        clients = [self.start_game(server, name) for server, name in zip(servers, names)]
        for server, client in zip(servers, clients):
            self.assertEqual(client.until(phase="over")["rank"], 1)
            server.kill()
        again = self.serve(*SHORT_GAME, port=servers[0].port)
        scores = self.ask(again, "scores")["scores"]  # read after the restored room's own write
        back = self.join(again, "ann", token=clients[0].welcome["token"])
        self.assertEqual((back.first_snapshot["phase"], back.first_snapshot["rank"]), ("over", 1))
        self.assertCountEqual([(row["names"], row["score"], row["level"]) for row in scores],
                              [([name], 30, 2) for name in names])

    def test_a_game_goes_on_after_kill_9_and_after_sigterm(self):
        server = self.serve("--lives", "99")
        client = self.start_game(server, "ann")
        token = client.welcome["token"]
        wait_for(lambda: self.sql("SELECT 1 FROM rooms WHERE state ->> '$.game.score' > 0"))
        for end in ("kill", "stop"):
            getattr(server, end)()
            saved = self.sql("SELECT state ->> '$.game.score' FROM rooms")[0][0]
            server = self.serve(port=server.port)
            client = self.join(server, "ann", token=token)
            resumed = client.first_snapshot
            self.assertEqual((resumed["phase"], resumed["lives"], resumed["score"]),
                             ("countdown", 99, saved))
            self.assertEqual([seat["name"] for seat in resumed["roster"]], ["ann"])
            client.until(phase="playing")

    def test_rooms_belong_to_their_port_and_old_or_unreadable_ones_stay_away(self):
        server = self.serve()
        for room in ("fresh", "old", "broken"):
            self.join(server, "ann", room=room)
        server.stop()
        self.sql("UPDATE rooms SET saved_at = saved_at - 3600 WHERE name = 'old'")
        self.sql("UPDATE rooms SET state = substr(state, 1, 99) WHERE name = 'broken'")
        again = self.serve(port=server.port)
        self.assertEqual([room["name"] for room in self.ask(again, "rooms")["rooms"]], ["fresh"])
        self.assertIn('room "broken": its save can\'t be read', again.log())
        self.assertEqual(self.ask(self.serve(), "rooms")["rooms"], [])
        wait_for(lambda: not self.sql("SELECT 1 FROM rooms WHERE name = 'old'"))

    def test_scores_are_ranked_by_maze_difficulty_and_team_size(self):
        server = self.serve()
        rows = [("a", "easy", 1, points) for points in range(12)]
        rows += [("a", "easy", 2, 5), ("a", "hard", 1, 5), ("b", "easy", 1, 5)]
        for number, (maze, difficulty, team, points) in enumerate(rows):
            self.sql(f"INSERT INTO scores VALUES ({number}, '{maze}', '{difficulty}', {team},"
                     f" {points}, 1, 'ann' || char(10, 27), 0)")
        scores = self.ask(server, "scores")["scores"]
        self.assertEqual([(entry["rank"], entry["score"]) for entry in scores],
                         [(rank, 12 - rank) for rank in range(1, 11)] + [(1, 5)] * 3)
        self.assertEqual(scores[0]["names"], ["ann", "?"])

    def test_a_lock_stalls_no_game_and_loses_no_score(self):
        server = self.serve(*SHORT_GAME)
        with self.database() as rival:
            rival.execute("BEGIN EXCLUSIVE")
            client = self.start_game(server, "ann")
            self.assertIn("can't save", client.until(type="notice")["text"])
            self.assertNotIn("rank", client.until(phase="over"))
            self.assertIn("locked", self.ask(server, "status")["storage_problem"])
        client.until(phase="over", rank=1)
        self.assertEqual(self.sql("SELECT score FROM scores"), [(30,)])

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

    def test_scores_reach_a_client_that_has_finished_sending(self):
        client = self.connect(self.serve())
        client.send("query", protocol=1, topic="scores")
        client.socket.shutdown(socket.SHUT_WR)
        self.assertEqual([client.read()["type"], client.read()], ["scores", None])

    def test_an_attached_server_saves_if_its_parent_dies_and_ends_if_it_leaves(self):
        for goodbye, code, rooms in ((b"", "shutdown", 1), (b"\n", "closed", 0)):
            self.data = self.folder / code
            server = self.serve("--attached", stdin=subprocess.PIPE)
            client = self.start_game(server, "ann")
            client.until(phase="countdown")
            server.process.stdin.write(goodbye)
            server.process.stdin.close()
            client.until(code=code)
            client.close()
            self.assertEqual(server.process.wait(30), 0)
            self.assertEqual(self.sql("SELECT count(*) FROM rooms"), [(rooms,)])


if __name__ == "__main__":
    unittest.main()
