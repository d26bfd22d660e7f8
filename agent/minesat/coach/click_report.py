"""A person's clicks beside the fewest, and the places where most were lost."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from math import dist
from typing import NamedTuple, get_args

from minesat.agent import Agent
from minesat.board import FLAG, Cell, Click, Position, cell_name, pack, unpack
from minesat.clicks import ClickPlan, shortest_play, shortest_way
from minesat.coach.wasted_clicks import Waste, WasteKind, flaggings_in, own_moves, wastes_in
from minesat.explanations.words import Line, marked
from minesat.explanations.words.clicks import explain_way
from minesat.explanations.words.wording import cell_list, count_of, plural
from minesat.game import PLAYER, Action, Game, Layout, Setup, scores_of
from minesat.limits import REVIEWED_CLICKS_CELLS, checkpoint
from minesat.messages import joined
from minesat.players import play

PLACES = 3
PLACE_SIDE, PLACE_MOVES = 7, 12  # the most cells across a place, and moves in it
BESIDE = 3  # cells
IDLE = ("empty_chords", "idle_clicks")
WASTE_NAMES: dict[WasteKind, str] = {
    "unused_flags": "on flags that no chord used",
    "empty_chords": "on chords that opened nothing",
    "idle_clicks": "on plain clicks or flags that changed nothing",
    "costly_chords": "on chords that cost more than plain clicks",
    "single_opens": "on cells opened one by one where a chord was cheaper",
}
ADVICE: dict[WasteKind, str] = {
    "unused_flags": "Place a flag only when you are about to chord with it.",
    "empty_chords": "Chord only on a number that has all its flags, and cells left to open.",
    "idle_clicks": "Such a click can simply be left out.",
}


class AgentsClicks(NamedTuple):
    clicks: int
    spared: int  # guesses that hit a mine, after which it was let go on


class CostlyPlace(NamedTuple):
    """Some moves in a row, in one part of the board."""

    moves: range
    cell: Cell  # of the first
    clicks: int  # that they took
    wastes: list[Waste]  # that could have been known then
    way: tuple[Click, ...] | None  # the shortest to open the same cells, with the mines known

    @property
    def known(self) -> int:
        return sum(waste.clicks for waste in self.wastes)

    @property
    def hindsight(self) -> int:
        return max(self.clicks - len(self.way) - self.known, 0) if self.way else 0

    @property
    def name(self) -> str:
        first, last = self.moves.start + 1, self.moves.stop
        return f"Move {first}" if first == last else f"Moves {first} to {last}"

    def __str__(self) -> str:
        parts = [f"{self.known} that could be known then"] if self.known else []
        parts += [f"{self.hindsight} in hindsight"] if self.hindsight else []
        lost = plural(self.known + self.hindsight, "click")
        return f"{self.name}, near {cell_name(self.cell)}, lost {lost}: {joined(parts)}."


class ClickReport:
    """Of the game as it stands when this is made."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.layout = game.layout or game.setup.deal(game.setup.first_click)
        self.scores = scores_of(self.layout, game.record, len(game.record))
        self.wastes = wastes_in(game)
        self.by_kind = Counter(dict.fromkeys(get_args(WasteKind), 0))
        for waste in self.wastes:
            self.by_kind[waste.kind] += waste.clicks

    @cached_property
    def fewest(self) -> ClickPlan:
        return shortest_play(self.layout, quick=self.layout.size > REVIEWED_CLICKS_CELLS)

    @cached_property
    def agents(self) -> AgentsClicks | None:
        return agents_clicks(self.layout) if self.layout.size <= REVIEWED_CLICKS_CELLS else None

    @property
    def hindsight(self) -> int | None:
        """The rest of the way to the fewest, in a game that the person won alone."""
        clicks = self.scores.clicks
        if clicks is None or self.scores.helped or not self.game.won:
            return None
        return max(clicks - self.fewest.clicks - self.by_kind.total(), 0)

    @cached_property
    def places(self) -> list[CostlyPlace]:
        """The costliest first."""
        used = {flagging.move: flagging for flagging in flaggings_in(self.game) if flagging.users}
        places = []
        for moves in self._stretches():
            checkpoint()
            later = [used[n].cells for n in moves if n in used and max(used[n].users) >= moves.stop]
            places.append(self._place(moves, [cell for cells in later for cell in cells]))
        places.sort(key=lambda place: -place.known - place.hindsight)
        return [place for place in places[:PLACES] if place.known + place.hindsight]

    def _stretches(self) -> Iterator[range]:
        start, cells = 0, list[Cell]()
        for number, action in own_moves(self.game).items():
            sides = [max(axis) - min(axis) + 1 for axis in zip(action.cell, *cells, strict=True)]
            if max(sides) > PLACE_SIDE or len(cells) == PLACE_MOVES or number > start + len(cells):
                yield from [range(start, start + len(cells))] if cells else []
                start, cells = number, []
            cells.append(action.cell)
        yield from [range(start, start + len(cells))] if cells else []

    def _place(self, moves: range, flags_for_later: list[Cell]) -> CostlyPlace:
        start, stop = (
            bisect_left(self.wastes, move, key=lambda waste: waste.move)
            for move in (moves.start, moves.stop)
        )
        record, wastes = self.game.record, self.wastes[start:stop]
        actions = record.actions[moves.start : moves.stop]
        wastes = [near for waste in wastes if (near := _near(waste, actions)).clicks]
        idle = sum(waste.clicks for waste in wastes if waste.kind in IDLE)
        way = None
        if self.layout.size <= REVIEWED_CLICKS_CELLS:
            before = record.position(moves.start)
            flags = {cell: FLAG for cell in flags_for_later if before[cell] != FLAG}
            opened = {clue >> 4 for action in actions for clue in unpack(action.shown or b"")}
            flagging = [Click("flag", cell) for cell in flags]
            way = *flagging, *shortest_way(self.layout, before.changed(flags), opened)
        return CostlyPlace(moves, actions[0].cell, len(moves) + idle, _gathered(wastes), way)

    def lines(self) -> list[str]:
        clicks, fewest = self.scores.clicks, self.fewest
        yours = f"You made {plural(clicks, 'click')}. " if clicks else ""
        whole = "the board" if self.game.won and not self.scores.helped else "the whole board"
        least = "can be cleared in" if not fewest.proved else "takes at least"
        lines = [f"{yours}With the mines known, {whole} {least} {fewest.clicks:,}."]
        if agents := self.agents:
            spared = count_of(agents.spared, "fatal guess", "fatal guesses")
            lines[0] += f" Without seeing them, the efficient agent takes {agents.clicks:,}"
            lines[0] += f", if it is spared {spared}." if agents.spared else "."
        if kinds := [f"{n:,} {WASTE_NAMES[kind]}" for kind, n in self.by_kind.most_common() if n]:
            saved = f"you could have saved {self.by_kind.total():,}"
            lines.append(f"Knowing only what was on the board, {saved}: {joined(kinds)}.")
        elif any(action.by == PLAYER for action in self.game.record.actions):
            lines.append("No click was plainly wasted.")
        if self.hindsight:
            more = "The other" if kinds else "The"
            lines.append(
                f"{more} {self.hindsight:,} above the fewest take hindsight or a longer plan."
            )
        return lines

    def explain(self, place: CostlyPlace) -> list[tuple[str, Position, list[Line]]]:
        """A heading, a position and the words for it: for each waste, and then for hindsight."""
        position_at, told = self.game.record.position, []
        for waste in place.wastes:
            at = waste.move if waste.instead else place.moves.stop
            told.append(("Known then", position_at(at), _explain_waste(waste)))
        if place.way and place.hindsight:
            took = f"{place.name} took {plural(place.clicks, 'click')}."
            opening = f"With the mines known, {len(place.way)} would have opened as much"
            way = explain_way(place.way, opening)
            told.append(
                ("In hindsight", position_at(place.moves.start), [way.prefixed(f"{took} ")])
            )
        return told


def _near(waste: Waste, actions: Sequence[Action]) -> Waste:
    """Of the idle clicks between two moves, a place has only those that fell beside it."""
    if waste.kind not in IDLE:
        return waste
    near = [c for c in waste.cells if any(dist(c, action.cell) < BESIDE for action in actions)]
    return waste._replace(clicks=waste.clicks - len(waste.cells) + len(near), cells=tuple(near))


def _gathered(wastes: list[Waste]) -> list[Waste]:
    """The costliest first. Those of one kind that only need leaving out are taken as one."""
    gathered: dict[object, Waste] = {}
    for waste in wastes:
        key = waste if waste.instead else waste.kind
        before = gathered.get(key, waste._replace(clicks=0))
        cells = tuple(dict.fromkeys(before.cells + waste.cells))
        gathered[key] = before._replace(clicks=before.clicks + waste.clicks, cells=cells)
    return sorted(gathered.values(), key=lambda waste: -waste.clicks)


def _explain_waste(waste: Waste) -> list[Line]:
    at, cells = f"move {waste.move + 1}", cell_list(waste.cells)
    saves = f"This saves {count_of(waste.clicks, 'click')}"
    if waste.kind == "single_opens":
        way = explain_way(waste.instead, saves)
        way = way.prefixed(f"From {at} on, you opened {cells} one by one. ")
        return [way._replace(marks=marked("open", waste.cells) | dict(way.marks))]
    if waste.kind == "costly_chords":
        clue, *flags = waste.cells
        said = f"The chord on {cell_name(clue)}, at {at}, was the only use of the "
        said += f"{'flags' if len(flags) > 1 else 'flag'} at {cell_list(flags)}. "
        way = explain_way(waste.instead, saves).prefixed(said)
        return [
            way._replace(marks=marked("group", flags) | marked("clue", [clue]) | dict(way.marks))
        ]
    spent = f"You spent {count_of(waste.clicks, 'click')} {WASTE_NAMES[waste.kind]}"
    where = f", at {cells}" if waste.cells else ""
    return [Line(f"{spent}{where}. {ADVICE[waste.kind]}", marked("group", waste.cells))]


def agents_clicks(layout: Layout) -> AgentsClicks:
    """From the layout's own first click. It is told of any mine that it would hit."""
    game, spared = Game.of(Setup.of_layout(layout)), 0
    while not game.won:
        for _ in play(game, Agent(style="efficient")):
            checkpoint()
        if mine := game.exploded:
            game.undo()
            spared += 1
            if game.layout is None:  # it was the first click
                game.make("start", pack([layout.mined.index(0)]), b"")
            game.make("clue", b"", pack([layout.index(mine)]))
    return AgentsClicks(sum(action.clicks_made for action in game.record.actions), spared)
