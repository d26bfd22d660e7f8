"""One game out of a run that recorded its moves."""

from pathlib import Path

from minesat.errors import BadInput
from minesat.formats import BoardFile, Reading, Source, read_board
from minesat.messages import Setting, joined
from minesat.runs.store import open_store


def recorded_in(name: str, game: int, agent: str | None = None) -> BoardFile:
    """`game` counts from 1. `agent` is a label, or a number from 1, where the run has several."""
    with open_store(Path(name)) as store:
        assert store.settings is not None
        if not store.settings.record:
            raise BadInput(f"{name} has no moves: it was run without ", Setting("record"))
        arm = _arm_of([arm.label for arm in store.settings.arms], agent, name)
        found = store.saved_game(game - 1, arm) if game <= 2**31 else None
        if found is None and game - 1 in store.unplayed():
            raise BadInput(f"game {game} of {name} was left unplayed by an outage")
        if found is None:
            raise BadInput(f"{name} has no game {game}: it has {store.games_reached():,}")
    text, fault = found
    board = read_board(Source(f"{name}, game {game}", text.encode()), Reading("layout"))
    if fault and not board.actions:
        raise BadInput(f"game {game} of {name} has no moves: {fault}")
    if fault:
        board.notes.append((f"after these moves it forfeited the game: {fault}",))
    return board


def _arm_of(labels: list[str], agent: str | None, name: str) -> int:
    numbers = [str(number) for number in range(1, len(labels) + 1)]
    if agent is None and len(labels) == 1:
        return 0
    if agent in numbers or labels.count(agent or "") == 1:
        return (numbers if agent in numbers else labels).index(agent or "")
    known = [f"{number} ({label})" for number, label in zip(numbers, labels, strict=True)]
    known[8:] = [f"{len(known) - 8} more"] if len(known) > 8 else []
    raise BadInput(f"say whose game of {name} with ", Setting("agent"), f": {joined(known, 'or')}")
