"""The clicks that a person could have done without, knowing only what was on the board.

Each is found in the game as the earlier kinds leave it, so that they can all be saved together.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import Literal, NamedTuple

from minesat.board import DIGITS, FLAG, HIDDEN, MINE, Cell, Click, Position
from minesat.coach.judge import JUDGE
from minesat.game import PLAYER, Action, Game
from minesat.limits import checkpoint
from minesat.solver.analysis import odds_of

WasteKind = Literal["unused_flags", "empty_chords", "idle_clicks", "costly_chords", "single_opens"]


class Waste(NamedTuple):
    kind: WasteKind
    move: int  # at which it began
    clicks: int  # that could have been saved
    cells: tuple[Cell, ...]  # that they were spent on
    instead: tuple[Click, ...] = ()


@dataclass
class Flagging:
    """One click of the right button."""

    move: int
    cells: tuple[Cell, ...]
    places: bool  # and does not take off
    users: set[int] = field(default_factory=set)  # the chords that counted it


def own_moves(game: Game) -> dict[int, Action]:
    """All but a fatal one, which is judged for its risk."""
    actions = game.record.actions[: -1 if game.exploded else None]
    return {number: action for number, action in enumerate(actions) if action.by == PLAYER}


def flaggings_in(game: Game) -> list[Flagging]:
    flaggings, flagged = [], dict[Cell, Flagging]()
    for number, action in enumerate(game.record.actions):
        if action.by == PLAYER and action.mark:
            flaggings.append(flagging := Flagging(number, action.mark, False))
            for cell in action.mark:
                if not flagged.pop(cell, None):
                    flagged[cell], flagging.places = flagging, True
        elif action.chorded:
            geometry = action.geometry
            for cell in map(geometry.cell, geometry.around(geometry.index(action.chorded))):
                if cell in flagged:
                    flagged[cell].users.add(number)
    return flaggings


def wastes_in(game: Game) -> list[Waste]:
    moves, flaggings = own_moves(game), flaggings_in(game)
    costly = list(_costly_chords(moves, flaggings))
    undone = {waste.move for waste in costly}
    kept = {cell for flagging in flaggings if flagging.users - undone for cell in flagging.cells}
    found = [*_unused_flags(game, flaggings), *_idle_clicks(game), *costly]
    return sorted([*found, *_single_opens(game, moves, kept)], key=lambda waste: waste.move)


def _unused_flags(game: Game, flaggings: list[Flagging]) -> Iterator[Waste]:
    """A game that stopped early had no time to use those that still had work near them."""
    end = game.position

    @cache
    def could_serve(cell: Cell) -> bool:
        near = {far for index in end.around(end.index(cell)) for far in end.around(index)}
        return end[cell] == FLAG and not game.won and any(end.cells[i] == HIDDEN for i in near)

    for flagging in flaggings:
        if not (flagging.users or (flagging.places and any(map(could_serve, flagging.cells)))):
            yield Waste("unused_flags", flagging.move, 1, flagging.cells)


def _idle_clicks(game: Game) -> Iterator[Waste]:
    """Some records only count them, and do not say what they were."""
    before = 0
    for number, action in enumerate(game.record.actions):
        if action.by == PLAYER:
            now = max(action.clicks or 0, before + 1)
            chords = [cell for do, cell in action.idle if do == "chord"][: now - before - 1]
            if chords:
                yield Waste("empty_chords", number, len(chords), tuple(chords))
            if others := now - before - 1 - len(chords):
                cells = [cell for do, cell in action.idle if do != "chord"][:others]
                yield Waste("idle_clicks", number, others, tuple(cells))
            before = now


def _costly_chords(moves: dict[int, Action], flaggings: list[Flagging]) -> Iterator[Waste]:
    own_flags: dict[int, list[Flagging]] = {}
    for flagging in flaggings:
        if len(flagging.users) == 1:
            own_flags.setdefault(min(flagging.users), []).append(flagging)
    for number, flags in own_flags.items():
        chord = moves.get(number)
        if chord and (saved := 1 + len(flags) - len(chord.open)) > 0:
            cells = tuple(cell for flagging in flags for cell in flagging.cells)
            opens = tuple(Click("open", cell) for cell in chord.open)
            yield Waste("costly_chords", number, saved, (chord.cell, *cells), opens)


def _single_opens(game: Game, moves: dict[int, Action], flags: set[Cell]) -> Iterator[Waste]:
    """`flags` are those that are paid for already, and could have been placed sooner."""
    if game.layout is None:
        return
    singles = {a.cell: n for n, a in moves.items() if len(a.open) == 1 and not a.chorded}
    for cell, number in list(singles.items()):
        if cell not in singles:
            continue
        checkpoint()
        position = game.record.position(number)
        clues = [clue for clue in _round(cell, position) if position[clue] in DIGITS]
        ways = (_by_chord(game, position, clue, number, singles, flags) for clue in clues)
        for way in sorted(ways, key=lambda way: -way.clicks):
            if way.clicks > 0 and _is_decided(position, way.instead[-1].cell):
                near = _round(way.instead[-1].cell, position)
                flags.update(filter(game.layout.is_mine, near))
                for opened in way.cells:
                    del singles[opened]
                yield way
                break


def _round(cell: Cell, position: Position) -> list[Cell]:
    return [position.cell(index) for index in position.around(position.index(cell))]


def _by_chord(
    game: Game,
    position: Position,
    clue: Cell,
    move: int,
    singles: dict[Cell, int],
    flags: set[Cell],
) -> Waste:
    assert game.layout is not None
    near = _round(clue, position)
    opened = tuple(cell for cell in near if singles.get(cell, -1) >= move)
    mines = [cell for cell in near if game.layout.is_mine(cell) and position[cell] != MINE]
    wrong = [cell for cell in near if position[cell] == FLAG and cell not in mines]
    saved = len(opened) - 1 - len(set(mines) - flags) - len(wrong)
    flagging = [Click("flag", cell) for cell in wrong + [m for m in mines if position[m] != FLAG]]
    return Waste("single_opens", move, saved, opened, (*flagging, Click("chord", clue)))


def _is_decided(position: Position, clue: Cell) -> bool:
    odds = odds_of(position.swapped(FLAG, HIDDEN), JUDGE)
    return all(odds.risk(cell) in (0, 1) for cell in _round(clue, position))
