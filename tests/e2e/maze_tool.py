"""Runs pacmates-maze in a folder of its own: from a shell, or on a terminal."""

import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "support"))
from terminal import Terminal  # noqa: E402

TOOL = str(Path(os.environ.get("PACMATES_BUILD", "build")).resolve() / "pacmates-maze")
PATIENCE_SECONDS = 20
REDRAW = b"\f"  # otherwise it sends only the characters that changed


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
        self.terminal = Terminal(
            [TOOL, self.COMMAND, *arguments], cwd=self.folder,
            env={"TERM": term, "LANG": "C", "HOME": str(self.folder), **environment})
        self.addCleanup(self.terminal.close)
        self.process, self.expect = self.terminal.process, self.terminal.expect

    def assert_ends_cleanly(self, status):
        self.assertEqual(self.terminal.exit_status(), status)
        self.assertTrue(self.terminal.is_restored())


def click(x, y, button=0, to=None):
    """The reports of a click on a cell, or of a drag from it."""
    x2, y2 = to or (x, y)
    drag = f"\x1b[<{button + 32};{x2 + 1};{y2 + 1}M" if to else ""
    return f"\x1b[<{button};{x + 1};{y + 1}M{drag}\x1b[<{button};{x2 + 1};{y2 + 1}m".encode()
