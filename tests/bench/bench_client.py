"""The real client on a pseudo-terminal, judged by what the terminal shows and what the server says.

  keys=N      N keys at each delay, from the press to the own figure facing that way
  turns=N     N turns pressed on a junction at 150 ms: do they land, and does the figure snap back?
  catches=N   N catches at 150 ms: how far off is the ghost drawn when the catch first shows?
  slow=N      N keys on a terminal that takes 10 kB/s, from the press to the server's line with it
  cost=N      N seconds a row of the client's CPU and its bytes to the terminal
"""
import asyncio
import itertools
import subprocess
import sys
import tempfile
import time
from statistics import median

from game import KEYS, Game, Setup, since
from harness import command_line, cpu_s, percentile, print_head, print_row, verdict
from pilot import OPPOSITE, Pilot, distance, progress

LINKS = Setup(0), Setup(80, 20), Setup(150, 20)
FAR = LINKS[-1]
LOST_KEY_S = 5  # a key that has not acted by then is counted as taking this long
TICK_S = 1 / 30


async def collect(options, setup, sampler, count):
    """Plays several games at once, until the sampler has yielded `count` values from them."""
    samples, enough = [], asyncio.Event()

    async def play(seed):
        async with Game(setup, seed).in_lobby(options.build) as game:
            await game.start()
            async for sample in sampler(game):
                samples.append(sample)
                if len(samples) == count:
                    enough.set()

    async with asyncio.timeout(60 + 30 * count / options.games), asyncio.TaskGroup() as group:
        games = [group.create_task(play(options.seed + n)) for n in range(options.games)]
        await enough.wait()
        for game in games:
            game.cancel()
    return samples[:count]


async def time_keys_to_screen(game):
    """Turning round in a row is always possible, and always changes the picture."""
    pilot = Pilot(game)
    while True:
        await pilot.turn()
        for _ in range(4):
            await asyncio.sleep(game.random.uniform(0, 0.1))
            way = OPPOSITE.get(game.figures.facing)
            if not way or game.truth.own.state != "alive" or game.truth.own.dir != OPPOSITE[way]:
                break
            pressed_at = game.press(way)
            await game.until(lambda: game.figures.facing == way or not game.truth.can_steer(),
                             LOST_KEY_S)
            if not game.truth.can_steer():
                break
            yield 1000 * next((frame.at - pressed_at for frame in since(game.frames, pressed_at)
                               if frame.figures.facing == way), LOST_KEY_S)
            await asyncio.sleep(pressed_at + game.settle_s - time.monotonic())


async def keys(options, count):
    print_head("Round trip", "Keys", "Key to own figure, median", "p99", "Longest")
    aims = {}
    for link in LINKS:
        times = await collect(options, link, time_keys_to_screen, count)
        middle, high = median(times), percentile(times, 99)
        print_row(f"{link.round_trip_ms} ± {link.jitter_ms} ms", count,
                  *(f"{ms:.1f} ms" for ms in (middle, high, max(times))))
        aims[f"key to screen at {link.round_trip_ms} ms"] = middle <= 10 and high <= 35
    return aims


def has_landed(game, turn):
    """None if the player was caught, or the level ended, before the key could reach the server."""
    for truth in since(game.truths, turn.at):
        if truth.own.dir == turn.way:
            return (progress(truth.own.place, turn.junction, turn.heading) == 0 and
                    progress(truth.own.place, turn.junction, turn.way) >= 0)
        if not truth.can_steer():
            one_way_s = (game.setup.round_trip_ms + game.setup.jitter_ms) / 2000
            return None if truth.at < turn.at + one_way_s + TICK_S else False
    return False


def tiles_snapped_back(game, turn):
    """The most that the figure went back on the screen, along its old way or its new one."""
    shown = itertools.takewhile(lambda figures: figures.facing != "caught",
                                (frame.figures for frame in since(game.frames, turn.at)))
    places = [turn.junction, *(figures.own for figures in shown if figures.own)]
    return max(progress(before, after, way) for way in (turn.heading, turn.way)
               for before, after in itertools.combinations_with_replacement(places, 2))


async def judge_turns(game):
    pilot = Pilot(game)
    while True:
        turn = await pilot.turn()
        yield turn, has_landed(game, turn), tiles_snapped_back(game, turn)


async def turns(options, count):
    results = await collect(options, FAR, judge_turns, count)
    judged = [(turn, landed, back) for turn, landed, back in results if landed is not None]
    landings = sum(landed for _, landed, _ in judged)
    snaps = sum(back >= 0.5 for *_, back in judged)
    for turn, landed, back in judged if options.verbose else ():
        if not landed or back:
            print(f"{turn.heading} then {turn.way} at {turn.junction}: {landed=}, {back=}")
    print_head("Turns at 150 ± 20 ms", "Land", "Snap back by half a tile or more", "By a tile",
               "Left out, as play stopped first")
    print_row(len(judged), landings, snaps, sum(back >= 1 for *_, back in judged),
              count - len(judged))
    return {"turns land": landings >= 0.99 * len(judged), "snaps": snaps < 0.01 * len(judged)}


def drawn_gap(truth, figures):
    """How far from the figure the ghost that caught it is drawn. One that does not show is under
    a ghost that runs with it, or else under the figure."""
    hunters = sorted((distance(ghost.place, truth.own.place), id, ghost.place)
                     for id, ghost in truth.ghosts.items() if ghost.state in ("wander", "chase"))
    return next((distance(figures.hunters[id], figures.own) for _, id, place in hunters
                 if id in figures.hunters and distance(place, hunters[0][2]) <= 0.5), 0)


async def judge_catches(game):
    async def roam(pilot):
        while True:
            await pilot.turn()

    game.spawn(roam(Pilot(game)))
    while True:
        await game.expect(lambda: game.truth.can_steer() and game.figures.facing != "caught",
                          "the player to get up")
        start = time.monotonic()
        await game.until(lambda: game.truth.own.state == "down", None)
        await game.expect(lambda: game.figures.facing == "caught", "the catch to show")
        catch = next(truth for truth in since(game.truths, start) if truth.own.state == "down")
        shown = [frame.figures for frame in since(game.frames, start) if frame.figures.own]
        first = next(n for n, figures in enumerate(shown) if figures.facing == "caught")
        yield drawn_gap(catch, shown[first]), distance(shown[max(first - 1, 0)].own,
                                                       shown[first].own)


async def catches(options, count):
    gaps, jumps = zip(*await collect(options, FAR, judge_catches, count))
    far = sum(gap > 1 for gap in gaps)
    if options.verbose:
        print("Tiles to the ghost, and of the figure's jump:", *zip(gaps, jumps))
    print_head("Catches at 150 ± 20 ms", "Ghost drawn over a tile away", "Farthest",
               "Own figure jumps over a tile", "Farthest")
    print_row(count, far, f"{max(gaps):.1f} tiles", sum(jump > 1 for jump in jumps),
              f"{max(jumps):.1f} tiles")
    return {"fair catches": far < 0.02 * count}


async def time_keys_to_server(game):
    """The player only runs to and fro in the row where it starts."""
    game.spawn(game.screen.read_slowly(10000))
    await asyncio.sleep(3)  # for the terminal's buffer to fill
    while True:
        await asyncio.sleep(game.random.uniform(0.2, 0.4))
        if not game.truth.can_steer():
            continue
        way = OPPOSITE[game.truth.own.dir]
        pressed_at = game.press(way)
        await game.until(lambda: game.truth.own.dir == way or not game.truth.can_steer(),
                         LOST_KEY_S)
        if game.truth.can_steer():
            yield 1000 * (game.truth.at - pressed_at)
        else:
            await asyncio.sleep(2)  # or this key might yet arrive, and pass for the next


async def slow(options, count):
    setup = Setup(size=(160, 50), bots=3, ascii=False)
    times = await collect(options, setup, time_keys_to_server, count)
    print_head("Keys at 10 kB/s, 160x50", "Key to the server's line, median", "p99")
    print_row(count, f"{median(times):.0f} ms", f"{percentile(times, 99):.0f} ms")
    return {"slow terminal": median(times) <= 40}


async def cost_row(options, label, seconds, **setup):
    game = Game(Setup(bots=3, ascii=False, **setup), options.seed)
    async with game.in_lobby(options.build):
        if label != "Lobby":
            await game.start()
        start, start_cpu_s = time.monotonic(), cpu_s(game.screen.process)
        totals = [len(game.screen.output)]
        for quarter in range(1, 4 * seconds + 1):
            await asyncio.sleep(start + quarter / 4 - time.monotonic())
            if label != "Lobby":
                game.press(game.random.choice(list(KEYS)))
            if quarter % 4 == 0:
                totals.append(len(game.screen.output))
        core = (cpu_s(game.screen.process) - start_cpu_s) / seconds
    kb = [(after - before) / 1000 for before, after in itertools.pairwise(totals)]
    print_row(label, "%dx%d" % game.setup.size, f"{core:.2%}", f"{sum(kb) / seconds:.1f} kB/s",
              f"{max(kb):.1f} kB")
    return core, sum(kb) / seconds


async def cost(options, seconds):
    print_head("Screen", "Size", "Of a core", "To the terminal", "In the busiest second")
    await cost_row(options, "Lobby", seconds)
    core, kb_s = await cost_row(options, "Play", seconds)
    with tempfile.NamedTemporaryFile(suffix=".lay") as large:
        subprocess.run([options.build / "pacmates-maze", "generate", "--size", "101x71",
                        "--seed", "1"], stdout=large, check=True)
        await cost_row(options, "Play on a maze that scrolls", seconds, maze=large.name)
    await cost_row(options, "Play", seconds, size=(160, 50))
    return {"CPU at 80x24": core <= 0.015, "bytes at 80x24": kb_s < 20}


def main():
    parser = command_line(__doc__, {keys: 300, turns: 400, catches: 100, slow: 100, cost: 20})
    parser.add_argument("--games", type=int, choices=range(1, 17), default=6, metavar="N",
                        help="how many games to sample at once (6)")
    parser.add_argument("--seed", type=int, default=1, metavar="N")
    parser.add_argument("--verbose", action="store_true", help="list bad turns, and all catches")
    options = parser.parse_args()
    return verdict([asyncio.run(part(options, amount)) for part, amount in options.parts])


if __name__ == "__main__":
    sys.exit(main())
