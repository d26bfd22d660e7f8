"""Solving a layout with no guess, and again after a few mines move, for the board generator."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, cached_property, lru_cache
from itertools import accumulate, compress, count

from minesat.board import DIGITS, MINE, Geometry, unpack
from minesat.game import Action, Game, Layout, Setup
from minesat.players import play
from minesat.players.never_guesses import Reasoner
from minesat.solver.components import Component
from minesat.solver.knowledge import Facts, KnowledgeBase
from minesat.solver.ladder import Rungs
from minesat.solver.methods import Methods
from minesat.solver.step import Step

SMALLEST_RESUMED = 1_000  # cells; on fewer, it is quicker to start again
QUICK_COUNT = 100_000  # a component over this budget is taken as stuck
_COUNTING = Methods(count_budget=QUICK_COUNT)


class _Resuming(Reasoner):
    """It makes in one step the moves that are known to hold, and reasons on from there."""

    def __init__(self, rungs: Rungs, moves: Sequence[Action]) -> None:
        super().__init__(_COUNTING, rungs)
        self.known = Facts(b"".join(m.to_open for m in moves), b"".join(m.to_mark for m in moves))

    def think(self, knowledge: KnowledgeBase, explain: bool) -> Iterator[Step]:
        knowledge.learn(self.known)
        yield Step("checked", knowledge.geometry, self.known.safe, self.known.mines)
        yield from super().think(knowledge, explain)


class Attempt:
    def __init__(self, layout: Layout, rungs: Rungs, kept: Sequence[Action] = ()) -> None:
        """`kept` are the first moves after the opening click, where those are already known."""
        self.layout, self._rungs, self._kept = layout, rungs, kept
        self._game = Game.of(Setup.of_layout(layout))
        player = _Resuming(rungs, kept) if kept else Reasoner(_COUNTING, rungs)
        for _ in play(self._game, player):
            pass
        self.stuck = player.stuck_on.knowledge if player.stuck_on else None
        self.undecided = self.stuck.undecided if self.stuck else 0

    def after(self, layout: Layout, changed: Iterable[int]) -> "Attempt":
        """The moves made before any clue at or beside a changed cell was shown still hold."""
        if layout.size < SMALLEST_RESUMED:
            return Attempt(layout, self._rungs)
        symbols, near = self._symbols, {n for cell in changed for n in (cell, *layout.around(cell))}
        clues = {16 * cell + int(symbols[cell]) for cell in near if symbols[cell] in DIGITS}
        shown, ends = self._shown
        first = next(compress(count(), map(clues.__contains__, unpack(shown))), ends[-1])
        return Attempt(layout, self._rungs, self._moves[1 : bisect_right(ends, 4 * first)])

    @cached_property
    def components(self) -> list[Component]:
        return self.stuck.components() if self.stuck else []

    @cached_property
    def interior(self) -> list[int]:
        return self.stuck.interior() if self.stuck else []

    @cached_property
    def wall(self) -> list[int]:
        """The known mines beside the interior, once for each cell that they hem in."""
        symbols, around = self._symbols, _neighbours(self.layout.geometry)
        return [near for cell in self.interior for near in around(cell) if symbols[near] == MINE]

    @cached_property
    def _symbols(self) -> str:
        assert self.stuck
        return self.stuck.symbols()

    @cached_property
    def _moves(self) -> list[Action]:
        opening, *later = self._game.record.actions
        return [opening, *self._kept, *later[bool(self._kept) :]]

    @cached_property
    def _shown(self) -> tuple[bytes, list[int]]:
        """Every clue, packed in the order of play; and the byte at which each move's clues end."""
        shown = [move.shown or b"" for move in self._moves]
        return b"".join(shown), list(accumulate(map(len, shown)))


@lru_cache(maxsize=1)
def _neighbours(board: Geometry) -> Callable[[int], list[int]]:
    return cache(board.around)
