"""A program on a pseudo-terminal, with its screen kept by libvterm, and the figures on it."""
import asyncio
import contextlib
import ctypes
import os
import pty
import re
import subprocess
import termios
import time
from typing import NamedTuple

VTERM = ctypes.CDLL("libvterm.so")
VTERM.vterm_new.restype = VTERM.vterm_obtain_screen.restype = ctypes.c_void_p
QUIET_S = 0.002  # after which a frame counts as whole
SIP_S = 0.01


class Figures(NamedTuple):
    """Places are (x, y), in tiles."""
    own: tuple | None = None
    facing: str | None = None  # "left", "right", "caught" or "other"
    hunters: dict = {}  # places, by the ghost's id


def read_figures(text, maze):
    """All that the benchmark knows of the art: that of --ascii at 80x24, for a lone player."""
    rows = text.split("\n")
    top, left = next(((y, row.index("+")) for y, row in enumerate(rows) if "+" in row), (0, 0))
    own, facing, hunters = None, None, {}
    for y, row in enumerate(rows[top:top + len(maze)]):
        row = row[left:left + 2 * len(maze[0])]
        if found := re.search(r"[({](?P<other>[<>^V|-])[)}]|\((?P<right>[<-])|(?P<left>[>-])\)"
                              r"|x(?P<caught>_)x", row):
            own, facing = (found.start(found.lastgroup) / 2, y), found.lastgroup
        for found in re.finditer(r"(?i)(?<=[/!x\\])[oaeui](?=[/!x\\])", row):
            hunters["oaeui".index(found[0].lower())] = (found.start() / 2, y)
    return Figures(own, facing, hunters)


class Rect(ctypes.Structure):
    _fields_ = [(name, ctypes.c_int) for name in ("top", "bottom", "left", "right")]


class Screen:
    """Calls `on_frame` with the time at which each frame's last byte came."""

    def __init__(self, command, size, home, on_frame):
        self.columns, self.rows = size
        self.on_frame, self.frame_timer, self.bytes_read = on_frame, None, 0
        self.vterm = ctypes.c_void_p(VTERM.vterm_new(self.rows, self.columns))
        VTERM.vterm_set_utf8(self.vterm, 1)
        self.cells = ctypes.c_void_p(VTERM.vterm_obtain_screen(self.vterm))
        VTERM.vterm_screen_reset(self.cells, 1)
        self.scratch = ctypes.create_string_buffer(self.columns * self.rows * 8)

        self.master, slave = pty.openpty()
        termios.tcsetwinsize(slave, (self.rows, self.columns))
        self.process = subprocess.Popen(
            command, stdin=slave, stdout=slave, stderr=slave, start_new_session=True,
            env={"TERM": "xterm-256color", "LC_ALL": "C.UTF-8", "HOME": home,
                 "ALSA_CONFIG_PATH": os.devnull, "JACK_DEFAULT_SERVER": "none"})
        os.close(slave)
        os.set_blocking(self.master, False)
        self.loop = asyncio.get_running_loop()
        self.loop.add_reader(self.master, self.read, 1 << 16)

    def read(self, most):
        with contextlib.suppress(OSError):  # there is nothing yet, or the program has ended
            output = os.read(self.master, most)
            came_at = time.monotonic()
            self.bytes_read += len(output)
            VTERM.vterm_input_write(self.vterm, output, ctypes.c_size_t(len(output)))
            length = VTERM.vterm_output_read(self.vterm, self.scratch,
                                             ctypes.c_size_t(len(self.scratch)))
            os.write(self.master, self.scratch[:length])  # a terminal's answers to queries
            if self.frame_timer:
                self.frame_timer.cancel()
            self.frame_timer = self.loop.call_later(QUIET_S, self.on_frame, came_at)

    async def read_slowly(self, bytes_a_second):
        self.loop.remove_reader(self.master)
        due = time.monotonic()
        while True:
            self.read(round(bytes_a_second * SIP_S))
            due += SIP_S
            await asyncio.sleep(due - time.monotonic())

    def type(self, keys):
        os.write(self.master, keys.encode())

    def text(self):
        length = VTERM.vterm_screen_get_text(
            self.cells, self.scratch, ctypes.c_size_t(len(self.scratch)),
            Rect(0, self.rows, 0, self.columns))
        return self.scratch[:length].decode(errors="replace")

    def close(self):
        self.loop.remove_reader(self.master)
        if self.frame_timer:
            self.frame_timer.cancel()
        self.process.kill()
        self.process.wait()
        os.close(self.master)
        VTERM.vterm_free(self.vterm)
