"""Usage: pests.py KIND PORT SECONDS

Clients that cost a server as much as they can, from addresses on loopback. Each kind prepares,
prints a line, and then does its worst for that long."""
import ctypes
import itertools
import json
import socket
import ssl
import subprocess
import sys
import time
from contextlib import suppress

from game import ssh_command

PEERS = 30
SIDE = 128


def connect(port, number):
    return socket.create_connection(("127.0.0.1", port), 10, (f"127.1.0.{1 + number}", 0))


def line(kind, **fields):
    return json.dumps({"type": kind, **fields}).encode() + b"\n"


def shake_hands(port):
    """Python's ssl can't ask for new keys or export any, so this calls OpenSSL itself."""
    library = ctypes.CDLL("libssl.so.3")
    for name in "TLS_client_method", "SSL_CTX_new", "SSL_new", "BIO_new", "BIO_s_mem":
        getattr(library, name).restype = type("Pointer", (ctypes.c_void_p,), {})
    link = connect(port, 0)
    tls = library.SSL_new(library.SSL_CTX_new(library.TLS_client_method()))
    library.SSL_set_fd(tls, link.fileno())
    link.setblocking(True)
    if library.SSL_connect(tls) != 1:
        raise ssl.SSLError("no handshake")
    return library, link, tls


def prepared_records(port, make_record, count):
    library, link, tls = shake_hands(port)
    memory = library.BIO_new(library.BIO_s_mem())
    library.SSL_set0_wbio(tls, memory)
    for _ in range(count):
        make_record(library, tls)
    records = ctypes.create_string_buffer(32 * count)
    length = library.BIO_read(memory, records, len(records))
    return link, records.raw[:length]


def pour(streams, seconds):
    """Sends each stream as fast as it is read, and throws the answers away."""
    print(flush=True)
    streams = {link: memoryview(data) for link, data in streams}
    for link in streams:
        link.setblocking(False)
    until = time.monotonic() + seconds
    while time.monotonic() < until:
        for link, data in streams.items():
            with suppress(OSError):
                streams[link] = data[link.send(data):] if data else data
            with suppress(OSError):
                link.recv(1 << 20)
        time.sleep(0.02)


def new_keys(port, seconds):
    def update(library, tls):
        library.SSL_key_update(tls, 0)
        library.SSL_do_handshake(tls)

    pour([prepared_records(port, update, 10000) for _ in range(PEERS)], seconds)


def tiny_records(port, seconds):
    blanks = iter((b" " * 4000 + b"\n") * 10 * PEERS)
    pour([prepared_records(port, lambda library, tls: library.SSL_write(
        tls, bytes([next(blanks)]), 1), 40000) for _ in range(PEERS)], seconds)


def forged_datagrams(port, seconds):
    """They name a real connection, so the server must try to open each."""
    library, link, tls = shake_hands(port)
    label, secrets = b"EXPERIMENTAL pacmates datagrams", ctypes.create_string_buffer(72)
    library.SSL_export_keying_material(tls, secrets, ctypes.c_size_t(72), label,
                                       ctypes.c_size_t(len(label)), None, ctypes.c_size_t(0), 0)
    forged, hello = secrets.raw[:8] + bytes(1065), line("hello", protocol=1, room="pest")
    library.SSL_write(tls, hello, len(hello))
    print(flush=True)
    with link, socket.socket(type=socket.SOCK_DGRAM) as flood:
        flood.connect(("127.0.0.1", port))
        until = time.monotonic() + seconds
        while time.monotonic() < until:
            flood.send(forged)


def large_mazes(port, seconds, ready=b""):
    rows = ["".join("%" if x % 2 and y % 2 else "." for x in range(SIDE)) for y in range(SIDE)]
    rows[0] = "P" + rows[0][1:]
    rows[SIDE // 2] = "G......." * 16
    maze = b"".join(line("maze", name="big", height=SIDE, first_row=y, rows=rows[y:y + 16])
                    for y in range(0, SIDE, 16))
    links = [connect(port, number // PEERS) for number in range(300)]
    for number, link in enumerate(links):
        link.sendall(line("hello", protocol=1, room=f"r{number}"))
        link.recv(1)
    pour([(link, maze + ready) for link in links], seconds)


def large_games(port, seconds):
    large_mazes(port, seconds, line("settings", bots=3) + line("ready"))


def spectators(port, seconds):
    hello = line("hello", protocol=1, role="spectator", name="\U00010400" * 32)
    links = [connect(port, 0) for _ in range(PEERS)]
    for link in links:
        link.sendall(hello)
    print(flush=True)
    for _ in range(int(seconds / 0.04)):
        with connect(port, 0) as link:
            link.sendall(hello + line("chat", text="spam") * 6)
            time.sleep(0.04)


def ssh_logins(port, seconds):
    """Each starts a process, and is left unfinished."""
    print(flush=True)
    links, until = [], time.monotonic() + seconds
    for number in itertools.takewhile(lambda _: time.monotonic() < until, itertools.count()):
        links = [*links[-500:], connect(port, number % PEERS)]
        links[-1].sendall(b"SSH-2.0-pest\r\n")
        time.sleep(0.001)


def ssh_floods(port, seconds):
    """Guests who ask for a whole new picture without end. Every other one never reads."""
    keys = subprocess.Popen(("yes", "\f"), stdout=subprocess.PIPE)
    guests = [subprocess.Popen(
        ssh_command(port, f"r{number}"), env={"TERM": "xterm"}, stdin=keys.stdout,
        stderr=subprocess.DEVNULL, stdout=subprocess.PIPE if number % 2 else subprocess.DEVNULL)
        for number in range(16)]
    print(flush=True)
    time.sleep(seconds)
    for process in (*guests, keys):
        process.kill()


KINDS = {kind.__name__: kind
         for kind in (new_keys, tiny_records, forged_datagrams, large_mazes, large_games,
                      spectators, ssh_logins, ssh_floods)}

if __name__ == "__main__":
    KINDS[sys.argv[1]](int(sys.argv[2]), int(sys.argv[3]))
