"""A protocol client."""
import hashlib
import json
import socket
import ssl
import time

from rig import KEY, PATIENCE_S

TLS = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
TLS.check_hostname, TLS.verify_mode = False, ssl.CERT_NONE
HUNG_UP = ConnectionError, ssl.SSLEOFError, ssl.SSLZeroReturnError


def server_name(room):
    return "room-" + hashlib.sha256(room.encode()).hexdigest()[:3]


def greeting(kind="hello", **fields):
    return json.dumps({"type": kind, "protocol": 1, "key": KEY, **fields},
                      ensure_ascii=False).encode() + b"\n"


class Peer:
    def __init__(self, test, port, first_bytes=b"", host="127.0.0.1", prelude=b"", tls_name=None):
        """The prelude is sent in clear. A `tls_name`, even an empty one, encrypts the rest."""
        self.socket = socket.create_connection((host, port), PATIENCE_S)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        if tls_name is not None:
            self.socket.sendall(prelude)
            self.socket = TLS.wrap_socket(self.socket, server_hostname=tls_name or None)
            prelude = b""
        self.lines = self.socket.makefile("rb")
        test.addCleanup(self.close)
        self.socket.sendall(prelude + first_bytes)

    def close(self):
        self.lines.close()
        self.socket.close()

    def send(self, kind, **fields):
        self.socket.sendall(json.dumps({"type": kind, **fields}).encode() + b"\n")

    def read(self):
        """The next message, or None at the end."""
        line = self.lines.readline()
        return json.loads(line) if line else None

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE_S
        while not condition(message := self.read() or {"type": "error", "code": "hung up"}):
            if message["type"] == "error" or time.monotonic() > deadline:
                raise AssertionError(f"The awaited message did not come; the last: {message}")
        return message

    def expect(self, kind):
        return self.until(lambda message: message["type"] == kind)

    def roster(self, size):
        snapshot = self.until(lambda message: len(message.get("roster", ())) == size)
        return [player["name"] for player in snapshot["roster"]]

    def start_scoring(self):
        """Starts a game, and returns the state after its first dot."""
        self.send("ready")
        self.until(lambda message: message.get("phase") == "playing")
        self.send("input", dir="left")
        return self.until(lambda message: message.get("score", 0) > 0)
