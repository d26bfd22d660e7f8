"""Read made-up screenshots of possible games, from seeds that no training uses.

python tuning/pictures/evaluate.py hard --scenes 2000 --seed 1
"""

import argparse
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from io import BytesIO
from random import Random

import numpy as np

from minesat import BadInput, odds
from minesat.board import FLAG, HIDDEN, MINE
from minesat.formats import BoardFile, Reading, Source, read_board
from minesat.formats.pictures.extent import WHOLE
from minesat.formats.pictures.networks import OBSCURED
from scenes import Scene, any_scene, counted_scene, windowed_scenes

DRAWERS = {
    "hard": partial(any_scene, lifelike=True),
    "windows": lambda dice: next(windowed_scenes(dice)),
    "counters": counted_scene,
}


def scene_of(kind: str, seed: int, number: int) -> Scene:
    return DRAWERS[kind](Random(f"evaluation {seed} {number}"))


def verdict_on(scene: Scene, board: BoardFile) -> str:
    """On a game under way. An assumed total is not judged, since a scene's is seldom the usual."""
    position, screenshot = board.position, board.screenshot
    assert position and screenshot
    top = round(scene.lattice.down.place(screenshot.box[1]))
    left = round(scene.lattice.across.place(screenshot.box[0]))
    bottom, right = top + position.height, left + position.width
    height, width = scene.kinds.shape
    is_mine = {(r - top, c - left): mined for (r, c), mined in np.ndenumerate(scene.mines)}
    answer = odds(position)
    claims = dict.fromkeys(answer.safe, False) | dict.fromkeys(answer.mines, True)
    if any(is_mine.get(cell) != mined for cell, mined in claims.items()):
        return "FALSE CERTAINTY"
    beyond = {"top": top, "bottom": height - bottom, "left": left, "right": width - right}
    if min(beyond.values()) < 0:
        return "wrong: cells added"
    truth, found = scene.kinds[top:bottom, left:right], np.array([*map(list, position.rows)])
    cells = {(int(r), int(c)) for r, c in np.argwhere((truth != found) & (truth != OBSCURED))}
    edges = {edge for edge, lines in beyond.items() if lines and edge not in position.cut}
    total = board.total_from_counter and position.mines != scene.mines.sum()
    if not (cells or edges or total):
        is_exact = {*position.cut} == {edge for edge, lines in beyond.items() if lines}
        return "the true board" if is_exact else "right, but an edge is taken as cut"
    unsaid = cells - {*position.doubtful_cells}
    if any({truth[cell], found[cell]} != {FLAG, HIDDEN} for cell in unsaid):
        return "wrong: a cell"
    if edges - {*position.doubtful_edges} or (total and not position.total_assumed):
        return "wrong: an edge or the total"
    return "wrong: only a flag" if unsaid else "wrong where it is in doubt"


def outcome_of(drawer: str, seed: int, number: int) -> tuple[str, str]:
    scene = scene_of(drawer, seed, number)
    scene.image.save(data := BytesIO(), "BMP")
    is_lost = bool(((scene.kinds == MINE) & (scene.shown >= WHOLE)).any())
    kind = "lost" if is_lost else "under way"
    try:
        board = read_board(Source("scene", data.getvalue()), Reading(for_editing=True))
    except BadInput:
        return kind, "no board found"
    if board.loss:
        return kind, "taken as lost"
    if board.objection:
        return kind, "refused"
    verdict = verdict_on(scene, board)
    return kind, "taken as under way" if is_lost and not verdict.isupper() else verdict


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
        print(f"{kind:10}{verdict:36}{times:5}", *numbers[:8] if times < 20 else ())
