"""A position in pixels, for agents that learn from pictures."""

from functools import cache

from PIL import Image, ImageDraw, ImageFont

from minesat.board import DIGITS, MINE, Position
from minesat.explanations import picture

SIDE = 24


@cache
def _tile(symbol: str) -> Image.Image:
    ground = picture.OPEN_GROUND if symbol in DIGITS else picture.HIDDEN_GROUND
    tile = Image.new("RGB", (SIDE, SIDE), picture.ROLE_GROUNDS["hit"] if symbol == MINE else ground)
    pen, middle = ImageDraw.Draw(tile), (SIDE // 2, SIDE // 2)
    pen.rectangle((0, 0, SIDE, SIDE), outline=picture.RULING)
    if symbol == MINE:
        pen.regular_polygon((*middle, SIDE // 4), 16, fill=picture.INK)
    elif symbol in DIGITS[1:]:
        ink = picture.NUMBER_INKS[int(symbol) - 1]
        pen.text(middle, symbol, ink, ImageFont.load_default(0.75 * SIDE), anchor="mm")
    return tile


def bitmap_of(position: Position) -> Image.Image:
    image = Image.new("RGB", (SIDE * position.width, SIDE * position.height))
    for index, symbol in enumerate(position.cells):
        row, column = position.cell(index)
        image.paste(_tile(symbol), (SIDE * column, SIDE * row))
    return image
