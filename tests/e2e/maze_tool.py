"""Runs pacmates-maze in a folder of its own: from a shell, or on a terminal."""

import fcntl
import json
import os
import pty
import re
import select
import struct
import subprocess
import tempfile
import termios
import time
import unittest
from pathlib import Path

TOOL = str(Path(os.environ.get("PACMATES_BUILD", "build")).resolve() / "pacmates-maze")
PATIENCE_SECONDS = 20
REDRAW = b"\f"  # otherwise curses sends only the characters that changed


class ToolTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def save(self, text, name="maze.txt"):
        (self.folder / name).write_text(text)
        return name

    def tool(self, *arguments, status=0, stdin=""):
        done = subprocess.run([TOOL, *arguments], cwd=self.folder, input=stdin, text=True,
                              capture_output=True, timeout=PATIENCE_SECONDS)
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def solve(self, maze, *arguments, status=0):
        done = self.tool("solve", self.save(maze), "--json", *arguments, status=status)
        return json.loads(done.stdout)


class TerminalTest(ToolTest):
    COMMAND = "solve"

    def start(self, *arguments, term="xterm", **environment):
        self.keyboard, self.terminal = pty.openpty()
        self.addCleanup(os.close, self.terminal)
        self.keys = open(self.keyboard, "rb", buffering=0)
        self.addCleanup(self.keys.close)
        self.set_size(80, 24)
        self.modes = termios.tcgetattr(self.terminal)
        self.output = b""
        self.process = subprocess.Popen(
            [TOOL, self.COMMAND, *arguments], cwd=self.folder, stdin=self.terminal,
            stdout=self.terminal, stderr=self.terminal, start_new_session=True,
            env={"TERM": term, "LANG": "C", "HOME": str(self.folder),
                 "ALSA_CONFIG_PATH": "/dev/null", **environment})  # a playtest stays silent
        self.addCleanup(self.process.wait)
        self.addCleanup(self.process.kill)

    def set_size(self, columns, rows):
        fcntl.ioctl(self.terminal, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))

    def expect(self, pattern, keys=b""):
        os.write(self.keyboard, keys)
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (match := re.search(pattern, self.output, re.DOTALL)):
            self.assertLess(time.monotonic(), deadline, self.output[-2000:])
            if select.select([self.keyboard], [], [], 0.05)[0]:
                self.output += os.read(self.keyboard, 1 << 16)
        self.output = self.output[match.end():]
        return match

    def assert_ends_cleanly(self, status):
        self.assertEqual(self.process.wait(PATIENCE_SECONDS), status)
        self.assertEqual(termios.tcgetattr(self.terminal), self.modes)


def click(x, y, button=0, to=None):
    """The reports of a click on a cell, or of a drag from it."""
    x2, y2 = to or (x, y)
    drag = f"\x1b[<{button + 32};{x2 + 1};{y2 + 1}M" if to else ""
    return f"\x1b[<{button};{x + 1};{y + 1}M{drag}\x1b[<{button};{x2 + 1};{y2 + 1}m".encode()
