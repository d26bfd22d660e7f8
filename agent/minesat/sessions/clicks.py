"""Looking at clicks: where a game lost them, and the shortest play, one click at a time."""

from abc import abstractmethod
from dataclasses import replace

from minesat.agent import Agent
from minesat.board import HIDDEN, MINE, Position
from minesat.clicks import ClickPlan
from minesat.coach.economy import Economy
from minesat.game import Game, Layout, Setup
from minesat.sessions.base import Preferences, Session, action
from minesat.sessions.view import View
from minesat.words import Line, Mark, marked, plural
from minesat.words.clicks import plan_in_words


class SlideSession(Session):
    """Pages to go back and forth through, in front of the session that opened them."""

    index = 0

    def __init__(self, title: str, behind: Session | None) -> None:
        super().__init__(Agent(), behind.preferences if behind else Preferences())
        self.title, self.behind = title, behind

    @property
    @abstractmethod
    def last(self) -> int: ...

    @property
    def has_own_work(self) -> bool:
        return self.behind is not None and self.behind.has_own_work

    @action("moves")
    def go(self, index: int) -> None:
        self.index = max(min(index, self.last), 0)

    @action("moves")
    def step(self, by: int) -> None:
        self.go(self.index + by)

    @action("looks")
    def go_on(self) -> Session | None:
        return self.behind


class PlanSession(SlideSession):
    kind = "plan"

    def __init__(
        self, title: str, layout: Layout, plan: ClickPlan, behind: Session | None = None
    ) -> None:
        super().__init__(title, behind)
        self.layout, self.plan, self._game = layout, plan, Game.of(Setup.of_layout(layout))

    @property
    def last(self) -> int:
        return self.plan.clicks

    @property
    def position(self) -> Position:
        """With every mine shown."""
        record = self._game.record
        for do, cell in self.plan.moves[len(record) : self.index + 1]:
            getattr(self._game, do)(cell)
        position = record.position(self.index)
        mines = map(position.cell, self.layout.mine_indices)
        shown = position.changed({cell: MINE for cell in mines if position[cell] == HIDDEN})
        return replace(shown, mines=None)  # so that no counter is drawn

    def _board_view(self) -> View:
        position, lines = self.position, [Line(plan_in_words(self.plan))]
        if self.index == self.last:
            heading = f"Cleared in {plural(self.last, 'click')}"
        else:
            do, cell = click = self.plan.moves[self.index]
            heading = f"Click {self.index + 1} of {self.last}: {click}"
            marks = {cell: Mark(do, "A" if do == "chord" else "")}
            lines[0] = lines[0]._replace(
                marks=marks | marked("open", self._game.record.actions[self.index].open)
            )
        return View(self.title, self.index, position, heading, lines, length=self.last)


class ClicksSession(SlideSession):
    kind = "clicks"

    def __init__(self, game: Game, behind: Session) -> None:
        super().__init__(game.setup.title, behind)
        self.economy = economy = Economy(game)
        lines = [*map(Line, economy.lines())]
        lines += [Line(str(place), marked("group", [place.cell])) for place in economy.places]
        everywhere = marked("group", [place.cell for place in economy.places])
        onward = "Right goes through those places. " if economy.places else ""
        lines.append(Line(f"{onward}p steps through the shortest play.", everywhere))
        self._slides = [("Your clicks", game.position, lines)]
        for number, place in enumerate(economy.places, 1):
            self._slides += [
                (f"Place {number} of {len(economy.places)}: {when.lower()}", position, told)
                for when, position, told in economy.explain(place)
            ]

    @property
    def last(self) -> int:
        return len(self._slides) - 1

    @property
    def position(self) -> Position:
        return self._slides[self.index][1]

    def _board_view(self) -> View:
        heading, position, lines = self._slides[self.index]
        return View(self.title, self.index, position, heading, lines, length=self.last)

    @action("looks")
    def show_plan(self) -> PlanSession:
        return PlanSession(self.title, self.economy.layout, self.economy.fewest, self)
