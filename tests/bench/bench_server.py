"""The server on one core, with its load on another, on loopback.

  cost=N      N players: CPU and traffic, beside the send floor on the same core at once
  delivery=N  N players: how evenly lines come, how soon a key shows, and memory, on a whole core
  capacity=N  from N players up, with TLS and courses, until the core is full; then an overload
  peer=N      N players: the server, the floor and Colyseus at once. It needs --colyseus
  seats=N     quick play among N rooms that are full, beside the same among 10
  idle=N      N seconds with nobody there
  churn=N     N connects and drops
  pests=N     N seconds of each kind of pest, beside one quiet player
"""
import contextlib
import functools
import json
import os
import pathlib
import resource
import socket
import subprocess
import sys
import time
from statistics import median

import contenders
from contenders import Colyseus, Floor, Pacmates
from harness import command_line, cpu_s, print_head, print_row, rss_kb, verdict
from pests import KINDS, line

TICK_MS = 1000 / 30
AIMED_PLAYERS = 3500
# The most that each may take: CPU as a multiple of the floor's, and bytes a second.
AIMS = {("full", "plain"): (1.25, 10000),
        ("courses", "plain"): (0.70, 900),
        ("courses", "tls"): (0.70, 950)}
MOST_PLAIN_KB, MOST_TLS_KB = 8, 23
SEATS, FEW_ROOMS, TIMED_TEAMS = 4, 10, 500


def measure(options, players, *servers):
    return contenders.measure(servers, players, options.warm_up, options.seconds)


@functools.cache
def full_line_bytes(build):
    (run,) = contenders.measure([Pacmates(build, "full", "plain")], 40, 4, 1)
    return round(run["json_bytes"] / run["lines"])


def floor(options):
    return Floor(options.build, full_line_bytes(options.build))


def keeps_up(run):
    return run["ticks"] >= 29.8 and not run["dropped"]


def medians(runs):
    return {key: median(run[key] for run in runs) for key in runs[0]}


def cost(options, players):
    print_head("Feed", "Link", "CPU a player and tick", "Floor", "Ratio", "Its range",
               "Ticks a second", "Lines a second", "JSON a player", "On the link", "Players down")
    aims = {}
    for (feed, link), (most_ratio, most_bytes) in AIMS.items():
        pairs = [measure(options, players, Pacmates(options.build, feed, link), floor(options))
                 for _ in range(options.rounds)]
        ours, least = map(medians, zip(*pairs))
        ratios = [run["tick_us"] / floor_run["tick_us"] for run, floor_run in pairs]
        print_row(feed, link, f"{ours['tick_us']:.2f} µs", f"{least['tick_us']:.2f} µs",
                  f"{median(ratios):.2f}", f"{min(ratios):.2f} to {max(ratios):.2f}",
                  f"{ours['ticks']:.2f}", f"{ours['lines']:.1f}", f"{ours['json_bytes']:.0f} B/s",
                  f"{ours['wire_bytes']:.0f} B/s", f"{ours['down']:.0%}")
        met = {"CPU": median(ratios) <= most_ratio, "traffic": ours["wire_bytes"] <= most_bytes,
               "tick rate": all(keeps_up(run) for pair in pairs for run in pair)}
        aims |= {f"{aim} ({feed}, {link})": is_met for aim, is_met in met.items()}
    return aims


def delivery(options, players):
    print_head("Server", "Ticks a second", "Gap between lines, p99", "Key to line, p99",
               "Keys timed", "RSS a player")

    def row(label, server):
        (run,) = measure(options, players, server)
        print_row(label, f"{run['ticks']:.2f}", f"{run['gap_ms']:.1f} ms",
                  f"{run['key_ms']:.1f} ms" if run["keys"] else "", run["keys"],
                  f"{run['kb']:.1f} kB")
        return run

    least = row("floor", floor(options))
    full = row("full, plain", Pacmates(options.build, "full", "plain"))
    courses = row("courses, tls", Pacmates(options.build))
    return {"gaps": full["gap_ms"] <= 1.2 * least["gap_ms"],
            "memory": full["kb"] <= MOST_PLAIN_KB and courses["kb"] <= MOST_TLS_KB,
            "delivery": keeps_up(full) and keeps_up(courses),
            "keys": all(run["keys"] and run["key_ms"] <= TICK_MS + 5 for run in (full, courses))}


def capacity(options, first):
    print_head("Players", "Ticks a second", "Server's core", "Load's core", "Key to line, p99",
               "Dropped", "RSS a player", "RSS growth")

    def row(players):
        (run,) = measure(options, players, Pacmates(options.build))
        print_row(players, f"{run['ticks']:.2f}", f"{run['core']:.0%}", f"{run['load_core']:.0%}",
                  f"{run['key_ms']:.1f} ms", run["dropped"], f"{run['kb']:.1f} kB",
                  f"{run['growth_kb']:.0f} kB")
        return run

    held = 0
    for players in range(first, 2 * first + 1, max(first // 7, 1)):
        run = row(players)
        # A player whose keys wait for more than a further tick is not being served.
        if not (keeps_up(run) and run["keys"] and run["key_ms"] <= 2 * TICK_MS):
            break
        held = players
    descriptors, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    overload = row(min(players * 3 // 2, descriptors // 2 - 50))  # the load has two a player
    return {f"{AIMED_PLAYERS} players on one core": held >= AIMED_PLAYERS,
            "overload": not overload["dropped"] and overload["keys"] > 0}


def peer(options, players):
    if not options.colyseus:
        print("\nColyseus is left out, since no folder was given for it.")
        return {}
    runs = measure(options, (players + 3) // 4 * 4, Colyseus(options.colyseus), floor(options),
                   Pacmates(options.build))
    theirs, least, ours = runs
    print_head("Server", "CPU a player and tick", "× floor", "Ticks a second", "On the link",
               "RSS a player")
    for label, run in zip(("Colyseus, plain", "floor", "courses, tls"), runs):
        print_row(label, f"{run['tick_us']:.2f} µs", f"{run['tick_us'] / least['tick_us']:.2f}",
                  f"{run['ticks']:.2f}", f"{run['wire_bytes']:.0f} B/s", f"{run['kb']:.1f} kB")
    ratios = {what: ours[key] / theirs[key]
              for what, key in (("CPU", "tick_us"), ("traffic", "wire_bytes"), ("memory", "kb"))}
    print("Ours over Colyseus's: " + ", ".join(f"{what} {x:.2f}" for what, x in ratios.items()))
    return {f"less {what} than Colyseus": ratio < 1 for what, ratio in ratios.items()}


def take_seat(stack, ours):
    """Returns the connection, and the microseconds from its hello to the welcome."""
    link = stack.enter_context(socket.create_connection(("127.0.0.1", ours.port), timeout=10))
    started = time.perf_counter()
    link.sendall(line("hello", protocol=1))
    reply = link.recv(65536)
    waited_us = (time.perf_counter() - started) * 1e6
    if not reply.startswith(b'{"type":"welcome"'):
        raise RuntimeError(f"No seat: {reply!r}")
    return link, waited_us


def seat_a_team(ours):
    """Four come and go: one opens a room, and three find it. Returns the first and last wait."""
    with contextlib.ExitStack() as stack:
        links, waits_us = zip(*(take_seat(stack, ours) for _ in range(SEATS)))
        for link in links:
            link.sendall(line("leave"))
            while link.recv(65536):
                pass
    return waits_us[0], waits_us[-1]


def seats(options, most_rooms):
    print_head("Rooms", "Hello to welcome, in a new room", "In a room with a free seat")
    with contextlib.ExitStack() as stack:
        servers = {rooms: stack.enter_context(Pacmates(options.build))
                   for rooms in (FEW_ROOMS, most_rooms)}
        for rooms, ours in servers.items():
            ours.start_server()
            for _ in range(rooms * SEATS):
                take_seat(stack, ours)
        waits = {rooms: [] for rooms in servers}
        for _ in range(TIMED_TEAMS):  # by turns, so that both meet the same noise
            for rooms, ours in servers.items():
                time.sleep(0.005)
                waits[rooms].append(seat_a_team(ours))
    usual = {rooms: [median(column) for column in zip(*waits[rooms])] for rooms in servers}
    for rooms, row in usual.items():
        print_row(rooms, *(f"{wait_us:.0f} µs" for wait_us in row))
    return {"seats": all(many <= 1.2 * few
                         for few, many in zip(usual[FEW_ROOMS], usual[most_rooms]))}


def idle(options, seconds):
    with Pacmates(options.build) as ours:
        ours.start_server()
        time.sleep(1)
        start_s = cpu_s(ours.server)
        time.sleep(seconds)
        used_ms = (cpu_s(ours.server) - start_s) * 1000
    print(f"\nIdle: {used_ms:.2f} ms of CPU in {seconds} s")
    return {"idle": used_ms < seconds}


def churn(options, count):
    print_head("Connects and drops", "RSS", "Descriptors")
    sizes = []
    with Pacmates(options.build) as ours:
        ours.start_server()
        for number in range(1, count + 1):
            with socket.create_connection(("127.0.0.1", ours.port), timeout=10) as link:
                link.sendall(b'{"type":"hello","protocol":1,"room":"r%d"}\n' % number)
                link.recv(1)
            time.sleep(0.001)
            if number % max(count // 4, 1) == 0:
                time.sleep(1)
                sizes.append(rss_kb(ours.server))
                print_row(number, f"{sizes[-1]:.0f} kB",
                          len(os.listdir(f"/proc/{ours.server.pid}/fd")))
    return {"churn": sizes[-1] <= sizes[0] * 1.1}


def watch_quiet_room(link, seconds):
    """The longest wait for a tick, and for the answer to a ping, in ms."""
    gaps, answers = [], []
    started = ticked = pinged = time.monotonic()
    for text in link.makefile("rb"):
        now, message = time.monotonic(), json.loads(text)
        if message["type"] == "pong":
            answers.append(now - pinged)
        elif message["type"] in ("tick", "snapshot"):
            gaps.append(now - ticked)
            ticked = now
        if now - pinged > 0.4:
            link.sendall(line("ping", id=0))
            pinged = now
        if now - started > seconds:
            return 1000 * max(gaps), 1000 * max(answers)


def pests(options, seconds):
    print_head("Pest", "Longest gap between ticks", "Longest wait for a pong", "Server's core")
    aims = {}
    for kind in KINDS:
        with Pacmates(options.build, max_per_ip=32) as ours:
            ours.start_server()
            pest = ours.run(contenders.LOAD_CORE, sys.executable, "-B",
                            pathlib.Path(__file__).with_name("pests.py"), kind, ours.port, seconds,
                            stdout=subprocess.PIPE)
            link = ours.enter_context(socket.create_connection(("127.0.0.1", ours.port), 30))
            link.sendall(line("hello", protocol=1) + line("ready"))
            pest.stdout.readline()
            start_s = cpu_s(ours.server)
            gap_ms, pong_ms = watch_quiet_room(link, seconds)
            print_row(kind, f"{gap_ms:.0f} ms", f"{pong_ms:.0f} ms",
                      f"{(cpu_s(ours.server) - start_s) / seconds:.0%}")
            aims[f"ticks beside {kind}"] = gap_ms <= 100
    return aims


def main():
    parser = command_line(__doc__, {cost: 600, delivery: 1000, capacity: AIMED_PLAYERS, peer: 400,
                                    seats: 1000, idle: 5, churn: 10000, pests: 10})
    parser.add_argument("--colyseus", type=pathlib.Path, metavar="DIR",
                        help="laid out as contenders.py says")
    for flag, default, most, meaning in (("--warm-up", 10, 120, "seconds before a measurement"),
                                         ("--seconds", 10, 300, "the length of one"),
                                         ("--rounds", 3, 25, "of each row of cost")):
        parser.add_argument(flag, type=int, choices=range(1, most + 1), default=default,
                            metavar="N", help=f"{meaning} ({default})")
    options = parser.parse_args()
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    return verdict([part(options, amount) for part, amount in options.parts])


if __name__ == "__main__":
    sys.exit(main())
