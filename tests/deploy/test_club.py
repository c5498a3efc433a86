"""Real clients in their homes, and one server for them all on a third machine."""
import json
from concurrent.futures import ThreadPoolExecutor

from network import INTERNET, PORT, NetworkTest, Switch, main
from residents import TWO_SIDES, Link, Person, clear_a_level
from rig import BUILD, proxy_config, unit_command, wait_for
from routers import Miniupnpd

SERVER = BUILD / "pacmates-server"
CLUB = 30


class OneServer(NetworkTest):
    unit, ports = "pacmates-server.service", (PORT,)

    def setUp(self):
        super().setUp()
        self.maze.write_text(TWO_SIDES)
        self.internet = Switch(self, INTERNET)
        self.place = self.internet.add_machine(50)
        self.homes = [self.internet.add_home(number, "192.168.1") for number in (2, 3)]
        self.start_servers()
        self.invite = self.place.run(SERVER, "--data", self.place.folder, "--invite").split()[2]

    def start_servers(self):
        options = f"--listen any --maze {self.maze} --advertise {self.place.address}:{PORT}"
        self.servers = [self.start_daemon("listening on", *self.place.command(
            *unit_command(self.unit, self.place.folder, port, options))) for port in self.ports]

    def restart_servers(self):
        for server in self.servers:
            server.terminate()
            self.assertEqual(server.wait(), 0)
        self.start_servers()

    def admin(self, *words):
        return self.place.run(SERVER, "admin", "--data", self.place.folder, *words)

    def people(self):
        return json.loads(self.admin("who", "--json"))["people"]

    def test_two_homes_whose_routers_refuse_play_in_a_private_room_across_a_restart(self):
        machines = [home.add_machine(10) for home in self.homes]
        for home, machine in zip(self.homes, machines):
            Miniupnpd(home, "both", rule="deny 0-65535 0.0.0.0/0 0-65535")
            hopeful = Person(machine, "host", "--internet")
            hopeful.see("router refused")
            hopeful.quit()

        mina = Person(machines[0], "host", "--on", self.invite, "--name", "wilhelmina")
        invite = mina.see(rf"\S+@{self.place.address}:{PORT}\+\S+")[0]
        self.assertNotIn(self.invite.split("@")[0], invite)
        bob = Person(machines[1], "join", invite, "--name", "bartholomew")
        bob.see("wilhelmina")
        (room,) = {person["room"] for person in self.people()}
        self.assertEqual(Link(machines[1], self.invite, room=room).outcome, "bad_key")
        clear_a_level(mina, bob)

        self.restart_servers()
        wait_for(lambda: [person["room"] for person in self.people()] == [room] * 2, "both")
        for person in (bob, mina):
            person.see(r"(?i)level +2")
            person.quit()

        # With nobody in it the room is only in the store, and the same invite opens it again.
        self.restart_servers()
        Person(machines[0], "join", invite, "--name", "wilhelmina")
        Person(machines[1], "join", invite, "--name", "bartholomew").see("wilhelmina")
        self.assertEqual({person["room"] for person in self.people()}, {room})

    def test_a_club_behind_one_address_pastes_one_invite_and_all_get_seats(self):
        machines = [self.homes[0].add_machine(10 + number) for number in range(CLUB)]
        with ThreadPoolExecutor(CLUB) as club:
            members = list(club.map(
                lambda machine: Person(machine, "join", self.invite, "--name", machine.name),
                machines))
        for member in members:
            member.see(r"\(you\)")
        people = self.people()
        self.assertEqual({(person["role"], person["address"]) for person in people},
                         {("player", self.homes[0].address)})
        rooms = [person["room"] for person in people]
        self.assertEqual(sorted(map(rooms.count, set(rooms))), [2] + [4] * 7)

    def test_a_ban_bars_one_home_and_outlasts_a_restart(self):
        good, bad = (home.add_machine(10) for home in self.homes)
        mina = Person(good, "join", self.invite, "--name", "wilhelmina")
        pests = [Person(bad, "join", f"{self.invite}/den{number}", "--name", f"pest{number}")
                 for number in range(6)]
        wait_for(lambda: len(self.people()) == 7, "everybody")
        self.admin("ban", "pest0")
        for pest in pests:
            pest.see("(?i)banned")
        self.assertEqual([person["name"] for person in self.people()], ["wilhelmina"])
        mina.see(r"\(you\)")

        self.restart_servers()
        for number in range(6):
            Person(bad, "join", f"{self.invite}/den{number}", "--name", "new").see("(?i)banned")
        self.assertEqual(Link(good, self.invite).outcome, "welcome")


class BehindHaproxy(OneServer):
    """The shipped sample and units, as the manual sets them up."""
    unit, ports = "pacmates-server@.service", (7231, 7232, 7233)

    def setUp(self):
        super().setUp()
        config = proxy_config(self.folder, {})
        self.start_daemon("", *self.place.command("haproxy", "-db", "-f", config))
        wait_for(lambda: self.homes[0].can_reach(self.place.address), "HAProxy")


if __name__ == "__main__":
    main()
