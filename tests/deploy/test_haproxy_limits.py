"""Limits by address behind HAProxy: the servers' own, and the proxy's against floods."""
import itertools
import unittest

from cluster import Cluster
from rig import wait_for

MAX_CLIENTS, MAX_SOCKETS, FLOOD = 32, 200, 1000


class Limits:
    def check_connection_limit(self, sources, neighbour):
        def outcome(source):
            return self.greet(source, "hello").read().get("code", "welcome")

        peers = [self.join(next(sources)) for _ in range(MAX_CLIENTS)]
        self.assertEqual(outcome(next(sources)), "address_limit")
        self.assertEqual(outcome(neighbour), "welcome")
        peers[0].close()
        wait_for(lambda: outcome(next(sources)) == "welcome", "a free place")

    def test_connections_from_one_ipv4_address(self):
        self.check_connection_limit(itertools.repeat(f"{self.network}.0.1"), f"{self.network}.0.2")

    def test_ipv4_on_a_dual_stack_socket_is_not_one_network(self):
        self.check_connection_limit(itertools.repeat(f"::ffff:{self.network}.0.1"),
                                    f"::ffff:{self.network}.0.2")


class PlainLimits(Limits, Cluster):
    def test_silent_sockets_are_capped(self):
        def last_socket_fills_the_cap():
            self.connect(b"", "127.1.0.1")
            return self.ask_status("127.1.0.1") == "dropped"

        for _ in range(MAX_SOCKETS - 1):
            self.connect(b"", "127.1.0.1")
        # The query can overtake a silent socket, which is then the one dropped and must come again.
        wait_for(last_socket_fills_the_cap, "the cap", patience_s=8, pause_s=0.5)
        self.assertEqual(self.ask_status("127.1.0.2"), "status")

    def test_a_flood_is_dropped(self):
        self.start_proxy({"conn_rate(10s)": "conn_rate(1h)"})
        answers = [self.ask_status("127.1.0.1") for _ in range(FLOOD + 1)]
        self.assertEqual(answers.index("dropped"), FLOOD)
        self.assertEqual(self.ask_status("127.1.0.2"), "status")


class EncryptedLimits(Limits, Cluster):
    encrypted = True

    def test_connections_from_one_ipv6_network(self):
        self.check_connection_limit((f"2001:db8:0:1:{n:x}::1" for n in itertools.count()),
                                    "2001:db8:0:2::1")


if __name__ == "__main__":
    unittest.main()
