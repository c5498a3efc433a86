"""--invite prints what the running server takes, or says why it can't."""
import os
import re
import socket
import subprocess
import unittest
from concurrent.futures import ThreadPoolExecutor

from wire import PATIENCE_S, SERVER, ServerTest

CLIENT = os.path.join(os.path.dirname(SERVER), "pacmates")


class Invites(ServerTest):
    def run_at_home(self, *command):
        return subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE_S,
                              env={"HOME": self.folder / "home"})

    def invite(self, *flags):
        return self.run_at_home(SERVER, "--data", self.data, "--invite", *flags)

    def addresses(self, *flags):
        done = self.invite(*flags)
        self.assertEqual(done.returncode, 0, done.stderr)
        return re.findall(r"(?m)^pacmates join (.*)", done.stdout)

    def assert_leads_to(self, address, server):
        self.assertRegex(address, rf"^\w+@127.0.0.1:{server.port}\+\w{{20}}$")
        done = self.run_at_home(CLIENT, "rooms", address)
        self.assertEqual(done.returncode, 0, done.stderr)

    def assert_refused(self, done, reason):
        self.assertEqual((done.returncode, done.stdout), (1, ""))
        self.assertIn(reason, done.stderr)

    def test_it_needs_no_flag_but_data_and_ignores_files_that_were_edited(self):
        key_file = self.folder / "key"
        server = self.serve("--key-file", key_file)
        (address,) = self.addresses()
        self.assert_leads_to(address, server)
        key_file.write_text("another\n")
        (self.data / "certificate.pem").unlink()
        self.assertEqual(self.addresses("--key-file", key_file, "--listen", "any"), [address])
        self.assertFalse((self.data / "certificate.pem").exists())
        self.assertIn("only on this machine", self.invite().stderr)
        self.assertIn("without --internet", self.invite("--internet").stderr)

    def test_an_advertised_address_is_the_only_one_and_demands_a_key(self):
        for given, named in (("example.org", "example.org:{}"), ("localhost:99", "localhost:99"),
                             ("2001:db8::1", "[2001:db8::1]:{}"), ("[::1]:99", "[::1]:99")):
            server = self.serve("--advertise", given)
            (address,) = self.addresses()
            place = re.escape(named.format(server.port))
            self.assertRegex(address, rf"^'?\w+@{place}\+\w{{20}}'?$")
            self.assertEqual(self.invite().stderr, "")
            self.assertEqual(self.ask(server, "status")["code"], "bad_key")
            server.stop()
        server = self.serve("--advertise", "example.org", "--public")
        self.assertEqual(self.ask(server, "status")["type"], "status")
        for given in ("", "a b", "a:0", "a:65536", "key@a", "a/room", "[::1", "a" * 256):
            self.assertEqual(self.refusal("--advertise", given)[0], 2)

    def test_a_forgotten_data_folder_is_named_and_nothing_is_made(self):
        server = self.serve("--listen", "any")
        done = self.run_at_home(SERVER, "--listen", "any", "--port", str(server.port), "--invite")
        self.assert_refused(done, f"No server runs on the data folder {self.folder}/home/")
        self.assertFalse((self.folder / "home").exists())

    def test_a_killed_server_has_no_invite_and_its_successor_has(self):
        flags = ("--key-file", self.folder / "key")
        server = self.serve(*flags)
        server.kill()
        self.assert_refused(self.invite(), "No server runs")
        with ThreadPoolExecutor() as pool:
            too_early = pool.submit(self.addresses)
            server = self.serve(*flags, port=server.port)
            self.assert_leads_to(*too_early.result(), server)
        server.stop()
        self.assertEqual(list(self.data.glob("control_*")), [])

    def test_each_server_on_a_folder_answers_however_long_its_name(self):
        self.data = self.folder / ("long" * 50)
        servers = [self.serve("--key-file", self.folder / name) for name in "ab"]
        self.serve("--attached", "--private", stdin=subprocess.PIPE)
        self.assertEqual(len(self.addresses()), 2)
        for server in servers:
            self.assert_leads_to(*self.addresses("--port", str(server.port)), server)

    def test_a_shell_reads_any_key_back(self):
        key = "it's$(true)`a`\\*;"
        (self.folder / "key").write_text(key)
        self.serve("--key-file", self.folder / "key")
        address = subprocess.check_output(["sh", "-c", f"printf %s {self.addresses()[0]}"])
        self.assertEqual(address.decode().split("@")[0], key)

    def test_junk_is_refused_and_a_silent_caller_holds_nothing_up(self):
        server = self.serve()
        (path,) = self.data.glob("control_*")
        self.assertEqual(path.stat().st_mode & 0o77, 0)
        callers = [self.enterContext(socket.socket(socket.AF_UNIX)) for _ in range(3)]
        for caller, request in zip(callers, (b"dance\n", b"x" * 4097, b"")):
            caller.settimeout(PATIENCE_S)
            caller.connect(str(path))
            caller.sendall(request)
        self.assertIn(b'"fact":"problem"', callers[0].recv(4096))
        self.assertEqual(callers[1].recv(1), b"")
        self.assertEqual(len(self.addresses()), 1)
        self.assertEqual(server.stop(), 0)

    def test_a_server_that_can_have_no_socket_says_so_and_serves(self):
        first = self.serve()
        first.stop()
        (self.data / f"control_127.0.0.1:{first.port}").mkdir()
        server = self.serve(port=first.port)
        self.join(server, "ann")
        self.assertIn("admin will not find this server", server.log())


if __name__ == "__main__":
    unittest.main()
