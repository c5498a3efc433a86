"""Clients and the documented bot on another machine, before a server and before HAProxy."""
import subprocess
import sys

from cluster import Cluster
from network import Machine, NetworkTest, main
from peer import Peer, greeting, server_name
from rig import KEY, PATIENCE_S, TOP, output_of, pin_of

BOT = sys.executable, TOP / "docs/bot.py"
# The last is 6to4 space for 127.0.0.1, which some programs take for that address.
NETWORKS = {"192.0.2.": "/24", "2001:db8::": "/64 nodad", "2002:7f00:1::": "/64 nodad"}
HOSTS = [f"{network}1" for network in NETWORKS]


def plugging_in(number):
    return ["link set cable up", *(f"address add {network}{number}{size} dev cable"
                                   for network, size in NETWORKS.items())]


class Cabled(NetworkTest):
    """The test's own namespace has the addresses HOSTS, and a cable to the machine `outside`."""

    def setUp(self):
        super().setUp()
        self.outside = Machine(self)
        output_of("ip", "-batch", "-", input="\n".join([
            "link set lo up", f"link add cable type veth peer name cable netns {self.outside.name}",
            *plugging_in(1)]))
        self.addCleanup(output_of, "ip", "-batch", "-", input="link del cable\nlink set lo down")
        self.outside.ip(*plugging_in(2))


def in_invite(host):
    return f"[{host}]" if ":" in host else host


class BeforeTheProxy(Cluster, Cabled):
    def start_proxy(self):
        super().start_proxy(bind=":::{} v4v6")  # as shipped

    def test_a_plain_outsider_reads_one_error_and_opens_no_room(self):
        for host in HOSTS:
            for start in (greeting(room="den"), b"\n" + greeting(room="den"),
                          greeting("query", topic="status")):
                with self.subTest(host=host, start=start), self.outside.entered():
                    self.assert_refused(Peer(self, self.port, start, host), "needs_tls")
        self.assertEqual(self.homes_of("den"), [])

    def test_an_encrypted_outsider_meets_plain_bots_on_loopback(self):
        for number, host in enumerate(HOSTS * 3):
            room = f"den{number}"
            for loopback in ("127.0.0.1", "::1"):
                Peer(self, self.port, greeting(room=room), loopback).expect("welcome")
            with self.outside.entered():
                Peer(self, self.port, greeting(room=room), host,
                     tls_name=server_name(room)).roster(3)

    def test_the_bot_finds_its_room_however_the_name_is_composed(self):
        for number in range(6):
            teammate = self.join(room=f"caf\u00e9 {number}")
            with self.outside.entered():
                self.spawn(*BOT, f"{KEY}@{HOSTS[0]}:{self.port}+{self.pin}/cafe\u0301 {number}")
            self.assertEqual(teammate.roster(2)[1], "python")

    def test_the_bot_finds_a_private_room_by_its_key(self):
        for number in range(6):
            teammate = self.join(private=True, route=f"{number}a{number}")
            key = teammate.welcome["room_key"]
            with self.outside.entered():
                self.spawn(*BOT, f"{key}@{HOSTS[0]}:{self.port}+{self.pin}")
            self.assertEqual(teammate.roster(2)[1], "python")


class BeforeAServer(Cabled):
    def serve(self):
        port = self.reserve_port()
        self.start_server(port, "--listen", "any")
        return port, pin_of(self.data_folder(port) / "certificate.pem")

    def bot_error(self, invite):
        with self.outside.entered():
            done = subprocess.run([*BOT, invite], capture_output=True, text=True,
                                  timeout=PATIENCE_S)
        self.assertEqual(done.returncode, 1)
        return done.stderr

    def test_the_bot_plays_over_ipv4_and_ipv6(self):
        port, pin = self.serve()
        watchers = []
        for room, host in zip(("four", "six"), HOSTS):
            watchers.append(Peer(self, port, greeting(room=room, role="spectator")))
            with self.outside.entered():
                self.spawn(*BOT, f"{KEY}@{in_invite(host)}:{port}+{pin}/{room}")
        for watcher in watchers:
            watcher.until(lambda message: message.get("score"))

    def test_the_bot_sends_no_key_without_the_right_pin(self):
        port, _ = self.serve()
        for pin in ("", "+" + "a" * 20):
            self.assertIn("Nothing was sent", self.bot_error(f"{KEY}@{HOSTS[0]}:{port}{pin}"))
        self.assertEqual(Peer(self, port, greeting("query", topic="rooms")).read()["rooms"], [])

    def test_with_no_key_to_lose_the_bot_still_encrypts(self):
        port, _ = self.serve()
        self.assertRegex(self.bot_error(f"{HOSTS[0]}:{port}"), r"\bkey\b")


if __name__ == "__main__":
    main()
