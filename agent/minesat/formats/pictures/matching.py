"""Classifying tiles again by comparing them with each other. That network is the matcher.

A tile alone can be a puzzle, since one game's hidden cell looks like another's zero. But a game
draws like cells alike, and a zero opens its neighbours. So in each of a few rounds, every tile
hears from its twins, from its neighbours, and from its row and its column.
"""

from typing import NamedTuple

import numpy as np

from minesat.board import DIGITS, Geometry
from minesat.formats.pictures.lattice import SIDE, Cuttings
from minesat.formats.pictures.networks import KINDS, Floats, NetworkOutput, dense, kinds_of, softmax

ROUNDS = 4
MOST_EXAMPLES = 48  # of each kind, with which every tile is compared
NOISE = 2.0  # levels of a pixel by which twins may always differ
RIM, MIDDLE, FEATURES = range(3)  # what tiles are compared by
# Each way of hearing from twins: what they are compared by, and how steeply a far one fades.
LIKENESSES = (RIM, 6), (RIM, 2), (MIDDLE, 6), (FEATURES, 5), (RIM, 0)
NEARBY = 3  # the ways of hearing from tiles by their places
SENT = 12  # numbers that a tile sends in each way
FAINTEST = 1e-13

_OUT = np.abs(np.arange(SIDE) - (SIDE - 1) / 2)
_FROM_MIDDLE = np.maximum(_OUT[:, None], _OUT)


class Evidence(NamedTuple):
    """Tiles are numbered row by row."""

    alone: Floats  # for each tile, the log-chances of KINDS, then the tile classifier's features
    examples: list[int]
    apart: Floats  # in each way, the log of how far each tile is from each example


def evidence_of(tiles: Cuttings, looks: NetworkOutput) -> Evidence:
    kinds = kinds_of(looks.features)
    best, examples = kinds.argmax(axis=1), []
    for kind in np.unique(best):
        fellows = np.flatnonzero(best == kind).tolist()
        examples += fellows[:: len(fellows) // (MOST_EXAMPLES + 1) + 1]
    ways = _rims(tiles), _middles(tiles), 30 * looks.features
    apart = np.array([_log_distances(way.reshape(len(way), -1), examples) for way in ways])
    alone = np.hstack([np.log(kinds + 1e-4), looks.features, looks.grounds / 128 - 1])
    return Evidence(alone, examples, apart)


def _rims(tiles: Cuttings) -> Floats:
    """The part of each cell that is clear of its sign and of its neighbours."""
    return tiles[:, (_FROM_MIDDLE > 8) & (_FROM_MIDDLE < 11), :3].astype(np.float32) - 128


def _middles(tiles: Cuttings) -> Floats:
    """Each less its mean colour, which the light on a board may change."""
    middles = tiles[:, _FROM_MIDDLE < 8].astype(np.float32)
    colours, in_sight = middles[..., :3], middles[..., 3:]
    shown = np.maximum(in_sight.sum(axis=1, keepdims=True), 1)
    plain: Floats = (colours - colours.sum(axis=1, keepdims=True) / shown) * in_sight
    return plain


def _log_distances(points: Floats, examples: list[int]) -> Floats:
    """A tile is put far from itself, so that it is not its own twin."""
    squares = (points**2).mean(axis=1)
    apart = squares[:, None] + squares[examples] - 2 * points @ points[examples].T / points.shape[1]
    apart[examples, np.arange(len(examples))] = 1e8
    distances: Floats = np.log1p(np.sqrt(np.maximum(apart, 0)) / NOISE)
    return distances


def likenesses_of(apart: Floats) -> Floats:
    return np.array([np.exp(-fading * apart[way]) for way, fading in LIKENESSES])


def matched(evidence: Evidence, board: Geometry) -> tuple[Floats, Floats]:
    """For each tile, the chance of each of KINDS; and the log-odds that it is a covered cell."""
    alone, examples, apart = evidence
    likenesses, state = likenesses_of(apart), dense(alone / 4, "matcher", "start")
    for turn in range(ROUNDS):
        # From 0 to 1, so that a tile can ask how near its nearest twin of some sort is.
        sent = np.exp(-np.logaddexp(0, -dense(state, "matcher", f"send{turn}")))
        sent = sent.reshape(len(sent), -1, SENT).swapaxes(0, 1)
        from_twins = np.log(likenesses @ sent[NEARBY:, examples] + FAINTEST) / 8 + 1
        heard = np.hstack([state, *from_nearby(sent[:NEARBY], board), *from_twins])
        thought = np.maximum(dense(heard, "matcher", f"think{turn}"), 0)
        state = state + dense(thought, "matcher", f"change{turn}")
    answer = dense(state, "matcher", "answer")
    return softmax(alone[:, : len(KINDS)] + answer[:, :-1]), answer[:, -1]


def shared_with_twins(chances: Floats, evidence: Evidence) -> Floats:
    """Like signs are misread alike, so a clue's chances are averaged with its nearest twin's."""
    best, examples = chances.argmax(axis=1), np.array(evidence.examples)
    is_twin = (best[:, None] == best[examples]) & (np.arange(len(best))[:, None] != examples)
    twins = examples[np.where(is_twin, evidence.apart[FEATURES], np.inf).argmin(axis=1)]
    is_shared = is_twin.any(axis=1) & np.isin(best, [*map(KINDS.index, DIGITS[1:])])
    return np.where(is_shared[:, None], (chances + chances[twins]) / 2, chances)


def from_nearby(sent: Floats, board: Geometry) -> list[Floats]:
    """What each tile hears from its neighbours, from its row and from its column."""
    around, across, down = sent.reshape(NEARBY, board.height, board.width, -1)
    padded = np.pad(around, ((1, 1), (1, 1), (0, 0)))
    rows = padded[:-2] + padded[1:-1] + padded[2:]
    neighbours = (rows[:, :-2] + rows[:, 1:-1] + rows[:, 2:] - around) / 2
    heard = neighbours, across.mean(axis=1, keepdims=True), down.mean(axis=0, keepdims=True)
    return [np.broadcast_to(each, around.shape).reshape(board.size, -1) for each in heard]
