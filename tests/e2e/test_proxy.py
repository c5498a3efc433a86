"""--proxy: whose headers are believed, and what a proxied player is trusted with."""
import json
import socket
import ssl
import sys
import time
import unittest

from wire import TOP, Client, ServerTest, wait_for

sys.path.append(str(TOP / "tests/support"))
from proxy_header import HEALTH_CHECK, SIGNATURE, proxy_header  # noqa: E402

TLS = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
TLS.check_hostname, TLS.verify_mode = False, ssl.CERT_NONE
HELLO = json.dumps({"type": "hello", "protocol": 1}).encode() + b"\n"


class Proxy(ServerTest):
    def send(self, server, *packets, tls=False):
        def wrap(plain):
            plain.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            for packet in packets:
                plain.sendall(packet)
                time.sleep(0.001)  # makes separate packets likely; nothing waits on it
            return TLS.wrap_socket(plain) if tls else plain

        client = Client(server.port, wrap=wrap)
        self.addCleanup(client.close)
        return client

    def greet(self, server, *packets, **fields):
        client = self.send(server, *packets, tls=True)
        client.send("hello", protocol=1, **fields)
        reply = client.read()
        client.outcome = reply.get("code", reply["type"])
        return client

    def test_limits_and_the_log_go_by_the_players_address(self):
        server = self.serve("--public", "--proxy", "10.0.0.1,127.0.0.0/30", "--max-per-ip", "1")
        for source, outcome in (("192.0.2.1", "welcome"), ("192.0.2.2", "welcome"),
                                ("::ffff:192.0.2.1", "address_limit"), ("2001:db8::1", "welcome"),
                                ("2001:db8::2", "address_limit"), ("2001:db8:1::1", "welcome")):
            self.assertEqual(self.greet(server, proxy_header(source)).outcome, outcome, source)
        wait_for(lambda: "192.0.2.2" in server.log() and "2001:db8:1::" in server.log())

    def test_a_kick_bars_one_player_and_not_the_proxy(self):
        server = self.serve("--public", "--proxy", "127.0.0.1")
        leader = self.greet(server, proxy_header("192.0.2.1"), room="den")
        pest = self.greet(server, proxy_header("192.0.2.2"), room="den")
        leader.send("kick", id=1)
        pest.until(code="kicked")
        for source, outcome in (("192.0.2.2", "kicked"), ("192.0.2.3", "welcome")):
            again = self.greet(server, proxy_header(source), room="den", name="another")
            self.assertEqual(again.outcome, outcome)

    def test_a_header_may_come_in_pieces_and_have_extensions(self):
        server = self.serve("--public", "--proxy", "127.0.0.1")
        header = proxy_header("192.0.2.7", b"\x04\0\x20" + bytes(32))
        self.assertEqual(self.greet(server, *(bytes([byte]) for byte in header)).outcome, "welcome")
        wait_for(lambda: "192.0.2.7" in server.log())

    def test_coming_by_loopback_earns_nothing(self):
        server = self.serve("--proxy", "127.0.0.1")
        key = (self.data / "key").read_text().strip()
        for header in (proxy_header("192.0.2.1"), HEALTH_CHECK):
            self.assertEqual(self.send(server, header + HELLO).read()["code"], "needs_tls")
            self.assertEqual(self.greet(server, header, knock=True).outcome, "bad_key")
            self.assertEqual(self.greet(server, header, key=key).outcome, "welcome")
        self.assertEqual(self.send(server, proxy_header("::1") + HELLO).read()["code"], "bad_key")

    def test_nobody_else_is_believed(self):
        for flags in ((), ("--proxy", "127.0.0.2,127.0.1.0/24,::1")):
            server = self.serve("--public", *flags)
            claim = self.send(server, proxy_header("192.0.2.1") + HELLO)
            self.assertEqual(claim.read()["code"], "bad_message")
            self.join(server, "ann")
            self.assertNotIn("192.0.2.1", server.log())

    def test_a_missing_broken_or_slow_header_is_refused_and_logged_once(self):
        server = self.serve("--public", "--proxy", "127.0.0.1")
        good = proxy_header("192.0.2.1")
        starts = (b"", good[:-1], HELLO, b"\x16", b"PROXY TCP4 192.0.2.1 192.0.2.2 1 2\r\n",
                  SIGNATURE + b"\x31" + good[13:], SIGNATURE + b"\x21\x12" + good[14:],
                  SIGNATURE + b"\x21\x21" + good[14:], proxy_header("192.0.2.1", bytes(997)))
        for client in [self.send(server, start) for start in starts]:
            client.socket.settimeout(8)  # a missing hello is given 10 s
            self.assertIsNone(client.read())
        self.assertEqual(server.log().count("PROXY header"), 1)

    def test_a_header_that_ends_while_the_server_stops_opens_nothing(self):
        server = self.serve("--public", "--proxy", "127.0.0.1")
        header = proxy_header("127.0.0.1")
        late = self.send(server, header[:-1])
        player = self.greet(server, header)
        server.process.terminate()
        player.until(code="shutdown")
        late.socket.sendall(header[-1:] + HELLO)
        self.assertIsNone(late.read())
        self.assertEqual(server.process.wait(), 0)

    def test_a_wrong_list_is_refused(self):
        for text in ("", "localhost", "10.0.0.1,", "10.0.0.0/33", "0.0.0.0/0", "::1/129", "10.1"):
            status, sentence = self.refusal("--proxy", text)
            self.assertEqual((status, "--proxy" in sentence), (2, True))


if __name__ == "__main__":
    unittest.main()
