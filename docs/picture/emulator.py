"""Runs a program on a pseudo-terminal and keeps its screen, with libvterm."""
# Pillow is installed only to paint, so lint may not find it.
# mypy: disable-error-code="import"
import ctypes
import os
import pty
import select
import signal
import struct
import termios
import time
from fcntl import ioctl
from typing import NamedTuple

from PIL import Image

from sixel import take_images

Colour = tuple[int, int, int]

VTERM = ctypes.CDLL("libvterm.so")
VTERM.vterm_new.restype = VTERM.vterm_obtain_screen.restype = ctypes.c_void_p
COVERED = 0xFFFFFFFF  # the right half of a wide glyph
CELL_WIDTH, CELL_HEIGHT = 12, 24
BOLD, REVERSE = 1 << 0, 1 << 5


class Position(ctypes.Structure):
    _fields_ = [("row", ctypes.c_int), ("column", ctypes.c_int)]


class RawCell(ctypes.Structure):
    _fields_ = [("chars", ctypes.c_uint32 * 6), ("width", ctypes.c_char),
                ("attributes", ctypes.c_uint32),
                ("ink", ctypes.c_uint8 * 4), ("paper", ctypes.c_uint8 * 4)]


class Cell(NamedTuple):
    text: str
    ink: Colour
    paper: Colour
    bold: bool


def text_of(rows: list[list[Cell]]) -> str:
    return "\n".join("".join(cell.text for cell in row) for row in rows)


class Emulator:
    def __init__(self, command: list[str], columns: int, rows: int) -> None:
        self.columns, self.rows = columns, rows
        self.vterm = ctypes.c_void_p(VTERM.vterm_new(rows, columns))
        VTERM.vterm_set_utf8(self.vterm, 1)
        self.screen = ctypes.c_void_p(VTERM.vterm_obtain_screen(self.vterm))
        VTERM.vterm_screen_reset(self.screen, 1)
        self.pixels = Image.new("RGB", (columns * CELL_WIDTH, rows * CELL_HEIGHT))
        self.pid, self.master = pty.fork()
        if self.pid == 0:
            ioctl(0, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, *self.pixels.size))
            os.execve(command[0], command, {"TERM": "screen-256color", "LANG": "C.UTF-8"})

    def type(self, keys: str) -> None:
        os.write(self.master, keys.encode())

    def run(self, seconds: float) -> None:
        """Takes output for about that long, and ends between two frames."""
        end = time.monotonic() + seconds
        output = b""
        while select.select([self.master], [], [], max(end - time.monotonic(), 0.005))[0]:
            output += os.read(self.master, 1 << 16)
        output = take_images(self.pixels, (CELL_WIDTH, CELL_HEIGHT), output)
        VTERM.vterm_input_write(self.vterm, output, ctypes.c_size_t(len(output)))

    def cell(self, column: int, row: int) -> Cell:
        raw = RawCell()
        VTERM.vterm_screen_get_cell(self.screen, Position(row, column), ctypes.byref(raw))
        codes = [*raw.chars, 0]
        text = "" if codes[0] == COVERED else "".join(map(chr, codes[:codes.index(0)])) or " "
        ink, paper = self.colour(raw.ink), self.colour(raw.paper)
        if raw.attributes & REVERSE:
            ink, paper = paper, ink
        return Cell(text, ink, paper, bool(raw.attributes & BOLD))

    def colour(self, raw: "ctypes.Array[ctypes.c_uint8]") -> Colour:
        if raw[0] & 1 and 16 <= raw[1] < 232:  # libvterm's colour cube is darker than xterm's
            red, rest = divmod(raw[1] - 16, 36)
            levels = (0, 95, 135, 175, 215, 255)
            return levels[red], levels[rest // 6], levels[rest % 6]
        VTERM.vterm_screen_convert_color_to_rgb(self.screen, raw)
        return raw[1], raw[2], raw[3]

    def cells(self) -> list[list[Cell]]:
        return [[self.cell(x, y) for x in range(self.columns)] for y in range(self.rows)]

    def close(self) -> None:
        os.kill(self.pid, signal.SIGTERM)
        os.close(self.master)
        os.waitpid(self.pid, 0)
        VTERM.vterm_free(self.vterm)
