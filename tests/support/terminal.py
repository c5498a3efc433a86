"""A program on a pseudo-terminal, for every test and benchmark that is written in Python."""
import os
import pty
import re
import select
import subprocess
import termios
import time

PATIENCE_S = 30
POLL_S = 0.02
RETYPE_S = 2
# No sound device or server is in reach, whatever the machine has.
NO_SOUND = {"ALSA_CONFIG_PATH": os.devnull, "JACK_DEFAULT_SERVER": "none"}


class Terminal:
    """`output` has what the program wrote, as far as it has been read."""

    def __init__(self, command, size=(80, 24), env=os.environ, **options):
        master, self.slave = pty.openpty()
        self.master = open(master, "r+b", buffering=0)
        self.resize(*size)
        self.modes_before = termios.tcgetattr(self.slave)
        self.output = bytearray()
        self.process = subprocess.Popen(
            command, stdin=self.slave, stdout=self.slave, stderr=self.slave,
            start_new_session=True, env={**NO_SOUND, **env}, **options)

    def close(self):
        """Kills the program if it still runs."""
        self.process.kill()
        self.process.wait()
        self.hang_up()
        os.close(self.slave)

    def hang_up(self):
        """Does what closing the terminal's window would."""
        self.master.close()

    def resize(self, columns, rows):
        termios.tcsetwinsize(self.slave, (rows, columns))

    def is_restored(self):
        return termios.tcgetattr(self.slave) == self.modes_before

    def type(self, keys):
        self.master.write(keys.encode() if isinstance(keys, str) else keys)

    def read(self, wait_s=0, most_bytes=1 << 16):
        """Returns what came within that time, which may be nothing."""
        is_ready = select.select([self.master], [], [], wait_s)[0]
        more = self.master.read(most_bytes) if is_ready else b""
        self.output += more
        return more

    def drain(self):
        while self.read():
            pass
        return bytes(self.output)

    def wait_for(self, condition, what, patience_s=PATIENCE_S, keys=""):
        """Reads until the condition holds. Any keys are typed again and again meanwhile."""
        started, retype_at = time.monotonic(), 0
        while True:
            status = self.process.poll()
            if status is not None:
                self.drain()
            if result := condition():
                return result
            now = time.monotonic()
            if status is not None or now > started + patience_s:
                reason = "Gave up waiting for" if status is None else f"It exited {status} before"
                raise AssertionError(f"{reason} {what}. The screen got {self.output[-2000:]}")
            if keys and now >= retype_at:
                self.type(keys)
                retype_at = now + RETYPE_S
            self.read(POLL_S)

    def see(self, text, patience_s=PATIENCE_S, keys=""):
        self.wait_for(lambda: text.encode() in self.output, repr(text), patience_s, keys)

    def press_until(self, keys, text):
        """Ctrl-L follows the keys, because the program otherwise sends only what has changed."""
        self.see(text, 3 * PATIENCE_S, keys + "\f")

    def expect(self, pattern, keys=b""):
        """Types the keys and waits for a match. The output up to its end is then forgotten."""
        self.type(keys)
        match = self.wait_for(lambda: re.search(pattern, bytes(self.output), re.DOTALL), pattern)
        del self.output[:match.end()]
        return match

    def exit_status(self):
        self.wait_for(lambda: self.process.returncode is not None, "the program to end")
        return self.process.returncode
