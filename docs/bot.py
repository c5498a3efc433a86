"""A pacmates bot: walks to the nearest dot, and keeps off the hunters' tiles.

Usage: python3 bot.py [HOST [PORT [ROOM [KEY]]]]
"""
import json
import socket
import sys
from collections import deque

Tile = tuple[int, int]
STEPS = {"up": (0, -1), "right": (1, 0), "down": (0, 1), "left": (-1, 0)}


def first_step(maze: list[list[str]], start: Tile, danger: set[Tile]) -> str | None:
    queue: deque[tuple[Tile, str | None]] = deque([(start, None)])
    seen = {start} | danger
    while queue:
        (x, y), first = queue.popleft()
        if maze[y][x] in ".o":
            return first
        for name, (dx, dy) in STEPS.items():
            tile = ((x + dx) % len(maze[0]), (y + dy) % len(maze))  # edges wrap
            if tile not in seen and maze[tile[1]][tile[0]] not in "%-":
                seen.add(tile)
                queue.append((tile, first or name))
    return None


def play(host: str = "127.0.0.1", port: str = "7226", room: str = "lobby", key: str = "") -> None:
    link = socket.create_connection((host, int(port)))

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
        way = first_step(maze, tile(x, y), danger)
        send(type="input", dir=way or heading, tick=line["tick"])


if __name__ == "__main__":
    play(*sys.argv[1:])
