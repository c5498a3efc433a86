"""A folder of files and mock programs, on which the makefiles and their scripts are tried."""
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

TOP = Path(__file__).resolve().parents[2]


class Workshop(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory(prefix="pacmates-")
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        # As from a shell: with nothing inherited from the make that runs the tests.
        self.environment = {"PATH": f"{self.folder}/bin:{os.environ['PATH']}"}

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text + "\n")
        return path

    def mock(self, name, script):
        path = self.write(f"bin/{name}", f"#!/bin/sh\n{script}")
        path.chmod(0o755)
        return path

    def call(self, *command, status=0):
        """What the command wrote to either stream."""
        done = subprocess.run(command, cwd=self.folder, env=self.environment, text=True,
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT, timeout=300)
        self.assertEqual(done.returncode, status, done.stdout)
        return done.stdout

    def make(self, *words, status=0):
        return self.call("make", "-C", TOP, f"BUILD={self.folder}/build", *words, status=status)
