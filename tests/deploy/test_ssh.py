"""The shipped sshd_config, in a real sshd.

As under pacmates-ssh.service, sshd runs without root and knows only the account that
prepare-guests writes. Here nss_wrapper stands in for the unit's mount over /etc/passwd.
"""
import os
import select
import shutil
import socket
import subprocess
import unittest
from contextlib import suppress
from pathlib import Path

from peer import Peer, greeting
from rig import BUILD, KEY, PATIENCE_S, SHIPPED, Rig, adapted, output_of, wait_for

NOBODY = 65534
UNPRIVILEGED = {"user": NOBODY, "group": NOBODY, "extra_groups": []} if os.geteuid() == 0 else {}

# Each way out is also tried with these, to show that the test would notice an open door.
ANY_COMMAND = ("ForceCommand=none", "Subsystem=sftp internal-sftp", "PermitUserRC=yes")
ANY_FORWARDING = ("DisableForwarding=no", "AllowTcpForwarding=yes",
                  "AllowStreamLocalForwarding=yes")


class GuestRig(Rig):
    def setUp(self):
        super().setUp()
        self.game_port = self.reserve_port()
        self.start_server(self.game_port)
        # The checkout may lie where the unprivileged user can't read.
        self.game = Path(shutil.copy(BUILD / "pacmates", self.folder))
        shutil.copy(SHIPPED / "prepare-guests", self.folder)
        self.marker = self.folder / "marker"
        self.password_program = self.folder / "say-password"
        self.password_program.write_text('#!/bin/sh\necho "$PASSWORD"\n')
        self.password_program.chmod(0o700)
        self.guest_environment = {
            "PATH": os.environ["PATH"], "TERM": "xterm-256color", "PASSWORD": KEY,
            "SSH_ASKPASS": str(self.password_program), "SSH_ASKPASS_REQUIRE": "force"}
        output_of("ssh-keygen", "-t", "ed25519", "-N", "", "-f", self.folder / "host_key")
        self.start_sshd()

    def prepare_account(self, guests):
        (self.folder / "group").touch()
        for path in (self.folder, *self.folder.iterdir()) if UNPRIVILEGED else ():
            os.chown(path, NOBODY, NOBODY)
        folders = ("RUNTIME_DIRECTORY", "CREDENTIALS_DIRECTORY")
        output_of(self.folder / "prepare-guests", **UNPRIVILEGED, env={
            "PATH": os.defpath, "GUESTS": guests, **dict.fromkeys(folders, str(self.folder))})
        accounts = self.folder / "passwd"
        accounts.write_text(accounts.read_text().replace(":/:", f":{self.folder}:"))

    def start_sshd(self, *overrides, guests="invited"):
        self.port = self.reserve_port()
        self.config = self.folder / f"sshd_config-{self.port}"
        self.config.write_text(adapted("sshd_config", {
            "Port 7222": f"ListenAddress 127.0.0.1:{self.port}",
            "127.0.0.1:7226": f"127.0.0.1:{self.game_port}",
            "/usr/bin/pacmates": self.game,
            "/var/lib/pacmates-ssh": self.folder,
            "/run/credentials/pacmates-ssh.service": self.folder}))
        self.prepare_account(guests)
        self.start_daemon("Server listening", shutil.which("sshd"), "-D", "-e", "-f", self.config,
                          *(f"-o{override}" for override in overrides), **UNPRIVILEGED,
                          env={"LD_PRELOAD": "libnss_wrapper.so",
                               "NSS_WRAPPER_PASSWD": str(self.folder / "passwd"),
                               "NSS_WRAPPER_GROUP": str(self.folder / "group")})

    def client(self, program, *words, user="play"):
        settings = (f"Port={self.port}", f"User={user}", "UserKnownHostsFile=/dev/null",
                    "StrictHostKeyChecking=no", "LogLevel=ERROR", "NumberOfPasswordPrompts=1")
        return [program, "-F", "none", *(f"-o{setting}" for setting in settings), *words]

    def run_client(self, *words, text="", **login):
        return subprocess.run(self.client(*words, **login), env=self.guest_environment, input=text,
                              capture_output=True, text=True, timeout=PATIENCE_S)

    def log_in(self, *command, options=()):
        return self.on_terminal(
            self.client("ssh", "-t", *options, "--", "127.0.0.1", *command),
            env=self.guest_environment)

    def teammate(self, room):
        peer = Peer(self, self.game_port, greeting(room=room, name="host"))
        peer.roster(1)
        return peer

    def seated_guest(self, *options):
        host = self.teammate(f"den{self.port}")
        guest = self.log_in(f"den{self.port}", options=options)
        host.roster(2)
        return guest

    def game_environments(self):
        """One for each guest's game that is running."""
        found = []
        for process in Path("/proc").glob("[0-9]*"):
            with suppress(OSError):
                if (process / "exe").samefile(self.game):
                    pairs = (process / "environ").read_text().split("\0")
                    found.append(dict(pair.split("=", 1) for pair in pairs if pair))
        return found


class Playing(GuestRig):
    def test_a_guest_plays_with_a_teammate_and_leaves(self):
        host = self.teammate("den")
        guest = self.log_in("den", "zoë")
        self.assertEqual(host.roster(2), ["host", "zoë"])
        guest.see("zoë")
        guest.type("\r")
        host.send("ready")

        def steer_until_a_dot(state):
            guest.drain()
            guest.type("\x1b[D")
            return state.get("score")
        host.until(steer_until_a_dot)
        guest.type("qy")
        self.assertEqual(guest.exit_status(), 0)
        self.assertEqual(host.roster(1), ["host"])

    def test_a_guest_with_no_command_finds_a_room_in_the_menu(self):
        host = self.teammate("treehouse")
        guest = self.log_in()
        guest.see("treehouse")
        guest.type("\x15guest2\t\t\t\r")
        self.assertEqual(host.roster(2), ["host", "guest2"])

    def test_a_guest_who_hangs_up_leaves_no_process(self):
        guest = self.seated_guest()
        self.assertEqual(len(self.game_environments()), 1)
        guest.process.kill()
        wait_for(lambda: not self.game_environments(), "the game to end")

    def test_a_guest_leaves_no_file(self):
        before = set(self.folder.rglob("*"))  # the account's home, which it could write to
        guest = self.seated_guest()
        guest.see("host")
        guest.process.kill()
        wait_for(lambda: not self.game_environments(), "the game to end")
        made = set(self.folder.rglob("*")) - before
        self.assertEqual({path for path in made
                          if path.parent != self.data_folder(self.game_port)}, set())

    def screen_under(self, locale):
        self.start_sshd()
        guest = self.seated_guest(f"-oSetEnv=LC_ALL={locale}")
        guest.see("host")
        guest.type("qy")
        guest.exit_status()
        return guest.drain()

    def test_a_guest_can_ask_for_ascii(self):
        self.assertTrue(self.screen_under("C").isascii())
        self.assertTrue(self.screen_under("de_DE.ISO-8859-1").isascii())

    def test_a_locale_that_the_host_lacks_keeps_unicode(self):
        self.assertFalse(self.screen_under("xx_XX.UTF-8").isascii())
        self.assertFalse(self.screen_under("xx_XX").isascii())

    def test_only_the_key_and_the_one_account_get_in(self):
        for password, user in (("wrong", "play"), ("", "play"), (KEY, "root"), (KEY, "nobody")):
            self.guest_environment["PASSWORD"] = password
            self.assertIn("Permission denied",
                          self.run_client("ssh", "127.0.0.1", user=user).stderr)

    def test_an_open_server_asks_for_no_password(self):
        self.start_sshd(guests="anyone")
        self.seated_guest("-oBatchMode=yes").see("host")


class Confinement(GuestRig):
    def assert_shut(self, gets_through, loosening):
        self.assertFalse(gets_through())
        self.start_sshd(*loosening)
        self.assertTrue(gets_through(), "This check can't tell an open door from a shut one.")

    def listener(self, family=socket.AF_INET):
        path = self.folder / f"socket-{self.port}"
        listener = socket.create_server(str(path) if family == socket.AF_UNIX else ("127.0.0.1", 0),
                                        family=family)
        self.addCleanup(listener.close)
        if family == socket.AF_UNIX:
            path.chmod(0o666)
        return listener

    def test_no_command(self):
        def runs():
            self.run_client("ssh", "-T", "127.0.0.1", "touch", self.marker)
            return self.marker.exists()
        self.assert_shut(runs, ANY_COMMAND)

    def test_a_command_is_only_a_room_and_a_name(self):
        for room, name in (("touch", "marker"), ("den;", "touch marker"), ("$(touch", "marker)"),
                           ("--record", "marker")):
            host = self.teammate(room)
            self.log_in(room, name)
            self.assertEqual(host.roster(2), ["host", name])
        self.assertFalse(self.marker.exists())

    def test_no_shell(self):
        def runs():
            self.run_client("ssh", "-T", "127.0.0.1", text=f"touch {self.marker}\n")
            return self.marker.exists()
        self.assert_shut(runs, ANY_COMMAND)

    def check_no_upload(self, protocol_flag):
        def uploads():
            self.run_client("scp", protocol_flag, self.maze, f"127.0.0.1:{self.marker}")
            return self.marker.exists()
        self.assert_shut(uploads, ANY_COMMAND)

    def test_no_sftp(self):
        self.check_no_upload("-s")

    def test_no_scp(self):
        self.check_no_upload("-O")

    def test_no_start_up_files(self):
        (self.folder / ".ssh").mkdir()
        for name in (".ssh/rc", ".profile", ".bashrc"):
            (self.folder / name).write_text(f"touch {self.marker}\n")
        self.assert_shut(lambda: self.run_client("ssh", "-T", "127.0.0.1", "den")
                         and self.marker.exists(), ANY_COMMAND)

    def check_no_connection(self, family):
        def connects():
            target, entrance = self.listener(family), self.folder / f"entrance-{self.port}"
            name = target.getsockname()
            name = name if family == socket.AF_UNIX else "%s:%d" % name
            self.seated_guest(f"-L{entrance}:{name}")
            with socket.socket(socket.AF_UNIX) as visitor:
                visitor.connect(str(entrance))
                # A refusal closes the visitor; otherwise the target is called.
                (woken,), _, _ = select.select([visitor, target], [], [], PATIENCE_S)
            return woken is target
        self.assert_shut(connects, ANY_FORWARDING)

    def test_no_forwarding_to_a_port(self):
        self.check_no_connection(socket.AF_INET)

    def test_no_forwarding_to_a_unix_socket(self):
        self.check_no_connection(socket.AF_UNIX)

    def check_no_listening(self, where):
        def listens():
            target = "%s:%d" % self.listener().getsockname()
            done = self.run_client("ssh", f"-R{where}:{target}", "-oExitOnForwardFailure=yes",
                                   "127.0.0.1")
            return "remote port forwarding failed" not in done.stderr
        self.assert_shut(listens, ANY_FORWARDING)

    def test_no_forwarding_from_a_port(self):
        self.check_no_listening("127.0.0.1:0")

    def test_no_forwarding_from_a_unix_socket(self):
        self.check_no_listening(self.marker)

    def test_no_other_server(self):
        other = self.listener()
        host = self.teammate("%s:%d" % other.getsockname())
        self.log_in("%s:%d" % other.getsockname())
        host.roster(2)
        self.assertEqual(select.select([other], [], [], 0)[0], [])

    def test_no_environment_but_the_locale(self):
        (self.folder / ".ssh").mkdir()
        (self.folder / ".ssh/environment").write_text("FROM_FILE=1\n")
        agent = self.guest_environment["SSH_AUTH_SOCK"] = str(self.folder / "agent")
        self.start_daemon("Agent pid", "ssh-agent", "-D", "-s", "-a", agent)
        self.seated_guest("-A", "-oSetEnv=LC_ALL=C LANG=x ENV=x TERMINFO=x LD_LIBRARY_PATH=x")
        (environment,) = self.game_environments()
        from_sshd = {"USER", "LOGNAME", "HOME", "PATH", "MAIL", "SHELL", "PWD", "TERM", "SSH_TTY",
                     "SSH_CLIENT", "SSH_CONNECTION", "SSH_ORIGINAL_COMMAND"}
        self.assertEqual({name: environment[name] for name in environment.keys() - from_sshd},
                         {"LANG": "C.UTF-8", "LC_ALL": "C"})

    def test_no_x11_or_tunnel(self):
        # These need xauth and root to work at all, so ask sshd how it reads the file.
        settings = output_of("sshd", "-T", "-f", self.config, **UNPRIVILEGED).splitlines()
        self.assertLessEqual({"x11forwarding no", "permittunnel no"}, set(settings))


if __name__ == "__main__":
    unittest.main()
