"""pacmates-server admin, on real servers."""
import json
import shutil
import socket
import stat
import subprocess
import unittest

from stored import StoreTest
from wire import CORRIDOR, PATIENCE_S, SERVER, Client, wait_for

PEST = "127.0.0.9"


class Admin(StoreTest):
    def run_admin(self, *words):
        return subprocess.run([SERVER, "admin", "--data", self.data, *words], capture_output=True,
                              text=True, timeout=PATIENCE_S)

    def admin(self, *words):
        done = self.run_admin(*words)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout

    def complaint(self, *words, status=1):
        done = self.run_admin(*words)
        self.assertEqual((done.returncode, done.stdout, done.stderr.count("\n")), (status, "", 1))
        return done.stderr

    def hello(self, server, address=PEST, **fields):
        """A client from that address, with the first reply as its `first`."""
        def from_address(usual):
            usual.close()
            return socket.create_connection(("127.0.0.1", server.port), PATIENCE_S, (address, 0))

        client = Client(server.port, wrap=from_address)
        self.addCleanup(client.close)
        client.send("hello", protocol=1, **fields)
        client.first = client.read()
        return client

    def people(self):
        return sorted(tuple(person[field] for field in ("name", "room", "address", "role"))
                      for person in json.loads(self.admin("who", "--json"))["people"])

    def test_every_verb_says_when_no_server_runs(self):
        self.serve().kill()
        for words in ("who", "say hi", "mute ::1", "ban", "unban x", "unmute x", "close x",
                      "forget x", "new-key", f"backup {self.folder}/copy", "metrics"):
            self.assertIn("No server runs", self.complaint(*words.split()))
        self.assertFalse((self.folder / "copy").exists())

    def test_wrong_calls_are_refused(self):
        for words in ((), ("dance",), ("say",), ("say", "a\nb"), ("say", "x" * 601), ("ban", ""),
                      ("ban", "--for", "1h"), ("who", "--for", "1h"), ("close", "\x1b[2J"),
                      *(("ban", "x", "--for", time) for time in ("0", "1.5h", "1y", "-1", "h"))):
            self.assertNotIn("\x1b", self.complaint(*words, status=2))

    def test_who_and_say_reach_every_room_of_every_server(self):
        first, second = self.serve(), self.serve()
        self.assertEqual(self.people(), [])
        odd = '"%s\\ 한'
        clients = [self.join(first, odd, room="den", unlisted=True),
                   self.hello(first, name="eve", room="den", role="spectator"),
                   self.join(second, "bob", private=True)]
        self.assertEqual(self.people(), [
            (odd, "den", "127.0.0.1", "player"),
            ("bob", clients[2].welcome["room"], "127.0.0.1", "player"),
            ("eve", "den", PEST, "spectator")])
        self.assertIn([PEST, "spectator", "den", "eve"],
                      [line.split() for line in self.admin("who").splitlines()])
        self.assertEqual(self.admin("say", "Back at", odd), "Told 3 people.\n")
        for client in clients:
            client.until(type="notice", text=f"Back at {odd}")
        for path in self.data.glob("control_*"):
            self.assertEqual(stat.S_IMODE(path.stat().st_mode) & 0o077, 0)

    def test_a_ban_reaches_every_server_outlasts_a_crash_and_can_be_undone(self):
        first, second = self.serve(), self.serve()
        pests = [self.hello(first, name="pest"), self.hello(second, name="other", private=True)]
        ann = self.join(first, "ann")
        self.assertIn("for good. That reached 2 people", self.admin("ban", "PEST"))
        first.kill()
        for pest in pests:
            pest.until(code="banned", message="Your address is banned from this server.")
        first = self.serve(port=first.port)
        self.assertEqual(self.hello(first).first["code"], "banned")
        self.join(first, "ann", token=ann.welcome["token"])
        self.assertEqual(self.admin("ban").split(), [PEST, "for", "good", "pest"])
        self.admin("unban", "pest")
        self.assertEqual(self.admin("ban"), "Nobody is banned.\n")
        self.assertIn("is not banned", self.complaint("unban", PEST))
        self.assertEqual(self.hello(second).first["type"], "welcome")
        self.assertEqual(self.sql("SELECT * FROM sanctions"), [])

    def test_a_mute_and_a_ban_end_by_themselves(self):
        server = self.serve()
        pest = self.hello(server, name="pest")
        self.admin("mute", "pest", "--for", "3h")
        pest.send("chat", text="boo")
        pest.until(message="Your address is muted on this server for 3 more hours.")
        self.assertIn("until 2", self.admin("mute"))
        self.admin("unmute", PEST)
        pest.send("chat", text="sorry")
        self.assertEqual(pest.until(type="chat")["text"], "sorry")
        self.admin("ban", PEST, "--for", "2s")
        pest.until(code="banned")
        wait_for(lambda: "Nobody" in self.admin("ban"))
        self.assertEqual(self.hello(server).first["type"], "welcome")

    def test_an_ipv6_address_stands_for_its_64(self):
        server = self.serve("--listen", "::1")
        ann = self.join(server, "ann", host="::1")
        self.assertIn("2001:db8:0:1::/64 is banned", self.admin("ban", "2001:DB8:0:1:a::b"))
        self.admin("unban", "2001:db8:0:1::/64")
        self.assertIn("10.0.0.1 is banned", self.admin("ban", "::ffff:10.0.0.1"))
        for wider in ("2001:db8::/32", "10.0.0.0/8"):
            self.assertIn("no address", self.complaint("ban", wider))
        self.admin("ban", "::5")
        ann.until(code="banned")

    def test_a_name_that_fits_two_is_refused_with_their_addresses(self):
        self.join(self.serve(), "ann")
        self.hello(self.serve(), name="Ann")
        sentence = self.complaint("ban", "ann")
        self.assertTrue(PEST in sentence and "127.0.0.1" in sentence, sentence)
        self.assertEqual(len(self.people()), 2)

    def test_an_order_that_can_not_be_stored_acts_and_says_so(self):
        server = self.serve()
        with self.database() as database:
            database.execute("BEGIN EXCLUSIVE")
            self.assertIn("has not stored it yet", self.complaint("ban", PEST))
            self.assertEqual(self.hello(server).first["code"], "banned")
        wait_for(lambda: self.sql("SELECT * FROM sanctions"))

    def test_close_ends_a_room_and_a_private_one_for_good_even_while_it_sleeps(self):
        server = self.serve()
        ann = self.join(server, "ann", room="den")
        awake, asleep = (self.join(server, "bob", private=True) for _ in range(2))
        asleep.send("leave")
        wait_for(lambda: f'{asleep.welcome["room"]}": closed' in server.log())
        for client in (ann, awake, asleep):
            self.admin("close", client.welcome["room"])
            self.assertIn("no room", self.complaint("close", client.welcome["room"]))
        ann.until(code="closed")
        awake.until(code="closed")
        server.kill()
        server = self.serve(port=server.port)
        for welcome in (awake.welcome, asleep.welcome):
            refused = self.hello(server, key=welcome["room_key"], token=welcome["token"])
            self.assertEqual(refused.first["code"], "bad_key")

    def test_forget_takes_out_that_name_alone_and_keeps_the_scores(self):
        server = self.serve()
        self.add_scores(4)
        with self.database() as database:
            for score, names in enumerate(("a'%", "jo\na'%\na'%\nmia", "a'%x\nxa'%", "a'%\njo"), 1):
                database.execute("UPDATE scores SET names = ? WHERE score = ?", (names, score))
        self.assertIn("3 scores", self.admin("forget", "a'%"))
        self.assertEqual([score["names"] for score in self.ask(server, "scores")["scores"]],
                         [["jo"], ["a'%x", "xa'%"], ["jo", "mia"], []])
        self.assertIn("No score", self.complaint("forget", "a'%"))

    def test_new_key_shuts_the_old_one_out_and_leaves_games_alone(self):
        path = self.folder / "key"
        servers = [self.serve("--key-file", path) for _ in range(2)]
        old = path.read_text().strip()
        ann = self.start_game(servers[0], "ann", key=old)
        invites = self.admin("new-key")
        new = path.read_text().strip()
        self.assertEqual((invites.count(f"join {new}@"), invites.count(old)), (2, 0))
        for server in servers:
            self.assertEqual(self.hello(server, key=old).first["code"], "bad_key")
            self.join(server, "bob", key=new)
        self.assertIn("new invite", ann.until(type="notice")["text"])
        ann.until(type="notice", text="bob joined.")
        self.join(servers[0], "ann", key=old, token=ann.welcome["token"])
        self.assertNotIn(new, servers[0].log())

    def test_new_key_says_when_there_is_no_key(self):
        self.serve()
        self.assertIn("demands no key", self.complaint("new-key"))

    def test_a_server_starts_from_a_backup_with_the_games_keys_bans_and_scores(self):
        self.data.mkdir()
        server = self.serve("--key-file", self.data / "key")
        key = (self.data / "key").read_text().strip()
        self.add_scores(5)
        ann = self.start_game(server, "ann", key=key, private=True)
        wait_for(lambda: self.sql("SELECT 1 FROM rooms WHERE state LIKE '%running%'"))
        self.admin("ban", PEST)
        copy = self.folder / "safe" / "copy"
        self.admin("backup", copy)
        self.assertIn("not an empty folder", self.complaint("backup", copy))
        self.assertIn("not an empty folder", self.complaint("backup", self.data))
        self.assertEqual({stat.S_IMODE(path.stat().st_mode) for path in copy.iterdir()}, {0o600})
        invite = subprocess.check_output([SERVER, "--data", self.data, "--invite"])
        server.kill()
        shutil.rmtree(self.data)
        self.data = copy
        server = self.serve("--key-file", copy / "key", port=server.port)
        self.assertEqual(subprocess.check_output([SERVER, "--data", copy, "--invite"]), invite)
        back = self.join(server, "x", key=ann.welcome["room_key"], token=ann.welcome["token"])
        self.assertEqual(back.first_snapshot["roster"][0]["name"], "ann")
        self.assertEqual(self.hello(server, key=key).first["code"], "banned")
        self.assertEqual(len(self.ask(server, "scores", key=key)["scores"]), 5)

    def test_the_metrics_tell_several_servers_apart(self):
        server, other = self.serve(), self.serve()
        self.start_game(server, "ann").until(type="tick")
        self.admin("ban", PEST)
        self.hello(server)
        text = self.admin("metrics")
        samples = dict(line.split() for line in text.splitlines() if line[0] != "#")

        def value(name, of=server, more=""):
            return int(samples[f'pacmates_{name}{{server="127.0.0.1:{of.port}"{more}}}'])

        self.assertEqual((value("players"), value("rooms"), value("players", other)), (1, 1, 0))
        self.assertEqual(value("refusals_total", more=',reason="banned"'), 1)
        self.assertGreater(value("sent_bytes_total"), value("received_bytes_total"))
        self.assertGreater(value("received_bytes_total"), 0)
        self.assertEqual(value("store_queue_length", other), 0)

    def test_the_log_gives_the_version_and_each_name_with_its_address(self):
        server = self.serve()
        ann = self.join(server, "ann")
        self.hello(server, name="eve", role="spectator")
        self.hello(server, "127.0.0.7", token=ann.welcome["token"])
        version = self.ask(server, "status")["version"]
        for line in (f"{version} on 127.0.0.1:{server.port}", '127.0.0.1: takes seat 0 .*"ann"',
                     f'{PEST}: watches .*"eve"', '127.0.0.7: returns .*"ann"'):
            self.assertRegex(server.log(), line)

    def test_a_new_maze_file_is_offered_even_in_an_open_room(self):
        mazes = self.folder / "mazes"
        mazes.mkdir()
        server = self.serve("--mazes", mazes)
        ann = self.join(server, "ann")
        (mazes / "new.lay").write_text("%%%\n")
        wait_for(lambda: "left out of the mazes" in server.log())
        shutil.copy(CORRIDOR, mazes / "new.lay")
        wait_for(lambda: "added to the mazes" in server.log())
        ann.send("settings", maze="new.lay")
        ann.until(maze_name="new.lay")
        self.assertEqual(self.join(server, "bob").welcome["mazes"],
                         ann.welcome["mazes"] + ["new.lay"])
        self.assertEqual(server.log().count("left out"), 1)


if __name__ == "__main__":
    unittest.main()
