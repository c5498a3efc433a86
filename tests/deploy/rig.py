"""Folders, ports, programs and shipped files for a test, all gone when it ends."""
import base64
import hashlib
import os
import re
import shutil
import socket
import ssl
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path
from unittest import mock

sys.path.append(str(Path(__file__).resolve().parents[1] / "support"))
from terminal import Terminal  # noqa: E402

TOP = Path(__file__).resolve().parents[2]
SHIPPED = TOP / "server/deploy"
BUILD = Path(os.environ["PACMATES_BUILD"])
PROGRAMS = ("pacmates", "pacmates-server", "pacmates-maze")
PATIENCE_S = 30
# The root of a user namespace that has only one user can't become another.
AS_ROOT = os.geteuid() == 0 and Path("/proc/self/uid_map").read_text().split()[2] != "1"
KEY = "sesame"
# With dots on both sides and the ghost walled off, a game goes on for as long as a test needs.
QUIET_MAZE = "%%%%%%%%%%%\n%...P...%G%\n%%%%%%%%%%%\n"

os.environ["PATH"] += ":/usr/sbin"


def wait_for(condition, what, patience_s=PATIENCE_S, pause_s=0.02):
    deadline = time.monotonic() + patience_s
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise AssertionError(f"Gave up waiting for {what}.")
        time.sleep(pause_s)
    return result


def output_of(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, timeout=600, **options)
    if done.returncode != 0:
        raise AssertionError(f"{command} exited {done.returncode}:\n{done.stdout}{done.stderr}")
    return done.stdout


def adapted(name, replacements):
    """A shipped file with the test's own ports and paths."""
    text = (SHIPPED / name).read_text()
    for old, new in replacements.items():
        if old not in text:
            raise AssertionError(f"{name} no longer holds {old!r}.")
        text = text.replace(old, str(new))
    return text


def proxy_config(folder, replacements):
    """Puts the shipped HAProxy files there, and returns the one to run."""
    if not AS_ROOT:
        replacements["chroot /var/lib/haproxy\n    user haproxy\n    group haproxy"] = ""
    config = folder / "haproxy.cfg"
    config.write_text(adapted(config.name, replacements))
    shutil.copy(SHIPPED / "haproxy.lua", folder)
    output_of("haproxy", "-c", "-dW", "-f", config)
    return config


def unit_command(unit, folder, port, options):
    """What systemd would run for that unit."""
    text = adapted(f"systemd/{unit}",
                   {"/usr/bin": BUILD, "$OPTIONS": options, "${STATE_DIRECTORY}": folder})
    (command,) = re.findall(r"(?m)^ExecStart=(.*)", text)
    return command.replace("%i", str(port)).replace("%H", "localhost").split()


def pin_of(certificate_file):
    (pem,) = re.findall("-+BEGIN CERTIFICATE-+[^-]+-+END CERTIFICATE-+",
                        certificate_file.read_text())
    digest = hashlib.sha256(ssl.PEM_cert_to_DER_cert(pem)).digest()
    return base64.b32encode(digest).decode().lower()[:20]


class Rig(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory(prefix="pacmates-")
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.enterContext(mock.patch.dict(os.environ, XDG_STATE_HOME=str(self.folder / "state"),
                                          XDG_CONFIG_HOME=str(self.folder / "config")))
        self.key_file = self.folder / "key"
        self.key_file.write_text(KEY + "\n")
        self.maze = self.folder / "quiet.lay"
        self.maze.write_text(QUIET_MAZE)

    def reserve_port(self):
        """Bound but not listening: a daemon can take it, and the kernel gives it to no other."""
        holder = socket.socket()
        self.addCleanup(holder.close)
        holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        holder.bind(("127.0.0.1", 0))
        return holder.getsockname()[1]

    def spawn(self, *command, **options):
        process = subprocess.Popen([str(word) for word in command], **options)
        self.addCleanup(process.communicate)
        self.addCleanup(process.kill)
        return process

    def on_terminal(self, command, **options):
        terminal = Terminal(command, (120, 40), **options)
        self.addCleanup(terminal.close)
        return terminal

    def start_daemon(self, ready, *command, **options):
        """Runs the command until its output matches `ready`. The process's `log` has the rest."""
        with tempfile.NamedTemporaryFile(dir=self.folder, delete=False) as log:
            process = self.spawn(*command, stdin=subprocess.DEVNULL, stdout=log, stderr=log,
                                 **options)
        process.log = Path(log.name)
        wait_for(lambda: re.search(ready, process.log.read_text()) or process.poll() is not None,
                 f"{command[0]} to start")
        self.assertIsNone(process.poll(), process.log.read_text())
        return process

    def data_folder(self, port):
        return self.folder / f"data-{port}"

    def start_server(self, port, *flags):
        return self.start_daemon("listening on", BUILD / "pacmates-server", "--port", port,
                                 "--data", self.data_folder(port), "--maze", self.maze,
                                 "--key-file", self.key_file, *flags)
