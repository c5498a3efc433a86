"""The real server over real sockets: the protocol, the command line, keys and limits."""
import json
import os
import re
import resource
import socket
import stat
import subprocess
import sys
import unittest

import jsonschema

from wire import CORRIDOR, SCHEMA, SERVER, TOP, ServerTest, validate, wait_for


class Protocol(ServerTest):
    def test_every_kind_of_line_fits_the_schema(self):
        maze = self.folder / "maze.lay"
        maze.write_text("%P" + "." * 30 + "o%G%\n")
        server = self.serve("--maze", maze, "--lives", "1")
        ann = self.join(server, "ann")
        eve = self.join(server, "eve", role="spectator")
        ann.send("overlay", on=True)
        ann.until(type="heartbeat")
        ann.send("ready")
        ann.send("input", dir="right")
        ann.send("ping", id=7)
        ann.send("callout", kind="help")
        ann.send("kick", id=0)
        eve.send("chat", text="한글")
        ann.until(phase="cleared")
        self.join(server, "bob").send("leave")
        ann.send("pause")
        ann.until(phase="paused", paused_by=0)
        ann.send("leave")
        wait_for(lambda: self.ask(server, "scores")["scores"])
        replies = {self.ask(server, topic)["type"] for topic in ("rooms", "scores", "status")}
        kinds = {ref["$ref"].split("server_")[1]
                 for ref in SCHEMA["$defs"]["server_message"]["oneOf"]}
        self.assertEqual(ann.types_seen | replies, kinds)

    def test_the_schema_refuses_wrong_lines_and_takes_the_documented_ones(self):
        jsonschema.Draft202012Validator.check_schema(SCHEMA)
        with self.assertRaises(jsonschema.ValidationError):
            validate("server", {"type": "tick", "tick": 1, "score": 0, "ghosts": [],
                                "players": [[0, 1.5, 16, "left", "alive"]]})
        blocks = re.findall(r"```json\n(.*?)```", (TOP / "protocol/PROTOCOL.md").read_text(), re.S)
        examples = re.split(r"\n(?=\{)", "".join(blocks))
        self.assertGreater(len(examples), 10)
        for example in examples:
            jsonschema.validate(json.loads(example), SCHEMA)

    def test_the_documented_bot_clears_a_maze(self):
        bot = TOP / "docs/bot.py"
        self.assertLess(len(bot.read_text().splitlines()), 60)
        maze = TOP / "tests/simulation/small.lay"
        server = self.serve("--maze", maze, "--lives", "99", "--seed", "1")
        eve = self.join(server, "eve", role="spectator")
        with subprocess.Popen([sys.executable, bot, "127.0.0.1", str(server.port)]) as process:
            try:
                eve.until(phase="playing")
                eve.send("ping", id=0)
                self.assertEqual(eve.until(phase="cleared")["roster"][0]["dots"],
                                 len(re.findall("[.o]", maze.read_text())))
            finally:
                process.terminate()


class CommandLine(ServerTest):
    def test_a_wrong_call_is_one_sentence_and_status_2(self):
        for flags in (["--port", "70000"], ["--lives", "0"], ["--lives", "3x"], ["--seed"],
                      ["--\x1b[2J"], ["-x"], ["extra"], ["--public", "--key-file", "k"]):
            status, sentence = self.refusal(*flags)
            self.assertEqual(status, 2, sentence)
            self.assertNotIn("\x1b", sentence)

    def test_what_stops_a_start_is_named(self):
        unplayable = self.folder / "sealed.lay"
        unplayable.write_text("%P%.%\n")
        for flags, reason in ((["--port", str(self.serve().port)], "already in use"),
                              (["--maze", unplayable], "reach"),
                              (["--maze", "no-such-maze"], "no-such-maze"),
                              (["--data", unplayable], "data folder")):
            status, sentence = self.refusal(*flags)
            self.assertEqual(status, 1)
            self.assertIn(reason, sentence)

    def test_it_stays_on_loopback_and_says_how_to_open_up(self):
        server = self.serve()
        self.assertIn("listening on 127.0.0.1:", server.said)
        self.assertIn(b"--listen any", server.process.stdout.readline())
        self.assertIn(b"--max-per-ip", subprocess.check_output([SERVER, "--help"]))

    def test_a_host_name_listens_on_all_of_its_addresses(self):
        server = self.serve("--listen", "localhost")
        for *_, address in socket.getaddrinfo("localhost", 0, flags=socket.AI_ADDRCONFIG):
            client = self.connect(server, address[0])
            client.send("query", protocol=1, topic="status")
            self.assertEqual(client.read()["type"], "status")

    def test_ipv6(self):
        try:
            socket.create_server(("::1", 0), family=socket.AF_INET6).close()
        except OSError:
            self.skipTest("this machine has no IPv6")
        server = self.serve("--listen", "[::1]")
        self.assertIn("listening on [::1]:", server.said)
        client = self.connect(server, "::1")
        client.send("hello", protocol=1)
        self.assertEqual(client.read()["type"], "welcome")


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
            ann.until(text="bob left.")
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
