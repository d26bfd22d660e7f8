"""Screenshots of a position, in a few looks. The networks learn on none of them."""

from io import BytesIO
from itertools import count, product
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from minesat import Agent, Game, Position
from minesat import odds as odds_in

SIDE = 64  # a cell is drawn at this size, and the picture then scaled
USUAL_INKS = "blue", "green", "red", "navy", "maroon", "teal", "black", "gray"
BRIGHT_INKS = "#7cc7ff", "#66c266", "#ff7788", "#ee88ff", "#ddaa22", "#66cccc", "#999", "#d0d8e0"


class Look(NamedTuple):
    style: str
    hidden: tuple[str, str]  # as on a chequerboard
    opened: tuple[str, str]
    panel: str
    inks: tuple[str, ...] = USUAL_INKS
    edges: tuple[str, str] = "white", "#808080"


LOOKS = {
    "classic": Look("bevelled", ("#c0c0c0",) * 2, ("#c0c0c0",) * 2, "#c0c0c0"),
    "night": Look(
        "bevelled",
        ("#4a525c",) * 2,
        ("#363d46",) * 2,
        "#444c55",
        BRIGHT_INKS,
        ("#727b85", "#20262d"),
    ),
    "lawn": Look("flat", ("#8fcf5a", "#86c552"), ("#ecd3ab", "#dfc49e"), "#3f6d35"),
    "tiles": Look("rounded", ("#8d99ae",) * 2, ("#e3e7ea",) * 2, "#ffffff"),
}


def game_under_way(level="beginner", seed=1, share=0.5, **size):
    """The first from that seed on that lasts until that share of it is open, with mines flagged."""
    for next_seed in count(seed):
        game = Game(**(size or {"level": level}), seed=next_seed, rule="modern")
        for _ in Agent(strategy="safest").steps(game):
            position = game.position.swapped("*", "F")
            if not game.over and sum(map(str.isdigit, position.cells)) >= share * position.size:
                return position
    return None


def _cell(symbol, look, odd):
    covered, (light, dark) = symbol in "?F", look.edges
    ground = (look.hidden if covered else look.opened)[odd]
    cell = Image.new("RGB", (SIDE, SIDE), look.panel if look.style == "rounded" else ground)
    pen = ImageDraw.Draw(cell)
    if look.style == "rounded":
        pen.rounded_rectangle((3, 3, 60, 60), 7, ground)
    elif look.style == "bevelled" and covered:
        pen.polygon([(0, 0), (63, 0), (0, 63)], light)
        pen.polygon([(63, 63), (63, 0), (0, 63)], dark)
        pen.rectangle((7, 7, 56, 56), ground)
    elif look.style == "bevelled":
        pen.line([(1, 63), (1, 1), (63, 1)], dark, 3)
    if symbol in "12345678":
        font = ImageFont.load_default(50)
        pen.text((33, 33), symbol, look.inks[int(symbol) - 1], font, "mm", stroke_width=1)
    if symbol == "F":
        pen.line([(34, 13), (34, 48)], look.inks[6], 4)
        pen.line([(20, 49), (47, 49)], look.inks[6], 6)
        pen.polygon([(35, 12), (35, 33), (15, 22)], "#f02020")
    if symbol == "*":
        pen.ellipse((17, 17, 47, 47), look.inks[6])
        for spike in ((9, 32, 55, 32), (32, 9, 32, 55), (16, 16, 48, 48), (16, 48, 48, 16)):
            pen.line(spike, look.inks[6], 4)
    return cell


def cells_of(position: Position, look="classic"):
    """The cells alone, SIDE pixels apart."""
    image = Image.new("RGB", (SIDE * position.width, SIDE * position.height))
    sprites = {
        key: _cell(key[0], LOOKS[look], key[1]) for key in product(set(position.cells), (0, 1))
    }
    for row, column in product(range(position.height), range(position.width)):
        image.paste(sprites[position[row, column], (row + column) % 2], (SIDE * column, SIDE * row))
    return image


def window_of(position: Position, look="classic", pitch=24):
    """The first cell is one cell from the left, and three from the top."""
    cells, (style, _, _, panel, _, (light, dark)) = cells_of(position, look), LOOKS[look]
    image = Image.new("RGB", (cells.width + 2 * SIDE, cells.height + 4 * SIDE), panel)
    pen, right, bottom = ImageDraw.Draw(image), SIDE + cells.width, 3 * SIDE + cells.height
    pen.rectangle((0, 0, image.width, 56), "#2b3a67")
    pen.text((20, 28), "Minesweeper", "white", ImageFont.load_default(34), "lm")
    for left, figure in ((SIDE, position.mines - position.cells.count("F")), (right - 150, 42)):
        pen.rectangle((left, 80, left + 150, 156), "black")
        pen.text((left + 75, 118), f"{figure:03}", "red", ImageFont.load_default(70), "mm")
    if style == "bevelled":
        pen.rectangle((SIDE - 11, 3 * SIDE - 11, right + 10, bottom + 10), light)
        pen.line(
            [(SIDE - 6, bottom + 4), (SIDE - 6, 3 * SIDE - 6), (right + 4, 3 * SIDE - 6)], dark, 11
        )
    image.paste(cells, (SIDE, 3 * SIDE))
    return scaled(image, pitch / SIDE)


def lost_picture(fatal):
    """Of a game that is lost on the first of its mines that has a risk that is wanted."""
    for seed in range(100):
        game = Game("beginner", seed=seed, rule="modern")
        for _ in Agent().steps(game):
            position = game.position.swapped("*", "?")
            if game.over or position.cells.count("?") > 45:
                continue
            odds, mines = (
                odds_in(position),
                [game.layout.cell(i) for i in game.layout.mine_indices],
            )
            if hit := next((cell for cell in mines if fatal(odds, cell)), None):
                picture = window_of(position.changed(dict.fromkeys(mines, "*")))
                x, y = 24 * (hit[1] + 1), 24 * (hit[0] + 3)
                tile = picture.crop((x + 1, y + 1, x + 24, y + 24)).split()[0]
                none = tile.point(lambda _: 0)
                picture.paste(Image.merge("RGB", (tile, none, none)), (x + 1, y + 1))
                return saved(picture), position, hit
    raise AssertionError


def desktop_of(size, *windows):
    """Each window is a picture and its corner. Behind them is a page of text."""
    image = Image.new("RGB", size, "#f4f1ea")
    pen, font = ImageDraw.Draw(image), ImageFont.load_default(15)
    for line, y in enumerate(range(8, size[1], 22)):
        words = f"{line * 37 % 101} of the 12 reports are due by 3 March. See table {line}. "
        pen.text((12, y), words * (size[0] // 500), "#333333", font)
    for window, corner in windows:
        image.paste(window, corner)
    return image


def scaled(image, by):
    return image.resize(
        (round(image.width * by), round(image.height * by)), Image.Resampling.LANCZOS
    )


def saved(image, kind="PNG", **options):
    image.save(data := BytesIO(), kind, **options)
    return data.getvalue()
