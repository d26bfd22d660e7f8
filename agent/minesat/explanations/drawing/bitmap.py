"""A scene in pixels, for agents that learn from pictures."""

from functools import cache

from PIL import Image, ImageDraw, ImageFont

from minesat.board import DIGITS, MINE
from minesat.explanations.drawing.palette import RULING, paint_of
from minesat.explanations.drawing.scene import Face, Scene

SIDE = 24


@cache
def _tile(face: Face) -> Image.Image:
    ink, ground, *_ = paint_of(face)
    tile = Image.new("RGB", (SIDE, SIDE), ground)
    pen, middle = ImageDraw.Draw(tile), (SIDE // 2, SIDE // 2)
    pen.rectangle((0, 0, SIDE, SIDE), outline=RULING)
    if face.settled == MINE:
        pen.regular_polygon((*middle, SIDE // 4), 16, fill=ink)
    elif face.symbol in DIGITS[1:]:
        pen.text(middle, face.symbol, ink, ImageFont.load_default(0.75 * SIDE), anchor="mm")
    return tile


def bitmap_of(scene: Scene) -> Image.Image:
    position = scene.position
    image = Image.new("RGB", (SIDE * position.width, SIDE * position.height))
    for row, column in map(position.cell, range(position.size)):
        image.paste(_tile(scene.face((row, column))), (SIDE * column, SIDE * row))
    return image
