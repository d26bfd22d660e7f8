"""What the lines of writing round a board say, by a network that reads each from left to right."""

from collections.abc import Iterator
from itertools import groupby
from string import ascii_lowercase, digits
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from minesat.formats.pictures.lattice import Axis, Lattice, cut_scaled
from minesat.formats.pictures.networks import Convolution, Floats, Places, convolved, dense, softmax
from minesat.formats.pictures.text_regions import lines_round

FLAG_ICON, MINE_ICON, CLOCK_ICON, OTHER_ICON = ICONS = "FMCO"
NOTHING, BREAK = "_", "|"  # between two symbols; and between two lines, which are read in one row
ALPHABET = f"{NOTHING}{BREAK} {digits}-/:.%{ascii_lowercase}{ICONS}"
HEIGHT, RIM, STRETCH = 24, 2, 1.25  # of a strip, in pixels. It is widened for the narrow letters
MARGIN = 0.7  # heights beyond each end of a line, where a minus sign may be
STEP, BREAK_WIDTH = 4, 8  # pixels along a strip: between the network's answers, and of a break
MOST_PIXELS = 5_000
LAYERS = (
    Convolution((4, 4), (2, 2)),
    Convolution((3, 3), (2, 2)),
    Convolution((3, 3), (2, 1)),
    Convolution((3, 5), (3, 1)),
    Convolution((1, 5), (1, 1)),
)


class Lettering(NamedTuple):
    text: str
    places: list[float]  # of each symbol, across the picture
    chances: list[float]  # that each is right, and that nothing is missed before the next
    box: Places


def lettering_round(image: Image.Image, board: tuple[float, ...], pitch: float) -> list[Lettering]:
    boxes = lines_round(image, board, pitch)
    widths = np.array([span_of(box)[1] + BREAK_WIDTH for box in boxes], int)
    boxes = boxes[widths.cumsum() <= MOST_PIXELS]
    return _lettering_in(image, boxes) if len(boxes) else []


def spelt_alone(image: Image.Image, box: Places) -> str:
    """With nothing round it in sight. On a plate, that sets it against another ground."""
    piece = image.crop(tuple(box.tolist()))
    return _lettering_in(piece, np.array([[0, 0, *piece.size]]))[0].text.strip()


def _lettering_in(image: Image.Image, boxes: Places) -> list[Lettering]:
    widths = np.array([span_of(box)[1] + BREAK_WIDTH for box in boxes], int)
    strips = np.hstack([strip_of(image, box) for box in boxes])
    features = convolved(inputs_of(strips[None]), "text_reader", LAYERS)[0, 0]
    parts = np.split(softmax(dense(features, "text_reader", "answer")), widths.cumsum() // STEP)
    return [_spelt(part, box) for part, box in zip(parts, boxes, strict=False)]


def span_of(box: Places) -> tuple[Axis, int]:
    """Where the pixels of a line's strip lie across the picture, and how many there are."""
    left, top, right, bottom = box.tolist()
    margin, pixel = MARGIN * (bottom - top), (bottom - top) / (HEIGHT - 2 * RIM) / STRETCH
    return Axis(left - margin, pixel), STEP * round((right - left + 2 * margin) / pixel / STEP)


def strip_of(image: Image.Image, box: Places) -> NDArray[np.int8]:
    """Each pixel against the ground, and how far it is from that. A break follows."""
    across, width = span_of(box)
    down = Axis(box[1] - RIM * across.pitch * STRETCH, across.pitch * STRETCH)
    pixels = cut_scaled(image, Lattice(down, across), range(HEIGHT), range(width), 1, 0)
    colours, in_sight = pixels[..., :3].astype(np.float32), pixels[..., 3:]
    seen = colours[in_sight[..., 0] > 0][::3]
    contrasts = (colours - (np.median(seen, axis=0) if len(seen) else 0)) * in_sight
    contrasts *= 127 / max(abs(contrasts).max(), 1)
    strip = np.zeros((HEIGHT, width + BREAK_WIDTH, 4), np.int8)
    strip[:, :width, :3], strip[:, :width, 3] = contrasts, abs(contrasts).max(axis=2)
    strip[:, width:, 3] = -127
    return strip


def inputs_of(strips: NDArray[np.int8]) -> Floats:
    return strips * np.float32(1 / 64)


def _spelt(chances: Floats, box: Places) -> Lettering:
    across, _ = span_of(box)
    found = list(_symbols(chances))
    places = [across.at((at + 0.5) * STEP) for _, at, _ in found]
    return Lettering("".join(symbol for symbol, _, _ in found), places, [c for *_, c in found], box)


def _symbols(chances: Floats) -> Iterator[tuple[str, int, float]]:
    """Each with its place and its chance, which a rival digit or sign nearby takes from."""
    best = chances.argmax(axis=1)
    peaks = [
        max(places, key=lambda at: chances[at, number])
        for number, places in groupby(range(len(best)), best.__getitem__)
        if ALPHABET[number] not in NOTHING + BREAK
    ]
    bounds = [0, *peaks, len(best)]
    figures = np.isin(list(ALPHABET), list(f"{digits}-"))
    for before, at, after in zip(bounds, peaks, bounds[2:], strict=False):
        rivals = figures.copy()
        rivals[best[before : after + 1]] = False
        stray = chances[before : after + 1, rivals].sum(axis=1).max()
        yield ALPHABET[best[at]], at, float(min(chances[at, best[at]], 1 - stray))
