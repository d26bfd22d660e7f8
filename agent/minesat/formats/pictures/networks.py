"""How a network is run with NumPy, and the two that read cells. tuning/pictures/ trains them.

The finder is shown a patch. It says whether that is of a board at this scale, and where the
cells' edges fall. The tile classifier is shown a tile. It says what the tile is, and how it
stands to another tile of the same picture, since only a comparison can tell a plain hidden cell
from a plain empty one or from the desktop.
"""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple, cast

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from minesat.formats.pictures.lattice import SIDE, Cuttings

Floats = NDArray[np.floating]
Places = NDArray[np.integer]

OBSCURED, OUTSIDE = "#", " "  # under something else; and no whole cell of the board
CROSSED_OUT = "x"  # a flag that a lost game shows to be wrong
KINDS = f"?012345678F*{OBSCURED}{OUTSIDE}{CROSSED_OUT}"
# What a tile is to a cell: open or covered as that is, or the other; under something; beyond the
# board's edge; or a cell that the picture's edge or a toolbar cuts off.
RELATIONS = ALIKE, UNLIKE, UNDER, BEYOND, CUT_OFF = range(5)
BATCH = 64  # cuttings at a time, which then stay in the processor's cache


class Convolution(NamedTuple):
    """A convolution, down and across."""

    size: tuple[int, int]
    stride: tuple[int, int]

    @property
    def padding(self) -> tuple[int, ...]:
        return tuple(
            0 if size == step else (size - 1) // 2 for size, step in zip(*self, strict=True)
        )


LAYERS = [
    Convolution((size, size), (step, step)) for size, step in ((4, 2), (3, 2), (3, 1), (3, 2))
]
_CONTRASTS = np.arcsinh(np.arange(-255, 256, dtype=np.float32) / 6) / 3


@cache
def _weights(network: str) -> dict[str, Floats]:
    with np.load(Path(__file__).with_name(f"{network}.npz")) as stored:
        return {name: stored[name].astype(np.float32) for name in stored.files}


def background_colours(cuttings: Cuttings) -> Floats:
    """The colour that most of each has."""
    sample = cuttings[:, 4:-3:3, 4:-3:3].reshape(len(cuttings), -1, 4)
    inside = sample[..., 3:] > 0
    ordered = np.sort(np.where(inside, sample[..., :3], 255), axis=1)
    middle = np.take_along_axis(ordered, inside.sum(axis=1, keepdims=True) // 2, axis=1)
    return middle[:, 0].astype(np.float32)


def contrasts_of(cuttings: Cuttings, grounds: Floats) -> Floats:
    """Each pixel against its ground, on a scale that lets a dim digit stand beside a bright rim."""
    levels = np.pad(grounds, ((0, 0), (0, 1))).astype(np.int16)
    steps = cuttings.reshape(len(cuttings), SIDE, -1) - np.tile(levels, SIDE)[:, None]
    contrasts = _CONTRASTS.take(steps + 255).reshape(cuttings.shape)
    contrasts[..., 3] = 1
    contrasts[cuttings[..., 3] == 0] = 0
    return cast(Floats, contrasts)


def dense(values: Floats, network: str, layer: str) -> Floats:
    weights = _weights(network)
    sums: Floats = values @ weights[layer]
    sums += weights[f"{layer}_bias"]
    return sums


def convolved(values: Floats, network: str, layers: Sequence[Convolution]) -> Floats:
    """Of pictures as rows, columns and channels."""
    for number, layer in enumerate(layers):
        (count, height, width, channels), (down, across) = values.shape, layer.padding
        padded = np.zeros((count, height + 2 * down, width + 2 * across, channels), np.float32)
        padded[:, down : down + height, across : across + width] = values
        windows = sliding_window_view(padded, (*layer.size, channels), axis=(1, 2, 3))
        windows = windows[:, :: layer.stride[0], :: layer.stride[1], 0]
        flat = dense(windows.reshape(-1, windows[0, 0, 0].size), network, f"convolution{number}")
        values = np.maximum(flat, 0, out=flat).reshape(*windows.shape[:3], -1)
    return values


def _features(cuttings: Cuttings, grounds: Floats, network: str) -> Floats:
    values = convolved(contrasts_of(cuttings, grounds), network, LAYERS)
    summary = np.hstack([values.reshape(len(values), -1), grounds / 128 - 1])
    return np.maximum(dense(summary, network, "features"), 0)


class NetworkOutput(NamedTuple):
    """What a network makes of some cuttings, in their own arrangement."""

    features: Floats
    grounds: Floats


def _looks(cuttings: Cuttings, network: str) -> NetworkOutput:
    flat = cuttings.reshape(-1, SIDE, SIDE, 4)
    grounds = background_colours(flat)
    batches = [slice(start, start + BATCH) for start in range(0, len(flat), BATCH)]
    features = np.vstack([_features(flat[some], grounds[some], network) for some in batches])
    shape = *cuttings.shape[:-3], -1
    return NetworkOutput(features.reshape(shape), grounds.reshape(shape))


def softmax(scores: Floats) -> Floats:
    powers = np.exp(scores - scores.max(axis=-1, keepdims=True))
    chances: Floats = powers / powers.sum(axis=-1, keepdims=True)
    return chances


def log_odds(chances: Floats) -> Floats:
    """Within bounds, since a network is never as sure as it says."""
    bounded = np.clip(chances, 0.002, 0.998)
    odds: Floats = np.log(bounded / (1 - bounded))
    return odds


def find_cells(patches: Cuttings) -> NDArray[np.complexfloating]:
    """For each patch, down and across: how far into it a cell starts, as a share of a turn.

    The length is near 1 for a patch of a board, and near 0 for anything else.
    """
    outputs = dense(_looks(patches, "finder").features, "finder", "answer")
    on_board = softmax(outputs[..., :2])[..., 1:]
    return (on_board * (outputs[..., 2:4] + 1j * outputs[..., 4:6])).astype(complex)


def classify_tiles(tiles: Cuttings) -> NetworkOutput:
    return _looks(tiles, "tile_classifier")


def kinds_of(features: Floats) -> Floats:
    """The chance of each of KINDS."""
    return softmax(dense(features, "tile_classifier", "answer"))


def pair_features(offsets: Places, ground_changes: Floats) -> Floats:
    """What a comparison needs beside the two tiles: where the second is, and its change of tone."""
    directions = np.array([(-1, 0), (1, 0), (0, -1), (0, 1)])
    steps = np.abs(offsets).sum(axis=1, keepdims=True)
    change = np.arcsinh(ground_changes / 2) / 2
    beside = (offsets[:, None] == directions).all(axis=2)
    parts = [beside, steps % 2, np.log1p(steps) / 2, change, np.abs(change)]
    return np.hstack(parts).astype(np.float32)


def relations_of(cells: NetworkOutput, others: NetworkOutput, offsets: Places) -> Floats:
    """The chance of each of RELATIONS, for pairs of a cell and a tile at some offset from it."""
    one, other = cells.features, others.features
    setting = pair_features(offsets, others.grounds - cells.grounds)
    pair = np.hstack([np.broadcast_to(one, other.shape), other, np.abs(one - other), setting])
    hidden = np.maximum(dense(pair, "tile_classifier", "comparison"), 0)
    return softmax(dense(hidden, "tile_classifier", "relation"))
