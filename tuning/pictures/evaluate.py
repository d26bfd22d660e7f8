"""Read made-up screenshots of possible games, from seeds that no training uses.

python tuning/pictures/evaluate.py hard --scenes 2000 --seed 1
"""

import argparse
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from io import BytesIO
from random import Random

import numpy as np

from minesat import BadInput, odds
from minesat.board import FLAG, HIDDEN
from minesat.formats import BoardFile, Reading, Source, read_board
from minesat.formats.pictures.extent import WHOLE
from minesat.formats.pictures.networks import OBSCURED
from minesat.messages import CellName
from scenes import Scene, any_scene, counted_scene, windowed_scenes

DRAWERS = {
    "hard": partial(any_scene, lifelike=True),
    "windows": lambda dice: next(windowed_scenes(dice)),
    "counters": counted_scene,
}


def scene_of(kind: str, seed: int, number: int) -> Scene:
    return DRAWERS[kind](Random(f"evaluation {seed} {number}"))


def verdict_on(scene: Scene, board: BoardFile) -> str:
    position, screenshot = board.position, board.screenshot
    assert position and screenshot
    top = round(scene.lattice.down.place(screenshot.box[1]))
    left = round(scene.lattice.across.place(screenshot.box[0]))
    bottom, right = top + position.height, left + position.width
    height, width = scene.kinds.shape
    beyond = {"top": top, "bottom": height - bottom, "left": left, "right": width - right}
    if min(beyond.values()) < 0:
        return "misread: cells added"
    # A scene's total is seldom the one that is usual for its size, and that one is only assumed.
    answer, mines = odds(replace(position, mines=None)), scene.mines[top:bottom, left:right]
    if any(mines[cell] for cell in answer.safe) or not all(mines[cell] for cell in answer.mines):
        return "misread: false certainty"
    truth = scene.kinds[top:bottom, left:right]
    found = np.array([list(row) for row in position.rows])
    wrong = {tuple(cell) for cell in np.argwhere((truth != found) & (truth != OBSCURED))}
    named = {part for note in board.notes for part in note if isinstance(part, CellName)}
    unsaid = wrong - {cell for cell in named if found[cell] == HIDDEN}
    if any({truth[cell], found[cell]} != {FLAG, HIDDEN} for cell in unsaid):
        return "misread: a cell"
    if any(lines and edge not in position.cut for edge, lines in beyond.items()):
        return "misread: an edge"
    if board.total_from_counter and position.mines != scene.mines.sum():
        return "misread: the total"
    if wrong:
        return "misread: only a flag" if unsaid else "hidden, with a note"
    if position.cut and not any(beyond.values()):
        return "right, but taken as cut"
    if board.total_from_counter:
        return "right, with its counter"
    return "right" if truth.size >= (scene.shown >= WHOLE + 0.1).sum() else "right, in part"


def outcome_of(drawer: str, seed: int, number: int) -> tuple[str, str]:
    scene = scene_of(drawer, seed, number)
    kind = "lost" if "*" in scene.kinds else "whole" if scene.shown.min() > 0.99 else "fragment"
    scene.image.save(data := BytesIO(), "BMP")
    try:
        board = read_board(Source("scene", data.getvalue()), Reading())
    except BadInput:
        return kind, "refused"
    return kind, verdict_on(scene, board)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind", choices=DRAWERS)
    parser.add_argument("--scenes", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    with ProcessPoolExecutor() as pool:
        read = partial(outcome_of, options.kind, options.seed)
        outcomes = list(pool.map(read, range(options.scenes)))
    for (kind, verdict), times in sorted(Counter(outcomes).items()):
        numbers = [number for number, outcome in enumerate(outcomes) if outcome == (kind, verdict)]
        print(f"{kind:9}{verdict:26}{times:5}", *numbers[:12] * verdict.startswith("misread"))
