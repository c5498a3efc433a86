"""The server beside the send floor, on loopback, with the server on one core and its load on
another. Usage: bench_server.py [cost] [capacity] [idle] [churn]; all of them by default."""
import contextlib
import json
import os
import pathlib
import resource
import socket
import statistics
import subprocess
import sys
import tempfile
import time

BUILD = pathlib.Path(os.environ["PACMATES_BUILD"])
CORES = sorted(os.sched_getaffinity(0))
WARM_UP_S, MEASURE_S, ROUNDS = 10, 10, 3
TICK_MS = 1000 / 30


@contextlib.contextmanager
def running(command, core, **popen):
    with subprocess.Popen([str(word) for word in command], stdout=subprocess.PIPE, text=True,
                          preexec_fn=lambda: os.sched_setaffinity(0, {core}), **popen) as process:
        try:
            yield process
        finally:
            process.kill()


@contextlib.contextmanager
def serving(floor_line_bytes=None):
    with tempfile.TemporaryDirectory() as data:
        command = [BUILD / "floor", floor_line_bytes] if floor_line_bytes else [
            BUILD / "pacmates-server", "--port", 0, "--data", data, "--lives", 99,
            "--max-per-ip", 0, "--max-clients", 20000]
        with open(f"{data}/log", "w") as log, running(command, CORES[0], stderr=log) as server:
            server.port = int(server.stdout.readline().rsplit(":", 1)[1])
            yield server


def cpu_s(process):
    return time.clock_gettime(~process.pid << 3 | 2)  # Linux's clock for all of its threads


def rss_kb(process):
    pages = pathlib.Path(f"/proc/{process.pid}/statm").read_text().split()[1]
    return int(pages) * resource.getpagesize() / 1024


def measure(players, floor_line_bytes=None):
    with serving(floor_line_bytes) as server:
        idle_kb = rss_kb(server)
        command = [BUILD / "load", server.port, players, 2 if floor_line_bytes else WARM_UP_S,
                   MEASURE_S]
        with running(command, CORES[-1], stdin=subprocess.PIPE) as load:
            load.stdout.readline()
            start_s, start_kb = cpu_s(server), rss_kb(server)
            run = json.loads(load.stdout.readline())
            used_s, end_kb = cpu_s(server) - start_s, rss_kb(server)
    return {**run, "us": used_s * 1e6 / run["lines"], "core": used_s / run["seconds"],
            "hz": run["lines"] / run["seconds"] / players, "kb": (end_kb - idle_kb) / players,
            "all_kb": end_kb / players, "growth_kb": end_kb - start_kb,
            "kb_s": run["bytes"] / run["seconds"] / players / 1000}


def beside_floor(players, rounds):
    """Medians of runs that take turns, so that both meet the same noise."""
    runs = []
    for _ in range(rounds):
        ours = measure(players)
        floor = measure(players, round(ours["bytes"] / ours["lines"]))
        runs.append({**ours, "floor_us": floor["us"], "ratio": ours["us"] / floor["us"],
                     "floor_gap_ms": floor["gap_ms"]})
    return {key: statistics.median(run[key] for run in runs) for key in runs[0]}


def cost():
    print("| Players | CPU, us a line | Floor | Ratio | Hz | Gap p99, ms | Floor | Key p99, ms "
          "| RSS growth, kB a player | kB/s a player |")
    for players in (100, 252, 500, 1000):
        run = beside_floor(players, ROUNDS if players == 1000 else 1)
        print("| {} | {us:.2f} | {floor_us:.2f} | {ratio:.2f} | {hz:.2f} | {gap_ms:.1f} "
              "| {floor_gap_ms:.1f} | {key_ms:.1f} | {kb:.1f} | {kb_s:.2f} |"
              .format(players, **run), flush=True)
    print("At 1000: {core:.0%} of a core, {all_kb:.1f} kB of all RSS a player, "
          "{keys:.0f} keys timed".format(**run))
    return {"CPU": run["ratio"] <= 1.25, "delivery": run["hz"] >= 29.9 and not run["dropped"],
            "gaps": run["gap_ms"] <= 1.2 * run["floor_gap_ms"], "memory": run["kb"] <= 8,
            "traffic": run["kb_s"] <= 10, "keys": run["keys"] and run["key_ms"] <= TICK_MS + 5}


def capacity():
    """Adds players until the rate falls, and then overloads the server by half as much again."""
    print("| Players | Hz | Server's core | Load's core | Key p99, ms | Dropped | RSS change, kB |")

    def row(players):
        run = measure(players)
        print("| {} | {hz:.2f} | {core:.0%} | {load_cpu:.0%} | {key_ms:.1f} | {dropped} "
              "| {growth_kb:.0f} |".format(players, **run), flush=True)
        return run

    players = 1500
    while row(players)["hz"] >= 29.8 and players < 10000:
        players += 500
    overload = row(players * 3 // 2)
    return {"overload": not overload["dropped"] and overload["keys"] > 0}


def idle():
    with serving() as server:
        time.sleep(1)
        start_s = cpu_s(server)
        time.sleep(5)
        used_ms = (cpu_s(server) - start_s) * 1000
    print(f"Idle: {used_ms:.2f} ms of CPU in 5 s")
    return {"idle": used_ms < 5}


def churn():
    print("| Connects and drops | RSS, kB | Descriptors |")
    sizes = []
    with serving() as server:
        for number in range(1, 10001):
            with socket.create_connection(("127.0.0.1", server.port), timeout=10) as link:
                link.sendall(b'{"type":"hello","protocol":1,"room":"r%d"}\n' % number)
                link.recv(1)
            time.sleep(0.001)
            if number % 2500 == 0:
                time.sleep(1)
                sizes.append(rss_kb(server))
                descriptors = len(os.listdir(f"/proc/{server.pid}/fd"))
                print(f"| {number} | {sizes[-1]:.0f} | {descriptors} |")
    return {"churn": sizes[-1] <= sizes[0] * 1.1}


def main():
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    parts = {part.__name__: part for part in (cost, capacity, idle, churn)}
    missed = [aim for name in sys.argv[1:] or parts
              for aim, met in parts[name]().items() if not met]
    print("Missed: " + ", ".join(missed) if missed else "Every aim is met.")
    return bool(missed)


if __name__ == "__main__":
    sys.exit(main())
