"""A scene, drawn over the screenshot that its position was read from."""

from functools import cache

from PIL import Image, ImageDraw, ImageFont

from minesat.board import DIGITS, FLAG, HIDDEN, MINE, SAFE, Cell
from minesat.explanations.drawing.outlines import outlines_of
from minesat.explanations.drawing.palette import (
    FILLED,
    NEAR_BLACK,
    WHITE,
    Paint,
    blend,
    colour_of_group,
    paint_of,
)
from minesat.explanations.drawing.scene import SIGNS, Face, Scene

SIDE = 96  # a cell is drawn at this size and then fitted, which smooths its lines


def draw_over(image: Image.Image, box: tuple[float, float, float, float], scene: Scene) -> None:
    """`box` is that of the cells, in pixels: left, top, right, bottom."""
    position, (left, top, right, bottom) = scene.position, box

    def corner(row: float, column: float) -> Cell:
        x = left + (right - left) * column / position.width
        return round(x), round(top + (bottom - top) * row / position.height)

    for (row, column), face in scene.faces(map(position.cell, range(position.size))).items():
        is_right_flag = face.symbol == FLAG and face.role == "known mine"
        if (face.role and not is_right_flag) or face.risk is not None:
            (x, y), (next_x, next_y) = corner(row, column), corner(row + 1, column + 1)
            words = face.letter if face.risk is None else scene.risk_label(face.risk)
            if face.need is not None and face.symbol in DIGITS:
                words = f"{face.need}"
            words = words if next_x - x >= 28 or len(words) < 3 else words.rstrip("%")
            paint = paint_of(face._replace(interior=False))
            if face.symbol == FLAG and face.role not in ("mine", "taken", "guess"):
                wrong = face.settled == SAFE
                face, words = Face(HIDDEN if wrong else FLAG), SIGNS["wrong"] if wrong else "?"
                paint = FILLED["safe" if wrong else "unsure"]
            badge = _badge(face._replace(risk=None), paint, words, (next_x - x, next_y - y))
            image.paste(badge, (x, y), badge)
    pen, side = ImageDraw.Draw(image), (right - left) / position.width
    for outline in outlines_of(scene):
        ink = blend(colour_of_group(outline.group), NEAR_BLACK, 0.45)
        for strokes, width in ((outline.edges, 0.09), (outline.links, 0.04)):
            for ends in strokes:
                pen.line([corner(y, x) for x, y in ends], ink, max(round(width * side), 1))
        (x, y), radius = corner(*outline.badge[::-1]), 0.36 * side
        pen.ellipse((x - radius, y - radius, x + radius, y + radius), ink)
        pen.text((x, y), f"{outline.mines}", WHITE, ImageFont.load_default(0.55 * side), "mm")


@cache
def _badge(face: Face, paint: Paint, words: str, size: Cell) -> Image.Image:
    badge, box, (ink, ground, *_) = Image.new("RGBA", (SIDE, SIDE)), (4, 4, 91, 91), paint
    pen = ImageDraw.Draw(badge)
    # What the game shows there must stay in sight, unless it is a flag that is wrong.
    if face.symbol in DIGITS or (face.symbol == FLAG and face.role != "guess"):
        pen.rounded_rectangle(box, 14, outline=ground, width=9)
        if words:
            pen.ellipse((0, 0, 44, 44), ground)
            pen.text((22, 22), words, ink, ImageFont.load_default(36), "mm", stroke_width=1)
        return badge.resize(size, Image.Resampling.LANCZOS)
    pen.rounded_rectangle(box, 14, ground, ink if face.role in ("guess", "safe") else None, 5)
    if face.settled == SAFE:
        pen.line([(25, 50), (42, 68), (72, 28)], ink, 12, "curve")
    elif face.settled == MINE:
        pen.ellipse((30, 30, 66, 66), ink)
        for spike in ((18, 48, 78, 48), (48, 18, 48, 78), (27, 27, 69, 69), (27, 69, 69, 27)):
            pen.line(spike, ink, 6)
    else:
        font = ImageFont.load_default(56 if len(words) <= 2 else 38)
        pen.text((48, 48), words, ink, font, "mm", stroke_width=1)
    return badge.resize(size, Image.Resampling.LANCZOS)
