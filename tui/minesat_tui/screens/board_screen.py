"""What every mode shows and does: the board, its panels, the cursor, and things to take away."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial, wraps
from typing import Any, ClassVar, Concatenate, Generic, ParamSpec, TypeVar, cast

from rich.style import Style
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.geometry import Region
from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import Footer, Static

from minesat.board import DIGITS, FLAG, MINE, SAFE, Cell, cell_name
from minesat.errors import Cancelled
from minesat.explanations import Line, describe_knowledge, explain_cell, marks_of
from minesat.explanations.recap import scores_in_words
from minesat.limits import checkpoint
from minesat_tui.screens.arrangement import Arrangement, arrange
from minesat_tui.screens.dialogs import SaveAs, TextDialog
from minesat_tui.screens.host import Host
from minesat_tui.sessions import Session, View
from minesat_tui.widgets import palette
from minesat_tui.widgets.board import BoardView
from minesat_tui.widgets.faces import Scene
from minesat_tui.widgets.graph import ChanceGraph
from minesat_tui.widgets.legend import OF_BOARDS, OF_GUESSES, OF_PROOFS, legend
from minesat_tui.widgets.log import StepLog
from minesat_tui.widgets.panels import Figures, GuessPanel, LadderPanel, ScorePanel
from minesat_tui.widgets.passage import Passage, Shown

S = TypeVar("S", bound=Session)
B = TypeVar("B", bound="BoardScreen[Any]")
P = ParamSpec("P")
LADDER_ROWS, GRAPH_ROWS, SHORTEST_LOG = 6, 4, 4
SHORT_ARGUMENT = 4  # lines; a longer one takes the place of the key too
PATIENCE = 0.3  # seconds of solving before it is mentioned


def hidden_key(keys: str, action: str, description: str) -> Binding:
    """One that help and the command palette list, but the footer has no room for."""
    return Binding(keys, action, description, show=False)


ARROWS = [
    hidden_key("left", "cursor(0, -1)", "Cursor left"),
    hidden_key("down", "cursor(1, 0)", "Cursor down"),
    hidden_key("up", "cursor(-1, 0)", "Cursor up"),
    hidden_key("right", "cursor(0, 1)", "Cursor right"),
]


def _place(widget: Widget, region: Region | None) -> None:
    widget.display = region is not None
    if region:
        widget.styles.offset = region.offset
        widget.styles.width, widget.styles.height = region.size


def in_turn(action: Callable[Concatenate[B, P], None]) -> Callable[Concatenate[B, P], None]:
    """For an action on what is shown: when keys come fast, wait for the earlier ones' effects."""

    @wraps(action)
    def wait(screen: B, /, *arguments: P.args, **options: P.kwargs) -> None:
        act = partial(action, screen, *arguments, **options)
        if screen.minesat.solver.pending:
            screen.minesat.solver.ask(lambda: None, lambda _: screen.is_attached and act())
        else:
            act()

    return wait


class BoardScreen(Screen[None], Generic[S]):
    BINDINGS: ClassVar[list[BindingType]] = [
        hidden_key("h,shift+left", "cursor(0, -1)", "Cursor left"),
        hidden_key("j,shift+down", "cursor(1, 0)", "Cursor down"),
        hidden_key("k,shift+up", "cursor(-1, 0)", "Cursor up"),
        hidden_key("l,shift+right", "cursor(0, 1)", "Cursor right"),
        hidden_key("w", "inspect", "Explain the cell under the cursor"),
        Binding(
            "v", "toggle_solver_view", "Solver", tooltip="Proofs as the solver sees them, or not"
        ),
        hidden_key("down,full_stop", "link(1)", "Next link of the proof"),
        hidden_key("up,comma", "link(-1)", "Previous link of the proof"),
        hidden_key("pagedown", "scroll_text(1)", "Scroll the text down"),
        hidden_key("pageup", "scroll_text(-1)", "Scroll the text up"),
        hidden_key("escape", "dismiss_extras", "Stop solving; back to the step"),
        hidden_key("b", "knowledge", "Show the knowledge base"),
        hidden_key("c", "copy", "Copy the position as text"),
        hidden_key("S,ctrl+s", "save", "Save"),
        hidden_key("x", "export", "Export the screen as SVG"),
    ]
    CELL_KEYS = "Click a cell, or move the cursor with h j k l, to ask about it."
    HAS_LADDER = True  # and a log

    def __init__(self, session: S, cursor: Cell | None = None) -> None:
        super().__init__()
        self.session, self.cursor = session, cursor
        self.view: View | None = None
        self.aside: tuple[str, list[Line]] | None = None  # a cell's explanation, or a hint
        self.link: int | None = None
        self.places: Arrangement | None = None
        self.board, self.step_log = BoardView(), StepLog()
        self.ladder, self.rivals, self.graph = LadderPanel(), GuessPanel(), ChanceGraph()
        self.why, self.extra, self.status = Passage(), Passage(id="extra"), Static(id="status")
        self.score = ScorePanel()
        self.side = Vertical(
            self.ladder, self.score, self.rivals, self.graph, self.step_log, id="side"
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
        self.set_interval(PATIENCE, self.draw_status)
        self.change(self.begin)

    def begin(self) -> None:
        """Ready the session for this mode. Runs on the solver thread."""

    def mode_words(self) -> str:
        return ""

    def again(self) -> Screen[None]:
        """A new screen that carries on where this one stands."""
        raise NotImplementedError

    def figures(self) -> Figures:
        """To show in the place of the ladder, while it has nothing to do."""
        view = self.view
        return scores_in_words(view.scores) if view and view.scores and not view.rung else []

    def shown_cursor(self) -> Cell | None:
        return self.cursor

    def saved_text(self) -> str:
        raise NotImplementedError

    def saved_name(self) -> str:
        raise NotImplementedError

    def change(self, work: Callable[[], object]) -> None:
        """Do something to the session, then show where it stands."""

        def then_look() -> View:
            with suppress(Cancelled):
                work()
            return self.session.view()

        self.minesat.solver.ask(then_look, self.arrive)

    def arrive(self, view: View) -> None:
        if not self.is_attached:
            return
        reshaped = self.view is None or self.view.position.geometry != view.position.geometry
        self.view, self.aside, self.link = view, None, None
        if reshaped:
            self.on_resize()
        self.draw()
        self.step_log.show(view)
        self.follow_action()

    def follow_action(self) -> None:
        view = self.view
        if view and 0 <= view.index < len(view.actions):
            action = view.actions[view.index]
            self.board.follow((action.open or action.mark)[0])

    def on_resize(self) -> None:
        if self.view is None:
            return
        shape = self.view.position
        self.places = places = arrange(self.size, shape, self.minesat.ascii_only)
        self.board.fit(shape, places.zoom)
        _place(self.board, places.board)
        _place(self.side, places.side)
        self.call_after_refresh(self.draw)
        self.call_after_refresh(self.follow_action)

    def draw(self) -> None:
        view, places = self.view, self.places
        if view is None or places is None:
            return
        heading, lines = self.aside or (view.heading, view.lines)
        marks = marks_of(lines, self.link)
        marks = marks or ({} if self.link else marks_of(view.lines))
        odds = None if self.link is not None and lines[self.link].supposed else view.odds
        self.board.show(Scene(view.position, marks, odds, self.shown_cursor(), bool(view.won)))
        self.ladder.show(view)
        spare = places.side.height - self.rivals.show(view.guess, places.side.width - 1)
        self.graph.show(view.course, view.index)
        self.graph.display = bool(view.course) and spare >= GRAPH_ROWS
        spare -= GRAPH_ROWS * self.graph.display
        scored = bool(self.figures())
        self.score.display = spare >= LADDER_ROWS and scored
        self.ladder.display = spare >= LADDER_ROWS and not scored and self.HAS_LADDER
        roomy = spare >= LADDER_ROWS + SHORTEST_LOG or not view.guess
        self.step_log.display = roomy and self.HAS_LADDER
        long = places.extra and not self.aside and len(lines) > SHORT_ARGUMENT
        _place(self.why, places.why.union(places.extra) if long and places.extra else places.why)
        _place(self.extra, None if long else places.extra)
        step = Shown(view.heading, view.lines, self.link, won=view.won)
        if self.aside is None:
            key = OF_BOARDS if view.won is not None else OF_GUESSES if view.odds else OF_PROOFS
            self.why.show(step)
            self.extra.show(Shown("Key", [Line(self.CELL_KEYS)], legend=legend(key)))
        elif places.extra:
            self.why.show(step._replace(link=None, on_board=not marks_of(lines, self.link)))
            self.extra.show(Shown(heading, lines, self.link))
        else:
            self.why.show(Shown(heading, lines, self.link))
        self.draw_status()

    def draw_status(self) -> None:
        self.score.show(self.figures())
        view, waited = self.view, self.minesat.solver.seconds_waited
        parts = [view.title] if view else []
        if view and view.position.mines is not None and view.won is None:
            marked = view.position.cells.count(MINE) + view.position.cells.count(FLAG)
            parts.append(f"{view.position.mines - marked} left")
        if waited > PATIENCE:
            parts[1:] = [f"solving step {self.session.index + 1}, {waited:.0f} s (Esc stops)"]
        else:
            parts += [self.mode_words(), *([cell_name(self.cursor)] if self.cursor else [])]
        badge: tuple[str, Style | str] = " minesat ", "bold reverse"
        if view and view.won is not None:
            ending = palette.style_of(palette.WON if view.won else palette.LOST)
            badge, parts = (f"  {view.heading.upper()}  ", ending), [view.title, "N: the next seed"]
        text = Text.assemble(badge, " ", " │ ".join(filter(None, parts)))
        if text != self.status.content:
            self.status.update(text, layout=False)

    def place_cursor(self, cell: Cell) -> None:
        self.cursor = cell
        self.board.follow(cell, only_if_hidden=True)
        self.draw()

    def action_cursor(self, down: int, right: int) -> None:
        if self.view:
            position = self.view.position
            pointed = [c for c, mark in self.board.scene.marks.items() if position.contains(c)]
            row, column = self.cursor or (pointed or [(0, 0)])[0]
            moved = (row + down, column + right) if self.cursor else (row, column)
            self.place_cursor(moved if position.contains(moved) else (row, column))

    def show_aside(self, view: View, heading: str, lines: list[Line]) -> None:
        if lines and self.view is view and self.is_attached:
            self.aside, self.link = (heading, lines), None
            self.draw()

    @in_turn
    def action_inspect(self) -> None:
        view, cell, session = self.view, self.cursor, self.session
        if view is None or cell is None or session.history is None:
            return

        def explain() -> list[Line]:
            checkpoint()
            if cell != self.cursor:  # it has moved on since
                return []
            earlier = session.proof_of_mark(cell) if view.position[cell] in MINE + SAFE else []
            return earlier or explain_cell(view.position, cell, session.agent, session.as_solver)

        heading = f"{'Clue' if view.position[cell] in DIGITS else 'Cell'} {cell_name(cell)}"
        self.minesat.solver.ask(explain, lambda lines: self.show_aside(view, heading, lines))

    @in_turn
    def action_link(self, by: int) -> None:
        lines = self.aside[1] if self.aside else self.view.lines if self.view else []
        if len(lines) > 1:
            link = (-1 if self.link is None else self.link) + by
            self.link = None if link < 0 else min(link, len(lines) - 1)
            self.draw()
            if pointed := next(iter(marks_of(lines, self.link)), None):
                self.board.follow(pointed, only_if_hidden=True)

    @in_turn
    def action_toggle_solver_view(self) -> None:
        self.session.as_solver = not self.session.as_solver
        if self.aside:
            self.ask_again()
        else:
            self.change(lambda: None)

    def ask_again(self) -> None:
        """Whatever the aside answers."""
        self.action_inspect()

    def action_scroll_text(self, pages: int) -> None:
        passage = self.extra if self.extra.display and self.aside else self.why
        passage.scroll_lines(pages * max(passage.size.height - 1, 1))

    def action_dismiss_extras(self) -> None:
        self.minesat.solver.cancel()
        self.aside = self.link = None
        self.draw()

    @in_turn
    def action_knowledge(self) -> None:
        if view := self.view:
            self.minesat.solver.ask(
                lambda: describe_knowledge(view.position, self.session.agent),
                lambda lines: self.app.push_screen(
                    TextDialog("Knowledge base", Text("\n".join(lines)))
                ),
            )

    @in_turn
    def action_copy(self) -> None:
        if self.view:
            self.app.copy_to_clipboard(f"{self.view.position}\n")
            self.notify("Copied the position, if this terminal lets programs copy.")

    def action_save(self) -> None:
        name = self.saved_name()
        self.minesat.solver.ask(
            self.saved_text, lambda text: self.app.push_screen(SaveAs("Save as", name, text))
        )

    def action_export(self) -> None:
        self.app.push_screen(SaveAs("Export as", "minesat.svg", self.app.export_screenshot()))
