"""What --internet makes of each kind of router."""
import socket
import subprocess

from network import INTERNET, PORT, Capture, Machine, NetworkTest, Switch, main
from residents import Link, Server, parse
from rig import BUILD, wait_for
from routers import Miniupnpd, MockNatPmp, MockUpnp

PROTOCOLS = ("NAT-PMP", "UPnP")


class Routers(NetworkTest):
    def setUp(self):
        super().setUp()
        self.internet = Switch(self, INTERNET)
        self.friend = self.internet.add_machine(99)
        self.homes = 1

    def home(self, provider=None):
        self.homes += 1
        router = (provider or self.internet).add_home(self.homes, "192.168.1")
        return router, router.add_machine(10)

    def assert_told(self, server, reason):
        self.assertRegex(server.news(), rf"^[ -~]*{reason}[ -~]*ssh -R[ -~]*\.$")
        self.assertEqual(server.lines("invite internet "), [])

    def test_the_port_is_opened_and_given_back(self):
        for protocol in PROTOCOLS:
            with self.subTest(protocol):
                router, host = self.home()
                daemon = Miniupnpd(router, protocol)
                server = Server(host, "--internet")
                self.assertEqual(parse(server.news())[1:3], (router.address, PORT))
                self.assertEqual(Link(self.friend, server.news()).outcome, "welcome")
                self.assertEqual(Link(self.friend, server.news(), key=None).outcome, "bad_key")
                self.assertEqual(daemon.forwarded(), [f"{host.address}:{PORT}"])
                server.stop()
                self.assertEqual(daemon.forwarded(), [])

    def test_nothing_is_sent_without_the_flag(self):
        router, host = self.home()
        daemon = Miniupnpd(router, "both")
        capture = Capture(router)
        server = Server(host, "--listen", "any")
        self.assertEqual(Link(host, server.wait_for_line("invite lan ")).outcome, "welcome")
        self.assertFalse(self.friend.can_reach(router.address))
        server.stop()

        def sent_by_host():
            return [frame for frame in capture.frames
                    if frame[26:30] == socket.inet_aton(host.address)]

        self.assertEqual((sent_by_host(), daemon.forwarded()), ([], []))
        Server(host, "--internet").news()
        wait_for(sent_by_host, "the capture to show the request")

    def test_a_taken_port_gives_way_to_another(self):
        for protocol in PROTOCOLS:
            with self.subTest(protocol):
                router, host = self.home()
                daemon = Miniupnpd(router, protocol)
                first = Server(host, "--internet")
                first.news()
                second = Server(router.add_machine(11), "--internet")
                self.assertNotEqual(parse(second.news())[2], PORT)
                for server in (first, second):
                    self.assertEqual(Link(self.friend, server.news()).outcome, "welcome")
                second.stop()
                self.assertEqual(daemon.forwarded(), [f"{host.address}:{PORT}"])

    def test_a_router_that_refuses(self):
        for protocol in PROTOCOLS:
            with self.subTest(protocol):
                router, host = self.home()
                Miniupnpd(router, protocol, rule="deny 0-65535 0.0.0.0/0 0-65535")
                self.assert_told(Server(host, "--internet"), "refused")

    def test_no_router_answers_and_the_games_go_on_meanwhile(self):
        _, host = self.home()
        server = Server(host, "--internet")
        scores = Link(host, server.wait_for_line("invite lan "), type="query", topic="scores")
        self.assertEqual((scores.outcome, server.lines("router ")), ("scores", []))
        self.assert_told(server, "No router answered")
        self.assertIn("no IPv4 route", Server(Machine(self), "--internet").news())

    def test_a_public_address_needs_no_router(self):
        server = Server(self.internet.add_machine(50), "--internet")
        self.assertEqual(Link(self.friend, server.news()).outcome, "welcome")

    def test_a_second_nat(self):
        provider = self.internet.add_home(200, "100.64.0")
        for protocol in PROTOCOLS:
            with self.subTest(protocol):
                router, host = self.home(provider)
                Miniupnpd(router, protocol)
                self.assert_told(Server(host, "--internet"), "no public address")
        # Other routers own up to such an address, and would forward a port on it.
        for mock, outside in ((MockNatPmp, "100.127.255.1"), (MockUpnp, "172.31.0.2")):
            with self.subTest(outside):
                router, host = self.home()
                mock(router, outside)
                self.assert_told(Server(host, "--internet"), "no public address")

    def test_a_short_lease_is_renewed_and_a_change_is_a_new_invite(self):
        router, host = self.home()
        mock = MockNatPmp(router, "100.128.0.1")
        server = Server(host, "--internet")
        wait_for(lambda: len(mock.requests) >= 3, "renewals")
        self.assertEqual(mock.requests[:3], [(PORT, 600), (40000, 600), (40000, 600)])
        mock.outside = "172.32.0.1"
        wait_for(lambda: mock.outside in server.news(), "the new invite")
        self.assertEqual([parse(line)[1:3] for line in server.lines("invite internet ")],
                         [("100.128.0.1", 40000), ("172.32.0.1", 40000)])
        mock.is_silent = True
        wait_for(lambda: "No router answered" in server.news(), "the invite to be withdrawn")
        server.stop()
        self.assertEqual(mock.requests[-1], (0, 0))

    def test_a_router_that_hangs_does_not_hold_up_the_exit(self):
        router, host = self.home()
        mock = MockUpnp(router, router.address)
        deaf = router.socket()
        deaf.bind((f"{router.subnet}.1", 5001))
        deaf.listen()
        mock.location = mock.location.replace("5000", "5001")
        server = Server(host, "--internet")
        with deaf.accept()[0] as call:
            server.process.terminate()
            # Each byte renews the library's patience, so only the server can end this.
            wait_for(lambda: server.process.poll() is not None or call.sendall(b"x"), "the exit",
                     pause_s=0.3)
        self.assertEqual(server.process.returncode, 0)

    def test_an_old_router_is_slow_and_grants_only_a_lease_without_an_end(self):
        router, host = self.home()
        mock = MockUpnp(router, router.address)
        server = Server(host, "--internet")
        self.assertEqual(parse(server.news())[1:3], (router.address, PORT))
        mock.delay_s = 1
        server.stop()
        self.assertEqual(mock.actions[-2:], ["AddPortMapping", "DeletePortMapping"])

    def test_what_a_upnp_device_says_is_not_trusted(self):
        router, host = self.home()
        MockUpnp(router, "\x1b[2J\nkey x")
        server = Server(host, "--internet")
        self.assert_told(server, "no public address")
        self.assertNotIn("\x1b", server.output.read_text())

        router, host = self.home()
        private_service = host.socket()
        private_service.bind(("127.0.0.1", 5000))
        private_service.listen()
        private_service.setblocking(False)
        MockUpnp(router, router.address, control_host="127.0.0.1")
        self.assert_told(Server(host, "--internet"), "No router answered")
        self.assertRaises(BlockingIOError, private_service.accept)

    def test_invite_prints_the_outside_line_and_leaves_the_router_as_it_was(self):
        for protocol in PROTOCOLS:
            with self.subTest(protocol):
                router, host = self.home()
                daemon = Miniupnpd(router, protocol)
                command = (BUILD / "pacmates-server", "--internet")
                before = host.run(*command, "--invite")
                self.assertEqual(daemon.forwarded(), [])
                server = self.start_daemon(f"friends outside reach {router.address}:{PORT}",
                                           *host.command(*command))
                self.assertEqual(host.run(*command, "--invite"), before)
                outside, inside = (line.split()[2] for line in before.splitlines())
                self.assertEqual(Link(self.friend, outside).outcome, "welcome")
                self.assertEqual(parse(inside)[1], host.address)
                self.assertNotIn(parse(inside)[0], server.log.read_text())

        done = subprocess.run(Machine(self).command(*command, "--invite"), capture_output=True,
                              text=True)
        self.assertEqual(done.returncode, 1)
        self.assertIn("no IPv4 route", done.stderr)


if __name__ == "__main__":
    main()
