"""What one player does on one bad link. Each trial has a process and two machines of its own."""
import asyncio
import contextlib
import itertools
import json
import os
import pathlib
import random
import re
import signal
import sys
import time
from typing import NamedTuple

from bench_client import judge_turns
from game import KEYS, Game, Setup, since
from harness import ClientTerminal
from pilot import OPPOSITE
from screen import Screen

sys.path.append(str(pathlib.Path(__file__).resolve().parents[1] / "deploy"))
from bad_link import BadLink, Conditions  # noqa: E402
from network import NetworkTest  # noqa: E402
from rig import pin_of  # noqa: E402

KEY_GAPS_S = 0.15, 0.5  # three keys a second
KEYS_A_ROUND = 40
KEY_NUMBERS = 100
LAST_KEY_S = 5  # for which a round waits for its last key
FREEZE_S = 0.2
COASTING_S = 0.5  # a burst that was over longer than this before a freeze did not cause it
STRANDED_S = 30
# The ghosts roam a part of their own, and the only dot is in a dead end that no trial enters. So
# play never stops, and some figure is always moving.
TWO_PARTS = """\
%%%%%%%%%%%%%%%%%%%%%%%%%%%%
%                          %
% %%%% %%%% %%%% %%%% %%%% %
% %%%% %%%% %%%% %%%% %%%% %
%             P            %
% %%%% %%%% %%%% %%%% %%%% %
% %%%% %%%% %%%% %%%% %%%% %
%                          %
%%%.%%%%%%%%%%%%%%%%%%%%%%%%
%%%%%%%%%%%%%%%%%%%%%%%%%%%%
%  G                    G  %
% %%%% %%%% %%%% %%%% %%%% %
%                          %
% %%%% %%%% %%%% %%%% %%%% %
%        G        G        %
%%%%%%%%%%%%%%%%%%%%%%%%%%%%
"""
MOSH_GUEST = """
import os, sys, time, tty
tty.setraw(0)
with open(sys.argv[1], "w", buffering=1) as log:
    os.write(1, b"ready")
    while key := os.read(0, 1):
        print(time.monotonic(), file=log)
        os.write(1, key)
"""


def leave_alone(link):
    pass


class Freeze(NamedTuple):
    """A time in which no figure moved, and the length of the bursts in it and just before it."""
    seconds: float
    down_s: float
    up_s: float


class Trial(NamedTuple):
    play: object  # one of the coroutines below
    build: pathlib.Path | None
    conditions: Conditions
    seed: int
    amount: int
    at_start: object = leave_alone  # these change the link
    in_play: object = leave_alone

    def run(self, wait_s):
        """Returns lists by their names, so that the results of several trials can be joined."""
        time.sleep(wait_s)
        rig = NetworkTest()
        rig.setUp()
        try:
            rig.maze.write_text(TWO_PARTS)
            link = BadLink(rig, self.conditions, self.seed)
            self.at_start(link)
            with link.server.entered():
                return {**asyncio.run(self.play(self, link)), "late_s": link.late_s}
        finally:
            rig.doCleanups()


class FarGame(Game):
    """The spectators are on the server's machine, and the client is at the link's other end."""

    def __init__(self, trial, link, maze=None):
        super().__init__(Setup(trial.conditions.round_trip_ms, trial.conditions.jitter_ms,
                               maze=maze or link.server.test.maze,
                               server_flags=("--listen", "any", "--public")), trial.seed)
        self.link, self.numbers, self.loop = link, [], asyncio.get_running_loop()

    async def client_command(self, build, port, home, stack):
        self.spawn(self.watch_key_numbers(port))
        pin = pin_of(pathlib.Path(home) / "certificate.pem")
        self.join = (build / "pacmates", "join", f"{self.link.server.address}:{port}+{pin}")
        return self.link.client.command(*self.join, "--name", "ann", "--ascii")

    async def watch_key_numbers(self, port):
        """Notes each time that the player's course gives back another key."""
        reader, writer = await asyncio.open_connection("127.0.0.1", port, limit=1 << 18)
        with contextlib.closing(writer):
            writer.write(b'{"type":"hello","protocol":1,"role":"spectator","feed":"courses"}\n')
            last, lines = 0, itertools.count()
            async for text in reader:
                at, line = time.monotonic(), json.loads(text)
                if line["type"] == "heartbeat" or next(lines) % 50 == 0:
                    writer.write(b'{"type":"ping","id":1}\n')
                for number in ([course[9] for course in line.get("courses", ()) if course[0] == 0] +
                               [(*turn, 0)[3] for turn in line.get("turns", ()) if turn[0] == 0]):
                    if number != last:
                        self.numbers.append((at, last := number))
                        self.news.set()

    async def start_with_ghosts(self):
        """Until they are out, a picture that stands still is no freeze."""
        await self.start()
        await self.expect(lambda: len(self.figures.hunters) >= 3, "the ghosts")

    async def turn_round(self):
        """Presses a key that is sure to show, and returns its number."""
        count = len(self.numbers)
        self.press("right" if self.truth.own.dir == "left" else "left")
        await self.expect(lambda: len(self.numbers) > count, "a key to act")
        return self.numbers[-1][1]

    def states(self, start):
        return {truth.own.state if truth.own else "away" for truth in since(self.truths, start)}

    def freezes(self, start):
        frames = [next(alike) for _, alike in itertools.groupby(
            since(self.frames, start), lambda frame: (frame.figures.own, frame.figures.hunters))]
        moves = [start, *(frame.at for frame in frames), time.monotonic()]
        return [Freeze(end - began, *(self.link.lanes[way].seconds_out(began - COASTING_S, end)
                                      for way in ("down", "up")))
                for began, end in itertools.pairwise(moves) if end - began >= FREEZE_S]


async def round_of_keys(game, count, first, results):
    """Turns round again and again, without waiting for any key. `first` is the number before the
    first key's. Returns that of a further key, which shows whether the client numbered them all."""
    await asyncio.sleep(KEY_GAPS_S[0])  # for both spectators to have the last key
    presses, way, seen_before = [], game.truth.own.dir, len(game.numbers)
    for _ in range(count):
        await asyncio.sleep(game.random.uniform(*KEY_GAPS_S))
        presses.append(game.press(way := OPPOSITE[way]))
    await game.until(lambda: game.numbers[-1][1] == (first + count) % KEY_NUMBERS, LAST_KEY_S)
    await asyncio.sleep(KEY_GAPS_S[0])
    last = await game.turn_round()
    acts = [(at, (number - first) % KEY_NUMBERS) for at, number in game.numbers[seen_before:]]
    places = [0, *(place for _, place in acts)]
    results["twice"] += [after for before, after in itertools.pairwise(places) if after < before]
    results["lost"] += set(range(1, count + 2)) - set(places)
    if places[-1] == count + 1:  # a key that was overtaken counts until the one that overtook it
        results["key_ms"] += [1000 * (next(at for at, place in acts if place > index) - pressed_at)
                              for index, pressed_at in enumerate(presses)]
    return last


async def press_keys(trial, link):
    async with FarGame(trial, link).in_lobby(trial.build) as game:
        results = {"key_ms": [], "lost": [], "twice": [],
                   "lobby_ms": [1000 * (time.monotonic() - link.log[0].at)]}
        await game.start_with_ghosts()
        start, number = time.monotonic(), await game.turn_round()
        game.loop.call_later(2, game.loop.run_in_executor, None, trial.in_play, link)
        for done in range(0, trial.amount, KEYS_A_ROUND):
            count = min(trial.amount - done, KEYS_A_ROUND)
            number = await round_of_keys(game, count, number, results)
        return {**results, "freezes": game.freezes(start), "seconds": [time.monotonic() - start],
                "away": ["away" in game.states(start)]}


async def press_keys_in_mosh(trial, link):
    log, chance = link.server.folder / "keys", random.Random(trial.seed)
    said = link.server.run("sh", "-c", '"$@" 2>&1', "sh", "mosh-server", "new", "-i",
                           link.server.address, "--", sys.executable, "-c", MOSH_GUEST, log)
    link.server.test.addCleanup(os.kill, int(re.search(r"pid = (\d+)", said)[1]), signal.SIGTERM)
    port, key = re.search(r"MOSH CONNECT (\d+) (\S+)", said).groups()
    with contextlib.closing(ClientTerminal(link.client.command(
            f"MOSH_KEY={key}", "mosh-client", link.server.address, port), (80, 24), "/")) as mosh:
        mosh.see("ready")
        presses, warm_up = [], 10  # mosh paces itself by the round trip, which it must first learn
        for _ in range(warm_up + trial.amount):
            await asyncio.sleep(chance.uniform(*KEY_GAPS_S))
            presses.append(time.monotonic())
            mosh.type("a")
            mosh.drain()
        mosh.wait_for(lambda: log.read_text().count("\n") == len(presses), "the last key")
    return {"key_ms": [1000 * (float(read_at) - pressed_at) for read_at, pressed_at
                       in zip(log.read_text().split(), presses)][warm_up:]}


async def press_turns(trial, link):
    async with FarGame(trial, link).in_lobby(trial.build) as game:
        await game.start_with_ghosts()
        start, landed = time.monotonic(), []
        async for _, has_landed, _ in judge_turns(game):
            landed.append(bool(has_landed))
            if len(landed) == trial.amount:
                return {"landed": landed, "freezes": game.freezes(start),
                        "seconds": [time.monotonic() - start]}


async def move(trial, link):
    """The link changes as the first ghost of `classic` comes out to hunt."""
    async with FarGame(trial, link, "classic").in_lobby(trial.build) as game:
        await game.start()
        await game.turn_round()
        await game.expect(lambda: any(ghost.state != "in_box"
                                      for ghost in game.truth.ghosts.values()), "a ghost")
        await asyncio.sleep(game.random.uniform(0, 1))
        before, count, moved_at = game.truth, len(game.numbers), time.monotonic()
        await asyncio.to_thread(trial.in_play, link)

        def steers():
            return len(game.numbers) > count and game.truth.can_steer()

        while not steers() and time.monotonic() < moved_at + STRANDED_S:
            game.press("right" if game.truth.own.dir == "left" else "left")
            await game.until(steers, 0.2)
        states = game.states(moved_at)
        return {"stranded_s": [time.monotonic() - moved_at], "caught": ["down" in states],
                "away": ["away" in states], "lives": [before.lives - game.truth.lives]}


async def count_bytes(trial, link):
    """Four players share the link and a game of `classic`, and steer at random."""
    async with FarGame(trial, link, "classic").in_lobby(trial.build) as game:
        screens = [game.screen]
        for name in "bo", "cy", "di":
            screens.append(link.client.test.enterContext(contextlib.closing(Screen(
                link.client.command(*game.join, "--name", name), (80, 24), "/", lambda at: None))))
        await game.expect(lambda: len(game.roster) == len(screens), "the others")
        await asyncio.sleep(1)
        for screen in screens:
            screen.type("\r")
        await game.expect(lambda: game.truth.phase == "playing", "the game to start")
        start = time.monotonic()
        while time.monotonic() < start + trial.amount:
            await asyncio.sleep(1 / 3 / len(screens))
            game.random.choice(screens).type(game.random.choice(list(KEYS.values())))
        return {"packets": since(link.log, start),
                "seconds": [len(screens) * (time.monotonic() - start)]}
