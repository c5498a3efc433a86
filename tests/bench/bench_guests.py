"""Guests who come with OpenSSH, judged by what their terminals show and what their processes cost.

  login=N   N logins on loopback, from the start of ssh to the lobby
  cost=N    N seconds of a guest's play at 80x24 beside three bots: memory, bytes and CPU
  turns=N   N turns pressed on a junction at 80 ms: do they land?
  slow=N    N keys on a connection of 3 kB/s, from the press to the server's line and to the screen
  crowd=N   N seconds of 50 guests' play, on one core with the server
"""
import asyncio
import contextlib
import json
import os
import pathlib
import random
import re
import socket
import subprocess
import sys
import tempfile
import time
from statistics import median
from types import SimpleNamespace

from bench_client import LOST_KEY_S, collect, judge_turns
from game import KEYS, Game, Setup, ssh_command
from harness import ClientTerminal, command_line, cpu_s, print_head, print_row, verdict
from pilot import OPPOSITE

CROWD = 50


def guests_of(server):
    pids = pathlib.Path(f"/proc/{server.pid}/task/{server.pid}/children").read_text().split()
    return [SimpleNamespace(pid=int(pid)) for pid in pids]


def private_mb(process):
    status = pathlib.Path(f"/proc/{process.pid}/status").read_text()
    return int(re.search(r"RssAnon:\s*(\d+)", status)[1]) * 1024 / 1e6


@contextlib.contextmanager
def serving(options, *before):
    with tempfile.TemporaryDirectory() as home, subprocess.Popen(
            [*before, options.build / "pacmates-server", "--port", "0", "--data", home,
             "--lives", "99", "--max-per-ip", "0"],
            stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            yield server, int(server.stdout.readline().split(":")[1]), home
        finally:
            server.kill()


async def login(options, count):
    times = []
    with serving(options) as (_, port, home):
        for number in range(count):
            start = time.monotonic()
            with contextlib.closing(ClientTerminal(ssh_command(port, f"room{number}"), (80, 24),
                                                   home)) as terminal:
                while b"LOBBY" not in terminal.output:
                    terminal.type(b"\x1b[0n" * terminal.read(LOST_KEY_S).count(b"\x1b[5n"))
                    assert time.monotonic() < start + LOST_KEY_S, terminal.output
                times.append(1000 * (time.monotonic() - start))
    print_head("Logins", "From ssh to the lobby, median", "Longest")
    print_row(count, f"{median(times):.0f} ms", f"{max(times):.0f} ms")
    return {"login": median(times) <= 300}


async def cost(options, seconds):
    game = Game(Setup(bots=3, ascii=False, ssh=True), options.seed)
    async with game.in_lobby(options.build):
        await game.start()
        (guest,) = guests_of(game.server)
        start, start_cpu_s, start_bytes = time.monotonic(), cpu_s(guest), game.bytes_down
        start_frames = game.frame_count
        for quarter in range(1, 4 * seconds + 1):
            await asyncio.sleep(start + quarter / 4 - time.monotonic())
            game.press(game.random.choice(list(KEYS)))
        core = (cpu_s(guest) - start_cpu_s) / seconds
        kb_s, memory = (game.bytes_down - start_bytes) / seconds / 1000, private_mb(guest)
    print_head("A guest at 80x24: private memory", "Sent by ssh", "Of a core", "Frames a second")
    print_row(f"{memory:.1f} MB", f"{kb_s:.1f} kB/s", f"{core:.2%}",
              f"{(game.frame_count - start_frames) / seconds:.0f}")
    return {"memory": memory <= 3, "bytes": kb_s <= 6, "CPU": core <= 0.01}


async def turns(options, count):
    results = await collect(options, Setup(80, 10, ssh=True), judge_turns, count)
    judged = [landed for _, landed, _ in results if landed is not None]
    print_head("Turns at 80 ± 10 ms", "Land", "Left out, as play stopped first")
    print_row(len(judged), sum(judged), count - len(judged))
    return {"turns land": sum(judged) >= 0.95 * len(judged)}


async def time_keys(game):
    """The player runs to and fro, and types a word now and then, to show how old the screen is."""
    await asyncio.sleep(5)  # for the connection's buffers to fill
    while True:
        await asyncio.sleep(game.random.uniform(1.1, 1.3))
        if not game.truth.can_steer():
            continue
        way, word = OPPOSITE[game.truth.own.dir], "%06x" % game.random.getrandbits(24)
        pressed_at = game.press(way)
        await game.until(lambda: game.truth.own.dir == way or not game.truth.can_steer(),
                         LOST_KEY_S)
        to_server_ms, typed_at = 1000 * (game.truth.at - pressed_at), time.monotonic()
        if game.truth.can_steer():
            game.screen.type("t" + word)
            while word not in game.screen.text() and time.monotonic() < typed_at + LOST_KEY_S:
                await asyncio.sleep(0.005)
            game.screen.type("\x15\r")
            yield to_server_ms, 1000 * (time.monotonic() - typed_at)


async def slow(options, count):
    setup = Setup(bots=3, ascii=False, ssh=True, bytes_a_second=3000)
    to_server, to_screen = zip(*await collect(options, setup, time_keys, count))
    print_head("Keys at 3 kB/s", "To the server's line, median", "To the screen, median", "Longest")
    print_row(count, f"{median(to_server):.0f} ms", f"{median(to_screen):.0f} ms",
              f"{max(to_screen):.0f} ms")
    # A frame takes 0.2 s here. A backlog would grow by most of a second in each second.
    return {"no backlog": median(to_screen) <= 1000}


def ticks(port):
    with socket.create_connection(("127.0.0.1", port)) as link, link.makefile() as lines:
        link.sendall(b'{"type":"query","protocol":1,"topic":"status"}\n')
        return json.loads(lines.readline())["ticks"]


async def crowd(options, seconds):
    """Two guests share each room."""
    core = str(min(os.sched_getaffinity(0)))
    steering, loop = random.Random(options.seed), asyncio.get_running_loop()
    with serving(options, "taskset", "-c", core) as (server, port, home), \
            contextlib.ExitStack() as stack:
        def answer(terminal):
            terminal.type(b"\x1b[0n" * terminal.read().count(b"\x1b[5n"))

        terminals = []
        for number in range(CROWD):
            terminal = ClientTerminal(ssh_command(port, f"room{number // 2}"), (80, 24), home)
            terminals.append(stack.enter_context(contextlib.closing(terminal)))
            loop.add_reader(terminal.master, answer, terminal)
            stack.callback(loop.remove_reader, terminal.master)
            async with asyncio.timeout(LOST_KEY_S):
                while b"LOBBY" not in terminal.output:
                    await asyncio.sleep(0.01)
        for terminal in terminals:
            terminal.type("\r")
        await asyncio.sleep(4)
        everybody = [server, *guests_of(server)]
        start, start_cpu_s, start_ticks = time.monotonic(), sum(map(cpu_s, everybody)), ticks(port)
        for terminal in terminals:
            terminal.output.clear()
        while time.monotonic() < start + seconds:
            for terminal in terminals:
                terminal.type(steering.choice(list(KEYS.values())))
            await asyncio.sleep(0.25)
        load = (sum(map(cpu_s, everybody)) - start_cpu_s) / (time.monotonic() - start)
        rate = (ticks(port) - start_ticks) / (time.monotonic() - start)
        least = min(len(each.output) for each in terminals) / seconds / 1000
    print_head("Guests", "Of the core, with the server", "Ticks a second", "Least drawn")
    print_row(len(everybody) - 1, f"{load:.0%}", f"{rate:.1f}", f"{least:.1f} kB/s")
    return {"50 guests": len(everybody) == CROWD + 1 and load < 1 and rate >= 29.5 and least > 1}


def main():
    parser = command_line(__doc__, {login: 30, cost: 20, turns: 300, slow: 40, crowd: 15})
    parser.add_argument("--games", type=int, choices=range(1, 17), default=6, metavar="N",
                        help="how many games to sample at once (6)")
    parser.add_argument("--seed", type=int, default=1, metavar="N")
    options = parser.parse_args()
    return verdict([asyncio.run(part(options, amount)) for part, amount in options.parts])


if __name__ == "__main__":
    sys.exit(main())
