"""Three ssh programs on other machines, each in the game of a real host."""
import re

from network import INTERNET, NetworkTest, Switch, main
from residents import TWO_SIDES, Person, clear_a_level
from rig import AS_ROOT, BUILD
from ssh_rig import OPENSSH

# The root of a user namespace has no other user to become, so there the host is not root.
AS_HOST = () if AS_ROOT else ("unshare", "--map-user=daemon")


class Guests(NetworkTest):
    def setUp(self):
        super().setUp()
        self.maze.write_text(TWO_SIDES)
        self.internet = Switch(self, INTERNET)
        self.mina = Person(self.internet.add_machine(2), "host", "--name", "mina", "--room",
                           "treehouse", "--maze", self.maze, program=(*AS_HOST, BUILD / "pacmates"),
                           size=(80, 24))
        self.words = self.mina.see(r"\bssh (-p \d+ \S+)")[1].split()
        self.fingerprint = self.mina.see(r"SHA256:\S{43}")[0]

    def enter(self, guest):
        guest.see("Name")
        guest.press("bartholomew", "Enter")
        guest.see("#treeho")
        self.mina.see("bartholomew")
        return guest

    def test_openssh_from_behind_nat_with_the_line_as_it_is_shown(self):
        home = self.internet.add_home(3, "192.168.1").add_machine(10)
        guest = Person(home, *self.words, program=(
            "ssh", "-F", "none", f"-oUserKnownHostsFile={home.folder}/known"))
        guest.see(re.escape(self.fingerprint) + r"(?s:.*)continue connecting")
        guest.press("yes", "Enter")
        clear_a_level(self.mina, self.enter(guest))
        self.mina.quit()
        guest.see("exit status 1")

    def test_putty(self):
        guest = Person(self.internet.add_machine(4), "-P", *self.words[1:], program=(
            "plink", "-ssh", "-t", "-no-antispoof", "-hostkey", self.fingerprint))
        clear_a_level(self.mina, self.enter(guest))

    def test_dropbear(self):
        guest = Person(self.internet.add_machine(5), *self.words, program=("dbclient", "-y"))
        clear_a_level(self.mina, self.enter(guest))

    def test_a_guest_who_is_cut_off_is_away_and_comes_back_from_another_address(self):
        first, second = self.internet.add_machine(6), self.internet.add_machine(7)
        guest = self.enter(Person(first, *self.words, program=OPENSSH))
        for person in (self.mina, guest):
            person.press("Enter")
        guest.see("alive")
        first.ip("link set eth0 down")
        self.mina.see("bartholomew is offline")
        user = guest.see(r"seat-\w{12}")[0]
        port, host = self.words[1], self.words[2].split("@")[1]
        Person(second, "-p", port, f"{user}@{host}", program=OPENSSH).see(r"alive \(you\)")
        self.mina.see("bartholomew is back")


if __name__ == "__main__":
    main()
