"""Real servers on loopback, and raw clients whose every line is held to the schema."""
import contextlib
import json
import os
import pathlib
import socket
import sqlite3
import subprocess
import tempfile
import time
import unittest

import jsonschema

TOP = pathlib.Path(__file__).resolve().parents[2]
SERVER = os.path.join(os.environ.get("PACMATES_BUILD", TOP / "build"), "pacmates-server")
CORRIDOR = str(TOP / "tests/rooms/corridor.lay")
SCHEMA = json.loads((TOP / "protocol/schema.json").read_text())
# Somebody who runs right scores 20 points, and loses within ten seconds.
SHORT_GAME = ("--maze", str(TOP / "tests/e2e/samples/ambush.lay"), "--lives", "1")
PATIENCE_S = 40


def validate(side, message):
    """Checks the message, and that the schema knows all of its fields."""
    shape = SCHEMA["$defs"][f"{side}_{message['type']}"]
    jsonschema.Draft202012Validator({**shape, "$defs": SCHEMA["$defs"]}).validate(message)
    known = set(shape["properties"])
    if "$ref" in shape:
        known |= set(SCHEMA["$defs"]["state"]["properties"])
    assert set(message) <= known, set(message) - known


def wait_for(condition):
    deadline = time.monotonic() + PATIENCE_S
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.05)
    return result


class Client:
    def __init__(self, port, host="127.0.0.1", wrap=lambda plain: plain):
        self.socket = wrap(socket.create_connection((host, port), timeout=PATIENCE_S))
        self.lines = self.socket.makefile("rb")
        self.types_seen = set()

    def close(self):
        self.lines.close()
        self.socket.close()

    def send(self, type, **fields):
        validate("client", {"type": type, **fields})
        self.socket.sendall(json.dumps({"type": type, **fields}).encode() + b"\n")

    def read(self):
        """The next message, or None at a clean end."""
        line = self.lines.readline()
        if not line:
            return None
        message = json.loads(line.decode("utf-8"))
        validate("server", message)
        self.types_seen.add(message["type"])
        return message

    def until(self, **fields):
        deadline = time.monotonic() + PATIENCE_S
        while time.monotonic() < deadline and (message := self.read()):
            if fields.items() <= message.items():
                return message
        raise AssertionError(f"no message with {fields}")


class Server:
    def __init__(self, flags, log_path, **popen):
        self.log_path = log_path
        with open(log_path, "ab") as log:
            self.process = subprocess.Popen(
                [SERVER, *flags], **{"stdout": subprocess.PIPE, "stderr": log, **popen})
        self.said = ""
        while "listening on" not in self.said:
            line = self.process.stdout.readline().decode()
            assert line, self.log()
            self.said += line
        self.port = int(self.said.rsplit(":", 1)[1])

    def log(self):
        return self.log_path.read_text()

    def kill(self):
        self.process.kill()
        self.process.wait()

    def stop(self):
        self.process.terminate()
        return self.process.wait(PATIENCE_S)


class ServerTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = pathlib.Path(folder.name)
        self.data = self.folder / "data"

    def serve(self, *flags, port=0, **popen):
        server = Server(["--port", str(port), "--data", self.data, *flags], self.folder / "log",
                        **popen)
        self.addCleanup(self.end_cleanly, server)
        return server

    def end_cleanly(self, server):
        with server.process:
            try:
                if server.process.poll() is None:
                    self.assertEqual(server.stop(), 0, server.log())
            finally:
                server.process.kill()

    def refusal(self, *flags):
        """The exit status and the one sentence of a server that does not start."""
        result = subprocess.run([SERVER, "--port", "0", "--data", self.data, *flags],
                                capture_output=True, text=True, timeout=PATIENCE_S)
        self.assertEqual((result.stdout, result.stderr.count("\n")), ("", 1), result.stderr)
        return result.returncode, result.stderr

    def connect(self, server, host="127.0.0.1"):
        client = Client(server.port, host)
        self.addCleanup(client.close)
        return client

    def join(self, server, name, host="127.0.0.1", **fields):
        client = self.connect(server, host)
        client.send("hello", protocol=1, name=name, **fields)
        client.welcome = client.read()
        self.assertEqual(client.welcome["type"], "welcome", client.welcome)
        client.first_snapshot = client.read()
        self.assertEqual(client.first_snapshot["type"], "snapshot")
        return client

    def ask(self, server, topic, host="127.0.0.1", **fields):
        client = Client(server.port, host)
        client.send("query", protocol=1, topic=topic, **fields)
        reply = client.read()
        client.close()
        return reply

    def database(self):
        return contextlib.closing(sqlite3.connect(self.data / "pacmates.db", isolation_level=None))

    def sql(self, statement):
        with self.database() as database:
            return database.execute(statement).fetchall()

    def start_game(self, server, name, **fields):
        client = self.join(server, name, **fields)
        client.send("ready")
        client.send("input", dir="right")
        return client
