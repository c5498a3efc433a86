"""The shipped haproxy.cfg, in a real HAProxy before three servers."""
import itertools
import os
import shutil
from contextlib import closing, suppress

from peer import Peer, greeting
from rig import SHIPPED, Rig, adapted, output_of, wait_for

MAX_CONNECTIONS = 32
MAX_A_MINUTE = 120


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
