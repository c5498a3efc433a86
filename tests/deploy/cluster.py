"""The shipped haproxy.cfg, in a real HAProxy before three servers."""
import itertools
import shutil
from contextlib import closing, suppress

from peer import HUNG_UP, Peer, greeting, server_name
from rig import Rig, pin_of, proxy_config, wait_for

from proxy_header import proxy_header  # rig has put its folder on the path


class Cluster(Rig):
    """Its peers are plain bots on the proxy's loopback, or else TLS clients from elsewhere."""
    encrypted = False

    def setUp(self):
        super().setUp()
        self.ports = [self.reserve_port() for _ in range(3)]
        self.servers = [self.start_home(0)]
        certificate = self.data_folder(self.ports[0]) / "certificate.pem"
        self.pin = pin_of(certificate)
        for home in 1, 2:
            self.data_folder(self.ports[home]).mkdir()
            shutil.copy(certificate, self.data_folder(self.ports[home]))
            self.servers.append(self.start_home(home))
        self.start_proxy()
        self.network = "10.0" if self.encrypted else "127.1"
        self.strangers = (f"{self.network}.{1 + n // 250}.{n % 250 + 1}" for n in itertools.count())

    def start_home(self, home):
        return self.start_server(self.ports[home], "--proxy", "127.0.0.1")

    def start_proxy(self, changes=None, bind="127.0.0.1:{}"):
        self.port, self.claiming_port = self.reserve_port(), self.reserve_port()
        replacements = {
            # On the second port a peer claims its address, so loopback can play many machines.
            "bind :::7226 v4v6": f"bind {bind.format(self.port)}\n"
                                 f"    bind 127.0.0.1:{self.claiming_port} accept-proxy",
            "abns@pacmates-": f"abns@pacmates-{self.port}-",
            **{f"127.0.0.1:{7231 + home}\n": f"127.0.0.1:{port}\n"
               for home, port in enumerate(self.ports)},
            **(changes or {})}
        self.start_daemon("", "haproxy", "-db", "-f", proxy_config(self.folder, replacements))
        wait_for(self.proxy_listens, "HAProxy")

    def proxy_listens(self):
        with suppress(ConnectionRefusedError):
            Peer(self, self.claiming_port).close()
            return True

    def connect(self, first_bytes, source=None, tls_name=None):
        return Peer(self, self.claiming_port, first_bytes, tls_name=tls_name,
                    prelude=proxy_header(source or next(self.strangers)))

    def greet(self, source, kind, **fields):
        name = server_name(fields.get("room") or "lobby") if self.encrypted else None
        return self.connect(greeting(kind, **fields), source, name)

    def join(self, source=None, **fields):
        peer = self.greet(source, "hello", **fields)
        peer.welcome = peer.expect("welcome")
        return peer

    def ask_status(self, source=None, **fields):
        with suppress(*HUNG_UP):
            with closing(self.greet(source, "query", topic="status", **fields)) as peer:
                for answer in list(iter(peer.read, None)):
                    return answer.get("code", answer["type"])
        return "dropped"

    def refusal(self, code):
        """What ask_status returns when the proxy turns a peer away for that reason."""
        return "dropped" if self.encrypted else code

    def assert_turned_away(self, code, source=None, **fields):
        if self.encrypted:
            self.assertRaises(HUNG_UP, self.greet, source, "hello", **fields)
        else:
            self.assert_refused(self.greet(source, "hello", **fields), code)

    def homes_of(self, room):
        query = proxy_header("127.0.0.1") + greeting("query", topic="rooms")
        lists = [Peer(self, port, query).expect("rooms")["rooms"] for port in self.ports]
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
