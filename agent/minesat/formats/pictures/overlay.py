"""An answer, drawn over the screenshot that its position was read from."""

from functools import cache
from io import BytesIO
from itertools import product

from PIL import Image, ImageDraw, ImageFont

from minesat.board import DIGITS, FLAG, Cell, Position
from minesat.explanations import Marks, Role, is_interior
from minesat.explanations.picture import INK, ROLE_GROUNDS, middle_of, risk_ground, risk_label
from minesat.formats.board_file import Screenshot
from minesat.formats.pictures.decoding import decode
from minesat.solver.counting.odds import Odds

SIDE = 96  # a cell is drawn at this size and then fitted, which smooths its lines
STRONG_GROUNDS: dict[Role, str] = {"safe": "#15a34a", "mine": "#dc2626", "guess": "#9333ea"}


def draw_over(
    screenshot: Screenshot, position: Position, marks: Marks, odds: Odds | None, kind: str
) -> bytes:
    """With `odds`, the frontier has its risks, and the interior its one risk."""
    image, (left, top, right, bottom) = decode(screenshot.data), screenshot.box
    cells = list(product(range(position.height), range(position.width)))
    interior = [cell for cell in cells if is_interior(position, marks, cell)]
    unlabelled = set(interior) - {middle_of(interior)} if interior else set()

    def corner(row: int, column: int) -> Cell:
        x = left + (right - left) * column / position.width
        return round(x), round(top + (bottom - top) * row / position.height)

    for cell in cells:
        role, words = marks.get(cell) or (None, "")
        ground = (STRONG_GROUNDS.get(role) or ROLE_GROUNDS.get(role)) if role else None
        if odds and position[cell] not in DIGITS and 0 < (risk := odds.risk(cell)) < 1:
            words, ground = risk_label(odds, cell), ground or risk_ground(risk)
        if ground and cell not in unlabelled:
            (x, y), (next_x, next_y) = corner(*cell), corner(cell[0] + 1, cell[1] + 1)
            # What the game shows there must stay in sight, unless it is a flag that is wrong.
            hollow = position[cell] in DIGITS or (position[cell] == FLAG and role == "mine")
            words = words if next_x - x >= 28 or len(words) < 3 else words.rstrip("%")
            badge = _badge(role, ground, words, hollow, (next_x - x, next_y - y))
            image.paste(badge, (x, y), badge)
    image.save(saved := BytesIO(), kind)
    return saved.getvalue()


@cache
def _badge(role: Role | None, ground: str, words: str, hollow: bool, size: Cell) -> Image.Image:
    badge = Image.new("RGBA", (SIDE, SIDE))
    pen, box, ink = (
        ImageDraw.Draw(badge),
        (4, 4, 91, 91),
        "white" if role in STRONG_GROUNDS else INK,
    )
    if hollow:
        pen.rounded_rectangle(box, 14, outline=ground, width=9)
        if words:
            pen.ellipse((0, 0, 44, 44), ground)
            pen.text((22, 22), words, ink, ImageFont.load_default(36), "mm", stroke_width=1)
    else:
        pen.rounded_rectangle(box, 14, ground, "white" if role == "guess" else None, 6)
        if role == "safe":
            pen.line([(25, 50), (42, 68), (72, 28)], ink, 12, "curve")
        elif role == "mine":
            pen.ellipse((30, 30, 66, 66), ink)
            for spike in ((18, 48, 78, 48), (48, 18, 48, 78), (27, 27, 69, 69), (27, 69, 69, 27)):
                pen.line(spike, ink, 6)
        else:
            font = ImageFont.load_default(56 if len(words) <= 2 else 38)
            pen.text((48, 48), words, ink, font, "mm", stroke_width=1)
    return badge.resize(size, Image.Resampling.LANCZOS)
