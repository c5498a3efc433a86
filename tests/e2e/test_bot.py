"""docs/bot.py on loopback. tests/deploy/test_outsiders.py runs it from another machine."""
import base64
import hashlib
import re
import socket
import ssl
import subprocess
import sys
import unittest

from wire import PATIENCE_S, TOP, ServerTest

BOT = TOP / "docs/bot.py"


class Bot(ServerTest):
    def start_bot(self, *words, **popen):
        bot = self.enterContext(subprocess.Popen([sys.executable, BOT, *words], text=True, **popen))
        self.addCleanup(bot.kill)
        return bot

    def test_it_is_short(self):
        self.assertLessEqual(len(BOT.read_text().splitlines()), 100)

    def test_it_clears_a_maze(self):
        maze = TOP / "tests/simulation/small.lay"
        server = self.serve("--maze", maze, "--lives", "99", "--seed", "1")
        eve = self.join(server, "eve", role="spectator")
        self.start_bot(f"127.0.0.1:{server.port}")
        eve.until(phase="playing")
        eve.send("ping", id=0)
        self.assertEqual(eve.until(phase="cleared")["roster"][0]["dots"],
                         len(re.findall("[.o]", maze.read_text())))

    def test_it_reads_a_whole_invite_from_its_input(self):
        (self.folder / "key").write_text("se/sa+me\n")
        server = self.serve("--key-file", self.folder / "key")
        der = ssl.PEM_cert_to_DER_cert(ssl.get_server_certificate(("127.0.0.1", server.port)))
        pin = base64.b32encode(hashlib.sha256(der).digest()).decode().lower()[:20]
        eve = self.join(server, "eve", role="spectator", room="a/b@c+d", key="se/sa+me")
        bot = self.start_bot("-", stdin=subprocess.PIPE)
        print(f"se/sa+me@localhost:{server.port}+{pin}/a/b@c+d \r", file=bot.stdin, flush=True)
        self.assertEqual(eve.until(phase="countdown")["roster"][0]["name"], "python")

    def test_a_server_with_another_pin_reads_nothing(self):
        self.serve()
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        tls.load_cert_chain(self.data / "certificate.pem")
        tls.num_tickets = 0
        with socket.create_server(("127.0.0.1", 0)) as mock:
            mock.settimeout(PATIENCE_S)
            bot = self.start_bot(f"sesame@127.0.0.1:{mock.getsockname()[1]}+{'a' * 20}",
                                 stderr=subprocess.PIPE)
            with tls.wrap_socket(mock.accept()[0], server_side=True) as link:
                link.settimeout(PATIENCE_S)
                self.assertEqual(link.recv(100), b"")
        self.assertIn("Nothing was sent", bot.stderr.read())

    def test_what_is_no_invite_gets_the_usage(self):
        for words in ([], ["127.0.0.1", "7226"], ["127.0.0.1+short"], ["127.0.0.1:x"],
                      ["pacmates join k@127.0.0.1"]):
            bot = self.start_bot(*words, stderr=subprocess.PIPE)
            self.assertIn("Usage", bot.stderr.read())
            self.assertEqual(bot.wait(), 1)


if __name__ == "__main__":
    unittest.main()
