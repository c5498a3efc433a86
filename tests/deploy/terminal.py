"""A program on a pseudo-terminal."""
import fcntl
import os
import pty
import select
import struct
import termios
from contextlib import suppress

from rig import PATIENCE_S, wait_for

# No sound device or server is in reach, whatever the machine has.
NO_SOUND = {"ALSA_CONFIG_PATH": os.devnull, "JACK_DEFAULT_SERVER": "none"}


class Terminal:
    def __init__(self, test, command, **options):
        self.fd, far_end = pty.openpty()
        test.addCleanup(os.close, self.fd)
        fcntl.ioctl(far_end, termios.TIOCSWINSZ, struct.pack("4H", 40, 120, 0, 0))
        options["env"] = {**options.get("env", os.environ), **NO_SOUND}
        self.process = test.spawn(*command, stdin=far_end, stdout=far_end, stderr=far_end,
                                  start_new_session=True, **options)
        os.close(far_end)
        self.output = b""

    def drain(self):
        with suppress(OSError):  # the far end has closed
            while select.select([self.fd], [], [], 0)[0] and (more := os.read(self.fd, 65536)):
                self.output += more
        return self.output

    def see(self, text, patience_s=PATIENCE_S, keys=""):
        """Waits for the text. Any keys are typed again every two seconds meanwhile."""
        def is_shown():
            status = self.process.poll()
            shown = text.encode() in self.drain()
            assert shown or status is None, f"The program exited {status} before {text!r}."
            if keys and not shown:
                self.type(keys)
            return shown
        try:
            wait_for(is_shown, repr(text), patience_s, pause_s=2 if keys else 0.02)
        except AssertionError as failure:
            raise AssertionError(f"{failure} The screen got {self.output[-2000:]}") from None

    def press_until(self, keys, text):
        """Ctrl-L follows the keys, because ncurses may otherwise send only part of a word."""
        self.see(text, 3 * PATIENCE_S, keys + "\f")

    def type(self, keys):
        os.write(self.fd, keys.encode())

    def exit_status(self):
        def has_ended():
            self.drain()
            return self.process.poll() is not None
        wait_for(has_ended, "the program to end")
        return self.process.returncode
