"""A pacmates bot: walks to the nearest dot, and keeps off the hunters' tiles.
Usage: python3 bot.py [KEY@]HOST[:PORT][+PIN][/ROOM], or - to read that from standard input"""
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
    link = socket.create_connection((host.strip("[]"), int(port or 7226)))
    if not pin and re.match(r"127\.|::1$", link.getpeername()[0]):
        return link  # plain lines will do on loopback
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    tls.check_hostname, tls.verify_mode = False, ssl.CERT_NONE  # the pin does their work
    digest = sha256(re.sub(r"^lobby-\d+$", "lobby", room).encode()).hexdigest()
    route = key if re.fullmatch(r"[\da-f]{3}\w{6}-\w{14}", key) else digest  # for a proxy
    link = tls.wrap_socket(link, server_hostname="room-" + route[:3])
    shown = b32encode(sha256(link.getpeercert(True) or b"").digest()).decode()[:20]
    if (pin or key) and pin.upper() != shown:
        sys.exit("The server does not match the invite's +PIN, or there is none. Nothing was sent.")
    return link


def first_step(maze: list[list[str]], start: Tile, danger: set[Tile]) -> str:
    queue, seen = [(start, "")], {start} | danger
    for (x, y), first in queue:  # breadth first: it grows as it is read
        if maze[y][x] in ".o":
            return first
        for name, (dx, dy) in STEPS.items():
            tile = ((x + dx) % len(maze[0]), (y + dy) % len(maze))  # edges wrap
            if tile not in seen and maze[tile[1]][tile[0]] not in "%-":
                seen.add(tile)
                queue.append((tile, first or name))
    return ""


def play(link: socket.socket, key: str, room: str) -> None:
    def send(**message: object) -> None:
        link.sendall(json.dumps(message).encode() + b"\n")

    def tile(x: int, y: int) -> Tile:
        return (x + unit // 2) // unit % len(maze[0]), (y + unit // 2) // unit % len(maze)

    send(type="hello", protocol=1, name="python", room=room, key=key)
    for line in map(json.loads, link.makefile(encoding="utf-8")):
        if line["type"] == "error" and line.get("fatal", True):
            sys.exit(line["message"])
        if line["type"] == "welcome":
            me, unit = line["id"], line["unit"]
        if line["type"] == "snapshot":
            maze = [list(row) for row in line["maze"]]
        if line["type"] not in ("snapshot", "tick") or line.get("phase") in ("lobby", "over"):
            send(type="ready")  # ignored in play; any line keeps the connection alive
            continue
        for x, y in line.get("eaten", []):
            maze[y][x] = " "
        _, x, y, heading, *_ = next(player for player in line["players"] if player[0] == me)
        danger = {tile(g[1], g[2]) for g in line["ghosts"] if g[4] in ("wander", "chase")}
        send(type="input", dir=first_step(maze, tile(x, y), danger) or heading, tick=line["tick"])


if __name__ == "__main__":
    invite = input().strip() if sys.argv[1:] == ["-"] else sys.argv[-1]
    if len(sys.argv) != 2 or not (parts := re.fullmatch(INVITE, invite)):
        sys.exit(__doc__)
    key, host, port, pin, room = *parts.groups("")[:4], normalize("NFC", parts[5] or "lobby")
    play(connect(key, host, port, pin, room), key, room)
