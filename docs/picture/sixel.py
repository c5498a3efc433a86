"""Keeps the pixels that the game sends as sixel."""
# mypy: disable-error-code="import"
import re

from PIL import Image

IMAGE = re.compile(rb"\033\[(\d+);(\d+)H\033P[^q]*q\"[\d;]+([^\033]*)\033\\")
PART = re.compile(rb"#(\d+)(?:;2;(\d+);(\d+);(\d+))?|(?:!(\d+))?(.)")
BAND_ROWS = 6


def draw(screen: Image.Image, left: int, top: int, sixels: bytes) -> None:
    colours, colour, x = {}, (0, 0, 0), left
    for register, *percents, run, code in PART.findall(sixels):
        if register:
            if percents[0]:
                red, green, blue = (int(percent) * 255 // 100 for percent in percents)
                colours[register] = red, green, blue
            colour = colours[register]
        elif code in b"$-":
            x, top = left, top + BAND_ROWS * (code == b"-")
        else:
            width = int(run or 1)
            for bit in range(BAND_ROWS):
                if code[0] - ord("?") >> bit & 1:
                    screen.paste(colour, (x, top + bit, x + width, top + bit + 1))
            x += width


def take_images(screen: Image.Image, cell: tuple[int, int], output: bytes) -> bytes:
    """Paints the images in `output`, and returns the rest of it."""
    for row, column, sixels in IMAGE.findall(output):
        draw(screen, (int(column) - 1) * cell[0], (int(row) - 1) * cell[1], sixels)
    return IMAGE.sub(b"", output)
