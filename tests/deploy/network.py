"""Machines, wires and routers, made of network namespaces that have no link to the real network.

A test file ends with main(), which runs it again in namespaces of its own. However that ends, the
kernel then clears away every process, mount and interface.
"""
import contextlib
import ctypes
import itertools
import os
import socket
import sys
import threading
import unittest

from rig import PATIENCE_S, Rig, output_of

SEALED = "PACMATES_SEALED"
PORT = 7226
# miniupnpd takes the ranges for documentation for private ones. No packet leaves the test.
INTERNET = "11.0.0"
NAT = """
table inet filter {
    chain forward {
        type filter hook forward priority 0; policy drop;
        iifname "lan" accept
        ct state established,related accept
        jump miniupnpd
    }
    chain prerouting { type nat hook prerouting priority -100; jump prerouting_miniupnpd; }
    chain postrouting {
        type nat hook postrouting priority 100;
        jump postrouting_miniupnpd
        oifname "eth0" masquerade
    }
    chain miniupnpd {}
    chain prerouting_miniupnpd {}
    chain postrouting_miniupnpd {}
}
"""
# With no syslog in reach, miniupnpd writes each debug line to the console, and it has one for every
# port that it refuses. On a serial console that freezes the machine for minutes.
MOUNTS = ("mount -t tmpfs run /run && "
          "{ test ! -e /dev/console || mount --bind /dev/null /dev/console; }")

numbers = itertools.count()
libc = ctypes.CDLL(None, use_errno=True)


def seal(limit="9m"):
    if SEALED not in os.environ:
        as_root = () if os.geteuid() == 0 else ("--map-root-user",)
        # The shell stays, because process 1 must collect the orphans.
        os.execvpe("unshare", (
            "unshare", *as_root, "--net", "--mount", "--pid", "--fork", "--mount-proc",
            "--kill-child", "sh", "-c", f'{MOUNTS} && timeout {limit} "$@"; exit',
            "sh", sys.executable, "-B", *sys.argv), {**os.environ, SEALED: "yes"})


def main():
    seal()
    unittest.main()


def enter(namespace):
    if libc.setns(namespace.fileno(), 0) != 0:
        raise OSError(ctypes.get_errno(), "setns")


class Machine:
    def __init__(self, test):
        self.test = test
        self.name = f"machine{os.getpid()}-{next(numbers)}"
        self.folder = test.folder / self.name
        self.folder.mkdir()
        self.address = None  # its first
        output_of("ip", "netns", "add", self.name)
        test.addCleanup(output_of, "ip", "netns", "delete", self.name)
        self.ip("link set lo up")

    def command(self, *words):
        """The command that runs the words there, as a user with a home of its own."""
        return ("nsenter", f"--net=/run/netns/{self.name}", "env", "-i", f"HOME={self.folder}",
                f"PATH={os.environ['PATH']}", "LANG=C.UTF-8", "TERM=tmux-256color",
                "ALSA_CONFIG_PATH=/dev/null", "JACK_DEFAULT_SERVER=none", *map(str, words))

    def run(self, *words, **options):
        return output_of(*self.command(*words), **options)

    def ip(self, *lines):
        self.run("ip", "-batch", "-", input="\n".join(lines))

    @contextlib.contextmanager
    def entered(self):
        with open("/proc/thread-self/ns/net") as here, open(f"/run/netns/{self.name}") as there:
            enter(there)
            try:
                yield
            finally:
                enter(here)

    def socket(self, *kind):
        with self.entered():
            made = socket.socket(*kind)
        self.test.addCleanup(made.close)
        made.settimeout(PATIENCE_S)
        return made

    def add_bridge(self, name, address):
        self.ip(f"link add {name} type bridge", f"address add {address}/24 dev {name}",
                f"link set {name} up")

    def plug_into(self, switch, number, interface="eth0", default_route=True):
        port = f"port{next(numbers)}"
        address = f"{switch.subnet}.{number}"
        self.address = self.address or address
        self.ip(f"link add {interface} type veth peer name {port} netns {switch.name}",
                f"address add {address}/24 dev {interface}", f"link set {interface} up")
        switch.ip(f"link set {port} master lan up")
        if default_route:
            self.ip(f"route add default via {switch.subnet}.1")
        return self

    def can_reach(self, address, port=PORT):
        with self.socket() as link:
            link.settimeout(1)
            return link.connect_ex((address, port)) == 0


class Switch(Machine):
    """A /24, on which it has the first address."""

    def __init__(self, test, subnet):
        super().__init__(test)
        self.subnet = subnet
        self.add_bridge("lan", f"{subnet}.1")

    def add_machine(self, number, **options):
        return Machine(self.test).plug_into(self, number, **options)

    def add_home(self, number, subnet):
        """A router with NAT, whose `address` is its outside one."""
        router = Switch(self.test, subnet).plug_into(self, number)
        router.run("sh", "-c", "echo 1 >/proc/sys/net/ipv4/ip_forward")
        router.run("nft", "-f", "-", input=NAT)
        return router


class Capture:
    """Every frame that passes a machine's interfaces from now on."""

    def __init__(self, machine):
        self.frames = []
        every_protocol = socket.htons(3)
        tap = machine.socket(socket.AF_PACKET, socket.SOCK_RAW, every_protocol)
        machine.test.keep_doing(tap, lambda: self.frames.append(tap.recv(65536)))

    def holds(self, text):
        return any(text.encode() in frame for frame in self.frames)


class NetworkTest(Rig):
    def setUp(self):
        self.assertIn(SEALED, os.environ, "Run this file as a program.")
        self.assertEqual(output_of("ip", "-brief", "link", "show", "up"), "")
        if os.path.exists("/dev/console"):
            self.assertTrue(os.path.samefile("/dev/console", os.devnull))
        super().setUp()

    def keep_doing(self, on_socket, step):
        """Repeats a step that waits on the socket, in the background, until the test ends."""
        def repeat():
            while not ended.is_set():
                with contextlib.suppress(TimeoutError):
                    step()

        on_socket.settimeout(0.2)
        ended = threading.Event()
        thread = threading.Thread(target=repeat)
        thread.start()
        self.addCleanup(thread.join)
        self.addCleanup(ended.set)
