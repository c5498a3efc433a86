"""What the benchmarks in Python share: their command line, their aims, and a process's costs."""
import argparse
import math
import os
import pathlib
import resource
import sys
import time

sys.path.append(str(pathlib.Path(__file__).resolve().parents[1] / "support"))
from terminal import Terminal  # noqa: E402


class ClientTerminal(Terminal):
    """Every benchmark gives the client the same kind of terminal, and a home of its own."""

    def __init__(self, command, size, home, alsa_config=os.devnull, **options):
        super().__init__(command, size, {"TERM": "xterm-256color", "LC_ALL": "C.UTF-8",
                                         "HOME": home, "ALSA_CONFIG_PATH": alsa_config}, **options)


def command_line(description, defaults):
    """`defaults` has each part's function, and its amount. So do the parsed `parts`, as pairs."""
    by_name = {function.__name__: function for function in defaults}

    def part(word):
        name, _, amount = word.partition("=")
        if name not in by_name or amount and not (amount.isdecimal() and int(amount)):
            raise argparse.ArgumentTypeError(
                f"choose from {', '.join(by_name)}, each with an optional =N")
        return by_name[name], int(amount or defaults[by_name[name]])

    parser = argparse.ArgumentParser(description=description,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="*", type=part, default=list(defaults.items()),
                        metavar="PART[=N]", help="all of them by default: " + " ".join(
                            f"{name}={defaults[function]}" for name, function in by_name.items()))
    parser.add_argument("--build", type=lambda word: pathlib.Path(word).resolve(),
                        default=os.environ.get("PACMATES_BUILD", "build"), metavar="DIR",
                        help="the folder of the programs to measure")
    return parser


def verdict(results):
    """Takes each part's aims, with whether they were met, and returns the exit status."""
    missed = [aim for aims in results for aim, met in aims.items() if not met]
    print("Missed: " + "; ".join(missed) if missed else "Every aim is met.")
    return int(bool(missed))


def print_row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def print_head(*titles):
    print()
    print_row(*titles)
    print_row(*("---" for _ in titles))


def percentile(values, percent):
    return sorted(values)[math.ceil(len(values) * percent / 100) - 1]


def cpu_s(process):
    return time.clock_gettime(~process.pid << 3 | 2)  # Linux's clock for all of its threads


def rss_kb(process):
    pages = pathlib.Path(f"/proc/{process.pid}/statm").read_text().split()[1]
    return int(pages) * resource.getpagesize() / 1024
