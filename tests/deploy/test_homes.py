"""Real clients in two homes, each behind a NAT, and what the internet between them sees."""
import json
import re
import shlex
import socket
import ssl
import subprocess

from network import INTERNET, PORT, Capture, NetworkTest, Switch, main
from residents import TWO_SIDES, Link, Person, Server, clear_a_level, parse
from rig import BUILD, PATIENCE_S, TOP, output_of, wait_for
from routers import Miniupnpd

# sshd and ssh take themselves for this ordinary user, whoever runs the test.
AS_USER = ("unshare", "--map-user=daemon")


class Homes(NetworkTest):
    def setUp(self):
        super().setUp()
        self.maze.write_text(TWO_SIDES)
        self.internet = Switch(self, INTERNET)
        self.friend = self.internet.add_home(3, "192.168.1").add_machine(10)

    def host_a_game(self, router):
        machine = router.add_machine(10)
        return machine, Person(machine, "host", "--internet", "--name", "wilhelmina", "--room",
                               "treehouse", "--maze", self.maze)

    def play_with_a_friend(self, mina, invite):
        bob = Person(self.friend, "join", invite, "--name", "bartholomew")
        bob.see("wilhelmina")
        bob.press("t")
        bob.press("pizza-is-here", "Enter")
        mina.see("pizza-is-here")
        clear_a_level(mina, bob)

    def play_through(self, protocol):
        router = self.internet.add_home(2, "192.168.1")
        daemon = Miniupnpd(router, protocol)
        capture = Capture(self.internet)
        _, mina = self.host_a_game(router)
        invite, key = mina.see(rf"pacmates join ((\w+)@{router.address}:\S+)").groups()
        mina.see(rf"pacmates join {key}@192\.168\.1\.10:")
        self.play_with_a_friend(mina, invite)

        # The capture would show such words: it does show those of a plain peer.
        plain = self.friend.socket()
        plain.connect((router.address, PORT))
        plain.sendall(b'{"type":"hello","protocol":1,"name":"old-timer"}\n')
        with plain.makefile() as lines:
            self.assertEqual([json.loads(line)["code"] for line in lines], ["needs_tls"])
        wait_for(lambda: capture.holds("old-timer") and capture.holds("needs_tls"), "the capture")
        self.assertGreater(len(capture.frames), 100)
        secrets = (key, "wilhelmina", "bartholomew", "treehouse", "pizza-is-here", '"tick"')
        self.assertEqual([text for text in secrets if capture.holds(text)], [])

        mina.quit()
        self.assertEqual(daemon.forwarded(), [])

    def test_a_level_through_a_router_with_nat_pmp(self):
        self.play_through("NAT-PMP")

    def test_a_level_through_a_router_with_upnp_alone(self):
        self.play_through("UPnP")

    def test_an_advertised_name_takes_the_place_of_the_routers_address(self):
        router = self.internet.add_home(2, "192.168.1")
        Miniupnpd(router, "NAT-PMP")
        server = Server(router.add_machine(10), "--internet", "--advertise", "home.example")
        self.assertEqual(parse(server.news())[1:3], ("home.example", PORT))
        self.assertEqual(parse(server.wait_for_line("invite lan "))[1], "192.168.1.10")

    def start_sshd(self, relay, setting):
        """Returns the options with which ssh trusts it and is trusted."""
        key = relay.folder / "key"
        output_of("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", key)
        (relay.folder / "known").write_text(f"* {key.with_suffix('.pub').read_text()}")
        (relay.folder / "sshd_config").write_text(
            f"HostKey {key}\nAuthorizedKeysFile {key}.pub\nStrictModes no\nPidFile none\n"
            f"{setting}\n")
        self.start_daemon("Server listening", *relay.command(
            *AS_USER, "/usr/sbin/sshd", "-D", "-e", "-p", 2222, "-f", relay.folder / "sshd_config"))
        return ("-v", "-F", "none", "-p", 2222, "-i", key, "-o", "BatchMode=yes",
                "-o", f"UserKnownHostsFile={relay.folder}/known")

    def test_behind_a_second_nat_the_documented_relay_works(self):
        router = self.internet.add_home(2, "100.64.0").add_home(2, "192.168.1")
        Miniupnpd(router, "both")
        host, mina = self.host_a_game(router)
        mina.see("no public address")
        mina.quit()

        guide = (TOP / "docs/friends.md").read_text()
        (command,) = re.findall(r"(?m)^ssh .*-R .*", guide)
        (setting,) = set(re.findall(r"GatewayPorts \w+", guide))
        manual = (TOP / "docs/man/pacmates-server.6").read_text()
        self.assertIn(command, manual.replace("\\-", "-").replace("\\(aq", "'"))

        def relay_through(number, setting):
            relay = self.internet.add_machine(number)
            program, *words = shlex.split(command.replace("you@example.org",
                                                          f"daemon@{relay.address}"))
            self.start_daemon("remote forward success", *host.command(
                *AS_USER, program, *self.start_sshd(relay, setting), *words))
            return relay.address

        self.assertFalse(self.friend.can_reach(relay_through(50, "")))
        relay = relay_through(51, setting)
        (hosting,) = re.findall(r"`pacmates (host --advertise example.org)`", guide)
        mina = Person(host, *hosting.replace("example.org", relay).split(), "--name", "wilhelmina",
                      "--maze", self.maze)
        invite = mina.see(rf"pacmates join (\w+@{relay}:{PORT}\S+)")[1]
        self.assertNotIn(host.address, mina.screen())
        for hello in ({"key": None}, {"key": None, "knock": True}, {"key": "wrong"}):
            self.assertEqual(Link(self.friend, invite.split("/")[0], **hello).outcome, "bad_key")
        self.play_with_a_friend(mina, invite)

    def test_an_impostor_never_receives_the_key(self):
        place = self.internet.add_machine(50)
        real = Server(place, "--listen", "any")
        invite = real.wait_for_line("invite lan ")
        key, _, _, pin = parse(invite)
        friend = Person(self.friend, "join", invite)
        friend.see(r"\(you\)")
        friend.quit()
        real.stop()

        other = Server(place, "--data", place.folder / "other")
        other.stop()
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(place.folder / "other/certificate.pem")
        impostor = place.socket()
        impostor.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        impostor.bind(("", PORT))
        impostor.listen()
        for address, complaint in ((invite, "has another pin"),
                                   (invite.replace(f"+{pin}", ""), "has changed its pin")):
            client = self.spawn(*self.friend.command(BUILD / "pacmates", "rooms", address),
                                stderr=subprocess.PIPE, text=True)
            self.assertEqual(overhear(impostor, context), b"")
            self.assertIn(complaint, client.stderr.read())
            self.assertEqual(client.wait(PATIENCE_S), 1)
        player = Person(self.friend, "join", invite)
        self.assertEqual(overhear(impostor, context), b"")
        player.see("exit status 1")

        # It would hear the key from somebody who trusted its pin.
        trusting = invite.replace(pin, other.wait_for_line("pin "))
        self.spawn(*self.friend.command(BUILD / "pacmates", "rooms", trusting),
                   stderr=subprocess.DEVNULL)
        self.assertIn(key.encode(), overhear(impostor, context))


def overhear(listener, context):
    """What the next caller says first through TLS."""
    link = listener.accept()[0]
    link.settimeout(PATIENCE_S)
    try:
        with context.wrap_socket(link, server_side=True) as inside:
            return inside.recv(4096)
    except (ssl.SSLEOFError, ssl.SSLZeroReturnError, ConnectionError):
        return b""


if __name__ == "__main__":
    main()
