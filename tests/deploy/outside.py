"""Two network namespaces with a cable between them, and no link to anywhere else."""
import contextlib
import ctypes
import os
from pathlib import Path

from rig import AS_ROOT, output_of

CLONE_NEWUSER, CLONE_NEWNET = 0x10000000, 0x40000000
# The last pair is 6to4 space for 127.0.0.1, which some programs take for that address.
ADDRESSES = (("192.0.2.1", "192.0.2.2"), ("2001:db8::1", "2001:db8::2"),
             ("2002:7f00:1::1", "2002:7f00:1::2"))
HOSTS = [here for here, _ in ADDRESSES]


def call(function, *arguments):
    if getattr(ctypes.CDLL(None, use_errno=True), function)(*arguments) != 0:
        raise OSError(ctypes.get_errno(), f"{function}: {os.strerror(ctypes.get_errno())}")


def enter_new_namespace():
    call("unshare", CLONE_NEWNET)
    output_of("ip", "link", "set", "lo", "up")
    return os.open("/proc/self/ns/net", os.O_RDONLY)


def plug_in(addresses):
    output_of("ip", "link", "set", "cable", "up")
    for address in addresses:
        words = (f"{address}/64", "nodad") if ":" in address else (f"{address}/24",)
        output_of("ip", "address", "add", *words, "dev", "cable")


class Outside:
    """Moves this process for good into a namespace whose addresses are HOSTS, beside another."""

    def __init__(self):
        if not AS_ROOT:
            maps = {"setgroups": "deny", "uid_map": f"0 {os.geteuid()} 1",
                    "gid_map": f"0 {os.getegid()} 1"}
            call("unshare", CLONE_NEWUSER)
            for name, text in maps.items():
                Path("/proc/self", name).write_text(text)
        self.there = enter_new_namespace()
        self.here = enter_new_namespace()
        with self.visit():
            output_of("ip", "link", "add", "cable", "type", "veth", "peer", "name", "cable",
                      "netns", f"/proc/self/fd/{self.here}", pass_fds=[self.here])
            plug_in(there for _, there in ADDRESSES)
        plug_in(HOSTS)

    @contextlib.contextmanager
    def visit(self):
        """The sockets and processes that are made meanwhile belong to the other machine."""
        call("setns", self.there, CLONE_NEWNET)
        try:
            yield
        finally:
            call("setns", self.here, CLONE_NEWNET)
