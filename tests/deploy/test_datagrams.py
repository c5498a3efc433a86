"""The real client, on a link that loses one of its two protocols, or its address."""
import itertools
import json

from bad_link import WAYS, BadLink, Conditions
from network import PORT, NetworkTest, Switch, main
from peer import Peer, greeting
from residents import Link, Person
from rig import BUILD, KEY, output_of, pin_of, proxy_config, wait_for

# Whoever steers only left and right plays on for ever.
CORRIDOR = "%%%%%%%%%%%\n%   P   %G%\n%.%%%%%%%%%\n%%%%%%%%%%%\n"
WORDS = itertools.count()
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
        self.log = self.start_daemon("listening on", *place.command(
            BUILD / "pacmates-server", "--data", place.folder, "--maze", self.maze,
            "--key-file", self.key_file, *flags)).log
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
        word = f"word{next(WORDS)}."
        self.watcher.send("chat", text=word)
        self.ann.see(word)

    def until_moved(self):
        wait_for(lambda: f"goes on from {self.link.client.address}" in self.log.read_text(),
                 "a resumption")

    def test_play_goes_on_while_all_of_tcp_is_lost(self):
        self.start_with_datagrams()
        self.link.block("TCP")
        self.assert_plays()

    def test_play_goes_on_from_a_new_address_in_the_same_seat(self):
        self.start_with_datagrams()
        self.link.change_address()
        self.assert_plays()
        self.until_moved()
        self.link.block("UDP")
        self.assert_plays()

    def test_play_goes_on_from_new_ports(self):
        self.start_with_datagrams()
        self.link.change_ports()
        self.until_moved()
        self.assert_plays()

    def test_play_goes_on_from_a_new_address_that_blocks_udp(self):
        self.start_with_datagrams()
        self.link.block("UDP")
        self.link.change_address()
        self.assert_plays()
        self.until_moved()

    def test_a_client_that_never_had_udp_takes_its_seat_back_from_a_new_address(self):
        self.link.block("UDP")
        self.serve("--listen", "any")
        self.start_game()
        self.link.change_address()
        self.watcher.until(lambda line: line.get("text") == "ann is back.")
        self.watcher.send("chat", text="welcome back")
        self.ann.see("welcome back")  # keys count only from the snapshot on
        self.assert_plays()

    def test_a_host_name_leads_back_by_ipv4_when_ipv6_is_gone(self):
        lan = Switch(self, "192.168.1")
        self.link.server, self.link.client = lan.add_machine(10), lan.add_machine(11)
        self.link.server.ip("address add 2001:db8::10/64 dev eth0 nodad")
        self.link.client.ip("address add 2001:db8::11/64 dev eth0 nodad")
        hosts = self.folder / "hosts"
        hosts.write_text("2001:db8::10 arcade\n192.168.1.10 arcade\n")
        output_of("mount", "--bind", hosts, "/etc/hosts")  # main() has made the mounts private
        self.addCleanup(output_of, "umount", "/etc/hosts")
        self.serve("--listen", "any")
        self.invite = self.invite.replace("192.168.1.10", "arcade")
        self.start_game()
        self.assertIn("2001:db8::", self.log.read_text())
        self.link.client.ip("address delete 2001:db8::11/64 dev eth0")
        self.assert_plays()
        self.until_moved()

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
