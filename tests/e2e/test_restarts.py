"""Games against kill -9, a stop, other servers and an upgrade."""
import shutil
import signal
import socket
import subprocess
import threading
import unittest

from wire import SHORT_GAME, TOP, ServerTest, wait_for


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Restarts(ServerTest):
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
                              [([name], 20, 1) for name in names])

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

    def test_two_servers_on_one_port_number_keep_to_their_own_rooms(self):
        first = self.serve()
        self.join(first, "ann", room="den")
        wait_for(lambda: self.sql("SELECT 1 FROM rooms"))
        second = self.serve("--listen", "127.0.0.2", port=first.port)
        self.assertEqual(self.ask(second, "rooms", "127.0.0.2")["rooms"], [])
        self.join(second, "bob", "127.0.0.2", room="den")
        wait_for(lambda: len(self.sql("SELECT 1 FROM rooms")) == 2)
        first.kill()
        second.kill()
        for host, name in (("127.0.0.2", "bob"), ("127.0.0.1", "ann")):
            again = self.serve("--listen", host, port=first.port)
            watcher = self.join(again, "eve", host, room="den", role="spectator")
            self.assertEqual(watcher.first_snapshot["roster"][0]["name"], name)

    def test_a_running_server_keeps_its_rooms_from_one_that_seems_to_be_in_its_place(self):
        first = self.serve()
        self.join(first, "ann", room="den")
        wait_for(lambda: self.sql("SELECT 1 FROM rooms"))
        self.sql("UPDATE rooms SET address = ''")  # as in a container with a network of its own
        second = self.serve("--listen", "127.0.0.2", port=first.port)
        self.assertEqual(self.ask(second, "rooms", "127.0.0.2")["rooms"], [])

    def test_the_next_server_gets_the_rooms_while_a_client_is_slow_to_close(self):
        old = self.serve()
        self.join(old, "ann", room="den")
        old.process.terminate()
        wait_for(lambda: not is_listening(old.port))
        new = self.serve(port=old.port)
        self.assertEqual([room["name"] for room in self.ask(new, "rooms")["rooms"]], ["den"])
        self.assertEqual(old.process.wait(30), 0)

    def test_the_next_server_waits_for_last_saves_that_are_held_up(self):
        old = self.serve()
        self.join(old, "ann", room="den")
        wait_for(lambda: self.sql("SELECT 1 FROM rooms"))
        with self.database() as rival:
            rival.execute("BEGIN IMMEDIATE")
            old.process.terminate()
            wait_for(lambda: not is_listening(old.port))
            old.process.send_signal(signal.SIGSTOP)
        threading.Timer(0.5, old.process.send_signal, [signal.SIGCONT]).start()
        new = self.serve(port=old.port)
        self.assertEqual([room["name"] for room in self.ask(new, "rooms")["rooms"]], ["den"])
        self.assertEqual(old.process.wait(30), 0)

    def test_of_two_saves_of_one_room_the_older_never_comes_back(self):
        server = self.serve()
        self.join(server, "ann", room="den")
        server.stop()
        self.sql("INSERT INTO rooms SELECT -1, port, address, name, saved_at - 9,"
                 " replace(state, '\"ann\"', '\"old\"') FROM rooms")
        watcher = self.join(self.serve(port=server.port), "eve", room="den", role="spectator")
        self.assertEqual(watcher.first_snapshot["roster"][0]["name"], "ann")
        self.assertEqual(self.sql("SELECT count(*) FROM rooms"), [(1,)])

    def test_a_running_servers_saves_never_expire(self):
        first = self.serve()
        self.join(first, "ann", room="den")
        wait_for(lambda: self.sql("SELECT 1 FROM rooms"))
        self.sql("UPDATE rooms SET saved_at = saved_at - 3600")  # as a clock an hour on sees it
        self.join(self.serve(), "bob", room="nook")
        wait_for(lambda: self.sql("SELECT 1 FROM rooms WHERE name = 'nook'"))
        self.assertEqual(self.sql("SELECT name FROM rooms ORDER BY name"), [("den",), ("nook",)])

    def test_a_database_that_release_1_0_0_wrote_opens_whole(self):
        probe = self.serve()
        probe.stop()
        shutil.copyfile(TOP / "tests/e2e/samples/version-1.db", self.data / "pacmates.db")
        self.sql(f"UPDATE rooms SET port = {probe.port}, saved_at = unixepoch()")
        scores = self.sql("SELECT maze, score, names, ended_at FROM scores ORDER BY maze")
        (token, points), = self.sql(
            "SELECT state ->> '$.seats[0].token', state ->> '$.game.score' FROM rooms")
        server = self.serve(port=probe.port)
        rows = self.ask(server, "scores")["scores"]
        self.assertEqual([(row["maze"], row["score"], row["names"][0], row["ended_at"])
                          for row in rows], scores)
        self.assertEqual([(row["maze"], row.get("maze_id"), row["lives"]) for row in rows],
                         [("Classic", "unknown", 3), ("classic", None, 3)])
        back = self.join(server, "somebody", room="den", token=token).first_snapshot
        self.assertEqual((back["phase"], back["score"], back["roster"][0]["name"]),
                         ("countdown", points, "cat"))


if __name__ == "__main__":
    unittest.main()
