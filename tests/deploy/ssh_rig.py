"""Real ssh programs, and the processes that serve them."""
import os
from contextlib import suppress
from pathlib import Path

from peer import Peer, greeting
from rig import KEY, Rig

OPENSSH = ("ssh", "-F", "none", "-oUserKnownHostsFile=/dev/null", "-oStrictHostKeyChecking=no",
           "-oLogLevel=ERROR")
LEAVES_SCREEN = b"\x1b[?1049l"


def children_of(process):
    found = []
    for folder in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            if f"\nPPid:\t{process.pid}\n" in (folder / "status").read_text():
                found.append(folder)
    return found


def is_running(folder):
    with suppress(OSError):
        return "\nState:\tZ" not in (folder / "status").read_text()
    return False


class SshRig(Rig):
    """Its server is at `port`."""

    def serve(self, *flags):
        self.port = self.reserve_port()
        self.server = self.start_server(self.port, *flags)

    def ssh(self, *command, user=KEY, options=()):
        return (*OPENSSH, "-p", str(self.port), *options, "--", f"{user}@127.0.0.1", *command)

    def log_in(self, *command, options=(), terminal_type="xterm-256color", **login):
        return self.on_terminal(self.ssh(*command, options=("-t", *options), **login),
                                env={"PATH": os.environ["PATH"], "TERM": terminal_type})

    def teammate(self, name="host", **hello):
        peer = Peer(self, self.port, greeting(name=name, **hello))
        peer.welcome = peer.expect("welcome")
        return peer

    def seated_guest(self, room="den", name="zoë", **login):
        guest = self.log_in(room, name, **login)
        guest.see("(you)")
        return guest

    def assert_refused(self, guest, sentence):
        self.assertNotEqual(guest.exit_status(), 0)
        self.assertIn(sentence, guest.drain().decode())
        self.assertNotIn(b"assword", guest.output)
