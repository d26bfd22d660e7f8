"""From a click to its paint, in Chromium with real mouse events; and whether any click is lost.

python benchmarks/page.py
"""

import os
import runpy
import tempfile
import time
from pathlib import Path
from statistics import median, quantiles
from typing import Any

from common import row, table
from minesat import Game
from minesat.board import Cell
from minesat.coach import read_saved_game, saved_game_files

CLICKS_A_SECOND = 15
# A click is painted once a frame has been made after the board changed. The floor is the same
# wait with no server in it, for a cell that is only shown down.
STOPWATCH = """() => {
    window.waits = {click: [], floor: []};
    const pending = {click: [], floor: []}, board = document.querySelector("#board");
    const down = (e) => pending[e.button ? "click" : "floor"].push(e.timeStamp);
    addEventListener("mousedown", down, true);
    addEventListener("mouseup", (e) => e.button || pending.click.push(e.timeStamp), true);
    for (const [kind, name] of [["click", "aria-label"], ["floor", "class"]])
        new MutationObserver(() => {
            const begun = pending[kind].splice(0), {port1, port2} = new MessageChannel();
            port1.onmessage = () => waits[kind].push(...begun.map((at) => performance.now() - at));
            requestAnimationFrame(() => port2.postMessage(0));
        }).observe(board, {subtree: true, attributeFilter: [name]});
}"""


def clicks_for(size: dict[str, int], count: int) -> list[tuple[Cell, bool]]:
    """Each changes the board. Flags are put and taken off between the safe cells."""
    game = Game(**size, seed=1, rule="modern")
    clicks = [((3, 3), False)]
    game.open((3, 3))
    assert game.layout
    in_sight = [c for c in game.position.find("?") if c[0] < 30 and c[1] < 40]
    mines = [cell for cell in in_sight if game.layout.is_mine(cell)]
    safe = [cell for cell in in_sight if cell not in mines][:-30]
    while len(clicks) < count:
        safe = [cell for cell in safe if game.position[cell] == "?"]
        if len(clicks) % 5 == 0 and safe:
            game.open(safe[0])
            clicks.append((safe[0], False))
        else:
            clicks.append((mines[len(clicks) % len(mines)], True))
    return clicks


def measure(name: str, user: Any, size: dict[str, int], seconds: int) -> None:
    clicks = clicks_for(size, CLICKS_A_SECOND * seconds)
    user.visit("play").choose(**size, seed=1).page.evaluate(STOPWATCH)
    box, mouse, started = user.cell(1, 1).bounding_box(), user.page.mouse, time.monotonic()
    for number, ((down, across), flag) in enumerate(clicks):
        time.sleep(max(started + number / CLICKS_A_SECOND - time.monotonic(), 0))
        x, y = box["x"] + (across + 0.5) * box["width"], box["y"] + (down + 0.5) * box["height"]
        mouse.click(x, y, button="right" if flag else "left", delay=0 if flag else 25)
    pace = len(clicks) / (time.monotonic() - started)
    user.settle().page.wait_for_timeout(200)
    waits, moves = user.page.evaluate("waits"), read_saved_game(saved_game_files()[-1]).moves
    made = [((move.open or move.mark)[0], not move.open) for move in moves]
    in_order = sum(click == move for click, move in zip(clicks, made, strict=False))
    slow, floor = (quantiles(waits[kind], n=20)[-1] for kind in ("click", "floor"))
    row(name, pace, f"{in_order} of {len(clicks)}", median(waits["click"]), slow, slow / floor)


if __name__ == "__main__":
    pages = runpy.run_path(str(Path(__file__).parents[1] / "tests" / "page_user.py"))
    expert = {"width": 30, "height": 16, "mines": 99}
    columns = "Clicks a second", "Kept, in order", "Median ms", "p95 ms", "p95 against the floor"
    table("Click to paint", *columns)
    with (
        tempfile.TemporaryDirectory() as os.environ["XDG_DATA_HOME"],
        pages["server"]() as server,
        pages["chromium"]() as browser,
    ):
        player, thinker = (
            pages["User"](browser.new_page(viewport={"width": 1280, "height": 760}), server.address)
            for _ in range(2)
        )
        measure("Expert", player, expert, 60)
        measure("100x100", player, {"width": 100, "height": 100, "mines": 2000}, 20)
        thinker.visit("analyse").push("Draw a board").push("Think longer")
        measure("Expert, while another tab thinks", player, expert, 60)
        assert thinker.text("heading").startswith("Thinking")
