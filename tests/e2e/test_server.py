"""The real server over real sockets: the protocol and the command line."""
import json
import os
import re
import resource
import signal
import socket
import subprocess
import unittest

import jsonschema

from wire import PATIENCE_S, SCHEMA, SERVER, TOP, ServerTest, validate, wait_for


class Protocol(ServerTest):
    def test_every_kind_of_line_fits_the_schema(self):
        maze = self.folder / "maze.lay"
        maze.write_text("%P" + "." * 30 + "o%G%\n")
        server = self.serve("--maze", maze, "--lives", "1")
        ann = self.join(server, "ann", private=True)
        ann.send("new_key")
        key = ann.until(type="room_key")["room_key"]
        eve = self.join(server, "eve", role="spectator", feed="courses", key=key)
        ann.send("overlay", on=True)
        ann.until(type="heartbeat")
        ann.send("settings", bots=1)
        ann.send("ready")
        ann.send("input", dir="right")
        ann.send("ping", id=7)
        ann.send("fetch_maze", name="maze.lay")
        ann.send("callout", kind="help")
        ann.send("kick", id=0)
        eve.send("chat", text="한글")
        eve.until(type="news")
        ann.send("callout", kind="hold")
        ann.until(phase="cleared")
        self.join(server, "bob", key=key).send("leave")
        ann.send("pause")
        ann.until(phase="paused", paused_by=0)
        ann.send("leave")
        wait_for(lambda: self.ask(server, "scores")["scores"])
        replies = {self.ask(server, topic)["type"] for topic in ("rooms", "scores", "status")}
        kinds = {ref["$ref"].split("server_")[1]
                 for ref in SCHEMA["$defs"]["server_message"]["oneOf"]}
        self.assertEqual(ann.types_seen | eve.types_seen | replies, kinds)

    def test_the_schema_refuses_wrong_lines_and_takes_the_documented_ones(self):
        jsonschema.Draft202012Validator.check_schema(SCHEMA)
        with self.assertRaises(jsonschema.ValidationError):
            validate("server", {"type": "tick", "tick": 1, "score": 0, "ghosts": [],
                                "players": [[0, 1.5, 16, "left", "alive"]]})
        pages = "".join(page.read_text() for page in (TOP / "protocol").glob("*.md"))
        blocks = re.findall(r"```json\n(.*?)```", pages, re.S)
        examples = re.split(r"\n(?=\{)", "".join(blocks))
        self.assertGreater(len(examples), 10)
        for example in examples:
            jsonschema.validate(json.loads(example), SCHEMA)


class Stopping(ServerTest):
    def test_the_log_names_the_signal(self):
        for name, status in (("SIGTERM", 0), ("SIGINT", 0), ("SIGHUP", 0),
                             ("SIGUSR1", -signal.SIGUSR1), ("SIGABRT", -signal.SIGABRT)):
            def prepare():
                resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
                signal.signal(signal.SIGHUP, signal.SIG_DFL)

            server = self.serve(preexec_fn=prepare)
            server.process.send_signal(signal.Signals[name])
            self.assertEqual(server.process.wait(PATIENCE_S), status)
            self.assertIn(name, server.log().splitlines()[-1])


class CommandLine(ServerTest):
    def test_a_wrong_call_is_one_sentence_and_status_2(self):
        for flags in (["--port", "70000"], ["--lives", "0"], ["--lives", "3x"], ["--seed"],
                      ["--\x1b[2J"], ["-x"], ["extra"], ["--public", "--key-file", "k"],
                      ["--legend", "wall=X"], ["--attached", "--maze", "-"]):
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
        self.assertEqual(self.refusal("--maze", "clasic")[1].count("pacmates-maze list"), 1)

    def test_a_legend_explains_a_file_and_a_built_in_name_is_never_a_file(self):
        (self.folder / "classic").write_text("WP.W\n")
        for flags, width in ((["classic"], 29), (["./classic", "--legend", "wall=W"], 4)):
            server = self.serve("--maze", *flags, cwd=self.folder)
            self.assertEqual(len(self.join(server, "ann").first_snapshot["maze"][0]), width)

    def test_a_folder_of_mazes_is_offered_less_what_can_not_be_played(self):
        folder = self.folder / "mazes"
        (folder / "inner").mkdir(parents=True)
        for name, text in (("b.lay", "%P.%"), ("Classic", "%P..%"), ("a.lay", "%P%.%"),
                           (".hidden", "%P.%")):
            (folder / name).write_text(text)
        server = self.serve("--mazes", folder)
        ann = self.join(server, "ann")
        self.assertEqual(ann.welcome["mazes"][-3:], ["random", "custom", "b.lay"])
        self.assertIn("a.lay: the dot at 3,0 is unreachable", server.log())
        ann.send("settings", maze="b.lay")
        self.assertEqual(ann.until(maze_name="b.lay")["maze"], ["% .%"])

    def test_closed_standard_streams_do_no_harm(self):
        self.join(self.serve(preexec_fn=lambda: (os.close(0), os.close(2))), "ann")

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


if __name__ == "__main__":
    unittest.main()
