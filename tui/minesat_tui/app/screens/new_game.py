"""The new-game dialog."""

from argparse import ArgumentTypeError
from collections.abc import Callable

from textual.app import ComposeResult
from textual.containers import Grid, Vertical
from textual.widgets import Button, Input, Label, Select

from minesat import Agent, BadInput
from minesat.app import GameState, StartSpec
from minesat.board import FIRST_CLICK_RULES, LEVELS, Position, Rules
from minesat.game import DIFFICULTIES, GameInfo, Setup
from minesat.solver import STRATEGIES
from minesat_tui.app.screens.dialogs import Dialog, select_of
from minesat_tui.examples import examples
from minesat_tui.values import size, whole_number

NO_EXAMPLE = "none"
ANSWERS = ("no", "yes")


class NewGame(Dialog):
    def __init__(
        self, last: GameState | None, agent: Agent, start: Callable[[Setup | Position, Agent], None]
    ) -> None:
        super().__init__()
        self.last, self.agent, self.start = last, agent, start

    def compose(self) -> ComposeResult:
        rules = self.last.setup.rules if self.last else Rules.level("expert", "modern")
        info = self.last.info if self.last else GameInfo()
        board = {"no-guess": "yes", "random": "no", None: "no"}.get(info.kind, str(info.kind))
        fields = {
            "Level": select_of([*LEVELS, "custom"], rules.level_name or "custom", "level"),
            "Size": Input(f"{rules.width}x{rules.height}", compact=True, id="size"),
            "Mines": Input(str(rules.mines), compact=True, id="mines"),
            "Rule": select_of(FIRST_CLICK_RULES, rules.rule, "rule"),
            "Seed": Input(placeholder="any", compact=True, id="seed"),
            "Strategy": select_of(STRATEGIES, self.agent.guesser.name, "strategy"),
            "No guess": select_of((*ANSWERS, *DIFFICULTIES), board, "no-guess"),
            "Fair": select_of(ANSWERS, ANSWERS[info.fair], "fair"),
            "Skip trivial": select_of(ANSWERS, ANSWERS[info.skip_trivial], "skip"),
            "Example": select_of([NO_EXAMPLE, *examples()], NO_EXAMPLE, "example"),
        }
        with Vertical(classes="dialog") as box:
            box.border_title, box.border_subtitle = "New game", "Tab moves on, Esc cancels"
            with Grid():
                for name, field in fields.items():
                    yield Label(name)
                    yield field
            yield Label(id="about", markup=False)
            yield Label(id="problem")
            yield Button("Start", variant="primary", compact=True)

    def on_select_changed(self, event: Select.Changed) -> None:
        choice = str(event.value)
        if choice in LEVELS:
            width, height, mines = LEVELS[choice]
            self.query_one("#size", Input).value = f"{width}x{height}"
            self.query_one("#mines", Input).value = str(mines)
        elif event.select.id == "example":
            about = examples()[choice].why if choice in examples() else ""
            self.query_one("#about", Label).update(about)

    def on_input_submitted(self) -> None:
        self.on_button_pressed()

    def on_button_pressed(self) -> None:
        def choose() -> None:
            subject, agent = self._subject(), self.agent
            if self._value("strategy") != agent.guesser.name:
                agent = agent.but(strategy=self._value("strategy"))
            self.app.call_later(self.start, subject, agent)

        self.attempt(choose)

    def _value(self, name: str) -> str:
        field = self.query_one(f"#{name}")
        assert isinstance(field, Input | Select)
        return str(field.value).strip()

    def _subject(self) -> Setup | Position:
        if self._value("example") != NO_EXAMPLE:
            return examples()[self._value("example")].subject
        try:
            shape, mines = size(self._value("size")), whole_number(0)(self._value("mines"))
        except ArgumentTypeError as error:
            raise BadInput(str(error)) from None
        board, fair, skip = map(self._value, ("no-guess", "fair", "skip"))
        return StartSpec(
            "play",
            *shape,
            mines,
            self._value("rule"),
            self._value("seed"),
            no_guess=board == "yes",
            difficulty=next((each for each in DIFFICULTIES if each == board), ""),
            fair=fair == "yes",
            skip_trivial=skip == "yes",
        ).setup()
