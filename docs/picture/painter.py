"""Paints a terminal's cells as a PNG."""
# Pillow is installed only to paint, so lint may not find it.
# mypy: disable-error-code="import"
from PIL import Image, ImageDraw, ImageFont

from emulator import Cell

FONTS = "/usr/share/fonts/truetype/dejavu/DejaVuSansMono"
FONT_SIZE, CELL_WIDTH, CELL_HEIGHT, BASELINE, MARGIN = 20, 12, 24, 19, 16

# Terminals draw blocks themselves, to fill the cell exactly. Each is a list of its quarters.
BLOCKS = {"▀": (0, 1), "▄": (2, 3), "█": (0, 1, 2, 3), "▌": (0, 2), "▐": (1, 3),
          "▖": (2,), "▗": (3,), "▙": (0, 2, 3), "▟": (1, 2, 3)}


def paint(rows: list[list[Cell]], path: str) -> None:
    size = (len(rows[0]) * CELL_WIDTH + 2 * MARGIN, len(rows) * CELL_HEIGHT + 2 * MARGIN)
    image = Image.new("RGB", size, rows[-1][0].paper)
    draw = ImageDraw.Draw(image)
    fonts = [ImageFont.truetype(f"{FONTS}{face}.ttf", FONT_SIZE) for face in ("", "-Bold")]
    placed = [(MARGIN + x * CELL_WIDTH, MARGIN + y * CELL_HEIGHT, cell)
              for y, row in enumerate(rows) for x, cell in enumerate(row)]
    for left, top, cell in placed:
        draw.rectangle((left, top, left + CELL_WIDTH - 1, top + CELL_HEIGHT - 1), cell.paper)
    for left, top, cell in placed:
        for quarter in BLOCKS.get(cell.text, ()):
            x, y = left + quarter % 2 * CELL_WIDTH // 2, top + quarter // 2 * CELL_HEIGHT // 2
            draw.rectangle((x, y, x + CELL_WIDTH // 2 - 1, y + CELL_HEIGHT // 2 - 1), cell.ink)
        if cell.text not in BLOCKS:
            draw.text((left, top + BASELINE), cell.text, cell.ink, fonts[cell.bold], anchor="ls")
    image.save(path, optimize=True)
