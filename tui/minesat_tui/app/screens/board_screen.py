"""The screen that draws a view: the board, its words and its panels."""

import time
from textwrap import shorten

from rich.segment import Segment
from rich.style import Style
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.geometry import Region, Size
from textual.message import Message
from textual.screen import Screen
from textual.widget import Widget

from minesat.app import View
from minesat.board import Geometry, cell_name
from minesat.explanations.drawing import LOST, WON, key_of
from minesat.explanations.words import Line
from minesat_tui.app.screens.arrangement import (
    RIVALS_ROWS,
    STAGES_ROWS,
    Arrangement,
    Knowledge,
    arrange,
)
from minesat_tui.app.widgets.board import BoardView
from minesat_tui.app.widgets.explanation import ExplanationPanel, ExplanationText
from minesat_tui.app.widgets.footer import Footer, StatusBar, key_sign
from minesat_tui.app.widgets.graph import ChanceGraph, PaceGraph
from minesat_tui.app.widgets.knowledge import KnowledgePanel
from minesat_tui.app.widgets.log import StepLog
from minesat_tui.app.widgets.palette import style_of
from minesat_tui.app.widgets.panels import GuessPanel, ScorePanel, StagesPanel
from minesat_tui.app.widgets.tiles import Tiles

SCORE_ROWS, GRAPH_ROWS, SHORTEST_LOG = 6, 4, 4
SHORT_ARGUMENT = 4  # lines; a longer one takes the place of the key too
PATIENCE = 0.3  # seconds of solving before it is mentioned
TENTHS = "{}: risk 20 to 29%"  # a narrow cell has room only for its risk's tens


def _place(widget: Widget, region: Region | None) -> None:
    widget.display = region is not None
    if region:
        widget.styles.offset = region.offset
        widget.styles.width, widget.styles.height = region.size


def _needs(view: View) -> tuple[Geometry, bool, Knowledge]:
    """All of a view that decides the arrangement."""
    knowledge: Knowledge = "wide" if view.preferences.wide_knowledge else "usual"
    has_one = view.kind in ("watch", "position")
    return view.position.geometry, view.has_steps, knowledge if has_one else "none"


def _lessons(view: View) -> ExplanationText | None:
    titles = [*map(Line, view.contents)]
    return ExplanationText("Lessons", titles, view.index) if titles else None


class BoardScreen(Screen[None]):
    class Covered(Message):
        """A dialog has opened in front of the board, or closed."""

        def __init__(self, covered: bool) -> None:
            super().__init__()
            self.covered = covered

    def __init__(self, ascii_only: bool) -> None:
        super().__init__()
        self.ascii_only = ascii_only
        self.view: View | None = None
        self.waiting_since: float | None = None  # while the worker has something to do
        self.progress = ""  # of a long count
        self.footer = Footer()
        self.regions: Arrangement | None = None
        self.board, self.step_log = BoardView(), StepLog()
        self.knowledge = KnowledgePanel()
        self.stages, self.rivals, self.graph = StagesPanel(), GuessPanel(), ChanceGraph()
        self.why, self.extra, self.status = (
            ExplanationPanel(),
            ExplanationPanel(id="extra"),
            StatusBar(),
        )
        self.score, self.pace = ScorePanel(), PaceGraph()
        panels = self.stages, self.score, self.rivals, self.graph, self.pace
        self.side = Vertical(*panels, self.step_log, id="side")
        self.step_log.border_title = "Log"

    def compose(self) -> ComposeResult:
        yield from (self.status, self.board, self.why, self.extra, self.side, self.knowledge)
        yield self.footer

    def on_mount(self) -> None:
        self.rivals.display = self.extra.display = self.graph.display = self.score.display = False
        self.pace.display = False
        self.set_interval(PATIENCE, self.draw_status)

    def show(self, view: View) -> None:
        old, self.view = self.view, view
        if old is None or _needs(old) != _needs(view):
            self.on_resize()
        self.draw()
        self.footer.show(view.commands)
        if old is None or old.actions is not view.actions or old.position is not view.position:
            self.step_log.show(view)
            self.follow()
        elif cell := (
            view.focus if (view.line, view.fact) != (old.line, old.fact) else view.cursor
        ):
            self.board.follow(cell, only_if_hidden=True)

    def follow(self) -> None:
        if self.view and (cell := self.view.focus):
            self.board.follow(cell, only_if_hidden=cell == self.view.cursor)

    def on_screen_suspend(self) -> None:
        self.post_message(self.Covered(True))

    def on_screen_resume(self) -> None:
        self.post_message(self.Covered(False))

    def on_resize(self) -> None:
        if self.view is None:
            return
        shape, panels, knowledge = _needs(self.view)
        self.regions = regions = arrange(self.size, shape, self.ascii_only, panels, knowledge)
        self.board.fit(shape, regions.zoom)
        _place(self.board, regions.board)
        _place(self.side, regions.side)
        _place(self.knowledge, regions.knowledge)
        self.call_after_refresh(self.draw)
        self.call_after_refresh(self.follow)

    def draw(self) -> None:
        if self.view and self.regions:
            view, lit = self.view, frozenset(self.view.lit_cells)
            self.board.show(Tiles(view.scene, view.cursor, bool(view.won), self.ascii_only, lit))
            if self.regions.knowledge:
                self.knowledge.show(view)
            self._draw_panels(view, self.regions)
            self._draw_words(view, self.regions)
            self.draw_status()

    def _draw_panels(self, view: View, regions: Arrangement) -> None:
        """Each in turn takes its rows, if that many are left."""
        side, scored = regions.side, bool(view.figures(time.monotonic()))
        self.stages.display = bool(view.stages)
        self.stages.show(view)
        spare = side.height - (STAGES_ROWS if view.stages else 0)
        guess = view.rivals_of if spare >= RIVALS_ROWS - 2 else None
        spare -= self.rivals.show(guess, Size(side.width - 1, spare))
        for graph, points in ((self.graph, view.chances), (self.pace, view.pace)):
            graph.display = bool(points) and spare >= GRAPH_ROWS
            spare -= GRAPH_ROWS if graph.display else 0
        self.graph.show(view.chances, view.index)
        self.pace.show(view.pace, view.index)
        self.score.display = spare >= SCORE_ROWS and scored
        spare -= SCORE_ROWS if self.score.display else 0
        self.step_log.display = spare >= SHORTEST_LOG and view.has_steps

    def _draw_words(self, view: View, regions: Arrangement) -> None:
        wordy = len(view.lines) > SHORT_ARGUMENT or view.won is not None
        long = regions.extra and not view.aside and wordy
        _place(
            self.why, regions.why.union(regions.extra) if long and regions.extra else regions.why
        )
        _place(self.extra, None if long else regions.extra)
        marks, lines = view.scene.marks, view.lines
        keys = {name: view.key_for(name) for name in ("next_line", "scroll_down", "lesson")}
        has_tenths = view.scene.odds and regions.zoom.columns == 2
        tenths = TENTHS.format("%2" if self.ascii_only else "²")
        heading = f"{view.heading} ({tenths})" if has_tenths else view.heading
        step = ExplanationText(
            heading, lines, view.line, marks, view.ending, keys=keys, to_confirm=view.to_confirm
        )
        if view.aside is None:
            self.why.show(step)
            if self.extra.display:
                key = key_of(view.scene, regions.zoom.columns)
                self.extra.show(_lessons(view) or ExplanationText("Key", [Line(view.tip)], key=key))
        elif regions.extra:
            self.why.show(step._replace(line=None))
            self.extra.show(
                ExplanationText(view.aside.heading, view.aside.lines, view.line, marks, keys=keys)
            )
        else:
            self.why.show(
                ExplanationText(view.aside.heading, view.aside.lines, view.line, marks, keys=keys)
            )

    def draw_status(self) -> None:
        if (view := self.view) is None:
            return
        now = time.monotonic()
        waited = now - (self.waiting_since or now)
        badge = " minesat ", Style(bold=True, reverse=True)
        parts = [view.title]
        if waited > PATIENCE:
            stop = key_sign(view.key_for("stop") or "")
            parts = [
                *([] if self.progress else parts),
                f"{self.progress or 'solving'}, {waited:.0f} s ({stop} stops)",
            ]
        elif view.won is not None:
            badge = f"  {view.heading.upper()}  ", style_of(WON if view.won else LOST)
            parts.append(f"{view.key_for('next_board')}: the next seed")
        else:
            left = "" if view.mines_left is None else f"{view.mines_left} left"
            rest = [left, view.mode, cell_name(view.cursor) if view.cursor else ""]
            room = self.size.width - len(" │ ".join([badge[0], *rest]))
            parts = [shorten(view.title, max(room, 24), placeholder="…"), *rest]
        if view.unsaved:
            badge, key = (" NOT SAVED ", style_of(LOST)), view.key_for("save")
            parts = [f"{key} saves it elsewhere" if key else "", view.unsaved, *parts]
        self.score.show(view.figures(now))
        self.status.show(Segment(*badge), " │ ".join(filter(None, parts)))

    def scroll_text(self, pages: int) -> None:
        if self.view and _needs(self.view)[2] == "wide":
            self.knowledge.scroll_lines(pages * max(self.knowledge.size.height - 1, 1))
            return
        passage = self.extra if self.extra.display and self.view and self.view.aside else self.why
        passage.scroll_lines(pages * max(passage.size.height - 1, 1))
