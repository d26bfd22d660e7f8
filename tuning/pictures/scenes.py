"""A made-up screenshot, with the truth about each of its cells."""

from collections.abc import Callable, Iterator
from io import BytesIO
from random import Random
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

import captions
import clutter
import windows
from colours import any_colour
from minesat import Game
from minesat.formats.pictures.lattice import Axis, Lattice
from minesat.formats.pictures.networks import OBSCURED
from skins import Skin
from windows import Box

Framing = Callable[[Random, Image.Image, Box, Skin], tuple[Box, Box]]
LABELLED = 0.05  # the share of boards whose rows and columns have labels
FILTERS = [Image.Resampling.BILINEAR, Image.Resampling.BICUBIC, Image.Resampling.LANCZOS]


class Scene(NamedTuple):
    image: Image.Image
    lattice: Lattice
    kinds: np.ndarray  # of the whole board, although some may be out of sight
    shown: np.ndarray  # the share of each cell that neither the picture's edge nor a toolbar takes
    unusual: np.ndarray  # whether each has a question mark, a highlight or the pointer on it
    mines: np.ndarray  # whether each is one
    covered: np.ndarray  # whether each is hidden or flagged, whatever lies over it


class Painting(NamedTuple):
    """A scene before it is cropped, scaled and spoilt."""

    image: Image.Image
    board: Box
    skin: Skin
    kinds: np.ndarray
    unusual: np.ndarray
    mines: np.ndarray
    covered: np.ndarray


def any_game(dice: Random, lifelike: bool, width: int, height: int) -> tuple[np.ndarray, ...]:
    """What it shows part way through, and its mines. Unless `lifelike`, rare sights abound."""
    mines = round(width * height * dice.uniform(0.08, 0.25 if lifelike else 0.4))
    game = Game(width=width, height=height, mines=mines, seed=dice.getrandbits(32), rule="modern")
    game.open((dice.randrange(height), dice.randrange(width)))
    assert game.layout
    cells = [(row, column) for row in range(height) for column in range(width)]
    clicked = dice.uniform(0.85, 1) if dice.random() < 0.15 else dice.random() ** 3 * 0.8
    for cell in dice.sample(cells, int(len(cells) * clicked)):
        if not game.layout.is_mine(cell) and not game.over:
            game.open(cell)
    symbols = np.array([list(row) for row in game.position.rows])
    flagged, lost = dice.choice([0, 0.3, 0.7, 1]), not game.over and dice.random() < 0.17
    hit = dice.choice([cell for cell in cells if game.layout.is_mine(cell)])
    for cell in cells:
        if game.layout.is_mine(cell):
            symbols[cell] = "F" if dice.random() < flagged else "*" if lost else "?"
            symbols[cell] = "X" if lost and cell == hit else symbols[cell]
        elif symbols[cell] == "?" and lost and dice.random() < (0.03 if lifelike else 0.15):
            symbols[cell] = "x"
        elif symbols[cell] == "?" and dice.random() < (0.02 if lifelike else 0.05):
            symbols[cell] = dice.choice("QQQF" if lifelike and not lost else "QF"[: 2 - lost])
        elif symbols[cell] in "12" and not lifelike and dice.random() < 0.6:
            symbols[cell] = dice.choice("23344556678")
        elif symbols[cell] == "0" and not lifelike and dice.random() < 0.015:
            symbols[cell] = "?"
    if not lifelike and dice.random() < 0.25:  # no opening yet, but only a few numbers
        symbols[np.isin(symbols, list("012345678F"))] = "?"
        for cell in dice.sample(cells, dice.choice([1, 1, 2, 4])):
            symbols[cell] = dice.choice("11122334")
    return symbols, np.reshape([game.layout.is_mine(cell) for cell in cells], symbols.shape)


def degraded(dice: Random, image: Image.Image, size: tuple[int, int], pitch: float) -> Image.Image:
    enlarged = size[0] > 1.5 * image.width
    if dice.random() < 0.12:  # a picture that was passed on has been through this before
        image = _as_jpeg(dice, image)
    image = image.resize(size, dice.choice(FILTERS + [Image.Resampling.NEAREST] * 2 * enlarged))
    if dice.random() < 0.25:
        image = image.filter(ImageFilter.GaussianBlur(pitch * dice.uniform(0.01, 0.05)))
    return _as_jpeg(dice, image) if dice.random() < 0.55 else image


def _as_jpeg(dice: Random, image: Image.Image) -> Image.Image:
    image.save(saved := BytesIO(), "JPEG", quality=dice.randint(45, 95))
    return Image.open(saved).convert("RGB")


def any_scene(dice: Random, lifelike: bool = False) -> Scene:
    skin = Skin(dice)
    game = any_game(dice, lifelike, dice.randint(6, 12), dice.randint(6, 11))
    return _photographed(dice, _painted(dice, skin, game, 2.5), _framing)


def windowed_scenes(dice: Random) -> Iterator[Scene]:
    """One game through ever more windows, of which most hide a part of it."""
    skin, longest = Skin(dice), dice.choice([12, 12, 18, 30])
    sides = dice.randint(6, longest), dice.randint(6, min(longest, 16))
    game = any_game(dice, True, *sides[:: dice.choice([1, 1, -1])])
    painting = _painted(dice, skin, game, dice.choice([2.5, 2.5, 5]))
    while True:
        yield _photographed(dice, painting, windows.framing)


def counted_scene(dice: Random) -> Scene:
    """A whole board, with a true counter and a timer above it or below."""
    skin, game = Skin(dice), any_game(dice, True, dice.randint(10, 18), dice.randint(6, 12))
    painting = _painted(dice, skin, game, 2.5)
    image, (left, top, right, bottom) = painting.image, painting.board
    flags, total = (game[0] == "F").sum(), game[1].sum()
    bar, above = captions.status_bar(dice, (right - left, 2 * skin.size), int(flags), int(total))
    image.paste(
        bar, (left, top - bar.height - skin.size // 2 if above else bottom + skin.size // 2)
    )
    return _photographed(dice, painting, lambda *_: ((0, 0, *image.size),) * 2)


def _per_cell(mask: Image.Image, board: Box, size: int, inset: float = 0) -> np.ndarray:
    pixels = np.asarray(mask.crop(board))
    cells = pixels.reshape(len(pixels) // size, size, -1, size)
    middle = slice(round(inset * size), size - round(inset * size))
    return cells[:, middle, :, middle].mean(axis=(1, 3)) / 255


def _painted(dice: Random, skin: Skin, game: tuple[np.ndarray, ...], margin: float) -> Painting:
    symbols, mines = game
    size, (height, width) = skin.size, symbols.shape
    left, top = round(margin * size), round((margin + 1) * size)
    board = left, top, left + width * size, top + height * size
    ground = dice.choice([any_colour(dice), skin.between, skin.between])
    if skin.hidden_style != "merged" and dice.random() < 0.4:
        ground = any_colour(dice)
    image = clutter.desktop(dice, (board[2] + left, board[3] + left), size, ground)
    clutter.frame(dice, image, board, skin, ground)
    if dice.random() < LABELLED:
        clutter.labels(dice, image, board, size, ground)
    image.paste(skin.draw(symbols), board[:2])
    kinds = np.char.translate(symbols, str.maketrans("QX", "?*"))
    if "X" in symbols and dice.random() < (0.6 if skin.mines_coloured else 0.05):
        clutter.confetti(dice, image, board, size)

    def anywhere() -> tuple[float, float]:
        return dice.uniform(board[0], board[2]), dice.uniform(board[1], board[3])

    unusual, annotated = symbols == "Q", dice.random() < 0.02
    for (row, column), kind in np.ndenumerate(kinds):
        x, y = left + column * size, top + row * size
        if dice.random() < (0.012 if kind == "?" else 0.003):
            clutter.highlight(dice, image, (x, y, x + size, y + size))
            unusual[row, column] = True
        elif annotated and symbols[row, column] == "?" and dice.random() < 0.3:
            clutter.percentage(dice, image, (x + size / 2, y + size / 2), size, skin.hidden)
    cover = Image.new("L", image.size)
    for _ in range(dice.choice([0, 0, 1, 2])):
        x, y = anywhere()
        row, column = int((y - top) // size), int((x - left) // size)
        if kinds[row, column] == "?" and dice.random() < 0.4:  # the cell that it is on lights up
            cell = left + column * size, top + row * size
            clutter.highlight(dice, image, (*cell, cell[0] + size, cell[1] + size))
        clutter.pointer(dice, image, cover, (x, y), size)
    kinds[(_per_cell(cover, board, size, 0.25) > 0.4) & (kinds != "?")] = OBSCURED
    unusual |= _per_cell(cover, board, size) > 0.03
    if dice.random() < 0.2:
        cover = Image.new("L", image.size)
        clutter.floating_button(dice, image, cover, anywhere(), skin)
        kinds[_per_cell(cover, board, size, 0.2) > 0.25] = OBSCURED
    return Painting(image, board, skin, kinds, unusual, mines, np.isin(symbols, list("?QF")))


def _photographed(dice: Random, painting: Painting, framing: Framing) -> Scene:
    image, board, skin, kinds, *truths = painting
    image, size, (left, top) = image.copy(), skin.size, board[:2]
    crop, in_sight = framing(dice, image, board, skin)
    seen = Image.new("L", image.size)
    seen.paste(255, in_sight)
    image = image.crop(crop)
    smallest = max(11, 4.6 / skin.height, 15 * bool(skin.dimmed))
    pitch = max(dice.choice([size, dice.uniform(11, 22), dice.uniform(16, 44)]), smallest)
    scaled = round(image.width * pitch / size), round(image.height * pitch / size)
    across, down = scaled[0] / image.width, scaled[1] / image.height
    lattice = Lattice(
        Axis((top - crop[1]) * down, size * down), Axis((left - crop[0]) * across, size * across)
    )
    shown = _per_cell(seen, board, size)
    return Scene(degraded(dice, image, scaled, pitch), lattice, kinds, shown, *truths)


def _framing(dice: Random, image: Image.Image, board: Box, skin: Skin) -> tuple[Box, Box]:
    """Where the picture is cropped; and the part of it that no toolbar lies over."""
    size, fragment = skin.size, dice.random() < 0.35
    crop = [0, 0, *image.size]
    in_sight = crop.copy()
    for side, inwards in enumerate((1, 1, -1, -1)):
        within = board[side] + inwards * round(size * dice.uniform(0.1, 1.6))
        if not fragment or dice.random() < 0.35:
            if dice.random() < 0.4:
                beyond = dice.choice([0, dice.uniform(0, 0.5), dice.uniform(0, 1.2)])
                crop[side] = in_sight[side] = board[side] - inwards * round(size * beyond)
        elif side % 2 and dice.random() < (0.8 if skin.hidden_style == "merged" else 0.3):
            bar = (0, 0, image.width, within) if side == 1 else (0, within, *image.size)
            colour = dice.choice([skin.open, any_colour(dice)])
            toolbar = Image.new("RGB", (bar[2], bar[3] - bar[1]), colour)
            clutter.scatter(dice, toolbar, (0, 0, *toolbar.size), size, colour, dice.randint(0, 4))
            mask = Image.new("L", toolbar.size)
            ImageDraw.Draw(mask).rectangle((0, 0, *mask.size), dice.choice([255, 255, 190]))
            image.paste(toolbar, bar[:2], mask)
            in_sight[side] = within
        else:
            crop[side] = in_sight[side] = within
    return tuple(crop), tuple(in_sight)
