"""Usage: film.py BUILD_FOLDER OUTPUT.gif|OUTPUT.png pixels|cells

Plays a real game with bots in kitty, at 80x24 on a display of its own, and keeps the liveliest
few seconds of a boss's fight, or for a PNG the moment of `classic` with the most Hunters about.
A spectator's lines tell it which keys to press.
"""
import json
import os
import socket
import struct
import subprocess
import sys
import tempfile
import threading
import time
import zlib
from contextlib import ExitStack
from pathlib import Path
from typing import Any, Iterator

from PIL import Image  # type: ignore

sys.path.insert(0, str(Path(__file__).parent.parent))
from bot import Tile, first_step  # noqa: E402

FRAME_MS, PLAYED_S, KEPT_S = 50, 30, 9
WIDTH, HEIGHT = 800, 480  # of 80x24 cells in this font
KITTY = ["kitty", "--config", "NONE"] + [f"--override={option}" for option in (
    "font_family=DejaVu Sans Mono", "font_size=12", "adjust_line_height=1",
    "update_check_interval=0", "remember_window_size=no", "initial_window_width=80c",
    "initial_window_height=24c")]
BOSS_STAGE = 8
SETTLING_TICKS = 20  # for the screen to catch up, and the Hunters to spread out
DEADLY = ("wander", "chase", "stalking", "warning", "striking")
INTEREST = {"hit": 6, "ghost": 3, "revive": 3, "cookie": 2, "fruit": 1, "life_lost": -9}
HUNTER_INTEREST = 0.02  # for each tick of each


def start(stack: ExitStack, command: list[str], environment: dict[str, str]) -> Iterator[str]:
    """Runs the command until the stack closes, and returns the lines that it prints."""
    process = stack.enter_context(subprocess.Popen(
        command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True))
    stack.callback(process.terminate)
    assert process.stdout
    return process.stdout


class Player:
    """Sits at kitty's keyboard, and notes when something happens that is worth showing."""

    def __init__(self, port: int, environment: dict[str, str]) -> None:
        self.link = socket.create_connection(("127.0.0.1", port), timeout=60)
        self.environment = environment
        self.playing = threading.Event()
        self.events: list[tuple[float, float]] = []
        self.hunters: list[tuple[int, float]] = []
        self.maze: list[list[str]] = []
        self.unit, self.way = 1, ""

    def press(self, key: str) -> None:
        """With no window manager, nothing else gives the window the keyboard."""
        subprocess.run(["xdotool", "search", "--class", "kitty", "windowfocus", "key", "--window",
                        "0", "--delay", "0", key], env=self.environment)

    def tile(self, actor: list[Any]) -> Tile:
        return (round(actor[1] / self.unit) % len(self.maze[0]),
                round(actor[2] / self.unit) % len(self.maze))

    def steer(self, line: dict[str, Any]) -> None:
        for x, y in line.get("eaten", []):
            self.maze[y][x] = " "
        hunters = [self.tile(ghost) for ghost in line["ghosts"] if ghost[4] in DEADLY]
        self.events.append((time.monotonic(), HUNTER_INTEREST * len(hunters)))
        self.hunters.append((len(hunters), time.monotonic()))
        danger = {(x + dx, y + dy) for x, y in hunters for dx in (-1, 0, 1) for dy in (-1, 0, 1)}
        way = first_step(self.maze, self.tile(line["players"][0]), "%-=:", danger)
        if way and (way != self.way or line["tick"] % 10 == 0):
            self.way = way
            self.press(way.capitalize())

    def play(self) -> None:
        self.link.sendall(b'{"type":"hello","protocol":1,"role":"spectator"}\n')
        for line in map(json.loads, self.link.makefile(encoding="utf-8")):
            self.unit = line.get("unit", self.unit)
            if line["type"] == "heartbeat" or line.get("tick", 1) % 100 == 0:
                self.link.sendall(b'{"type":"ping","id":1}\n')
            if line["type"] == "snapshot":
                self.maze = [list(row) for row in line["maze"]]
                if line["phase"] == "playing":
                    self.playing.set()
                if line["phase"] == "lobby" and line["roster"] and not any(
                        seat.get("ready") and not seat.get("bot") for seat in line["roster"]):
                    time.sleep(1)  # for the window to show it
                    self.press("Return")
            if line["type"] == "tick" and self.playing.is_set():
                self.events += [(time.monotonic(), INTEREST.get(event[0], 0))
                                for event in line.get("events", [])]
                self.steer(line)


def film(screen: Path) -> list[tuple[float, bytes]]:
    """Xvfb keeps its screen in a file, where the pixels follow a header and a table of colours."""
    frames = []
    begun = time.monotonic()
    with screen.open("rb", buffering=0) as file:
        header = struct.unpack(">25I", file.read(100))
        header_bytes, colours = header[0], header[19]
        for number in range(PLAYED_S * 1000 // FRAME_MS):
            time.sleep(max(begun + number * FRAME_MS / 1000 - time.monotonic(), 0))
            file.seek(header_bytes + 12 * colours)
            frames.append((time.monotonic(), zlib.compress(file.read(4 * WIDTH * HEIGHT), 1)))
    return frames


def liveliest(frames: list[tuple[float, bytes]],
              events: list[tuple[float, float]]) -> list[bytes]:
    """An event counts if there is time to see it coming, and to see its effect."""
    count = KEPT_S * 1000 // FRAME_MS

    def interest(first: int) -> float:
        begin, end = frames[first][0], frames[first + count - 1][0]
        return sum(worth for at, worth in events if begin + 1.5 < at < end - 1.2)

    first = max(range(len(frames) - count), key=interest)
    return [pixels for _, pixels in frames[first:first + count]]


def image_of(frame: bytes) -> Image.Image:
    return Image.frombytes("RGB", (WIDTH, HEIGHT), zlib.decompress(frame), "raw", "BGRX")


def write_gif(frames: list[bytes], output: str) -> None:
    images = list(map(image_of, frames))
    samples = images[::len(images) // 12]
    strip = Image.new("RGB", (WIDTH, HEIGHT * len(samples)))
    for index, image in enumerate(samples):
        strip.paste(image, (0, HEIGHT * index))
    palette = strip.quantize(160, Image.Quantize.MAXCOVERAGE)
    first, *rest = (image.quantize(palette=palette, dither=Image.Dither.NONE) for image in images)
    first.save(output, save_all=True, append_images=rest, duration=FRAME_MS, loop=0)
    subprocess.run(["gifsicle", "--batch", "--optimize=3", output], check=True)


def main(build: str, output: str, graphics: str) -> None:
    moving = output.endswith(".gif")
    with ExitStack() as stack:
        home = stack.enter_context(tempfile.TemporaryDirectory())
        environment = {"PATH": os.environ["PATH"], "HOME": home, "LANG": "C.UTF-8",
                       "LIBGL_ALWAYS_SOFTWARE": "1"}
        environment["DISPLAY"] = ":" + next(start(
            stack, ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-fbdir", home, "-nocursor",
                    "-screen", "0", f"{WIDTH}x{HEIGHT}x24"], environment)).strip()
        server = start(stack, [f"{build}/pacmates-server", "--port", "0", "--data", home,
                               "--seed", "1", "--bots", "2" if moving else "1"], environment)
        progress = Path(home, ".local/share/pacmates/journey")
        progress.parent.mkdir(parents=True)
        progress.write_text("pacmates journey 1\n" + "".join(
            f"stop {stage} cleared\n" for stage in range(1, BOSS_STAGE)))
        game = ["--mode", "journey"] if moving else ["--maze", "classic"]
        port = int(next(line for line in server if "listening on" in line).split(":")[1])
        start(stack, [*KITTY, os.path.abspath(f"{build}/pacmates"), "join", f"127.0.0.1:{port}",
                      "--name", "ann", "--sound", "off", "--graphics", graphics, *game],
              environment)
        player = Player(port, environment)
        threading.Thread(target=player.play, daemon=True).start()
        if not player.playing.wait(30):
            sys.exit("The game did not start.")
        frames = film(Path(home, "Xvfb_screen0"))
    if moving:
        write_gif(liveliest(frames, player.events), output)
    else:
        most, _ = max(player.hunters)
        busiest_at = [at for count, at in player.hunters if count == most][SETTLING_TICKS]
        _, still = min(frames, key=lambda frame: abs(frame[0] - busiest_at))
        image_of(still).quantize(255).save(output, optimize=True)
    print(f"{output}: {os.path.getsize(output) // 1000} kB")


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    main(*sys.argv[1:])
