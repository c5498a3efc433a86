"""What --internet makes of each kind of router."""
import re
import socket
import subprocess
from socket import IPPROTO_UDP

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
                self.assertEqual(daemon.forwarded(IPPROTO_UDP), daemon.forwarded())
                server.stop()
                self.assertEqual(daemon.forwarded() + daemon.forwarded(IPPROTO_UDP), [])

    def test_udp_on_another_port_or_on_none_is_done_without(self):
        for udp_port, asked in ((40001, [(40000, 600), (0, 0)]), (0, [(40000, 600)] * 2)):
            with self.subTest(udp_port):
                router, host = self.home()
                mock = MockNatPmp(router, router.address)
                mock.udp_port = udp_port
                server = Server(host, "--internet")
                wait_for(lambda: len(mock.udp_requests) >= 2 * len(asked), "a second try")
                self.assertEqual(mock.udp_requests[:4], asked * 2)
                self.assertEqual(parse(server.news())[1:3], (router.address, 40000))
                self.assertEqual(server.lines("router "), [])

        router, host = self.home()
        mock = MockUpnp(router, router.address)
        mock.give(PORT, "192.168.1.77", is_udp=True)
        server = Server(host, "--internet")
        self.assertEqual((parse(server.news())[2], list(mock.udp_table)), (PORT, [PORT]))
        server.stop()
        self.assertEqual(mock.udp_table[PORT]["NewInternalClient"], "192.168.1.77")

    def test_udp_follows_tcp_to_another_port(self):
        router, host = self.home()
        mock = MockUpnp(router, router.address)
        server = Server(host, "--internet")
        first = server.news()
        mock.give(PORT, "192.168.1.77")
        host.ip("address add 10.9.9.9/24 dev eth0")  # a change has it renew at once
        wait_for(lambda: server.news() != first, "a new invite")
        self.assertEqual(list(mock.udp_table), [parse(server.news())[2]])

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
                self.assertCountEqual(daemon.forwarded(IPPROTO_UDP), daemon.forwarded())
                second.stop()
                self.assertEqual(daemon.forwarded(), [f"{host.address}:{PORT}"])
                self.assertEqual(daemon.forwarded(IPPROTO_UDP), daemon.forwarded())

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
        self.assert_told(server, "No router answered.*firewall")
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
        for mock, outside in ((MockNatPmp, "100.127.255.1"), (MockUpnp, "172.31.0.2"),
                              (MockNatPmp, "198.18.0.1"), (MockUpnp, "198.19.255.254")):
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
        mock.is_silent = False
        server.stop()
        self.assertEqual((mock.requests[-1], mock.udp_requests[-1]), ((0, 0), (0, 0)))
        self.assertEqual(mock.udp_requests[:3], [(40000, 600)] * 3)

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
        self.assertEqual((mock.table, mock.udp_table), ({}, {}))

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

    def test_invite_waits_for_the_routers_answer(self):
        router, host = self.home()
        Miniupnpd(router, "UPnP")
        program = BUILD / "pacmates-server"
        server = self.start_daemon("listening on", *host.command(program, "--internet"))
        outside, inside = re.findall(r"pacmates join (\S+)", host.run(program, "--invite"))
        self.assertEqual(Link(self.friend, outside).outcome, "welcome")
        self.assertEqual(parse(inside)[1], host.address)
        self.assertIn(f"friends outside reach {router.address}:{PORT}", server.log.read_text())
        self.assertNotIn(parse(inside)[0], server.log.read_text())

        hermit = Machine(self)
        Server(hermit, "--internet")
        done = subprocess.run(hermit.command(program, "--invite"), capture_output=True, text=True)
        self.assertEqual(done.returncode, 1)
        self.assertIn("no IPv4 route", done.stderr)

    def test_the_router_is_asked_again_when_the_host_gets_connected_or_moves(self):
        router, _ = self.home()
        Miniupnpd(router, "NAT-PMP")
        host = Machine(self)
        server = Server(host, "--internet")
        self.assertIn("no IPv4 route", server.news())
        host.plug_into(router, 20)
        first = server.wait_for_line("invite internet ")
        host.ip("address flush dev eth0", "address add 192.168.1.21/24 dev eth0",
                "route add default via 192.168.1.1")
        wait_for(lambda: server.wait_for_line("invite internet ") != first, "a new invite")
        self.assertEqual(Link(self.friend, server.news()).outcome, "welcome")

    def test_a_proxys_tunnel_is_never_offered(self):
        router, host = self.home()
        MockUpnp(router, router.address)
        host.ip("route delete default")
        host.plug_into(Switch(self, "198.18.0"), 2, "proxy")
        server = Server(host, "--internet")
        self.assertEqual(parse(server.news())[1], router.address)
        self.assertEqual({parse(line)[1] for line in server.lines(r"invite (?:lan|vpn) ")},
                         {host.address})

    def test_a_router_with_error_numbers_of_its_own_gives_a_port(self):
        for quirks in ({"timed": 402}, {"timed": 0, "taken": 501}, {"timed": 0, "taken": 729}):
            with self.subTest(quirks):
                router, host = self.home()
                mock = MockUpnp(router, router.address, **quirks)
                mock.give(PORT, "192.168.1.77")
                server = Server(host, "--internet")
                entry = mock.table[parse(server.news())[2]]
                self.assertEqual((entry["NewInternalClient"], entry["NewLeaseDuration"]),
                                 (host.address, "0" if quirks["timed"] else "600"))
                server.stop()
                self.assertEqual(list(mock.table), [PORT])

    def test_a_router_that_refuses_to_renew_keeps_the_same_port(self):
        # The lease that it reports, whether it reports at all, and whether that one is replaced.
        for left, tells, replaced in (("540", True, False), ("0", True, False), ("90", True, True),
                                      ("600", True, True), ("540", False, True)):
            with self.subTest(left=left, tells=tells):
                router, host = self.home()
                mock = MockUpnp(router, router.address, timed=0, renewal=718)
                mock.tells_owners = tells
                server = Server(host, "--internet")
                invite = server.news()
                mock.table[PORT]["NewLeaseDuration"] = left
                mock.actions.clear()
                host.ip("address add 10.9.9.9/24 dev eth0")  # a change has it renew at once
                host.run(BUILD / "pacmates-server", "--invite")
                last = "AddPortMapping" if replaced else "GetSpecificPortMappingEntry"
                wait_for(lambda: last in mock.actions, "the renewal")
                self.assertEqual(list(mock.table), [PORT])
                server.stop()
                self.assertEqual(mock.actions.count("DeletePortMapping"), 1 + replaced)
                self.assertEqual((server.lines("invite internet |router "), mock.table),
                                 ([invite], {}))

    def test_a_port_that_was_forwarded_by_hand_is_left_alone(self):
        router, host = self.home()
        mock = MockUpnp(router, router.address, renewal=718)
        mock.give(PORT, host.address, "my rule")
        server = Server(host, "--internet")
        self.assertIn(parse(server.news())[2], mock.table)
        server.stop()
        self.assertEqual(list(mock.table), [PORT])

    def test_the_permanent_lease_of_a_killed_host_is_taken_back(self):
        router, host = self.home()
        mock = MockUpnp(router, router.address, renewal=718)

        def kill(server):
            server.process.kill()
            server.process.wait()

        mock.give(PORT, "192.168.1.77")
        first = Server(host, "--internet")
        other_port = parse(first.news())[2]
        # A server that shares the folder takes nothing from one that runs.
        beside = Server(host, "--internet", "--port", 7300)
        beside.news()
        beside.stop()
        self.assertEqual(set(mock.table), {PORT, other_port})

        kill(first)
        del mock.table[PORT]
        second = Server(host, "--internet")
        self.assertEqual((parse(second.news())[2], list(mock.table)), (PORT, [PORT]))
        self.assertEqual(list(mock.udp_table), [PORT])

        kill(second)
        host.ip("address flush dev eth0", "address add 192.168.1.21/24 dev eth0",
                "route add default via 192.168.1.1")
        Server(host, "--listen", "any")
        wait_for(lambda: not list(host.folder.rglob("lease_*")), "the note to go")
        self.assertEqual((mock.table, mock.udp_table), ({}, {}))

    def test_a_real_router_that_allows_only_high_ports(self):
        router, host = self.home()
        Miniupnpd(router, "UPnP", rule="allow 49152-65535 0.0.0.0/0 1024-65535\n"
                                       "deny 0-65535 0.0.0.0/0 0-65535")
        self.assertEqual(Link(self.friend, Server(host, "--internet").news()).outcome, "welcome")


if __name__ == "__main__":
    main()
