"""Steers as a person would who looks only at the screen, and pays no heed to the ghosts."""
import asyncio
import time
from typing import NamedTuple

STEPS = {"up": (0, -1), "right": (1, 0), "down": (0, 1), "left": (-1, 0)}
OPPOSITE = {"up": "down", "right": "left", "down": "up", "left": "right"}
STANDING_S = 0.3
# A figure shows on a tile for about 65 ms in a row, and for 130 ms in a column.
LATEST_PRESS_S = {"left": 0.05, "right": 0.05, "up": 0.1, "down": 0.1}


class Turn(NamedTuple):
    at: float
    junction: tuple
    heading: str
    way: str


def beside(tile, way):
    return tile[0] + STEPS[way][0], tile[1] + STEPS[way][1]


def progress(place, start, way):
    return (place[0] - start[0]) * STEPS[way][0] + (place[1] - start[1]) * STEPS[way][1]


def distance(a, b):
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


class Pilot:
    def __init__(self, game):
        self.game = game
        self.tiles = {(x, y) for y, row in enumerate(game.maze) for x, tile in enumerate(row)
                      if tile not in "%-"}
        # This also drops the tunnels, where a jump on the screen would be no fault.
        while dead_ends := {tile for tile in self.tiles if len(self.ways(tile)) < 2}:
            self.tiles -= dead_ends

    def ways(self, tile):
        return [way for way in STEPS if beside(tile, way) in self.tiles]

    async def next_step(self):
        """The way in which the figure next moves on the screen, or None if it stands or jumps."""
        game, start = self.game, self.game.figures.own
        await game.until(lambda: game.figures.own != start, STANDING_S)
        if start and (end := game.figures.own):
            for way in STEPS:
                if 0 < progress(end, start, way) == distance(end, start) <= 1:
                    return way
        return None

    async def turn(self):
        """Runs on, and presses a turn at a random moment while the figure shows on a junction that
        it could run past. Returns once that key has had its effect."""
        game = self.game
        while True:
            heading = await self.next_step()
            tile = game.figures.own
            if not tile or game.figures.facing == "caught" or heading and tile not in self.tiles:
                continue
            ways = [way for way in self.ways(tile) if way != OPPOSITE.get(heading)]
            sides = [way for way in ways if way != heading]
            if heading not in ways:  # at a standstill or a corner
                game.press(game.random.choice(ways or list(STEPS)))
                await game.until(lambda: game.figures.own != tile, game.settle_s)
            elif sides:
                await asyncio.sleep(game.random.uniform(0, LATEST_PRESS_S[heading]))
                if game.figures.own == tile and game.figures.facing != "caught":
                    turn = Turn(time.monotonic(), tile, heading, game.random.choice(sides))
                    game.press(turn.way)
                    await asyncio.sleep(game.settle_s)
                    return turn
