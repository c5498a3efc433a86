"""What runs on the machines of network.py: servers, protocol clients, and people at a screen."""
import base64
import hashlib
import itertools
import json
import re
import ssl
import subprocess
import tempfile
from pathlib import Path

from rig import BUILD, PATIENCE_S, output_of, wait_for

# Each player has a side to clear, and the ghost is walled off.
TWO_SIDES = "%%%%%%%%%%%%%%%%\n%....P P....%G%%\n%%%%%%%%%%%%%%%%\n"

numbers = itertools.count()


def parse(address):
    """The key, host, port and pin."""
    key, host, port, pin = re.fullmatch(r"(?:(.*)@)?\[?(.*?)]?:(\d+)\+(\w{20})", address).groups()
    return key, host, int(port), pin


class Server:
    """Attached to the test, as it would be to `pacmates host`."""

    def __init__(self, machine, *flags):
        with tempfile.NamedTemporaryFile(dir=machine.folder, delete=False) as output:
            self.process = machine.test.spawn(
                *machine.command(BUILD / "pacmates-server", "--attached", *flags),
                stdin=subprocess.PIPE, stdout=output, stderr=output)
        self.output = Path(output.name)
        self.wait_for_line("listening on ")

    def lines(self, start):
        return re.findall(rf"(?m)^(?:{start})(.*)\n", self.output.read_text())

    def wait_for_line(self, start):
        wait_for(lambda: self.lines(start) or self.process.poll() is not None, repr(start))
        assert self.lines(start), self.output.read_text()
        return self.lines(start)[-1]

    def news(self):
        """The last word on the router: an address or a sentence."""
        return self.wait_for_line("invite internet |router ")

    def stop(self):
        self.process.terminate()
        assert self.process.wait(PATIENCE_S) == 0, self.output.read_text()


class Link:
    """A protocol client that checks the address's pin, and then says hello with its key."""

    def __init__(self, machine, address, prelude=b"", **hello):
        key, host, port, pin = parse(address)
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        context.check_hostname = False
        context.verify_mode = ssl.CERT_NONE
        plain = machine.socket()
        plain.connect((host, port))
        plain.sendall(prelude)
        self.socket = context.wrap_socket(plain)
        self.lines = self.socket.makefile("rb")
        machine.test.addCleanup(self.socket.close)
        machine.test.addCleanup(self.lines.close)
        digest = hashlib.sha256(self.socket.getpeercert(True)).digest()
        assert base64.b32encode(digest).decode().lower()[:20] == pin
        hello = {"type": "hello", "protocol": 1, "key": key, **hello}
        self.socket.sendall(json.dumps(hello).encode() + b"\n")
        self.reply = json.loads(self.lines.readline())
        self.outcome = self.reply.get("code", self.reply["type"])


class Person:
    """Runs a program in a tmux of its own, which tells what the screen shows."""

    def __init__(self, machine, *words, program=(BUILD / "pacmates",), size=(120, 40)):
        self.tmux = ("tmux", "-u", "-S", machine.folder / f"tmux{next(numbers)}", "-f", "/dev/null")
        output_of(*self.tmux, "new-session", "-d", "-x%d" % size[0], "-y%d" % size[1],
                  "sh", "-c", '"$@"; echo "exit status $?"; exec cat', "sh",
                  *machine.command(*program, *words))
        machine.test.addCleanup(output_of, *self.tmux, "kill-server")

    def screen(self):
        return output_of(*self.tmux, "capture-pane", "-p")

    def see(self, pattern):
        try:
            return wait_for(lambda: re.search(pattern, self.screen()), repr(pattern), pause_s=0.1)
        except AssertionError as failure:
            raise AssertionError(f"{failure} The screen:\n{self.screen()}") from None

    def press(self, *keys):
        output_of(*self.tmux, "send-keys", *keys)

    def quit(self):
        self.press("q", "y")
        self.see("exit status 0")


def clear_a_level(host, friend):
    """From the lobby of TWO_SIDES."""
    for person in (host, friend):
        person.press("Enter")
    for person, way in ((host, "Left"), (friend, "Right")):
        person.see("GET READY")
        person.press(way)
    for person in (host, friend):
        person.see(r"(?i)level +2")
