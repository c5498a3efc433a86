"""TLS and the certificate, as Python's own ssl sees them."""
import base64
import hashlib
import os
import re
import socket
import ssl
import subprocess
import unittest
from concurrent.futures import ThreadPoolExecutor

from wire import PATIENCE_S, SERVER, Client, ServerTest


def trusting_context():
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname = False
    context.verify_mode = ssl.CERT_NONE
    return context


class TlsTest(ServerTest):
    def connect(self, server, host="127.0.0.1"):
        # An end without TLS's own goodbye is then an error.
        context = trusting_context()
        context.options &= ~ssl.OP_IGNORE_UNEXPECTED_EOF
        client = Client(server.port, host,
                        lambda plain: context.wrap_socket(plain, suppress_ragged_eofs=False))
        self.addCleanup(client.close)
        return client

    def pin_of(self, server):
        digest = hashlib.sha256(self.connect(server).socket.getpeercert(True)).digest()
        return base64.b32encode(digest).decode().lower()[:20]


class Link(TlsTest):
    def test_encrypted_and_plain_players_share_a_room(self):
        server = self.serve()
        ann = self.join(server, "ann")
        self.assertEqual(ann.socket.version(), "TLSv1.3")
        bob = ServerTest.connect(self, server)
        bob.send("hello", protocol=1, name="bob")
        bob.send("chat", text="한글")
        ann.until(text="한글")

    def test_tls_1_2_is_refused(self):
        context = trusting_context()
        context.maximum_version = ssl.TLSVersion.TLSv1_2
        with socket.create_connection(("127.0.0.1", self.serve().port), PATIENCE_S) as plain:
            self.assertRaisesRegex(ssl.SSLError, "PROTOCOL_VERSION", context.wrap_socket, plain)

    def test_the_systems_openssl_cnf_changes_nothing(self):
        config = self.folder / "openssl.cnf"
        config.write_text("openssl_conf = all\n[all]\nssl_conf = ssl\n[ssl]\nsystem_default = own\n"
                          "[own]\nMaxProtocol = TLSv1.2\nCipherString = DEFAULT:@SECLEVEL=4\n"
                          "Ciphersuites = TLS_AES_128_CCM_8_SHA256\n")
        env = {**os.environ, "OPENSSL_CONF": str(config), "HOME": str(self.folder)}
        server = self.serve(env=env)
        self.assertNotIn("CCM", self.join(server, "ann").socket.cipher()[0])
        subprocess.check_output([SERVER.removesuffix("-server"), "status",
                                 f"127.0.0.1:{server.port}+{self.pin_of(server)}"],
                                env=env, timeout=PATIENCE_S)

    def test_a_peer_that_is_read_in_turns_loses_nothing(self):
        ann = self.join(self.serve(), "ann")
        for number in range(200):
            ann.socket.sendall(b'{"type":"ping","id":%d}' % number + b" " * 1000 + b"\n")
        ann.until(type="pong", id=199)

    def test_an_unfinished_handshake_times_out_and_holds_no_place(self):
        server = self.serve("--max-clients", "1")
        sent = ssl.MemoryBIO()
        self.assertRaises(ssl.SSLWantReadError,
                          trusting_context().wrap_bio(ssl.MemoryBIO(), sent).do_handshake)
        hello = sent.read()
        stalled = [ServerTest.connect(self, server) for _ in range(3)]
        for client, length in zip(stalled, (1, len(hello) // 2, len(hello))):
            client.socket.sendall(hello[:length])
        self.join(server, "ann")
        for client in stalled:
            self.assertNotIn(b"timeout", client.lines.read())  # it ends, and with no plain line

    def test_a_goodbye_arrives(self):
        server = self.serve()
        flooder = self.join(server, "bob")
        flooder.socket.sendall(b"x" * 1000000)
        flooder.until(code="line_too_long")
        self.assertIsNone(flooder.read())
        ann = self.join(server, "ann")
        server.process.terminate()
        ann.until(code="shutdown")
        self.assertIsNone(ann.read())
        self.assertEqual(server.process.wait(PATIENCE_S), 0)


class Certificate(TlsTest):
    def test_it_is_kept_until_it_is_deleted(self):
        server = self.serve()
        pin = self.pin_of(server)
        server.kill()
        self.assertEqual(self.pin_of(self.serve()), pin)
        (self.data / "certificate.pem").unlink()
        self.assertNotEqual(self.pin_of(self.serve()), pin)

    def test_servers_that_start_together_share_one(self):
        with ThreadPoolExecutor(6) as pool:
            servers = list(pool.map(lambda _: self.serve(), range(6)))
        self.assertEqual(len({self.pin_of(server) for server in servers}), 1)
        self.assertEqual(len(list(self.data.glob("certificate*"))), 1)

    def test_a_damaged_one_is_named_and_left_as_it_is(self):
        path = self.data / "certificate.pem"
        self.serve().stop()
        first, second = re.findall(r"(?s)-----BEGIN.*?-----END[^\n]*\n", path.read_text())
        path.unlink()
        self.serve().stop()
        with_another_key = first + path.read_text()[path.read_text().rindex("-----BEGIN"):]
        for damaged in ("", "my notes\n", first, second, (first + second)[:-80], with_another_key):
            path.write_text(damaged)
            status, sentence = self.refusal()
            self.assertEqual((status, path.read_text()), (1, damaged))
            self.assertIn(f"{path} does not hold", sentence)


class Parent(TlsTest):
    def test_a_parent_is_told_everything_in_order(self):
        server = self.serve("--attached", "--private", "--listen", "127.0.0.1", "--announce",
                            "--internet", stdin=subprocess.PIPE)
        key, pin, place = server.said.split()[1], self.pin_of(server), f"127.0.0.1:{server.port}"
        host_key = server.said.split()[5]
        self.assertEqual(server.said, f"key {key}\npin {pin}\nhost {host_key}\n"
                                      f"invite local {key}@{place}+{pin}\nlistening on {place}\n")
        self.assertRegex(server.process.stdout.readline(), b"^router .*does not listen")
        self.join(server, "ann", key=key)
        self.assertEqual(self.join(server, "bob", key=host_key).first_snapshot["leader"], 1)


if __name__ == "__main__":
    unittest.main()
