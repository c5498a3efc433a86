"""The real server over real sockets: keys and limits."""
import json
import os
import resource
import socket
import stat
import subprocess
import unittest

from wire import CORRIDOR, ServerTest, wait_for


class Keys(ServerTest):
    def test_beyond_loopback_a_private_key_is_made_kept_and_demanded(self):
        server = self.serve("--listen", "any")
        key = (self.data / "key").read_text().strip()
        self.assertEqual(self.ask(server, "status")["code"], "bad_key")
        self.assertEqual(self.ask(server, "status", key=key[:-1])["code"], "bad_key")
        token = self.join(server, "ann", key=key).welcome["token"]
        self.assertEqual(server.stop(), 0)
        output = server.said + server.process.stdout.read().decode() + server.log()
        self.assertNotIn(key[:-1], output)
        self.assertNotIn(token, output)
        for path in (self.data, *self.data.iterdir()):
            self.assertEqual(path.stat().st_mode & (stat.S_IRWXG | stat.S_IRWXO), 0, path)
        self.join(self.serve("--listen", "any"), "ann", key=key)

    def test_public_needs_no_key_and_a_key_file_is_shared(self):
        self.join(self.serve("--listen", "any", "--public"), "ann")
        servers = [self.serve("--key-file", self.folder / "shared") for _ in range(2)]
        for server in servers:
            self.assertEqual(self.ask(server, "rooms")["code"], "bad_key")
            self.join(server, "ann", key=(self.folder / "shared").read_text().strip())


class Limits(ServerTest):
    def test_a_goodbye_can_be_read_behind_a_megabyte_of_unread_input(self):
        server = self.serve()
        for junk, code in ((b"x" * 1000000, "line_too_long"),
                           (b'{"type":"wake"}\n' * 60000, "flood")):
            client = self.join(server, "ann", room=code)
            client.socket.sendall(junk)
            client.until(code=code)
            self.assertIsNone(client.read())

    def test_clients_are_capped_below_the_descriptor_limit(self):
        server = self.serve(
            "--max-per-ip", "0",
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (64, 64)))
        codes = []
        for number in range(100):
            client = self.connect(server)
            client.send("hello", protocol=1, room=f"r{number}")
            codes.append(client.read().get("code"))
        self.assertEqual(codes, [None] * 28 + ["server_full"] * 72)

    def test_a_peer_that_never_reads_stalls_nobody_and_gets_only_whole_lines(self):
        maze = self.folder / "wide.lay"
        maze.write_text("\n".join(["P" + "." * 248 + "G"] + ["." * 250] * 249))
        server = self.serve("--maze", maze)
        deaf = self.join(server, "deaf", role="spectator")
        ann = self.join(server, "ann")
        while "too_slow" not in server.log():
            self.join(server, "bob").send("leave")  # each brings everybody 60 kB snapshots
            ann.until(type="snapshot", roster=[{"id": 0, "name": "ann"}])
        lines = deaf.lines.readlines()
        self.assertEqual([json.loads(line) for line in lines][-1]["code"], "too_slow")

    def test_a_log_that_nobody_reads_stalls_nothing(self):
        server = self.serve("--max-per-ip", "0", stderr=subprocess.PIPE)
        for _ in range(1500):
            with socket.create_connection(("127.0.0.1", server.port), timeout=30) as link:
                link.sendall(b"junk\n")
                self.assertIn(b"bad_message", link.recv(4096))

    def test_ten_thousand_connects_and_drops_leave_nothing_behind(self):
        server = self.serve("--max-per-ip", "0", "--maze", CORRIDOR)
        descriptors = f"/proc/{server.process.pid}/fd"
        self.ask(server, "scores")
        before = len(os.listdir(descriptors))
        for number in range(10000):
            with socket.create_connection(("127.0.0.1", server.port), timeout=30) as link:
                hello = b'{"type":"hello","protocol":1,"room":"r%d"}\n' % number
                link.sendall((b"", hello[:20], b"junk\n", hello)[number % 4])
                if number % 4 > 1:
                    self.assertTrue(link.recv(1))
        wait_for(lambda: self.ask(server, "status")["clients"] == 0)
        self.assertLessEqual(self.ask(server, "status")["rooms"], 70)
        wait_for(lambda: len(os.listdir(descriptors)) <= before + 2)  # SQLite's log files


if __name__ == "__main__":
    unittest.main()
