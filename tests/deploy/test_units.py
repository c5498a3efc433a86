"""The systemd units' command lines, with what a drop-in may put in OPTIONS."""
from network import PORT, Machine, NetworkTest, main
from residents import Link
from rig import pin_of, unit_command

from proxy_header import proxy_header  # rig has put its folder on the path


class Units(NetworkTest):
    def test_no_options_take_the_key_away(self):
        for unit in ("pacmates-server.service", "pacmates-server@.service"):
            for options in ("", "--max-clients 200"):
                with self.subTest(unit=unit, options=options):
                    machine = Machine(self)
                    command = unit_command(unit, machine.folder, PORT, options)
                    prelude = proxy_header("192.0.2.1") if "@" in unit else b""
                    self.start_daemon("listening on", *machine.command(*command))
                    address = f"127.0.0.1:{PORT}+{pin_of(machine.folder / 'certificate.pem')}"
                    self.assertEqual(Link(machine, address, prelude).outcome, "bad_key")
                    key = (machine.folder / "key").read_text().strip()
                    self.assertEqual(Link(machine, f"{key}@{address}", prelude).outcome, "welcome")


if __name__ == "__main__":
    main()
