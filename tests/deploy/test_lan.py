"""Invites, searches and knocks, on machines with several networks."""
import contextlib
import fcntl
import json
import os
import re
import socket
import struct
import subprocess
import time

from network import INTERNET, PORT, Capture, Machine, NetworkTest, Switch, main
from residents import TWO_SIDES, Link, Person, Server, clear_a_level, parse
from rig import BUILD, TOP, output_of, wait_for

GROUP = "239.255.72.26"
SEARCH = b'{"type":"search","protocol":1}'.ljust(1200)


def search(machine, datagrams=(SEARCH,), source=None):
    """The answers that come until a second has passed without one, each with its sender."""
    source = source or machine.address
    answers = []
    with machine.socket(socket.AF_INET, socket.SOCK_DGRAM) as asker:
        asker.bind((source, 0))
        asker.setsockopt(socket.IPPROTO_IP, socket.IP_MULTICAST_IF, socket.inet_aton(source))
        asker.settimeout(1)
        for datagram in datagrams:
            asker.sendto(datagram, (GROUP, PORT))
        with contextlib.suppress(TimeoutError):
            while True:
                answer, (sender, _) = asker.recvfrom(65536)
                assert len(answer) <= len(SEARCH)
                answers.append({**json.loads(answer), "from": sender})
    return answers


def find(machine, count=1, **options):
    return wait_for(lambda: len(answers := search(machine, **options)) == count and answers,
                    f"{count} answers")


class Lan(NetworkTest):
    def setUp(self):
        super().setUp()
        self.lan = Switch(self, "192.168.1")

    def host_a_room(self, machine, *flags, name="mina"):
        server = Server(machine, *flags)
        server.invite = server.lines("invite lan ")[0]
        self.assertEqual(Link(machine, server.invite, name=name).outcome, "welcome")
        return server

    def add_tunnel(self, machine, name, address):
        machine.ip(f"tuntap add {name} mode tun", f"address add {address}/24 dev {name}",
                   f"link set {name} up")
        with machine.entered():
            device = os.open("/dev/net/tun", os.O_RDWR)
        self.addCleanup(os.close, device)
        set_interface, tun_mode = 0x400454ca, 1
        fcntl.ioctl(device, set_interface, struct.pack("16sH22x", name.encode(), tun_mode))

    def test_the_default_route_leads_the_invites_and_bridges_are_left_out(self):
        host = Machine(self)
        for number, bridge in enumerate(("docker0", "br-5f3a9c1e", "virbr0")):
            host.plug_into(Switch(self, f"172.{17 + number}.0"), 2, bridge, default_route=False)
        host.plug_into(Switch(self, "10.147.0"), 5, "ztabcdef", default_route=False)
        host.plug_into(Switch(self, "10.0.0"), 5, "eth1", default_route=False)
        host.plug_into(self.lan, 10, "wlan0")
        host.ip("address add 2001:db8::10/64 dev wlan0 nodad",
                "address add 2001:db8::11/64 dev wlan0 nodad",
                "route add default via 2001:db8::1 src 2001:db8::10")

        def invites(*flags):
            server = Server(host, *flags)
            server.stop()
            return [(kind, parse(address)[1], *name)
                    for kind, address, *name in map(str.split, server.lines("invite "))]

        v4 = [("lan", "192.168.1.10"), ("lan", "10.0.0.5"), ("vpn", "10.147.0.5", "ztabcdef")]
        wait_for(lambda: len(invites("--listen", "any")) >= 4, "the links to come up")
        self.assertEqual(invites("--listen", "any"), [*v4, ("lan", "2001:db8::10")])
        self.assertEqual(invites("--listen", "0.0.0.0"), v4)
        self.assertEqual(invites("--listen", "172.17.0.2"), [("lan", "172.17.0.2")])
        self.assertEqual(invites(), [("local", "127.0.0.1")])
        Server(host, "--listen", "any")
        lines = host.run(BUILD / "pacmates-server", "--invite")
        self.assertRegex(lines, r"\nssh -p 7226 \w+@2001:db8::10\n")
        self.assertRegex(re.sub(r"(?m)^ssh .*\n", "", lines),
                         r"^pacmates join \w+@192.168.1.10:7226\+\w+\n.*\n"
                         r"Over ztabcdef: pacmates join \w+@10.147.0.5:7226\+\w+\n"
                         r"pacmates join '\w+@\[2001:db8::10\]:7226\+\w+'\n$")

    def test_a_tunnel_of_any_name_is_a_vpn(self):
        if not os.access("/dev/net/tun", os.R_OK | os.W_OK):
            self.skipTest("this machine can make no tunnel")
        host = self.lan.add_machine(10)
        self.add_tunnel(host, "office", "10.8.0.2")
        Server(host, "--listen", "any")
        command = (BUILD / "pacmates-server", "--invite")
        wait_for(lambda: "\nOver office: " in host.run(*command), "the tunnel's invite")

    def test_the_lobby_follows_a_host_that_gets_connected_and_then_moves(self):
        self.maze.write_text(TWO_SIDES)
        host = Machine(self)
        mina = Person(host, "host", "--name", "mina", "--maze", self.maze)
        mina.see("This machine only")
        host.plug_into(self.lan, 10)
        mina.see(r"pacmates join \w+@192\.168\.1\.10:")
        host.ip("address flush dev eth0", "address add 192.168.1.20/24 dev eth0")
        invite = mina.see(r"pacmates join (\w+@192\.168\.1\.20:\S+)")[1]
        self.assertNotRegex(mina.screen(), r"\.1\.10:|This machine only|next")
        bob = Person(self.lan.add_machine(11), "join", invite, "--name", "bob")
        bob.see("mina")
        clear_a_level(mina, bob)

    def test_an_address_that_is_gone_is_not_offered(self):
        host = self.lan.add_machine(10)
        server = Server(host, "--listen", host.address)
        server.wait_for_line("invite lan ")
        host.ip("address flush dev eth0")
        wait_for(lambda: server.output.read_text().endswith("networks changed\n"), "the news")
        done = subprocess.run(host.command(BUILD / "pacmates-server", "--invite"),
                              capture_output=True, text=True)
        self.assertEqual((done.returncode, done.stdout), (1, ""))
        self.assertIn("no address that friends can reach", done.stderr)

    def test_the_manuals_server_outlives_its_terminal(self):
        host = self.lan.add_machine(10)
        guide = (TOP / "docs/server.md").read_text()
        lines = re.search(r"(?s)## A server that stays up\s+```sh\n(.*?)```", guide)[1]
        tmux = ("tmux", "-S", host.folder / "tmux", "-f", "/dev/null")
        output_of(*tmux, "new-session", "-d", "-x", "120", "-c", host.folder,
                  *host.command(f"PATH={BUILD}:{os.defpath}", "bash", "--norc"))
        shell = output_of(*tmux, "display-message", "-p", "#{pane_pid}").strip()
        output_of(*tmux, "send-keys", "-l", lines)
        invite = wait_for(lambda: re.search(r"pacmates join (\w+@192\S+)",
                                            output_of(*tmux, "capture-pane", "-p")), "an invite")[1]
        output_of(*tmux, "kill-server")
        wait_for(lambda: not os.path.exists(f"/proc/{shell}"), "the shell to end")
        self.assertEqual(Link(self.lan.add_machine(11), invite, name="bob").outcome, "welcome")
        (log,) = host.folder.glob("*.log")
        wait_for(lambda: "bob" in log.read_text(), "the log to go on")

    def test_an_answer_has_the_listed_rooms_and_no_secret(self):
        host, friend = self.lan.add_machine(10), self.lan.add_machine(11)
        server = self.host_a_room(host, "--announce")
        key, _, _, pin = parse(server.invite)
        Link(host, server.invite, name="hermit", room="hideout", unlisted=True)
        capture = Capture(friend)
        (answer,) = find(friend)
        self.assertLessEqual({"from": host.address, "port": PORT, "pin": pin, "knock": True,
                              "total": 1}.items(), answer.items())
        self.assertEqual([(room["name"], room["leader"], room["players"])
                          for room in answer["rooms"]], [("lobby", "mina", 1)])
        self.assertEqual([capture.holds(text) for text in (pin, key, "hermit", "hideout")],
                         [True, False, False, False])

        for number in range(20):
            Link(host, server.invite, name='"' * 32, room=f"{number}".ljust(40, '"'))
        (answer,) = find(friend)
        self.assertEqual(answer["total"], 21)
        self.assertGreater(len(answer["rooms"]), 1)

    def test_only_whole_searches_are_answered_and_those_are_rationed(self):
        host, friend = self.lan.add_machine(10), self.lan.add_machine(11)
        self.host_a_room(host, "--announce")
        find(friend)
        self.assertEqual(search(friend, (SEARCH.rstrip(), SEARCH + b" ", b"", b"\xff" * 1200,
                                         SEARCH.replace(b"search", b"games "))), [])
        self.assertIn(len(search(friend, [SEARCH] * 60)), range(5, 30))

    def test_two_hosts_on_one_machine_with_two_networks_and_no_default_route(self):
        host = self.lan.add_machine(10, default_route=False)
        self.host_a_room(host, "--announce")
        self.host_a_room(host, "--announce", "--public", "--port", "7300")
        self.host_a_room(host, "--listen", "any", "--port", "7400")
        later = Switch(self, "10.0.0")
        host.plug_into(later, 10, "eth1", default_route=False)
        for network in (self.lan, later):
            answers = find(network.add_machine(11, default_route=False), 2)
            self.assertEqual(sorted((one["from"], one["port"], one["knock"]) for one in answers),
                             [(f"{network.subnet}.10", PORT, True),
                              (f"{network.subnet}.10", 7300, False)])

    def test_only_a_neighbour_is_answered_or_may_knock(self):
        host, neighbour = self.lan.add_machine(10), self.lan.add_machine(11)
        stranger = Switch(self, INTERNET)
        self.lan.plug_into(stranger, 2)
        self.lan.run("sh", "-c", "echo 1 >/proc/sys/net/ipv4/ip_forward")
        stranger.ip(f"route add 192.168.1.0/24 via {INTERNET}.2")
        server = self.host_a_room(host, "--announce")
        quiet = self.host_a_room(host, "--listen", "any", "--port", "7300")
        neighbour.ip("address add 10.9.9.9/24 dev eth0")
        host.ip("route add 10.9.9.0/24 dev eth0")
        find(neighbour)
        self.assertEqual(search(neighbour, source="10.9.9.9"), [])
        self.assertEqual([Link(machine, invite, key=None, knock=True).outcome for machine, invite
                          in ((neighbour, server.invite), (stranger, server.invite),
                              (neighbour, quiet.invite))], ["notice", "bad_key", "bad_key"])

    def test_a_friend_finds_the_game_and_is_let_in_without_the_key(self):
        self.maze.write_text(TWO_SIDES)
        host = self.lan.add_machine(10, default_route=False)
        friend = self.lan.add_machine(11, default_route=False)
        mina = Person(host, "host", "--name", "mina", "--maze", self.maze)
        key = mina.see(r"join (\w+)@")[1]
        bob = Person(friend, "--name", "bob")
        bob.see("Join")
        bob.press("5")
        for answer, outcome in (("n", "You were not let in"), ("y", r"\(you\)")):
            bob.see(host.address)
            bob.press("Enter")
            bob.see("Waiting to be let in")
            mina.see("bob is knocking")
            mina.press(answer)
            bob.see(outcome)
        clear_a_level(mina, bob)
        kept = b"".join(path.read_bytes() for path in friend.folder.rglob("*") if path.is_file())
        self.assertNotIn(key.encode(), kept)

    def test_a_knock_outlasts_a_change_of_address(self):
        host, friend = self.lan.add_machine(10), self.lan.add_machine(11)
        mina = Person(host, "host", "--name", "mina")
        mina.see("LOBBY")
        bob = Person(friend, "--name", "bob")
        bob.see("Join")
        bob.press("5")
        bob.see(host.address)
        bob.press("Enter")
        bob.see("Waiting to be let in")
        mina.see("bob is knocking")
        friend.ip("address flush dev eth0", f"address add {self.lan.subnet}.12/24 dev eth0")
        mina.press("y")
        bob.see(r"\(you\)")

    def test_two_at_one_keyboard_knock_once(self):
        host = self.lan.add_machine(10)
        mina = Person(host, "host", "--name", "mina")
        mina.see("LOBBY")
        pair = Person(self.lan.add_machine(11), "--name", "bob", "--with", "ben")
        pair.see("Join")
        pair.press("5")
        pair.see(host.address)
        pair.press("Enter")
        mina.see("bob and ben knock")
        time.sleep(1)  # an answer that comes sooner may count as a held key
        mina.press("y")
        pair.see("waiting WASD")

    def test_a_game_that_ends_leaves_the_list(self):
        host = self.lan.add_machine(10)
        bob = Person(self.lan.add_machine(11), "--name", "bob")
        bob.see("Join")
        bob.press("5")
        server = self.host_a_room(host, "--announce")
        bob.see(host.address)
        server.stop()
        wait_for(lambda: host.address not in bob.screen(), "the game to go", pause_s=0.2)


if __name__ == "__main__":
    main()
