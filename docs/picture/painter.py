"""Paints a terminal's cells as a PNG."""
# Pillow is installed only to paint, so lint may not find it.
# mypy: disable-error-code="import"
from PIL import Image, ImageDraw, ImageFont

from emulator import CELL_HEIGHT, CELL_WIDTH, Cell

FONTS = "/usr/share/fonts/truetype/dejavu/DejaVuSansMono"
FONT_SIZE, BASELINE, MARGIN = 20, 19, 16
UNDER_IMAGE = "\u00a0"

# Terminals draw blocks themselves, to fill the cell exactly. Each is a rectangle, in eighths.
BLOCKS = {"▀": (0, 0, 8, 4), "▌": (0, 0, 4, 8), "▐": (4, 0, 8, 8), "▘": (0, 0, 4, 4),
          "▝": (4, 0, 8, 4), "▖": (0, 4, 4, 8), "▗": (4, 4, 8, 8),
          **{block: (0, 7 - n, 8, 8) for n, block in enumerate("▁▂▃▄▅▆▇█")}}


def paint(rows: list[list[Cell]], pixels: Image.Image, path: str) -> None:
    size = (len(rows[0]) * CELL_WIDTH + 2 * MARGIN, len(rows) * CELL_HEIGHT + 2 * MARGIN)
    image = Image.new("RGB", size, rows[-1][0].paper)
    draw = ImageDraw.Draw(image)
    fonts = [ImageFont.truetype(f"{FONTS}{face}.ttf", FONT_SIZE) for face in ("", "-Bold")]
    placed = [(MARGIN + x * CELL_WIDTH, MARGIN + y * CELL_HEIGHT, cell)
              for y, row in enumerate(rows) for x, cell in enumerate(row)]
    for left, top, cell in placed:
        draw.rectangle((left, top, left + CELL_WIDTH - 1, top + CELL_HEIGHT - 1), cell.paper)
    for left, top, cell in placed:
        if cell.text == UNDER_IMAGE:
            x, y = left - MARGIN, top - MARGIN
            image.paste(pixels.crop((x, y, x + CELL_WIDTH, y + CELL_HEIGHT)), (left, top))
        elif cell.text in BLOCKS:
            x0, y0, x1, y1 = BLOCKS[cell.text]
            draw.rectangle((left + x0 * CELL_WIDTH // 8, top + y0 * CELL_HEIGHT // 8,
                            left + x1 * CELL_WIDTH // 8 - 1, top + y1 * CELL_HEIGHT // 8 - 1),
                           cell.ink)
        else:
            draw.text((left, top + BASELINE), cell.text, cell.ink, fonts[cell.bold], anchor="ls")
    image.save(path, optimize=True)
