"""The Textual app: it passes keys and clicks to the worker, and has the terminal's own commands."""

import os
import threading
import time
from argparse import ArgumentTypeError
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future
from functools import partial
from typing import Any, ClassVar, TypeVar

from rich.text import Text
from textual import events
from textual.app import App as TextualApp
from textual.app import SystemCommand
from textual.binding import Binding, BindingType
from textual.filter import LineFilter
from textual.screen import Screen

from minesat import Agent, BadInput, MinesatError
from minesat.app import App, Offer, Subject, View, chosen_agent, state_for
from minesat.explanations.drawing import whole_key
from minesat.worker import Cancelled, Update, Worker
from minesat_tui import values
from minesat_tui.app.hangup import end_with_the_terminal
from minesat_tui.app.pasting import pasted_source
from minesat_tui.app.screens.board_screen import BoardScreen
from minesat_tui.app.screens.dialogs import Prompt, SaveAs, TextDialog
from minesat_tui.app.widgets.board import BoardView
from minesat_tui.app.widgets.explanation import ExplanationPanel
from minesat_tui.app.widgets.footer import key_sign
from minesat_tui.app.widgets.knowledge import KnowledgePanel
from minesat_tui.app.widgets.log import StepLog
from minesat_tui.app.widgets.palette import AsciiOnly, style_in_words
from minesat_tui.clipboard import clipboard_source
from minesat_tui.output import INTERRUPTED

T = TypeVar("T")
TEXTUALS_KEYS = ("ctrl+c", "ctrl+p", "ctrl+q")


def key_name(event: events.Key) -> str:
    """As the table of commands spells it."""
    if event.is_printable and event.character and event.character != " ":
        return event.character
    return event.key.title().replace("Pageup", "PageUp").replace("Pagedown", "PageDown")


class MinesatApp(TextualApp[None]):
    """A command that the client carries out by itself is the method `action_` and its name."""

    TITLE = "minesat"
    CSS_PATH = "app.tcss"
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+c", "interrupt", show=False, priority=True)
    ]

    def __init__(
        self,
        core: App,
        ascii_only: bool = False,
        problem: str | None = None,
        inputs: Sequence[str] = (),
    ) -> None:
        """`inputs` are the files that the command read, which nothing may be saved over."""
        self.ascii_filter = [AsciiOnly()] if ascii_only else []
        super().__init__()
        self.core, self.problem, self.inputs = core, problem, inputs
        self.board_screen, self.worker = BoardScreen(ascii_only), Worker(core)
        self.jobs_shown = 0

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *self.ascii_filter]

    async def on_mount(self) -> None:
        await self.push_screen(self.board_screen)
        self.board_screen.waiting_since = time.monotonic()
        self.worker.attach(lambda update: self.call_later(self._show, update))
        if not self.is_headless and os.isatty(0) and os.name == "posix":
            threading.Thread(target=end_with_the_terminal, daemon=True).start()
        if self.problem:
            advice = "The file was left as it is. Behind this message is a new game."
            self.push_screen(
                TextDialog("That game cannot be opened", Text(f"{self.problem}\n\n{advice}"))
            )

    def on_unmount(self) -> None:
        self.worker.close(wait=0.2)  # time enough to kill a solver's process

    @property
    def is_waiting(self) -> bool:
        view = self.board_screen.view
        return view is None or view.busy or self.jobs_shown < self.worker.submitted

    def _show(self, update: Update) -> None:
        screen, view = self.board_screen, update.view
        screen.progress = update.progress
        if update.progress:
            screen.waiting_since = screen.waiting_since or time.monotonic()
            return
        self._report(update.error)
        for notice in update.notices:
            self.notify(notice, markup=False)
        self.jobs_shown = update.done
        if view and screen.is_mounted:
            screen.show(view)
        screen.waiting_since = (
            (screen.waiting_since or time.monotonic()) if self.is_waiting else None
        )
        screen.draw_status()

    def _report(self, error: BaseException | None) -> None:
        if isinstance(error, MemoryError):
            error = MinesatError("out of memory")
        if error is None or isinstance(error, Cancelled):
            return
        if not isinstance(error, MinesatError):
            raise error
        self.notify(error.for_people(), severity="error", timeout=15, markup=False)

    def submit(
        self, work: Callable[[App], T], then: Callable[[T], object] = lambda _: None
    ) -> None:
        """Run `work` on the worker's thread, and `then` with its result on the screen's own."""

        def finish(done: Future[T]) -> None:
            if error := done.exception():
                self._report(error)
            else:
                then(done.result())

        self.board_screen.waiting_since = self.board_screen.waiting_since or time.monotonic()
        self.worker.submit(work).add_done_callback(partial(self.call_later, finish))

    def run_command(self, name: str, *arguments: object) -> None:
        moment = time.monotonic()
        self.submit(lambda core: core.run(name, *arguments, moment=moment))

    async def on_event(self, event: events.Event) -> None:
        on_board = self.screen_stack and self.screen is self.board_screen
        if isinstance(event, events.Key) and on_board and event.key not in TEXTUALS_KEYS:
            await self.action_press(key_name(event))
        else:
            await super().on_event(event)

    async def action_press(self, key: str) -> None:
        """The worker is sent the key, since an earlier key may have changed what it stands for."""
        view, moment = self.board_screen.view, time.monotonic()
        local = [
            each.name
            for each in (view.commands if view else ())
            if each.local and each.enabled and key in each.keys
        ]
        if key == "Escape" or (view and key == view.key_for("next_board")):
            self.worker.interrupt()
        self.submit(lambda core: core.press(key, moment))
        if local or key == "q":
            await self.run_action(local[0] if local else "quit")

    def on_board_view_clicked(self, event: BoardView.Clicked) -> None:
        self.run_command("click", "flag or chord" if event.secondary else "open", event.cell)

    def on_board_screen_covered(self, event: BoardScreen.Covered) -> None:
        self.run_command("cover" if event.covered else "uncover")

    def on_board_view_hovered(self, event: BoardView.Hovered) -> None:
        if self._can_point and event.cell != self.core.state.hover:
            self.run_command("hover", event.cell)

    def on_knowledge_panel_pointed(self, event: KnowledgePanel.Pointed) -> None:
        if self._can_point and event.number != self.core.state.fact:
            self.run_command("point_at_fact", event.number)

    @property
    def _can_point(self) -> bool:
        """Not while a board is being solved, which any command would start again."""
        view = self.board_screen.view
        return self.board_screen.knowledge.display and view is not None and not view.busy

    def on_step_log_chosen(self, event: StepLog.Chosen) -> None:
        self.run_command("go", event.index)

    def on_explanation_panel_confirmed(self, event: ExplanationPanel.Confirmed) -> None:
        self.run_command("confirm", event.text)

    def on_paste(self, event: events.Paste) -> None:
        while len(self.screen_stack) > 2:
            self.pop_screen()
        self.submit(lambda core: core.open(pasted_source(event.text)))

    def start(self, subject: Subject, agent: Agent | None = None) -> None:
        def show(core: App) -> None:
            core.show(state_for(core.mode, subject, agent or core.state.agent, core.player))

        self.worker.interrupt()
        self.submit(show)

    @property
    def _view(self) -> View:
        assert self.board_screen.view is not None
        return self.board_screen.view

    def action_interrupt(self) -> None:
        self.exit(return_code=INTERRUPTED)

    def action_new_board(self) -> None:
        from minesat_tui.app.screens.new_game import NewGame

        self.push_screen(
            NewGame(next(iter(self.core.games), None), self.core.state.agent, self.start)
        )

    def action_choose_methods(self) -> None:
        from minesat_tui.app.screens.methods import MethodsDialog

        def accept(chosen: dict[str, str]) -> None:
            chosen_agent(self.core.state, chosen)  # so that a refusal keeps the dialog open
            self.run_command("set_methods", chosen)

        self.push_screen(MethodsDialog(self._view.methods, accept))

    def action_blank_board(self) -> None:
        def begin(answer: str) -> None:
            try:
                self.start(values.blank_board(answer))
            except ArgumentTypeError as error:
                raise BadInput(str(error)) from None

        self.push_screen(Prompt("Size: WIDTHxHEIGHT, or WIDTHxHEIGHTxMINES", "30x16x99", begin))

    def action_choose_step(self) -> None:
        def go(answer: str) -> None:
            if not answer.isdecimal() or len(answer) > 9:
                raise BadInput("Give a step's number.")
            self.run_command("go", int(answer) - 1)

        self.push_screen(Prompt("Go to step", "", go))

    def action_choose_total(self) -> None:
        def set_total(answer: str) -> None:
            if answer and not (answer.isdecimal() and len(answer) < 9):
                raise BadInput("Give a whole number, or nothing if the total is unknown.")
            self.run_command("set_total", int(answer) if answer else None)

        total = self._view.position.mines
        self.push_screen(Prompt("Mines in all", "" if total is None else str(total), set_total))

    def action_choose_cut(self) -> None:
        question, cut = (
            "Cut edges: any of top, bottom, left and right, or none",
            ",".join(self._view.position.cut),
        )
        self.push_screen(Prompt(question, cut, partial(self.run_command, "set_cut")))

    def action_read_clipboard(self) -> None:
        self.submit(lambda core: core.open(clipboard_source()))

    def action_copy(self) -> None:
        self.submit(lambda core: f"{core.view().position}\n", self.copy_to_clipboard)
        self.notify("Copied the position, if this terminal lets programs copy.")

    def action_save(self) -> None:
        self.submit(
            App.export, lambda file: self.push_screen(SaveAs("Save as", *file, self.inputs))
        )

    def action_export(self) -> None:
        self.push_screen(SaveAs("Export as", "minesat.svg", self.export_screenshot(), self.inputs))

    def action_scroll_down(self) -> None:
        self.board_screen.scroll_text(1)

    def action_scroll_up(self) -> None:
        self.board_screen.scroll_text(-1)

    def action_theme(self) -> None:
        self.action_toggle_dark()

    def action_help(self) -> None:
        text = Text()
        for about, keys in _keys_by_job(self._view.commands).items():
            text.append(f"\n{' '.join(map(key_sign, keys)):>18}  ", "bold").append(about)
        text.append("\n")
        for sign, role, meaning in whole_key():
            text.append("\n" + " " * 14).append(sign, style_in_words(role) if role else "bold")
            text.append(" " * (6 - len(sign)) + meaning)
        self.push_screen(TextDialog("Help", text))

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        if screen is self.board_screen and self.board_screen.view:
            for about, (key, *_) in _keys_by_job(self._view.commands).items():
                yield SystemCommand(about, f"Key: {key_sign(key)}", partial(self.action_press, key))
        yield SystemCommand("Theme", "Choose a colour theme", self.action_change_theme)


def _keys_by_job(commands: Sequence[Offer]) -> dict[str, list[str]]:
    """Those of the footer come first."""
    keys: dict[str, list[str]] = {}
    for command in sorted(commands, key=lambda command: not command.short):
        keys.setdefault(command.about, []).extend(command.keys)
    return keys
