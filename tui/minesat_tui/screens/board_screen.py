"""What every mode shows and does: the board, its panels, the cursor, and things to take away."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial, wraps
from typing import Any, ClassVar, Concatenate, Generic, ParamSpec, TypeVar, cast

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.geometry import Size
from textual.screen import Screen
from textual.widgets import Footer, Static

from minesat.board import DIGITS, FLAG, MINE, SAFE, Cell, cell_name
from minesat.errors import Cancelled
from minesat.explanations import Line, describe_knowledge, explain_cell
from minesat.limits import checkpoint
from minesat_tui.screens.dialogs import SaveAs, TextDialog
from minesat_tui.screens.host import Host
from minesat_tui.sessions import Session, View
from minesat_tui.widgets.board import BoardView
from minesat_tui.widgets.log import StepLog
from minesat_tui.widgets.palette import LEGEND
from minesat_tui.widgets.panels import GuessPanel, LadderPanel, Passage
from minesat_tui.widgets.roles import roles_in

S = TypeVar("S", bound=Session)
B = TypeVar("B", bound="BoardScreen[Any]")
P = ParamSpec("P")
NARROWEST_SIDE, WIDEST_SIDE, SHORTEST_TEXT, SHORTEST_TOP = 18, 44, 5, 17
PATIENCE = 0.3  # seconds of solving before it is mentioned


def hidden_key(keys: str, action: str, description: str) -> Binding:
    """One that help and the command palette list, but the footer has no room for."""
    return Binding(keys, action, description, show=False)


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

    def __init__(self, session: S, cursor: Cell | None = None) -> None:
        super().__init__()
        self.session, self.cursor = session, cursor
        self.view: View | None = None
        self.aside: tuple[str, list[Line]] | None = None  # a cell's explanation, or a hint
        self.link: int | None = None
        self.side_width, self.roomy, self.short = NARROWEST_SIDE, False, True
        self.board, self.step_log = BoardView(), StepLog()
        self.ladder, self.rivals = LadderPanel(), GuessPanel()
        self.why, self.extra, self.status = Passage(), Passage(id="extra"), Static(id="status")
        self.ladder.border_title, self.step_log.border_title = "Ladder", "Log"

    @property
    def minesat(self) -> Host:
        return cast(Host, self.app)

    def compose(self) -> ComposeResult:
        yield self.status
        with Horizontal(id="top"):
            yield self.board
            yield Vertical(self.ladder, self.rivals, self.step_log, id="side")
        yield Horizontal(self.why, self.extra, id="bottom")
        yield Footer(compact=True, show_command_palette=False)

    def on_mount(self) -> None:
        self.rivals.display = self.extra.display = False
        self.set_interval(PATIENCE, self.draw_status)
        self.change(self.begin)

    def begin(self) -> None:
        """Ready the session for this mode. Runs on the solver thread."""

    def mode_words(self) -> str:
        return ""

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
        first, self.view, self.aside, self.link = self.view is None, view, None, None
        if first:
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
        width, height = self.size
        side = WIDEST_SIDE - 7 if width >= 120 else NARROWEST_SIDE
        room = Size(
            max(width - side, 1), max(height - 2 - (8 if height >= 36 else SHORTEST_TEXT), 3)
        )
        needed = self.board.fit(self.view.position, room)
        self.side_width = min(max(width - needed.width - 1, side), WIDEST_SIDE)
        top = min(
            max(needed.height + (needed.width > room.width), SHORTEST_TOP, height // 2), room.height
        )
        self.query_one("#side").styles.width = self.side_width
        self.query_one("#top").styles.height = top
        self.roomy = width >= 120 and height - top >= 10
        self.short = top < 24  # too short for the log beside a guess's rivals
        self.call_after_refresh(self.draw)
        self.call_after_refresh(self.follow_action)

    def draw(self) -> None:
        view = self.view
        if view is None:
            return
        heading, lines = self.aside or (view.heading, view.lines)
        roles = roles_in(view, lines, self.link, with_guess=not self.aside)
        heat = view.guess.odds if view.guess and self.link is None else None
        self.board.show(view.position, roles, heat, self.cursor)
        self.ladder.show(view)
        self.rivals.show(view.guess, self.side_width - 1)
        self.step_log.display = not (view.guess and self.short)
        self.extra.display = self.roomy
        if self.roomy:
            invitation = "Cell", [Line(text) for text in (self.CELL_KEYS, "", *LEGEND)]
            self.why.show(view.heading, view.lines, None if self.aside else self.link)
            self.extra.show(*(self.aside or invitation), self.link if self.aside else None)
        else:
            self.why.show(heading, lines, self.link)
        self.draw_status()

    def draw_status(self) -> None:
        view, waited = self.view, self.minesat.solver.seconds_waited
        parts = [view.title] if view else []
        if view and view.position.mines is not None and not view.ending:
            marked = view.position.cells.count(MINE) + view.position.cells.count(FLAG)
            parts.append(f"{view.position.mines - marked} left")
        if waited > PATIENCE:
            parts[1:] = [f"solving step {self.session.index + 1}, {waited:.0f} s (Esc stops)"]
        else:
            parts += [self.mode_words(), *([cell_name(self.cursor)] if self.cursor else [])]
        text = Text.assemble((" minesat ", "bold reverse"), " ", " │ ".join(filter(None, parts)))
        if text != self.status.content:
            self.status.update(text, layout=False)

    def place_cursor(self, cell: Cell) -> None:
        self.cursor = cell
        self.board.follow(cell, only_if_hidden=True)
        self.draw()

    def action_cursor(self, down: int, right: int) -> None:
        if self.view:
            position = self.view.position
            pointed = [cell for cell, role in self.board.roles.items() if role != "shown"]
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
            return earlier or explain_cell(view.position, cell, session.agent)

        heading = f"{'Clue' if view.position[cell] in DIGITS else 'Cell'} {cell_name(cell)}"
        self.minesat.solver.ask(explain, lambda lines: self.show_aside(view, heading, lines))

    @in_turn
    def action_link(self, by: int) -> None:
        lines = self.aside[1] if self.aside else self.view.lines if self.view else []
        if len(lines) > 1:
            link = (-1 if self.link is None else self.link) + by
            self.link = None if link < 0 else min(link, len(lines) - 1)
            self.draw()
            if self.link is not None and lines[self.link].clues:
                self.board.follow(lines[self.link].clues[0], only_if_hidden=True)

    def action_scroll_text(self, pages: int) -> None:
        passage = self.extra if self.roomy and self.aside else self.why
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
