"""The real client's sound, on a mock device that keeps time.

ALSA's `file` device holds back one buffer of samples, as a card does, and passes the rest to a
socket that is read at 48 kHz. A sound has started when it leaves that buffer.

  delay=N   N callouts, from the key, by way of the server, to the start of their sound
  cost=N    N seconds a row of the CPU of the client and its speaker
"""
import contextlib
import pathlib
import queue
import random
import socket
import sys
import tempfile
import threading
import time
from statistics import median

from bench_screen import client, game, steer
from harness import command_line, percentile, print_head, print_row, verdict

BYTES_A_MS = 48 * 2 * 2


class Device:
    """`starts` gets the time of each sound that follows a tenth of a second of silence."""

    def __init__(self, link):
        self.link, self.starts = link, queue.Queue()

    def run(self):
        due = heard_at = 0
        while waiting := self.link.recv(1 << 16, socket.MSG_PEEK):
            now = time.monotonic()
            if waiting.strip(b"\0"):
                if now - heard_at > 0.1:
                    self.starts.put(now)
                heard_at = now
            due = max(due, now - 0.02) + len(self.link.recv(2 * BYTES_A_MS)) / BYTES_A_MS / 1000
            time.sleep(max(due - time.monotonic(), 0))


@contextlib.contextmanager
def device():
    """Yields it, and the arguments that give it to a client."""
    ours, theirs = socket.socketpair()
    theirs.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 1)  # as little as there can be
    with ours, theirs, tempfile.TemporaryDirectory() as folder:
        path = pathlib.Path(folder, "alsa.conf")
        path.write_text("pcm.!default { type file slave.pcm { type null } "
                        f"file {theirs.fileno()} format raw }}")
        mock = Device(ours)
        thread = threading.Thread(target=mock.run)
        thread.start()
        try:
            yield mock, {"alsa_config": path, "pass_fds": [theirs.fileno()]}
        finally:
            theirs.shutdown(socket.SHUT_WR)
            thread.join()


def delay(options, count):
    print_head("Key to sound", "Callouts", "Median", "p90", "Longest")
    aims = {}
    with device() as (mock, wiring), client(options, ["solo"], **wiring) as terminal:
        terminal.type_for(b"", b"Enter")
        for label, gap_s, samples in (("While it plays", 1.5, count),
                                      ("After a rest", 4, count // 4)):
            times = []
            for _ in range(samples + 1):
                terminal.run(gap_s + random.random() / 10)
                pressed_at = time.monotonic()
                terminal.type_for(b"1", b"")
                times.append(1000 * (mock.starts.get(timeout=10) - pressed_at))
            times = times[1:] or times  # the first found the device in the other state
            print_row(label, len(times), *(f"{ms:.0f} ms" for ms in
                                           (median(times), percentile(times, 90), max(times))))
            aims[f"sound: {label.lower()}"] = percentile(times, 90) <= 50
    return aims


def core_in_play(options, seconds, **wiring):
    with game(options, "cells", (80, 24), **wiring) as terminal:
        before_s = terminal.cpu_s()
        steer(terminal, seconds)
        return (terminal.cpu_s() - before_s) / seconds


def cost(options, seconds):
    print_head("At 80x24", "Of a core")
    with device() as (_, wiring):
        with client(options, ["solo"], **wiring) as terminal:
            terminal.type_for(b"", b"Enter")
            terminal.type_for(b"1", b"help!")
            terminal.run(4)
            before_s = terminal.cpu_s()
            terminal.run(seconds)
            idle = (terminal.cpu_s() - before_s) / seconds
        print_row("Lobby, with a device", f"{idle:.2%}")
        loud = core_in_play(options, seconds, **wiring)
    print_row("Play, with a device", f"{loud:.2%}")
    print_row("Play, with none", f"{core_in_play(options, seconds):.2%}")
    return {"idle with sound": idle <= 0.001, "CPU with sound": loud <= 0.015}


def main():
    options = command_line(__doc__, {delay: 40, cost: 20}).parse_args()
    return verdict([part(options, amount) for part, amount in options.parts])


if __name__ == "__main__":
    sys.exit(main())
