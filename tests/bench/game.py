"""One game for the client's benchmark, all on loopback: a server, the real client behind a delaying
relay, and a spectator beside the server, whose lines are the truth."""
import asyncio
import contextlib
import json
import random
import shutil
import subprocess
import tempfile
import time
from typing import NamedTuple

from screen import Figures, Screen, read_figures

KEYS = {"up": "w", "right": "d", "down": "s", "left": "a"}
PATIENCE_S = 30


class Setup(NamedTuple):
    round_trip_ms: int = 0
    jitter_ms: int = 0  # either way from that
    size: tuple = (80, 24)
    maze: str = "classic"
    bots: int = 0
    ascii: bool = True  # only then are figures read from the screen
    server_flags: tuple = ()
    ssh: bool = False  # the player is a guest
    bytes_a_second: float = float("inf")  # that the relay carries, in each direction


def ssh_command(port, room="lobby", locale="C.UTF-8"):
    return [shutil.which("ssh"), "-F", "none", "-oUserKnownHostsFile=/dev/null", "-oLogLevel=ERROR",
            "-oStrictHostKeyChecking=no", f"-oSetEnv=LC_ALL={locale}", "-tt", "-p", str(port),
            "play@127.0.0.1", room, "ann"]


class Actor(NamedTuple):
    place: tuple  # in tiles
    dir: str
    state: str


class Truth(NamedTuple):
    at: float
    phase: str
    own: Actor | None
    ghosts: dict
    lives: int

    def can_steer(self):
        return self.phase == "playing" and self.own.state in ("alive", "safe")


class Frame(NamedTuple):
    at: float
    figures: Figures


def since(history, moment):
    start = len(history)
    while start > 0 and history[start - 1].at >= moment:
        start -= 1
    return history[start:]


class Game:
    def __init__(self, setup, seed):
        self.setup, self.seed, self.random = setup, seed, random.Random(seed)
        self.truths, self.frames = [Truth(0, "lobby", None, {}, 0)], [Frame(0, Figures())]
        self.maze, self.roster = None, []
        self.news = asyncio.Event()
        self.tasks, self.bytes_down, self.frame_count = [], 0, 0
        # By then the answer to a key has been to the server and back, and has been drawn.
        self.settle_s = (setup.round_trip_ms + setup.jitter_ms) / 1000 + 0.2

    @property
    def truth(self):
        return self.truths[-1]

    @property
    def figures(self):
        return self.frames[-1].figures

    def spawn(self, coroutine):
        self.tasks.append(asyncio.create_task(coroutine))

    async def until(self, condition, seconds):
        """Whether the condition came true in time. It is tried after each frame and line."""
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while not condition():
                    self.news.clear()
                    await self.news.wait()
                return True
        return False

    async def expect(self, condition, what):
        if not await self.until(condition, PATIENCE_S):
            raise RuntimeError(f"Gave up waiting for {what}. The screen:\n{self.screen.text()}")

    def press(self, direction):
        pressed_at = time.monotonic()
        self.screen.type(KEYS[direction])
        return pressed_at

    def take_frame(self, at):
        self.frame_count += 1
        if self.maze and self.setup.ascii:
            self.frames.append(Frame(at, read_figures(self.screen.text(), self.maze)))
        self.news.set()

    async def watch(self, port):
        reader, writer = await asyncio.open_connection("127.0.0.1", port, limit=1 << 18)
        with contextlib.closing(writer):
            writer.write(b'{"type":"hello","protocol":1,"role":"spectator"}\n')
            unit = json.loads(await reader.readline())["unit"]
            async for text in reader:
                at, line = time.monotonic(), json.loads(text)
                if line["type"] == "heartbeat" or line.get("tick", 1) % 100 == 0:
                    writer.write(b'{"type":"ping","id":1}\n')
                if line["type"] not in ("snapshot", "tick"):
                    continue
                self.maze = line.get("maze", self.maze)
                self.roster = line.get("roster", self.roster)
                players, ghosts = ({id: Actor((x / unit, y / unit), dir, state)
                                    for id, x, y, dir, state, *_ in line[kind]}
                                   for kind in ("players", "ghosts"))
                phase = line.get("phase", self.truth.phase)
                if phase == "over" != self.truth.phase:
                    asyncio.get_running_loop().call_later(3, self.screen.type, "\r")
                self.truths.append(Truth(at, phase, players.get(0), ghosts,
                                         line.get("lives", self.truth.lives)))
                self.news.set()

    async def delay(self, reader, writer, is_down):
        """One direction of the relay. A packet never overtakes another."""
        packets = asyncio.Queue()

        async def deliver():
            with contextlib.closing(writer):
                while True:
                    due, packet = await packets.get()
                    await asyncio.sleep(due - time.monotonic())
                    if not packet:
                        return
                    if self.setup.bytes_a_second < float("inf"):
                        await asyncio.sleep(len(packet) / self.setup.bytes_a_second)
                    self.bytes_down += is_down * len(packet)
                    writer.write(packet)

        self.spawn(deliver())
        packet = True
        while packet:
            packet = await reader.read(1 << 16)
            delay_ms = self.setup.round_trip_ms + self.setup.jitter_ms * self.random.uniform(-1, 1)
            packets.put_nowait((time.monotonic() + delay_ms / 2000, packet))

    async def relay(self, port, near_reader, near_writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
        self.spawn(self.delay(near_reader, far_writer, False))
        self.spawn(self.delay(far_reader, near_writer, True))

    async def client_command(self, build, port, home, stack):
        relay = await stack.enter_async_context(await asyncio.start_server(
            lambda *near: self.relay(port, *near), "127.0.0.1", 0))
        if self.setup.ssh:
            return ssh_command(relay.sockets[0].getsockname()[1],
                               locale="C" if self.setup.ascii else "C.UTF-8")
        return [build / "pacmates", "join", "%s:%d" % relay.sockets[0].getsockname(),
                "--name", "ann", *(["--ascii"] if self.setup.ascii else [])]

    @contextlib.asynccontextmanager
    async def in_lobby(self, build):
        async with contextlib.AsyncExitStack() as stack:
            home = stack.enter_context(tempfile.TemporaryDirectory())
            server = self.server = stack.enter_context(subprocess.Popen(
                [build / "pacmates-server", "--port", "0", "--data", home, "--lives", "99",
                 "--seed", str(self.seed), "--maze", self.setup.maze, *self.setup.server_flags],
                stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True))
            stack.callback(server.kill)
            listening = next(line for line in server.stdout if "listening on" in line)
            port = int(listening.split(":")[-1])
            self.screen = Screen(await self.client_command(build, port, home, stack),
                                 self.setup.size, home, self.take_frame)
            stack.callback(self.screen.close)
            stack.callback(lambda: [task.cancel() for task in self.tasks])
            self.spawn(self.watch(port))

            await self.expect(lambda: self.roster and "ann" in self.screen.text(), "the lobby")
            for _ in range(self.setup.bots):
                seats = len(self.roster)
                self.screen.type("b")
                await self.expect(lambda: len(self.roster) > seats, "a bot")
                await asyncio.sleep(self.settle_s)
            yield self

    async def start(self):
        self.screen.type("\r")
        await self.expect(lambda: self.truth.phase == "playing", "the game to start")
        if self.setup.ascii:
            await self.expect(lambda: self.figures.own == self.truth.own.place,
                              "read_figures to find the player where the server has it")
