"""Servers on one core, each with its load on another, and all measured over the same seconds."""
import contextlib
import json
import os
import socket
import subprocess
import tempfile
import time

from harness import cpu_s, rss_kb

SERVER_CORE, LOAD_CORE = min(os.sched_getaffinity(0)), max(os.sched_getaffinity(0))


class Contender(contextlib.ExitStack):
    """A `server` and, after start_load, a `load`. count() gives what that saw since it last did."""

    def run(self, core, *command, **popen):
        process = self.enter_context(subprocess.Popen(
            [str(word) for word in command], text=True,
            preexec_fn=lambda: os.sched_setaffinity(0, {core}), **popen))
        self.callback(process.kill)
        return process


class Pacmates(Contender):
    def __init__(self, build, feed="courses", link="tls", max_per_ip=0):
        super().__init__()
        self.build, self.feed, self.link, self.max_per_ip = build, feed, link, max_per_ip

    def command(self):
        return (self.build / "pacmates-server", "--port", 0, "--lives", 99,
                "--max-per-ip", self.max_per_ip, "--max-clients", 20000,
                "--data", self.enter_context(tempfile.TemporaryDirectory()))

    def start_server(self):
        self.server = self.run(SERVER_CORE, *self.command(), stdout=subprocess.PIPE,
                               stderr=self.enter_context(tempfile.TemporaryFile()))
        listening = next(line for line in self.server.stdout if "listening on" in line)
        self.port = int(listening.split(":")[-1])

    def start_load(self, players):
        self.load = self.run(LOAD_CORE, self.build / "load", self.port, players, self.feed,
                             self.link, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        if not self.load.stdout.readline():
            raise RuntimeError("The load did not get in.")

    def count(self):
        print(file=self.load.stdin, flush=True)
        return json.loads(self.load.stdout.readline())


class Floor(Pacmates):
    def __init__(self, build, line_bytes):
        super().__init__(build, "full", "plain")
        self.line_bytes = line_bytes

    def command(self):
        return self.build / "floor", self.line_bytes

    def count(self):
        seen = super().count()
        return {**seen, "ticks": seen["lines"]}


class Colyseus(Contender):
    """The folder has Colyseus installed, and two scripts that talk over Node's IPC channel.

    `server.js` serves rooms of four on loopback, and sends {port}. `load.js PORT ROOMS` sends any
    message once those are full, and answers each message with {patches, bytes, gapP99} since the
    one before. Both must exit when the channel closes."""

    def __init__(self, folder):
        super().__init__()
        self.folder = folder

    def run_script(self, core, script, *words):
        ours, theirs = socket.socketpair()
        with ours, theirs:
            ours.settimeout(120)
            process = self.run(
                core, "node", self.folder / script, *words, pass_fds=[theirs.fileno()],
                stdout=subprocess.DEVNULL, env={**os.environ, "NODE_ENV": "production",
                                                "NODE_CHANNEL_FD": str(theirs.fileno())})
            return process, self.enter_context(ours.makefile("rw"))

    def start_server(self):
        self.server, channel = self.run_script(SERVER_CORE, "server.js")
        self.port = json.loads(channel.readline())["port"]

    def start_load(self, players):
        self.load, self.channel = self.run_script(LOAD_CORE, "load.js", self.port, players // 4)
        self.channel.readline()

    def count(self):
        print('"count"', file=self.channel, flush=True)
        seen = json.loads(self.channel.readline())
        return {"lines": seen["patches"], "ticks": seen["patches"], "json_bytes": seen["bytes"],
                "wire_bytes": seen["bytes"], "gap_ms": seen["gapP99"]}


def sample(contender):
    return {"seen": contender.count(), "s": time.monotonic(), "cpu_s": cpu_s(contender.server),
            "load_cpu_s": cpu_s(contender.load), "kb": rss_kb(contender.server)}


def figures(before, after, idle_kb, players):
    """Rates are for one player and one second."""
    seen, seconds = after["seen"], after["s"] - before["s"]
    core = (after["cpu_s"] - before["cpu_s"]) / seconds
    rates = {name: seen[name] / seconds / players
             for name in ("lines", "ticks", "json_bytes", "wire_bytes")}
    return {**seen, **rates, "core": core, "tick_us": core * 1e6 / players / rates["ticks"],
            "load_core": (after["load_cpu_s"] - before["load_cpu_s"]) / seconds,
            "kb": (after["kb"] - idle_kb) / players, "growth_kb": after["kb"] - before["kb"]}


def measure(contenders, players, warm_up_s, seconds):
    """The figures of each, with that many players of its own."""
    with contextlib.ExitStack() as stack:
        for contender in contenders:
            stack.enter_context(contender).start_server()
        idle_kb = [rss_kb(contender.server) for contender in contenders]
        for contender in contenders:
            contender.start_load(players)
        time.sleep(warm_up_s)
        before = list(map(sample, contenders))
        time.sleep(seconds)
        after = list(map(sample, contenders))
    return [figures(*samples, players) for samples in zip(before, after, idle_kb)]
