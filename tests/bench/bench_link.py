"""The real client and server on links with 80 ms of round trip, beside release 2.0.0 and mosh.

  loss=N      N keys with 5% of packets lost, from the press to the server's first line with it
  bursts=N    N turns and N keys with 5% lost in bursts, jitter, and packets reordered and repeated
  moves=N     N times each: a new address with and without UDP, new NAT ports, and one for UDP
  blocked=N   N keys for each way to block UDP
  narrow=N    N keys at each of a few kB/s, behind a queue of 2 s
  clean=N     N seconds of traffic, with four players in each game

A part's contenders play at the same time, on links with the same seeds. In a freeze no figure
moves for 200 ms. The link imposed it if its bursts, then and just before, lasted at least as long.
"""
import collections
import functools
import math
import multiprocessing
import pathlib
import sys
from statistics import median

from harness import command_line, percentile, print_head, print_row, verdict
from link_trials import (KEYS_A_ROUND, BadLink, Conditions, Trial, count_bytes, move, press_keys,
                         press_keys_in_mosh, press_turns)

from network import seal  # link_trials has put its folder on the path

CLEAN = Conditions(80)
LOSSY = CLEAN._replace(lost=0.05)
BURSTY = CLEAN._replace(jitter_ms=30, in_bursts=0.05, reordered=0.02, repeated=0.01)
OURS, OLD = "This build", "2.0.0"
TICK_MS = 1000 / 30
MOST_AT_ONCE = 24
STAGGER_S = 0.4  # so that the trials' programs do not all start together
KEY_TITLES = "Keys", "Median", "p95", "p99", "Longest", "Never act", "Act twice"
FREEZE_TITLES = "Minutes", "Freezes", "Not imposed by the link", "Longest of those"


def run(rows):
    """Runs all the rows' trials at once, and joins the results of each row."""
    trials = [(name, trial) for name, row in rows.items() for trial in row]
    with multiprocessing.get_context("fork").Pool(min(len(trials), MOST_AT_ONCE)) as pool:
        results = pool.starmap(Trial.run, [(trial, STAGGER_S * (n % MOST_AT_ONCE))
                                           for n, (_, trial) in enumerate(trials)], 1)
    joined = {name: collections.defaultdict(list) for name in rows}
    for (name, _), result in zip(trials, results):
        for what, values in result.items():
            joined[name][what] += values
    late_ms = [1000 * late_s for result in results for late_s in result["late_s"]]
    print(f"\nThis machine delayed the links by {percentile(late_ms, 99):.1f} ms at p99, "
          f"and {max(late_ms):.0f} ms at worst.")
    return joined


def builds(options):
    return {OURS: options.build, OLD: options.old}.items()


def shared_out(options, play, build, conditions, amount):
    return [Trial(play, build, conditions, options.seed + n, math.ceil(amount / options.games))
            for n in range(options.games)]


def key_cells(result):
    times = result["key_ms"]
    return (len(times), *(f"{percentile(times or [math.nan], percent):.0f} ms"
                          for percent in (50, 95, 99, 100)),
            len(result["lost"]), len(result["twice"]))


def own_freezes(result):
    return [freeze.seconds for freeze in result["freezes"] if freeze.seconds > freeze.down_s]


def freeze_cells(result):
    own = own_freezes(result)
    return (f"{sum(result['seconds']) / 60:.1f}", len(result["freezes"]), len(own),
            f"{1000 * max(own):.0f} ms" if own else "")


def loss(options, count):
    results = run({"mosh": shared_out(options, press_keys_in_mosh, None, LOSSY, count),
                   **{name: shared_out(options, press_keys, build, LOSSY, count)
                      for name, build in builds(options)}})
    p99 = {name: percentile(result["key_ms"], 99) for name, result in results.items()}
    print_head("5% lost", *KEY_TITLES, *FREEZE_TITLES)
    for name in OURS, OLD:
        print_row(name, *key_cells(results[name]), *freeze_cells(results[name]))
    print_row("mosh", *key_cells(results["mosh"]), *("" for _ in FREEZE_TITLES))
    print(f"\nThis build's p99 is {p99[OURS] / p99['mosh']:.2f} times mosh's, "
          f"and {p99[OURS] / p99[OLD]:.2f} times 2.0.0's.")
    return {"p99 of 110 ms": p99[OURS] <= 110, "half of mosh's p99": p99[OURS] <= p99["mosh"] / 2,
            "each key acts once": not results[OURS]["lost"] and not results[OURS]["twice"]}


def bursts(options, count):
    results = run({name: shared_out(options, press_turns, build, BURSTY, count) +
                   shared_out(options, press_keys, build, BURSTY, count)
                   for name, build in builds(options)})
    print_head("Bursts", "Turns", "Land", *KEY_TITLES, *FREEZE_TITLES)
    for name, result in results.items():
        landed = result["landed"]
        print_row(name, len(landed), f"{sum(landed) / len(landed):.1%}", *key_cells(result),
                  *freeze_cells(result))
    ours = results[OURS]
    for freeze in ours["freezes"] if options.verbose else ():
        print("A freeze of %.0f ms, with bursts of %.0f ms to the client and %.0f ms from it."
              % tuple(1000 * seconds for seconds in freeze))
    return {"no freezes in bursts": not own_freezes(ours), "no key acts twice": not ours["twice"],
            "turns land in bursts": sum(ours["landed"]) >= 0.99 * len(ours["landed"])}


def move_and_block_udp(link):
    link.block("UDP")
    link.change_address()


def moves(options, count):
    changes = {"A new address": BadLink.change_address, "New NAT ports": BadLink.change_ports,
               "A new address with no UDP": move_and_block_udp,
               "A new port for UDP": functools.partial(BadLink.change_ports, protocols=["UDP"])}
    results = run({(what, name): [Trial(move, build, CLEAN, options.seed + n, 1, in_play=change)
                                  for n in range(count)]
                   for what, change in changes.items() for name, build in builds(options)})
    print_head("Change", "", "Times", "Until a key acts, median", "Longest", "Caught", "Away",
               "Lives lost")
    for row, result in results.items():
        times = result["stranded_s"]
        print_row(*row, count, f"{median(times):.2f} s", f"{max(times):.2f} s",
                  *(sum(result[what]) for what in ("caught", "away", "lives")))

    # The first key may act while the client still has a new connection to make.
    later = run({what: [Trial(press_keys, options.build, CLEAN, options.seed + n, KEYS_A_ROUND,
                              in_play=change) for n in range(count)]
                 for what, change in changes.items()})
    print_head("This build, for 10 s after", *KEY_TITLES, "Freezes", "Longest", "Away")
    for what, result in later.items():
        frozen_s = max((freeze.seconds for freeze in result["freezes"]), default=0)
        print_row(what, *key_cells(result), len(result["freezes"]), f"{1000 * frozen_s:.0f} ms",
                  sum(result["away"]))
    return {what.lower(): max(results[what, OURS]["stranded_s"]) <= 2 and
            max(later[what]["key_ms"], default=math.inf) <= 2000 and
            not any(results[what, OURS]["lives"]) for what in changes}


def blocked(options, count):
    ways = {"both ways": ("up", "down"), "to the server": ("up",), "to the client": ("down",)}
    results = run({OLD: [Trial(press_keys, options.old, CLEAN, options.seed, count)],
                   "Not blocked": [Trial(press_keys, options.build, CLEAN, options.seed, count)],
                   **{f"Blocked {words} from {when}": [Trial(
                       press_keys, options.build, CLEAN, options.seed, count,
                       **{moment: functools.partial(BadLink.block, protocol="UDP", ways=way)})]
                      for when, moment in (("the start", "at_start"), ("mid-game", "in_play"))
                      for words, way in ways.items()}})
    print_head("UDP", "To the lobby", *KEY_TITLES, "Freezes", "Median, times 2.0.0's")
    old, aims = results[OLD], {}
    for name, result in results.items():
        times = result["key_ms"]
        print_row(name, f"{result['lobby_ms'][0]:.0f} ms", *key_cells(result),
                  len(result["freezes"]), f"{median(times) / median(old['key_ms']):.2f}")
        # Any wait to find out that UDP is blocked would take at least a round trip.
        if name != OLD:
            aims[name.lower() + ", as in 2.0.0"] = (
                median(times) <= median(old["key_ms"]) + TICK_MS / 2 and
                all(max(result[what]) < max(old[what]) + CLEAN.round_trip_ms
                    for what in ("key_ms", "lobby_ms")) and
                all(len(result[what]) <= len(old[what]) for what in ("lost", "twice", "freezes")))
    return aims


def narrow(options, count):
    paths = {f"{rate} kB/s, {lost:.0%} lost": CLEAN._replace(bytes_a_second=1000 * rate, lost=lost)
             for rate in (2, 4) for lost in (0, 0.02)}
    results = run({(path, name): [Trial(press_keys, build, conditions, options.seed, count)]
                   for path, conditions in paths.items() for name, build in builds(options)})
    print_head("Narrow", "", *KEY_TITLES, "Freezes")
    for row, result in results.items():
        print_row(*row, *key_cells(result), len(result["freezes"]))
    return {f"{path}, as in 2.0.0": median(results[path, OURS]["key_ms"] or [math.inf]) <=
            1.5 * median(results[path, OLD]["key_ms"] or [math.inf]) for path in paths}


def clean(options, seconds):
    results = run({name: shared_out(options, count_bytes, build, CLEAN, seconds * options.games)
                   for name, build in builds(options)})
    print_head("A second a player", "Way", "Payload", "Of it by UDP", "With headers", "Packets")
    payloads = {}
    for name, result in results.items():
        for way in "down", "up":
            packets = [packet for packet in result["packets"] if packet.way == way]
            payload, by_udp, whole, count = (total / sum(result["seconds"]) for total in (
                sum(packet.payload_bytes for packet in packets),
                sum(packet.payload_bytes for packet in packets if packet.protocol == "UDP"),
                sum(packet.ip_bytes for packet in packets), len(packets)))
            payloads[name, way] = payload
            print_row(name, way, *(f"{rate:.0f} B" for rate in (payload, by_udp, whole)),
                      f"{count:.1f}")
    print(f"\nThis build sends a player {payloads[OURS, 'down'] / payloads[OLD, 'down']:.2f} "
          "times what 2.0.0 does.")
    return {"950 B/s a player": max(payloads[OURS, "down"], payloads[OURS, "up"]) <= 950}


def main():
    parser = command_line(__doc__, {loss: 2000, bursts: 600, moves: 4, blocked: 80, narrow: 200,
                                    clean: 60})
    parser.add_argument("--old", type=lambda word: pathlib.Path(word).resolve(), required=True,
                        metavar="DIR", help="the folder of release 2.0.0's programs")
    parser.add_argument("--games", type=int, choices=range(1, 7), default=4, metavar="N",
                        help="how many games a contender plays at once (4)")
    parser.add_argument("--seed", type=int, default=1, metavar="N")
    parser.add_argument("--verbose", action="store_true", help="list the freezes in bursts")
    options = parser.parse_args()
    seal("2h")
    return verdict([part(options, amount) for part, amount in options.parts])


if __name__ == "__main__":
    sys.exit(main())
