"""The shipped haproxy.cfg, in a real HAProxy before three servers."""
import itertools
import json
import os
import shutil
import sqlite3
import time
import unittest
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

from peer import Peer, greeting
from rig import BUILD, SHIPPED, Rig, adapted, output_of, wait_for

MAX_CONNECTIONS = 32
MAX_A_MINUTE = 120
FLOOD = 1000
MAX_LINE_BYTES = 4096


class Cluster(Rig):
    def setUp(self):
        super().setUp()
        self.ports = [self.reserve_port() for _ in range(3)]
        self.servers = [self.start_home(home) for home in range(3)]
        self.start_proxy()
        self.strangers = (f"10.0.{n // 250}.{n % 250 + 1}" for n in itertools.count())

    def start_home(self, home):
        return self.start_server(self.ports[home], "--max-per-ip", 0)

    def start_proxy(self, changes=None):
        self.port, self.claiming_port = self.reserve_port(), self.reserve_port()
        replacements = {
            # On the second port a peer claims its address, so loopback can play many machines.
            "bind :::7226 v4v6": f"bind 127.0.0.1:{self.port}\n"
                                 f"    bind 127.0.0.1:{self.claiming_port} accept-proxy",
            "abns@pacmates-": f"abns@pacmates-{self.port}-",
            **{f"127.0.0.1:{7231 + home}\n": f"127.0.0.1:{port}\n"
               for home, port in enumerate(self.ports)},
            **(changes or {})}
        if os.geteuid() != 0:
            replacements["chroot /var/lib/haproxy\n    user haproxy\n    group haproxy"] = ""
        config = self.folder / "haproxy.cfg"
        config.write_text(adapted(config.name, replacements))
        shutil.copy(SHIPPED / "haproxy.lua", self.folder)
        output_of("haproxy", "-c", "-dW", "-f", config)
        self.start_daemon("", "haproxy", "-db", "-f", config)
        wait_for(self.proxy_listens, "HAProxy")

    def proxy_listens(self):
        with suppress(ConnectionRefusedError):
            Peer(self, self.claiming_port).close()
            return True

    def connect(self, first_bytes, source=None):
        source = source or next(self.strangers)
        family, target = ("TCP6", "::1") if ":" in source else ("TCP4", "127.0.0.1")
        claim = f"PROXY {family} {source} {target} 50000 7226\r\n"
        return Peer(self, self.claiming_port, claim.encode() + first_bytes)

    def join(self, source=None, **fields):
        peer = self.connect(greeting(**fields), source)
        peer.welcome = peer.expect("welcome")
        return peer

    def ask_status(self, source=None, **fields):
        with closing(self.connect(greeting("query", topic="status", **fields), source)) as peer:
            with suppress(ConnectionResetError):
                for answer in list(iter(peer.read, None)):
                    return answer.get("code", answer["type"])
        return "dropped"

    def homes_of(self, room):
        lists = [Peer(self, port, greeting("query", topic="rooms")).expect("rooms")["rooms"]
                 for port in self.ports]
        return [home for home, rooms in enumerate(lists) if room in [r["name"] for r in rooms]]

    def player_in_each_home(self):
        players = {}
        for room in (f"room{n}" for n in range(50)):
            player = self.join(room=room)
            players.setdefault(self.homes_of(room)[0], player)
            if len(players) == 3:
                return [players[home] for home in range(3)]
        self.fail("A server gets no rooms.")

    def kill(self, home):
        self.servers[home].kill()
        self.servers[home].wait()

    def assert_refused(self, peer, code):
        self.assertEqual(peer.read()["code"], code)
        self.assertIsNone(peer.read())


class Routing(Cluster):
    def test_teammates_meet_and_rooms_spread(self):
        counts = [0, 0, 0]
        for room in (f"team {n}" for n in range(60)):
            self.join(room=room, name="ann")
            self.assertEqual(self.join(room=room, name="bo").roster(2), ["ann", "bo"])
            (home,) = self.homes_of(room)
            counts[home] += 1
        self.assertGreaterEqual(min(counts), 12, counts)

    def test_no_room_means_the_lobby(self):
        self.join(name="ann", room="lobby")
        self.join(name="bo", room=None)
        for _ in range(3):
            self.join(role="spectator").roster(2)
        self.assertEqual(self.join(name="cy").roster(3), ["ann", "bo", "cy"])

    def test_every_spelling_of_a_line_finds_the_room(self):
        spellings = {
            "escaped": lambda line: json.dumps(json.loads(line)).encode() + b"\n",
            "escaped slash": lambda line: line.replace(b"/", b"\\/"),
            "escaped quote": lambda line: line.replace(b'\\"', b"\\u0022"),
            "escaped field": lambda line: line.replace(b'"room"', b'"r\\u006F\\u006fm"'),
            "byte order mark, CRLF": lambda line: b"\xef\xbb\xbf" + line.replace(b"\n", b"\r\n"),
            "decoys": lambda line: b'{"x":{"room":"a"},"y":["room"],"rooms":"b",' + line[1:],
            "second line": lambda line: line + b'{"type":"ping","id":1,"room":"c"}\n',
            "longest": lambda line: b"{" + line[1:].rjust(MAX_LINE_BYTES),
        }
        for stem, number in itertools.product(("café", "미로", "👻", 'a/"b', "c\\u00e9\\"), range(4)):
            room = f"{stem}{number}"
            self.join(room=room, name="ann")
            for how, spell in spellings.items():
                with self.subTest(room=room, how=how):
                    peer = self.connect(spell(greeting(room=room, role="spectator")))
                    self.assertEqual(len(peer.expect("snapshot")["roster"]), 1)

    def test_a_line_split_over_packets_finds_the_room(self):
        for player in self.player_in_each_home():
            peer = self.connect(b"")
            for byte in greeting(room=player.welcome["room"]):
                peer.socket.sendall(bytes([byte]))
                time.sleep(0.001)  # makes separate packets likely; nothing waits on it
            self.assertEqual(len(peer.expect("snapshot")["roster"]), 2)

    def test_the_client_asks_the_server_of_the_room_it_names(self):
        for room in (player.welcome["room"] for player in self.player_in_each_home()):
            answer = output_of(BUILD / "pacmates", "rooms", f"127.0.0.1:{self.port}/{room}",
                               "--json", "--key-file", self.key_file)
            self.assertIn(room, [found["name"] for found in json.loads(answer)["rooms"]])

    def test_one_server_fewer_moves_only_its_own_rooms(self):
        rooms = [f"room{n}" for n in range(40)]
        for room in rooms:
            self.join(room=room)
        before = {room: self.homes_of(room) for room in rooms}
        self.start_proxy({"server home3": "# server home3"})
        for room in rooms:
            self.assertEqual(self.join(room=room).welcome["id"], 0 if before[room] == [2] else 1)

    def test_a_bad_first_line_gets_an_error(self):
        for line, code in ((b"GET / HTTP/1.1\r\n\r\n", "bad_message"),
                           (b'{"room":"\\ud83d\n', "bad_message"),
                           (greeting(room=7), "bad_message"),
                           (greeting(key="wrong"), "bad_key"),
                           (b"x" * (MAX_LINE_BYTES + 1), "line_too_long")):
            with self.subTest(line=line[:40]):
                self.assert_refused(self.connect(line), code)

    def test_an_unfinished_line_gets_an_error(self):
        self.start_proxy({"inspect-delay 10s": "inspect-delay 200ms"})
        self.assert_refused(self.connect(b'{"type":'), "timeout")


class Outage(Cluster):
    def has_saved_score(self, home):
        (path,) = (self.folder / f"data-{self.ports[home]}").glob("*.db")
        with closing(sqlite3.connect(path)) as database:
            saves = [json.loads(text) for text, in database.execute("SELECT state FROM rooms")]
        return any(save.get("game", {}).get("score") for save in saves)

    def test_a_killed_server_spares_the_others_and_resumes_its_own(self):
        victim, *others = players = self.player_in_each_home()
        states = [player.start_scoring() for player in players]
        wait_for(lambda: self.has_saved_score(0), "a save")
        self.kill(0)

        seat = {"room": victim.welcome["room"], "token": victim.welcome["token"]}
        self.assert_refused(self.connect(greeting(**seat)), "shutdown")
        for player, state in zip(others, states[1:]):
            player.send("ping", id=1)
            lines = list(itertools.takewhile(lambda m: m["type"] != "pong", iter(player.read, 0)))
            ticks = [line["tick"] for line in lines + [player.read()] if line["type"] == "tick"]
            self.assertEqual(ticks, list(range(state["tick"] + 1, ticks[-1] + 1)))

        self.start_home(0)
        returned = self.join(**seat)
        self.assertEqual(returned.welcome["token"], seat["token"])
        self.assertGreater(returned.expect("snapshot")["score"], 0)
        returned.until(lambda message: message.get("phase") == "playing")
        self.assertEqual(self.homes_of(seat["room"]), [0])

    def test_a_server_taken_out_of_service_keeps_its_rooms(self):
        rooms = [player.welcome["room"] for player in self.player_in_each_home()]
        self.start_proxy({f":{self.ports[0]}\n": f":{self.ports[0]} disabled\n"})
        self.assertEqual([self.ask_status(room=room) for room in rooms],
                         ["shutdown", "status", "status"])

    def test_retries_during_an_outage_are_not_held_against_an_address(self):
        room = self.player_in_each_home()[0].welcome["room"]
        self.kill(0)
        with ThreadPoolExecutor(MAX_CONNECTIONS // 2) as household:  # each answer takes a second
            answers = household.map(lambda _: self.ask_status("192.0.2.1", room=room),
                                    range(MAX_A_MINUTE + 20))
        self.assertEqual(set(answers), {"shutdown"})
        self.start_home(0)
        self.assertEqual(self.ask_status("192.0.2.1", room=room), "status")


class Limits(Cluster):
    def check_connection_limit(self, sources, neighbour):
        peers = [self.join(next(sources), room=f"room{n}") for n in range(MAX_CONNECTIONS)]
        self.assert_refused(self.connect(greeting(), next(sources)), "address_limit")
        self.assertEqual(self.ask_status(neighbour), "status")
        for peer in peers[:8]:
            peer.close()
        wait_for(lambda: self.ask_status(next(sources)) == "status", "a free place")

    def test_connections_from_one_ipv4_address(self):
        self.check_connection_limit(itertools.repeat("192.0.2.1"), "192.0.2.2")

    def test_ipv4_on_a_dual_stack_socket_is_not_one_network(self):
        self.check_connection_limit(itertools.repeat("::ffff:192.0.2.1"), "::ffff:192.0.2.2")

    def test_connections_from_one_ipv6_network(self):
        self.check_connection_limit((f"2001:db8:0:1:{n:x}::1" for n in itertools.count()),
                                    "2001:db8:0:2::1")

    def test_connections_a_minute(self):
        answers = [self.ask_status("192.0.2.1") for _ in range(MAX_A_MINUTE + 20)]
        self.assertEqual(answers[:MAX_A_MINUTE], ["status"] * MAX_A_MINUTE)
        self.assertIn("address_limit", answers[MAX_A_MINUTE:])
        self.assertEqual(self.ask_status("192.0.2.2"), "status")

    def test_a_flood_is_dropped(self):
        self.start_proxy({"conn_rate(10s)": "conn_rate(1h)"})
        answers = [self.ask_status("192.0.2.1") for _ in range(FLOOD + 1)]
        self.assertEqual(answers.index("dropped"), FLOOD)
        self.assertEqual(self.ask_status("192.0.2.2"), "status")


if __name__ == "__main__":
    unittest.main()
