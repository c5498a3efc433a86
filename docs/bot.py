"""A pacmates bot: walks to the nearest dot, and keeps off the hunters' tiles.
Usage: python3 bot.py [KEY@]HOST[:PORT][+PIN][/ROOM] [NAME]; for the address, - reads a line"""
import json
import re
import socket
import ssl
import sys
from base64 import b32encode
from hashlib import sha256
from unicodedata import normalize

INVITE = r"(?:([^@ ]*)@)?(\[.+?\]|[\w.-]+)(?::(\d+))?(?:\+(\w{20}))?(?:/(.*))?"
Tile = tuple[int, int]
STEPS = {"up": (0, -1), "right": (1, 0), "down": (0, 1), "left": (-1, 0)}


def connect(key: str, host: str, port: str, pin: str, room: str) -> socket.socket:
    server = socket.create_connection((host.strip("[]"), int(port or 7226)))
    server.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    if not pin and re.match(r"127\.|::1$", server.getpeername()[0]):
        return server  # plain lines will do on loopback
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    tls.check_hostname, tls.verify_mode = False, ssl.CERT_NONE  # the pin does their work
    route = sha256(re.sub(r"^lobby-\d+$", "lobby", room).encode()).hexdigest()[:3]
    route = key[:3] if re.fullmatch(r"\w{9}-\w{14}", key) else route  # a private room's key
    server = tls.wrap_socket(server, server_hostname=f"room-{route}")  # a proxy routes by it
    shown = b32encode(sha256(server.getpeercert(True) or b"").digest()).decode()[:20]
    if (pin or key) and pin.upper() != shown:
        sys.exit("The server does not match the invite's +PIN, or there is none. Nothing was sent.")
    return server


def first_step(maze: list[list[str]], start: Tile, walls: str, danger: set[Tile]) -> str:
    queue, seen, to_plate = [(start, "")], {start} | danger, ""
    for (x, y), first in queue:  # breadth first: it grows as it is read
        if maze[y][x] in ".o":
            return first
        if maze[y][x] == "^":
            to_plate = to_plate or first
        for name, (dx, dy) in STEPS.items():
            tile = ((x + dx) % len(maze[0]), (y + dy) % len(maze))  # edges wrap
            if tile not in seen and maze[tile[1]][tile[0]] not in walls:
                seen.add(tile)
                queue.append((tile, first or name))
    return to_plate  # with no dot in reach, it opens the gates for a teammate


def play(server: socket.socket, **hello: str) -> None:
    def send(*messages: dict[str, object]) -> None:
        server.sendall("".join(json.dumps(message) + "\n" for message in messages).encode())

    def tile(x: int, y: int) -> Tile:
        return (x + unit // 2) // unit % len(maze[0]), (y + unit // 2) // unit % len(maze)

    send({"type": "hello", "protocol": 1, **hello}, {"type": "ready"})
    playing, situation = False, None
    for line in map(json.loads, server.makefile(encoding="utf-8")):
        if line["type"] == "error" and line.get("fatal", True):
            sys.exit(line["message"])
        if line["type"] == "welcome":
            me, unit, lockstep = line["id"], line["unit"], line.get("lockstep")
        if line["type"] == "snapshot":
            maze, situation = [list(row) for row in line["maze"]], None
            if playing and line["phase"] == "over":
                print(line["score"], flush=True)
                if lockstep:
                    return
            playing = line["phase"] not in ("lobby", "over")
        if not playing or line["type"] not in ("snapshot", "tick"):
            send({"type": "ready"})  # ignored in play; any line keeps the connection alive
            continue
        for x, y in line.get("eaten", []):
            maze[y][x] = " "
        _, x, y, heading, *_ = next(player for player in line["players"] if player[0] == me)
        danger = {tile(g[1], g[2]) for g in line["ghosts"] if g[4] in ("wander", "chase")}
        walls = "%-" if line.get("team", {}).get("gates") else "%-=:"
        if situation != (now := (tile(x, y), walls, danger, line["score"])):
            situation, step = now, first_step(maze, tile(x, y), walls, danger)
        send({"type": "input", "dir": step or heading, "tick": line["tick"]},
             {"type": "ack", "tick": line["tick"]})


if __name__ == "__main__":
    invite, name = (*sys.argv[1:], "python", "")[:2]
    parts = re.fullmatch(INVITE, input().strip() if invite == "-" else invite)
    if len(sys.argv) not in (2, 3) or not parts or name.isdecimal():  # a port goes after a colon
        sys.exit(__doc__)
    key, host, port, pin, room = parts.groups("")
    hello = {"name": name, "key": key} | ({"room": normalize("NFC", room)} if room else {})
    play(connect(key, host, port, pin, hello.get("room", "lobby")), **hello)
