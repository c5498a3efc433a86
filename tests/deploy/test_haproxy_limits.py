"""HAProxy's limits by address."""
import itertools
import unittest

from cluster import MAX_A_MINUTE, MAX_CONNECTIONS, Cluster
from rig import wait_for

FLOOD = 1000


class Limits:
    def check_connection_limit(self, sources, neighbour):
        peers = [self.join(next(sources), room=f"room{n}") for n in range(MAX_CONNECTIONS)]
        self.assert_turned_away("address_limit", next(sources))
        self.assertEqual(self.ask_status(neighbour), "status")
        for peer in peers[:8]:
            peer.close()
        wait_for(lambda: self.ask_status(next(sources)) == "status", "a free place")

    def test_connections_from_one_ipv4_address(self):
        self.check_connection_limit(itertools.repeat(f"{self.network}.0.1"), f"{self.network}.0.2")

    def test_ipv4_on_a_dual_stack_socket_is_not_one_network(self):
        self.check_connection_limit(itertools.repeat(f"::ffff:{self.network}.0.1"),
                                    f"::ffff:{self.network}.0.2")

    def test_connections_a_minute(self):
        answers = [self.ask_status(f"{self.network}.0.1") for _ in range(MAX_A_MINUTE + 20)]
        self.assertEqual(answers[:MAX_A_MINUTE], ["status"] * MAX_A_MINUTE)
        self.assertIn(self.refusal("address_limit"), answers[MAX_A_MINUTE:])
        self.assertEqual(self.ask_status(f"{self.network}.0.2"), "status")


class PlainLimits(Limits, Cluster):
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
