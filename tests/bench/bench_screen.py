"""What each way of drawing costs the real client: its CPU, and its bytes to the terminal.

It plays with three bots and steers at random, on a pseudo-terminal that answers as a real one does.

  cells=N  kitty=N  sixel=N   N seconds a row
  lag=N                       N seconds behind a buffer with no limit that gives out 10 kB/s
  seek=N                      opens a recording of N minutes, and seeks in it
"""
import contextlib
import itertools
import math
import pathlib
import random
import re
import sys
import tempfile
import time
from statistics import median
from types import SimpleNamespace

from harness import ClientTerminal, command_line, cpu_s, print_head, print_row, verdict

CELL_WIDTH, CELL_HEIGHT = 10, 20
CAUGHT_UP = {b"\033[5n": b"\033[0n"}
CELL_SIZE = {b"\033[16t": b"\033[6;%d;%dt" % (CELL_HEIGHT, CELL_WIDTH)}
ANSWERS = {
    "cells": CAUGHT_UP | {b"\033[c": b"\033[?62;22c"},
    "kitty": CAUGHT_UP | CELL_SIZE | {b"a=q": b"\033_Gi=1;OK\033\\", b"\033[c": b"\033[?62;22c"},
    "sixel": CAUGHT_UP | CELL_SIZE | {b"\033[c": b"\033[?62;4;22c"},
}
UPLOAD = re.compile(rb"\033_G[^;\033]*m=[01];[^\033]*\033\\")
TURN_S, SIP_S = 0.25, 0.005
PATIENCE_S = 60


class AnsweringTerminal(ClientTerminal):
    def __init__(self, answers, *arguments, **options):
        super().__init__(*arguments, **options)
        self.answers, self.answered_to = answers, 0
        self.questions = re.compile(b"|".join(map(re.escape, answers)))
        self.drawn_to, self.drawn_at, self.bytes_a_second = 0.0, time.monotonic(), math.inf

    def cpu_s(self):
        """The client's and its speaker's, but not that of its server."""
        pid = self.process.pid
        children = pathlib.Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
        return cpu_s(self.process) + sum(
            cpu_s(SimpleNamespace(pid=int(child))) for child in children
            if b"--speaker" in pathlib.Path(f"/proc/{child}/cmdline").read_bytes())

    def answer(self, wait_s):
        """Takes all that comes, and answers the questions that it has had time to get to."""
        behind = self.drawn_to < len(self.output)
        self.read(min(max(wait_s, 0), SIP_S if behind else 1))
        start = max(int(self.drawn_to) - max(map(len, self.answers)), self.answered_to)
        busy_s = time.monotonic() - self.drawn_at if behind else 1e-6
        self.drawn_to = min(self.drawn_to + busy_s * self.bytes_a_second, len(self.output))
        self.drawn_at = time.monotonic()
        for question in self.questions.finditer(self.output, start, int(self.drawn_to)):
            self.type(self.answers[bytes(question[0])])
            self.answered_to = question.end()

    def run(self, seconds):
        end = time.monotonic() + seconds
        while time.monotonic() < end:
            self.answer(end - time.monotonic())

    def type_for(self, keys, text):
        """Returns how long it took to show, in milliseconds."""
        start, seen = time.monotonic(), len(self.output)
        self.type(keys)
        while text not in self.output[seen:]:
            if time.monotonic() > start + PATIENCE_S:
                sys.exit(f"The client never wrote {text!r}.")
            self.answer(1)
        return 1000 * (time.monotonic() - start)


@contextlib.contextmanager
def client(options, words, kind="cells", size=(80, 24), **wiring):
    command = [options.build / "pacmates", *words]
    with tempfile.TemporaryDirectory() as home, contextlib.closing(
            AnsweringTerminal(ANSWERS[kind], command, size, home, **wiring)) as terminal:
        try:
            yield terminal
        finally:
            terminal.hang_up()
            terminal.process.terminate()  # so that it stops its server, and ends its recording
            terminal.process.wait()


@contextlib.contextmanager
def game(options, kind, size, *flags, **wiring):
    words = ["solo", "--seed", "1", "--lives", "99", "--maze", "classic", *flags]
    with client(options, words, kind, size, **wiring) as terminal:
        terminal.type_for(b"", b"Enter")
        for _ in range(3):
            terminal.type_for(b"b", b"bot")
            terminal.run(TURN_S)
        terminal.type_for(b"\r", b"READY")
        terminal.run(6)  # the countdown, and then the ghosts come out
        yield terminal


def steer(terminal, seconds):
    """Returns how many bytes were waiting to be drawn after each turn."""
    turns, backlogs = random.Random(1), []
    for _ in range(round(seconds / TURN_S)):
        terminal.type(turns.choice([b"w", b"a", b"s", b"d"]))
        terminal.run(TURN_S)
        backlogs.append(len(terminal.output) - terminal.drawn_to)
    return backlogs


def cost(options, kind, seconds, rows):
    """Each row is a size, and its aims in kB/s and percent of a core."""
    print_head(kind.capitalize(), "To the terminal", "Uploads besides", "Of a core")
    aims = {}
    for size, most_kb_s, most_percent in rows:
        with game(options, kind, size) as terminal:
            start_cpu_s, start = terminal.cpu_s(), len(terminal.output)
            steer(terminal, seconds)
            core = (terminal.cpu_s() - start_cpu_s) / seconds
        sent = terminal.output[start:]
        uploaded = sum(map(len, UPLOAD.findall(sent)))
        kb_s, label = (len(sent) - uploaded) / seconds / 1000, "%dx%d" % size
        print_row(label, f"{kb_s:.1f} kB/s", f"{uploaded / 1000:.0f} kB", f"{core:.2%}")
        aims[f"bytes of {kind} at {label}"] = kb_s <= most_kb_s
        aims[f"CPU of {kind} at {label}"] = 100 * core <= most_percent
    return aims


def cells(options, seconds):
    return cost(options, "cells", seconds, [((80, 24), 15, 1.5), ((160, 50), 50, 3)])


def kitty(options, seconds):
    return cost(options, "kitty", seconds, [((80, 24), 40, 2), ((160, 50), 40, 2)])


def sixel(options, seconds):
    return cost(options, "sixel", seconds, [((80, 24), 150, 5)])


def lag(options, seconds):
    with game(options, "cells", (160, 50)) as terminal:
        terminal.bytes_a_second = 10_000
        lags_ms = [1000 * backlog / terminal.bytes_a_second for backlog in steer(terminal, seconds)]
    print_head("At 10 kB/s", "The picture's lag, median", "The worst")
    print_row("160x50", f"{median(lags_ms):.0f} ms", f"{max(lags_ms):.0f} ms")
    return {"lag": median(lags_ms) <= 250}


def seek(options, minutes):
    """The recording is a few seconds of real play, over and over in one level."""
    with tempfile.TemporaryDirectory() as folder:
        path = f"{folder}/game"
        with game(options, "cells", (80, 24), "--record", path) as terminal:
            steer(terminal, 4)
        with open(path, "r+b") as file:
            ticks = [line for line in file if b'"type":"tick"' in line][-120:]
            file.writelines(itertools.islice(itertools.cycle(ticks), minutes * 60 * 30))
        with client(options, ["replay", path]) as terminal:
            open_ms = terminal.type_for(b"", b"Score")
            terminal.type_for(b" 9", b"aused")
            seeks_ms = []
            for _ in range(40):
                terminal.run(0.1)
                seeks_ms.append(terminal.type_for(b"\033[D", b"\033["))
    print_head("Recording", "To its first picture", "A seek, median", "The slowest")
    print_row(f"{minutes} minutes", *(f"{ms:.0f} ms" for ms in
                                      (open_ms, median(seeks_ms), max(seeks_ms))))
    return {"seeking": max(seeks_ms) <= 50}


def main():
    parts = {cells: 20, kitty: 20, sixel: 20, lag: 20, seek: 120}
    options = command_line(__doc__, parts).parse_args()
    return verdict([part(options, amount) for part, amount in options.parts])


if __name__ == "__main__":
    sys.exit(main())
