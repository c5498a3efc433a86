"""Usage: picture.py BUILD_FOLDER OUTPUT.png COLUMNS ROWS

Plays a real game with two bots, and paints its busiest moment.
"""
import itertools
import re
import sys
import tempfile
from typing import Iterator

from emulator import Cell, Emulator, text_of
from painter import paint

ROUTE = "awawdwdwawdsdwasas"
YELLOW = (255, 255, 0)
STEP_SECONDS, STEPS_PER_TURN, STEPS = 0.1, 5, 200


def interest(cells: list[list[Cell]]) -> int:
    """More for a maze that is still full, a chase, and the player's mouth wide open."""
    screen = text_of(cells)
    dots = re.search(r"Dots +(\d+)", screen)
    actors = len(re.findall("alive|wander|chase", screen))
    yellow = sum((cell.ink == YELLOW) + (cell.paper == YELLOW) for row in cells for cell in row)
    mouths = len(re.findall("[◄►]", screen))
    if not dots or "down" in screen:
        return -1000
    return int(dots[1]) + 42 * actors + 10 * screen.count("chase") + 20 * mouths - 4 * yellow


def moments(game: Emulator) -> Iterator[list[list[Cell]]]:
    game.run(1)
    for key in "bb\r":
        game.type(key)
        game.run(0.3)
    game.run(3)
    turns = itertools.cycle(ROUTE)
    for step in range(STEPS):
        if step % STEPS_PER_TURN == 0:
            game.type(next(turns))
        game.run(STEP_SECONDS)
        yield game.cells()


def main() -> None:
    if len(sys.argv) != 5:
        sys.exit(__doc__)
    build, output, columns, rows = sys.argv[1:]
    with tempfile.TemporaryDirectory() as data:
        game = Emulator([f"{build}/pacmates", "solo", "--name", "ann", "--maze", "classic",
                         "--seed", "1", "--lives", "5", "--data", data], int(columns), int(rows))
        try:
            paint(max(moments(game), key=interest), output)
        finally:
            game.close()


if __name__ == "__main__":
    main()
