"""The README's commands, typed by an ordinary user in the root that fresh-root made.

This runs outside the root, which therefore holds nothing that the README did not ask for.
"""
import os
import re
import subprocess
import unittest
from pathlib import Path

from rig import TOP, Rig, output_of

ROOT = Path(os.environ["FRESH_ROOT"])
HOME = ROOT / "home/player"
INSTALL_PATIENCE_S = 1200
# The players run left, over two dots, and are cornered there. The third dot is behind the ghost.
DEAD_END = "%%%%%%%%%%%%%%%%\n%..P P       G.%\n%%%%%%%%%%%%%%%%\n"


def as_player(line):
    return ("chroot", "--userspec=player:player", ROOT, "/usr/bin/env", "-i", "-C",
            "/home/player/pacmates", "HOME=/home/player", "USER=player", "LOGNAME=player",
            "PATH=/usr/local/bin:/usr/bin:/bin", "TERM=xterm-256color", "LANG=C.UTF-8",
            "ALSA_CONFIG_PATH=/dev/null", "sh", "-c", f"exec {line}")


class Readme(Rig):
    def promised(self, command):
        self.assertRegex((TOP / "README.md").read_text(), rf"(?m)^{command} ")
        print(f"$ {command}", flush=True)
        return command

    def quit(self, terminal):
        terminal.type("qy")
        self.assertEqual(terminal.exit_status(), 0, terminal.output[-2000:])

    def open_the_menu(self):
        menu = self.on_terminal(as_player(self.promised("make play")))
        menu.see("Journey", INSTALL_PATIENCE_S)
        self.assertNotRegex(menu.output, rb"\.[ch]:\d+:\d+: .*warning")
        self.quit(menu)

    def play_together(self):
        (HOME / "dead-end.lay").write_text(DEAD_END)
        ann = self.on_terminal(as_player(
            f"{self.promised('build/pacmates host')} --name ann --maze ~/dead-end.lay --lives 1"))
        ann.see(":7226")
        key = (HOME / ".local/share/pacmates/key").read_text().strip()
        pin = re.search(r"\+(\w+)", output_of(*as_player("build/pacmates-server --invite")))[1]
        invite = f"{key}@127.0.0.1:7226+{pin}/lobby"
        ann.see(invite)
        bob = self.on_terminal(as_player(
            f"{self.promised('build/pacmates join')} {invite} --name bob"))
        bob.see("ann")

        bob.type("\r")
        ann.press_until("\r", "GET READY")
        bob.type("a")
        ann.press_until("a", "GAME OVER")
        bob.press_until("", "GAME OVER")
        self.quit(bob)
        self.quit(ann)

    def test_a_new_user_plays_with_a_friend_and_runs_the_tests(self):
        self.assertRegex((ROOT / "etc/debian_version").read_text(), r"^13\.")
        self.assertRegex(output_of("ip", "-brief", "link", "show", "up"), r"^lo .*\n$")
        self.open_the_menu()
        self.play_together()

        scores = output_of(*as_player("build/pacmates scores"))
        print(scores, flush=True)
        (row,) = [line for line in scores.splitlines() if "ann" in line and "bob" in line]
        self.assertIn("20", row.split())

        suites = os.environ["SUITES"]
        subprocess.run(as_player(f"{self.promised('make test')} SUITES='{suites}'"), check=True)


if __name__ == "__main__":
    unittest.main()
