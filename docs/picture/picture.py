"""Usage: picture.py BUILD_FOLDER OUTPUT.png COLUMNS ROWS pixels|cells

Plays a real game with two bots, and paints its busiest moment.
"""
# mypy: disable-error-code="import"
import itertools
import re
import sys
import tempfile
from typing import Iterator

from PIL import Image

from emulator import Cell, Emulator, text_of
from painter import paint

ROUTE = "awawdwdwawdsdwasas"
STEP_SECONDS, STEPS_PER_TURN, STEPS = 0.1, 5, 200


def interest(cells: list[list[Cell]]) -> int:
    """More for a maze that is still full, ghosts that are out, and mouths seen from the side."""
    screen = text_of(cells)
    dots = re.search(r"Dots +(\d+)", screen)
    mouths = len(re.findall("[◄►]", screen))
    if not dots or re.search("down|lost", screen):
        return -1000
    return int(dots[1]) + 50 * len(re.findall("wander|chase", screen)) + 30 * mouths


def moments(game: Emulator) -> Iterator[tuple[list[list[Cell]], Image.Image]]:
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
        yield game.cells(), game.pixels.copy()


def main() -> None:
    if len(sys.argv) != 6:
        sys.exit(__doc__)
    build, output, columns, rows, graphics = sys.argv[1:]
    with tempfile.TemporaryDirectory() as data:
        game = Emulator([f"{build}/pacmates", "solo", "--name", "ann", "--maze", "classic",
                         "--seed", "1", "--lives", "5", "--data", data, "--graphics", graphics],
                        int(columns), int(rows))
        try:
            paint(*max(moments(game), key=lambda moment: interest(moment[0])), output)
        finally:
            game.close()


if __name__ == "__main__":
    main()
