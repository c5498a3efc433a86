"""HAProxy sends everybody who names a room to the same server."""
import itertools
import json
import ssl
import time
import unittest
from contextlib import suppress

from cluster import Cluster
from peer import HUNG_UP, TLS, greeting, server_name
from rig import BUILD, KEY, output_of

MAX_LINE_BYTES = 4096


def client_hello(name):
    written = ssl.MemoryBIO()
    with suppress(ssl.SSLWantReadError):
        TLS.wrap_bio(ssl.MemoryBIO(), written, server_hostname=name).do_handshake()
    return written.read()


def dribble(peer, data):
    for byte in data:
        peer.socket.sendall(bytes([byte]))
        time.sleep(0.001)  # makes separate packets likely; nothing waits on it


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

    def test_quick_plays_rooms_are_found_again_by_name(self):
        for player in [self.join() for _ in range(30)][::4]:
            watcher = self.join(room=player.welcome["room"], role="spectator")
            self.assertNotEqual(watcher.expect("snapshot")["roster"], [])

    def test_a_private_room_is_found_by_its_key_or_its_name(self):
        for number, fields in enumerate([{}] + [{"route": f"{n}a{n}"} for n in range(10)]):
            opener = self.join(private=True, **fields).welcome
            key, tls_name = opener["room_key"], "room-" + opener["room_key"][:3]
            self.join(key=key, room=f"decoy {number}").roster(2)
            self.connect(greeting(key=key), "192.0.2.1", tls_name).roster(3)
            self.join(key=None, room=opener["room"], token=opener["token"]).roster(3)

    def test_only_a_private_hello_and_a_whole_room_key_choose_their_route(self):
        self.join(room="lobby")
        for route in (f"{n}a{n}" for n in range(10)):
            for private in (None, False):
                self.join(route=route, private=private, role="spectator").roster(1)
            lookalike = f"private-{route}aaaaa"
            self.join(room=lookalike)
            self.connect(greeting(room=lookalike), "192.0.2.1", server_name(lookalike)).roster(2)

    def test_every_spelling_of_a_line_finds_the_room(self):
        spellings = {
            "escaped": lambda line: json.dumps(json.loads(line)).encode() + b"\n",
            "escaped slash": lambda line: line.replace(b"/", b"\\/"),
            "escaped quote": lambda line: line.replace(b'\\"', b"\\u0022"),
            "escaped field": lambda line: line.replace(b'"room"', b'"r\\u006F\\u006fm"'),
            "byte order mark, CRLF": lambda line: b"\xef\xbb\xbf" + line.replace(b"\n", b"\r\n"),
            "blank lines": lambda line: b"\n \t\r\n\r\n " + line,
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
            dribble(peer, greeting(room=player.welcome["room"]))
            self.assertEqual(len(peer.expect("snapshot")["roster"]), 2)

    def test_blank_lines_that_come_ahead_are_waited_out(self):
        for player in self.player_in_each_home():
            peer = self.connect(b"\n" * 100)
            line = greeting(room=player.welcome["room"])
            longest = b"{" + line[1:].rjust(MAX_LINE_BYTES)
            dribble(peer, b" \t\r\n" * 10)
            peer.socket.sendall(longest[:-len(line) + 1])
            dribble(peer, line[1:])
            self.assertEqual(len(peer.expect("snapshot")["roster"]), 2)

    def test_tls_and_plain_teammates_meet(self):
        for room in (f"{stem} {n}" for stem in ("team", "미로") for n in range(15)):
            self.join(room=room, name="ann")
            friend = self.connect(greeting(room=room, name="bo"), "192.0.2.1", server_name(room))
            self.assertEqual(friend.roster(2), ["ann", "bo"])

    def test_the_real_client_meets_a_plain_bot_on_each_server_under_one_pin(self):
        for bot in self.player_in_each_home():
            invite = f"{KEY}@127.0.0.1:{self.port}+{self.pin}/{bot.welcome['room']}"
            self.on_terminal([BUILD / "pacmates", "join", invite, "--name", "bo"],
                             env={"TERM": "xterm", "HOME": self.folder})
            self.assertEqual(bot.roster(2)[1], "bo")

    def test_tls_with_no_room_in_its_server_name_finds_the_lobby(self):
        self.join(name="ann")
        for name in ("", "a.example", "b.example", "c.example", "room-", "room-12345"):
            self.connect(greeting(role="spectator"), tls_name=name).roster(1)

    def test_a_handshake_split_over_packets_finds_the_room(self):
        rooms = [player.welcome["room"] for player in self.player_in_each_home()]
        self.kill(0)
        self.kill(1)
        for home, room in enumerate(rooms):
            peer, answer = self.connect(b""), b""
            dribble(peer, client_hello(server_name(room)))
            with suppress(*HUNG_UP):
                answer = peer.socket.recv(1)
            self.assertEqual(answer, b"\x16" if home == 2 else b"")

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
        for start in (b"", b"\n", b'{"type":'):
            self.assert_refused(self.connect(start), "timeout")

    def test_an_unfinished_handshake_reaches_no_server(self):
        self.start_proxy({"inspect-delay 10s": "inspect-delay 200ms"})
        hello = client_hello(server_name("lobby"))
        for length in (1, 9, len(hello) - 1):
            peer = self.connect(hello[:length])
            peer.socket.settimeout(8)  # a server would wait for 10 s
            with suppress(*HUNG_UP):
                self.assertEqual(peer.socket.recv(1), b"")


if __name__ == "__main__":
    unittest.main()
