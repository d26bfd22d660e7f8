"""What every session shows: the board and its panels. Also the keys that work on all of them."""

from functools import partial
from typing import Any, ClassVar, cast

from rich.style import Style
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.geometry import Region
from textual.screen import Screen
from textual.timer import Timer
from textual.widget import Widget
from textual.widgets import Footer, Static

from minesat.board import cell_name
from minesat.drawing import LOST, WON, key_of
from minesat.sessions import HistorySession, Session, View
from minesat.words import Line
from minesat_tui.app.screens.arrangement import Arrangement, arrange
from minesat_tui.app.screens.dialogs import SaveAs, TextDialog
from minesat_tui.app.screens.host import Host
from minesat_tui.app.widgets.board import BoardView
from minesat_tui.app.widgets.graph import ChanceGraph, PaceGraph
from minesat_tui.app.widgets.log import StepLog
from minesat_tui.app.widgets.palette import style_of
from minesat_tui.app.widgets.panels import GuessPanel, LadderPanel, ScorePanel
from minesat_tui.app.widgets.passage import Passage, Shown
from minesat_tui.app.widgets.tiles import Tiles

LADDER_ROWS, GRAPH_ROWS, SHORTEST_LOG = 6, 4, 4
SHORT_ARGUMENT = 4  # lines; a longer one takes the place of the key too
PATIENCE = 0.3  # seconds of solving before it is mentioned


def hidden_key(keys: str, action: str, description: str) -> Binding:
    """One that help and the command palette list, but the footer has no room for."""
    return Binding(keys, action, description, show=False)


def cursor_keys(left: str, down: str, up: str, right: str) -> list[Binding]:
    ways = {"left": (0, -1), "down": (1, 0), "up": (-1, 0), "right": (0, 1)}
    named = zip((left, down, up, right), ways.items(), strict=True)
    return [hidden_key(keys, f"cursor{by}", f"Cursor {way}") for keys, (way, by) in named]


def _place(widget: Widget, region: Region | None) -> None:
    widget.display = region is not None
    if region:
        widget.styles.offset = region.offset
        widget.styles.width, widget.styles.height = region.size


class BoardScreen(Screen[None]):
    """A key bound to `do` names one of the session's actions."""

    BINDINGS: ClassVar[list[BindingType]] = [
        *cursor_keys("h,shift+left", "j,shift+down", "k,shift+up", "l,shift+right"),
        hidden_key("w", "do('ask')", "Explain the cell under the cursor"),
        Binding(
            "v",
            "do('toggle_solver_view')",
            "Solver",
            tooltip="Proofs as the solver sees them, or not",
        ),
        hidden_key("down,full_stop", "do('walk', 1)", "Next link of the proof"),
        hidden_key("up,comma", "do('walk', -1)", "Previous link of the proof"),
        hidden_key("L", "do('open_lesson')", "A lesson on the pattern that is named"),
        hidden_key("pagedown", "scroll_text(1)", "Scroll the text down"),
        hidden_key("pageup", "scroll_text(-1)", "Scroll the text up"),
        hidden_key("escape", "stop", "Stop solving; back to the step"),
        hidden_key("b", "knowledge", "Show the knowledge base"),
        hidden_key("c", "copy", "Copy the position as text"),
        hidden_key("S,ctrl+s", "save", "Save"),
        hidden_key("x", "export", "Export the screen as SVG"),
    ]
    CELL_KEYS = "Click a cell, or move the cursor with h j k l, to ask about it."
    CONTROLS = ""  # said where the session has nothing to say
    AFTER_POINTING: ClassVar[str | None] = None  # an action
    HAS_LADDER = True  # and a log

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.view: View | None = None
        self.timer: Timer | None = None
        self.regions: Arrangement | None = None
        self.board, self.step_log = BoardView(), StepLog()
        self.ladder, self.rivals, self.graph = LadderPanel(), GuessPanel(), ChanceGraph()
        self.why, self.extra, self.status = Passage(), Passage(id="extra"), Static(id="status")
        self.score, self.pace = ScorePanel(), PaceGraph()
        self.side = Vertical(
            self.ladder, self.score, self.rivals, self.graph, self.pace, self.step_log, id="side"
        )
        self.ladder.border_title, self.step_log.border_title = "Ladder", "Log"

    @property
    def minesat(self) -> Host:
        return cast(Host, self.app)

    def compose(self) -> ComposeResult:
        yield from (self.status, self.board, self.why, self.extra, self.side)
        yield Footer(compact=True, show_command_palette=False)

    def on_mount(self) -> None:
        self.rivals.display = self.extra.display = self.graph.display = self.score.display = False
        self.pace.display = False
        self.set_interval(PATIENCE, self.draw_status)
        self.action_do("")

    def action_do(self, name: str, *arguments: Any) -> None:
        self.minesat.act(self.session, name, *arguments)

    def action_cursor(self, down: int, right: int) -> None:
        self.minesat.act(self.session, "move_cursor", down, right, then=self.AFTER_POINTING)

    def show(self, view: View) -> None:
        old, self.view = self.view, view
        if old is None or old.position.geometry != view.position.geometry:
            self.on_resize()
        self.draw()
        if old is None or old.lines is not view.lines:  # the board has moved on
            self.step_log.show(view)
            self.follow()
        elif cell := (view.focus if view.link != old.link else view.cursor):
            self.board.follow(cell, only_if_hidden=True)
        for notice in view.notices:
            self.notify(notice, markup=False)
        if self.timer:
            self.timer.stop()
        if view.delay is not None:
            self.timer = self.set_timer(view.delay, partial(self.action_do, "tick"))

    def follow(self) -> None:
        if self.view and (cell := self.view.focus):
            self.board.follow(cell, only_if_hidden=cell == self.view.cursor)

    def on_resize(self) -> None:
        if self.view is None:
            return
        shape = self.view.position.geometry
        self.regions = regions = arrange(self.size, shape, self.minesat.ascii_only, self.HAS_LADDER)
        self.board.fit(shape, regions.zoom)
        _place(self.board, regions.board)
        _place(self.side, regions.side)
        self.call_after_refresh(self.draw)
        self.call_after_refresh(self.follow)

    def draw(self) -> None:
        if self.view and self.regions:
            self.board.show(
                Tiles(
                    self.view.scene, self.view.cursor, bool(self.view.won), self.minesat.ascii_only
                )
            )
            self._draw_panels(self.view, self.regions.side)
            self._draw_words(self.view, self.regions)
            self.draw_status()

    def _draw_panels(self, view: View, side: Region) -> None:
        self.ladder.show(view)
        spare = side.height - self.rivals.show(view.guess, side.width - 1)
        self.graph.show(view.course, view.index)
        self.graph.display = bool(view.course) and spare >= GRAPH_ROWS
        spare -= GRAPH_ROWS if self.graph.display else 0
        self.pace.show(view.pace, view.index)
        self.pace.display = bool(view.pace) and spare >= GRAPH_ROWS
        spare -= GRAPH_ROWS if self.pace.display else 0
        scored = bool(self.session.figures(view))
        self.score.display = spare >= LADDER_ROWS and scored
        self.ladder.display = spare >= LADDER_ROWS and not scored and self.HAS_LADDER
        roomy = spare >= LADDER_ROWS + SHORTEST_LOG or not view.guess
        self.step_log.display = roomy and self.HAS_LADDER

    def _draw_words(self, view: View, regions: Arrangement) -> None:
        long = regions.extra and not view.aside and len(view.lines) > SHORT_ARGUMENT
        _place(
            self.why, regions.why.union(regions.extra) if long and regions.extra else regions.why
        )
        _place(self.extra, None if long else regions.extra)
        marks, lines = view.scene.marks, view.lines or [Line(self.CONTROLS)]
        step = Shown(view.heading, lines, view.link, marks, view.won)
        if view.aside is None:
            self.why.show(step)
            if self.extra.display:
                key = key_of(view.scene, regions.zoom.columns)
                self.extra.show(Shown("Key", [Line(self.CELL_KEYS)], key=key))
        elif regions.extra:
            self.why.show(step._replace(link=None))
            self.extra.show(Shown(*view.aside, view.link, marks))
        else:
            self.why.show(Shown(*view.aside, view.link, marks))

    def draw_status(self) -> None:
        view, waited = self.view, self.minesat.solver.seconds_waited
        badge: tuple[str, Style | str] = " minesat ", "bold reverse"
        parts = [view.title] if view else []
        if waited > PATIENCE:
            step = (
                f" step {self.session.index + 1}"
                if isinstance(self.session, HistorySession)
                else ""
            )
            parts.append(f"solving{step}, {waited:.0f} s (Esc stops)")
        elif view and view.won is not None:
            badge = f"  {view.heading.upper()}  ", style_of(WON if view.won else LOST)
            parts.append("N: the next seed")
        elif view:
            left = "" if view.mines_left is None else f"{view.mines_left} left"
            parts += [left, view.mode, cell_name(view.cursor) if view.cursor else ""]
        if unsaved := self.minesat.desk.unsaved:
            badge, parts = (
                (" NOT SAVED ", style_of(LOST)),
                ["S saves it elsewhere", unsaved, *parts],
            )
        self.score.show(self.session.figures(view) if view else [])
        text = Text.assemble(badge, " ", " │ ".join(filter(None, parts)))
        if text != self.status.content:
            self.status.update(text, layout=False)

    def action_scroll_text(self, pages: int) -> None:
        passage = self.extra if self.extra.display and self.view and self.view.aside else self.why
        passage.scroll_lines(pages * max(passage.size.height - 1, 1))

    def action_stop(self) -> None:
        self.minesat.solver.cancel()
        self.action_do("dismiss")

    def action_knowledge(self) -> None:
        def show(lines: list[str]) -> None:
            self.app.push_screen(TextDialog("Knowledge base", Text("\n".join(lines))))

        self.minesat.solver.ask(self.session.knowledge, show)

    def action_copy(self) -> None:
        self.minesat.solver.ask(lambda: f"{self.session.position}\n", self.app.copy_to_clipboard)
        self.notify("Copied the position, if this terminal lets programs copy.")

    def action_save(self) -> None:
        self.minesat.solver.ask(
            self.session.saved,
            lambda file: self.app.push_screen(SaveAs("Save as", *file, self.minesat.inputs)),
        )

    def action_export(self) -> None:
        self.app.push_screen(
            SaveAs("Export as", "minesat.svg", self.app.export_screenshot(), self.minesat.inputs)
        )
