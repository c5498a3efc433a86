"""The package over that of release 2.0.0, whose unit for ssh guests is enabled and running.

dpkg works in a folder, and systemctl is a mock that notes what it is told."""
import os
from pathlib import Path

from network import NetworkTest, main
from rig import output_of
from test_install import make

OLD_FILES = ("usr/lib/systemd/system/pacmates-ssh.service", "usr/bin/pacmates",
             "usr/share/pacmates-server/sshd_config", "usr/share/pacmates-server/prepare-guests")
OLD_CONTROL = "Package: pacmates\nVersion: 2.0.0\nArchitecture: all\nDescription: old\n"


def write(path, text=""):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    path.chmod(0o755)


class Upgrade(NetworkTest):
    def test_the_old_unit_is_stopped_and_gone_and_the_server_restarts(self):
        root, old, mocks, told = (self.folder / name for name in ("root", "old", "mocks", "told"))
        for name in OLD_FILES:
            write(old / name)
        write(old / "DEBIAN/control", OLD_CONTROL)
        output_of("dpkg-deb", "--build", old, self.folder / "old.deb")
        for name in ("systemctl", "deb-systemd-invoke"):
            write(mocks / name, f'#!/bin/sh\necho "$*" >>{told}\n')
        Path("/run/systemd/system").mkdir(parents=True)  # in this test's own /run
        write(root / "var/lib/dpkg/status")

        def install(package):
            output_of("dpkg", f"--root={root}", f"--log={self.folder}/log", "--force-depends",
                      "--force-script-chrootless", "--install", package,
                      env={"PATH": f"{mocks}:{os.environ['PATH']}:/sbin"})
        install(self.folder / "old.deb")
        wants = root / "etc/systemd/system/multi-user.target.wants"
        wants.mkdir(parents=True)
        for unit in ("pacmates-ssh.service", "pacmates-server.service"):
            (wants / unit).symlink_to(root / "usr/lib/systemd/system" / unit)
        write(root / "var/lib/pacmates/key", "kept")

        make("deb", f"DEB_FOLDER={self.folder}")
        (package,) = self.folder.glob("pacmates_*.deb")
        install(package)
        self.assertEqual([name for name in OLD_FILES if (root / name).exists()],
                         ["usr/bin/pacmates"])
        self.assertEqual([link.name for link in wants.iterdir()], ["pacmates-server.service"])
        self.assertEqual(told.read_text().splitlines()[-3:], [
            "stop pacmates-ssh.service", "daemon-reload", "try-restart pacmates-server*.service"])
        self.assertEqual((root / "var/lib/pacmates/key").read_text(), "kept")
        self.assertEqual((root / "usr/bin/pacmates-guest").stat().st_mode & 0o7777, 0o755)


if __name__ == "__main__":
    main()
