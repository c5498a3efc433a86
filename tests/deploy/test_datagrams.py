"""The real client, on a link that loses one of its two protocols, or its address."""
import json

from bad_link import WAYS, BadLink, Conditions
from network import PORT, NetworkTest, main
from peer import Peer, greeting
from residents import Link, Person
from rig import BUILD, KEY, pin_of, proxy_config, wait_for

# Whoever steers only left and right plays on for ever.
CORRIDOR = "%%%%%%%%%%%\n%   P   %G%\n%.%%%%%%%%%\n%%%%%%%%%%%\n"
FORWARDER = """
listen forwarder
    mode tcp
    timeout connect 1m
    timeout client 1m
    timeout server 1m
    bind {address}:{port}
    server home 127.0.0.1:{port}
"""


class Datagrams(NetworkTest):
    def setUp(self):
        super().setUp()
        self.maze.write_text(CORRIDOR)
        self.link = BadLink(self, Conditions(round_trip_ms=20))

    def serve(self, *flags):
        place = self.link.server
        self.start_daemon("listening on", *place.command(
            BUILD / "pacmates-server", "--data", place.folder, "--maze", self.maze,
            "--key-file", self.key_file, *flags))
        self.invite = f"{KEY}@{place.address}:{PORT}+{pin_of(place.folder / 'certificate.pem')}"

    def start_proxy(self, config):
        place = self.link.server
        self.start_daemon("", *place.command("haproxy", "-db", "-f", config))
        wait_for(lambda: place.can_reach(place.address), "HAProxy")

    def watch(self):
        with self.link.server.entered():
            self.watcher = Peer(self, PORT, greeting(role="spectator", room="den"))

    def start_game(self):
        self.ann = Person(self.link.client, "join", self.invite, "--room", "den", "--name", "ann")
        self.ann.see(r"\(you\)")
        self.watch()
        self.ann.press("Enter")
        self.watcher.until(lambda line: line.get("phase") == "playing")
        self.assert_plays()

    def start_with_datagrams(self):
        self.serve("--listen", "any")
        self.start_game()
        wait_for(lambda: len(self.link.delivered("UDP", "down")) >= 2, "a proved address")

    def until_player(self, way):
        """Reads on until the player faces that way, and has been in play all the time."""
        def faces(line):
            players = line.get("players", [[0, 0, 0, None, "alive"]])
            self.assertEqual([(id, state != "away") for id, *_, state in players], [(0, True)])
            return players[0][3] == way
        self.watcher.until(faces)

    def assert_plays(self):
        """Keys reach the server, and its lines reach the screen."""
        for way in "right", "left":
            self.ann.press(way.title())
            self.until_player(way)
        word = f"word{len(self.link.log)}"
        self.watcher.send("chat", text=word)
        self.ann.see(word)

    def test_play_goes_on_while_all_of_tcp_is_lost(self):
        self.start_with_datagrams()
        self.link.block("TCP")
        self.assert_plays()

    def test_play_goes_on_from_a_new_address_in_the_same_seat(self):
        self.start_with_datagrams()
        self.link.change_address()
        self.assert_plays()
        wait_for(lambda: self.link.client.address in self.link.server.run(
            BUILD / "pacmates-server", "admin", "--data", self.link.server.folder, "who"),
            "the seat to move to a new connection", pause_s=0.2)
        self.link.block("UDP")
        self.assert_plays()

    def test_play_goes_on_from_new_ports(self):
        self.start_with_datagrams()
        self.link.change_ports()
        self.watcher.until(lambda line: line.get("text") == "ann is back.")
        self.assert_plays()

    def test_udp_may_be_blocked_from_the_start(self):
        for ways in WAYS, ["up"], ["down"]:
            with self.subTest(ways):
                self.link = BadLink(self)
                self.link.block("UDP", ways)
                self.serve("--listen", "any")
                self.start_game()
                self.assertIn("blocked", {packet.dropped for packet in self.link.log})

    def test_udp_may_be_blocked_in_play(self):
        self.start_with_datagrams()
        for ways in ["down"], ["up"], WAYS:
            self.link.blocked = set()
            self.link.block("UDP", ways)
            self.assert_plays()

    def test_behind_haproxy_a_client_stays_on_tcp(self):
        for port in 7231, 7232, 7233:
            self.serve("--port", port, "--proxy", "127.0.0.1")
        self.start_proxy(proxy_config(self.folder, {}))
        self.start_game()
        self.assertEqual(self.link.delivered("UDP", "down"), [])

    def test_behind_a_forwarder_a_client_stays_on_tcp(self):
        self.serve()
        config = self.folder / "forwarder.cfg"
        config.write_text(FORWARDER.format(address=self.link.server.address, port=PORT))
        self.start_proxy(config)
        self.start_game()
        self.assertEqual(self.link.delivered("UDP", "down"), [])

    def test_a_client_that_knows_no_datagrams_gets_none(self):
        self.serve("--listen", "any")
        old = Link(self.link.client, self.invite, room="den", feed="courses")
        self.watch()
        old.socket.sendall(b'{"type":"ready"}\n')
        self.watcher.until(lambda line: line.get("phase") == "playing")
        old.socket.sendall(b'{"type":"input","dir":"right"}\n')
        self.until_player("right")
        self.watcher.send("chat", text="hello")
        self.assertIn("hello", (json.loads(line).get("text") for line in old.lines))
        self.assertEqual({packet.protocol for packet in self.link.log}, {"TCP"})


if __name__ == "__main__":
    main()
