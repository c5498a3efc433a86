"""A program on a pseudo-terminal, with its screen kept by libvterm, and the figures on it."""
import asyncio
import ctypes
import re
import time
from typing import NamedTuple

from harness import ClientTerminal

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


class Screen(ClientTerminal):
    """Calls `on_frame` with the time at which each frame's last byte came."""

    def __init__(self, command, size, home, on_frame):
        self.columns, self.rows = size
        self.on_frame, self.frame_timer = on_frame, None
        self.vterm = ctypes.c_void_p(VTERM.vterm_new(self.rows, self.columns))
        VTERM.vterm_set_utf8(self.vterm, 1)
        self.cells = ctypes.c_void_p(VTERM.vterm_obtain_screen(self.vterm))
        VTERM.vterm_screen_reset(self.cells, 1)
        self.scratch = ctypes.create_string_buffer(self.columns * self.rows * 8)

        super().__init__(command, size, home)
        self.loop = asyncio.get_running_loop()
        self.loop.add_reader(self.master, self.draw, 1 << 16)

    def draw(self, most_bytes):
        if output := self.read(0, most_bytes):
            came_at = time.monotonic()
            # On a busy machine there is more to read at every turn, and the timer never gets one.
            if self.frame_timer and came_at >= self.frame_timer.when():
                self.end_frame()
            VTERM.vterm_input_write(self.vterm, output, ctypes.c_size_t(len(output)))
            length = VTERM.vterm_output_read(self.vterm, self.scratch,
                                             ctypes.c_size_t(len(self.scratch)))
            self.type(self.scratch[:length])  # a terminal's answers to queries
            if self.frame_timer:
                self.frame_timer.cancel()
            self.frame_timer = self.loop.call_later(QUIET_S, self.end_frame)
            self.came_at = came_at

    def end_frame(self):
        self.frame_timer.cancel()
        self.frame_timer = None
        self.on_frame(self.came_at)

    async def read_slowly(self, bytes_a_second):
        self.loop.remove_reader(self.master)
        due = time.monotonic()
        while True:
            self.draw(round(bytes_a_second * SIP_S))
            due += SIP_S
            await asyncio.sleep(due - time.monotonic())

    def text(self):
        length = VTERM.vterm_screen_get_text(
            self.cells, self.scratch, ctypes.c_size_t(len(self.scratch)),
            Rect(0, self.rows, 0, self.columns))
        return self.scratch[:length].decode(errors="replace")

    def close(self):
        self.loop.remove_reader(self.master)
        if self.frame_timer:
            self.frame_timer.cancel()
        super().close()
        VTERM.vterm_free(self.vterm)
