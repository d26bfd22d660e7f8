"""Draw screenshots, and cut from them what the networks learn on. It carries on where it stopped.

python tuning/pictures/examples.py cells FOLDER --blocks 72
"""

import argparse
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import islice
from pathlib import Path
from random import Random

import numpy as np
from PIL import Image
from threadpoolctl import threadpool_limits

import clutter
from captions import Thing, any_caption
from colours import any_colour
from minesat.formats.pictures.extent import WHOLE
from minesat.formats.pictures.lattice import SIDE, Axis, Lattice, cut_patches, cut_tiles
from minesat.formats.pictures.lettering import ALPHABET, BREAK, NOTHING, span_of, strip_of
from minesat.formats.pictures.margins import strips_of
from minesat.formats.pictures.matching import evidence_of
from minesat.formats.pictures.networks import KINDS, OUTSIDE, classify_tiles
from minesat.formats.pictures.text_regions import lines_round
from scenes import Scene, any_scene, degraded, windowed_scenes

PAIRS, PATCHES, WINDOWS = 20, 16, 4  # from each scene
ROW, SYMBOLS = 768, 128  # the pixels of a row of lines, and the most that it says
STEPS = ((-1, 0), (1, 0), (0, -1), (0, 1))


def out_of_true(dice: Random, lattice: Lattice, slip: float, drift: float) -> Lattice:
    """As the reader's will be."""
    return Lattice(
        *(Axis(axis.at(dice.gauss(0, slip)), axis.pitch * dice.gauss(1, drift)) for axis in lattice)
    )


def tiles_of(dice: Random, scene: Scene) -> dict[str, list]:
    """Pairs of a cell and its neighbour."""
    height, width = scene.kinds.shape
    lattice = out_of_true(dice, scene.lattice, dice.choice([0.015, 0.03, 0.05]), 0.002)
    tiles = cut_tiles(scene.image, lattice, range(-1, height + 1), range(-1, width + 1))
    kinds = np.pad(np.where(scene.shown >= WHOLE, scene.kinds, OUTSIDE), 1, constant_values=OUTSIDE)
    cut_off = np.pad(scene.shown < WHOLE, 1)
    cells = [(int(row), int(column)) for row, column in np.argwhere(kinds != OUTSIDE)]
    pairs = [(cell, (cell[0] + down, cell[1] + across)) for cell in cells for down, across in STEPS]
    sorts = np.where(np.pad(scene.unusual, 1) & (kinds != OUTSIDE), "!", kinds)
    rarity = {sort: (sorts == sort).sum() ** -0.5 for sort in np.unique(sorts)} | {OUTSIDE: 0.6}
    weights = [rarity[sorts[one]] * rarity[sorts[other]] for one, other in pairs]
    chosen = [place for pair in dice.choices(pairs, weights, k=PAIRS) for place in pair]
    return {
        "tiles": [tiles[place] for place in chosen],
        "kinds": [KINDS.index(kinds[place]) for place in chosen],
        "cut_off": [cut_off[place] for place in chosen],
        "places": chosen,
    }


def patches_of(dice: Random, scene: Scene) -> dict[str, list]:
    """Half are of the board at about its scale. The rest are at another, or of no board."""
    pitch = scene.lattice.down.pitch
    clear = clutter.desktop(dice, (200, 200), dice.choice([16, 24, 32]), any_colour(dice))
    clutter.scatter(dice, clear, (0, 0, 200, 200), dice.choice([16, 24]), any_colour(dice), 8)
    clear = degraded(dice, clear, clear.size, 20)
    shown = np.argwhere(scene.shown > 0.5)
    found: dict[str, list] = {"patches": [], "on_board": [], "phases": []}
    for number in range(PATCHES):
        on_board, image = number % 2 == 0, scene.image
        place = [
            dice.uniform(low - 0.3, high - 0.7)
            for low, high in zip(shown.min(0), shown.max(0), strict=True)
        ]
        scale = (
            dice.gauss(1, 0.035) if on_board else dice.choice([1.5, 2, 2, 3, dice.uniform(1.3, 4)])
        )
        scale = 1 / scale if not on_board and dice.random() < 0.4 else scale
        # The phase is that of the patch's middle, which an error of scale does not move.
        starts = [axis.at(at + 1 - scale) for axis, at in zip(scene.lattice, place, strict=True)]
        axes = [Axis(start, pitch * scale) for start in starts]
        if number % 4 == 1:
            image, size = clear, dice.uniform(9, 50)
            axes = [Axis(dice.uniform(0, 200 - 2 * size), size) for _ in range(2)]
        found["patches"].append(cut_patches(image, Lattice(*axes), range(2), range(2), 1)[0, 0])
        found["on_board"].append(on_board)
        found["phases"].append([-at % 1 for at in place])
    return found


def margins_of(dice: Random, scene: Scene) -> dict[str, list]:
    """As the reader will cut them: a little out of true, and now and then a line short."""
    least, slip = dice.uniform(WHOLE - 0.1, WHOLE + 0.1), dice.choice([0.01, 0.02, 0.04])
    spans, own = [], []
    for shown in (scene.shown.max(axis=1), scene.shown.max(axis=0)):
        first, last = np.flatnonzero(shown >= least)[[0, -1]]
        first, last = first + (dice.random() < 0.01), last - (dice.random() < 0.01)
        spans.append(range(first, last + 1))
        own += [first == 0, last == len(shown) - 1]
    box, pitch = scene.lattice.box(*spans), scene.lattice.down.pitch
    slipped = tuple(side + pitch * dice.gauss(0, slip) for side in box)
    return {"strips": list(strips_of(scene.image, slipped, pitch)), "own": own}


def cells(dice: Random) -> list[dict[str, list]]:
    scene = any_scene(dice)
    return [tiles_of(dice, scene) | patches_of(dice, scene)]


def edges(dice: Random) -> list[dict[str, list]]:
    return [margins_of(dice, scene) for scene in islice(windowed_scenes(dice), WINDOWS)]


def uneven(dice: Random, scene: Scene) -> Scene:
    """Real games light their boards, and vary their cells, so twins are seldom quite alike."""
    size, pitch = scene.image.size, scene.lattice.down.pitch
    rows, columns = (
        ((np.arange(pixels) + 0.5 - axis.start) // axis.pitch).clip(0, cells - 1).astype(int)
        for axis, pixels, cells in zip(scene.lattice, size[::-1], scene.kinds.shape, strict=True)
    )
    covered, levels = scene.covered[rows][:, columns, None], np.array(scene.image, np.float32)
    for _ in range(dice.randint(1, 3)):
        grain, most = dice.choice([(8, 45), (8, 20), (3, 14), (1, 8), (0.3, 9)])  # cells; levels
        blotches = [int(side / pitch / grain) + 2 for side in size]
        mode = dice.choice(["L", "L", "RGB"])
        light = Image.frombytes(mode, blotches, dice.randbytes(3 * blotches[0] * blotches[1]))
        light = np.asarray(light.resize(size).convert("RGB"), np.float32) / 128 - 1
        levels += light * dice.uniform(0, most) * dice.choice([1, covered, ~covered])
    return scene._replace(image=Image.fromarray(levels.clip(0, 255).astype(np.uint8)))


def boards(dice: Random) -> list[dict[str, list]]:
    """All of a board's tiles, and now and then a line that is no part of it, or not all there."""
    windowed = dice.random() < 0.25
    scene = next(windowed_scenes(dice)) if windowed else any_scene(dice, dice.random() < 0.5)
    scene = uneven(dice, scene) if dice.random() < 0.5 else scene
    shown, spans = np.pad(scene.shown, 1), []
    lattice = out_of_true(dice, scene.lattice, dice.choice([0.005, 0.015, 0.03]), 0.001)
    for axis, within in zip((1, 0), lattice.cells_within(scene.image, WHOLE), strict=True):
        first, last = np.flatnonzero(shown.max(axis) >= dice.uniform(0.45, 0.85))[[0, -1]] - 1
        first, last = first - (dice.random() < 0.02), last + (dice.random() < 0.02)
        spans.append(range(max(first, within.start, -1), min(last + 1, within.stop)))
    places = np.ix_(*(np.array(span) + 1 for span in spans))
    kinds = np.where(shown >= WHOLE, np.pad(scene.kinds, 1), OUTSIDE)[places]
    tiles = cut_tiles(scene.image, lattice, *spans).reshape(-1, SIDE, SIDE, 4)
    alone, examples, apart = evidence_of(tiles, classify_tiles(tiles))
    return [
        {
            "alone": alone.astype(np.float16),
            "examples": examples,
            "apart": apart.astype(np.float16),
            "kinds": np.vectorize(KINDS.index)(kinds),
            "covered": np.pad(scene.covered, 1)[places],
        }
    ]


def lines(dice: Random) -> list[dict[str, list]]:
    """A row of the strips that the reader would cut from some captions, and what they say."""
    strips, text, room, full = [], "", ROW, False
    while not full:
        for strip, said in lines_of(dice, *any_caption(dice)):
            if strip.shape[1] <= room and len(text + said) < SYMBOLS:
                strips.append(strip)
                text, room = text + said + BREAK, room - strip.shape[1]
            else:
                full = room < ROW / 4 or len(text) > SYMBOLS / 2
    row = np.pad(np.hstack(strips), ((0, 0), (0, room), (0, 0)))
    return [{"rows": list(row), "texts": [*map(ALPHABET.index, text.ljust(SYMBOLS, NOTHING))]}]


def lines_of(dice: Random, caption: Thing, tall: int) -> Iterator[tuple[np.ndarray, str]]:
    scale = max(dice.choice([1, 1, dice.uniform(0.4, 1.3)]), min(8 / tall, 1))
    width, height = (round(side * scale) for side in caption.image.size)
    image = degraded(dice, caption.image, (width, height), tall * scale * 0.8)
    for box in lines_round(image, (0, height, width, height), tall * scale * dice.uniform(0.7, 2)):
        across, pixels = span_of(box)
        said = ""
        for sign, corners in caption.symbols:
            left, top, right, bottom = np.multiply(corners, scale)
            shown = min(bottom, box[3] + 1) - max(top, box[1] - 1)
            if 0 < across.place((left + right) / 2) < pixels and shown >= 0.8 * (bottom - top):
                said += sign
        if said.strip(" -.:") or dice.random() < 0.3:  # most that say nothing are holes in letters
            yield strip_of(image, box), " ".join(said.split()) * bool(said.strip(" -.:"))


DRAWERS = {"cells": cells, "boards": boards, "edges": edges, "lines": lines}


def write_block(kind: str, scenes: int, path: Path) -> None:
    dice = Random(path.stem)
    examples = [example for _ in range(scenes) for example in DRAWERS[kind](dice)]
    fields = {name: [each[name] for each in examples] for name in examples[0]}
    if kind == "boards":  # their sizes differ
        fields = {name: np.fromiter(values, object) for name, values in fields.items()}
    with (draft := path.with_suffix(".part")).open("wb") as file:
        np.savez(file, **fields)
    draft.replace(path)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind", choices=DRAWERS)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--blocks", type=int, default=72)
    parser.add_argument("--scenes", type=int, default=500, help="in each block")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    paths = [options.folder / f"{number:03}.npz" for number in range(options.blocks)]
    missing = [path for path in paths if not path.exists()]
    with ProcessPoolExecutor(initializer=threadpool_limits, initargs=(1,)) as pool:
        list(pool.map(partial(write_block, options.kind, options.scenes), missing))
