"""A screen for each kind of session. Each is little more than its keys."""

import sys
from functools import partial
from typing import ClassVar

from textual.binding import Binding, BindingType

from minesat import BadInput
from minesat.board import DIGITS, FLAG, HIDDEN, MINE, WALL
from minesat_tui.app.screens.board_screen import BoardScreen, cursor_keys, hidden_key
from minesat_tui.app.screens.dialogs import Prompt
from minesat_tui.app.widgets.board import BoardView
from minesat_tui.app.widgets.log import StepLog

ARROWS = cursor_keys("left", "down", "up", "right")
NEXT_SEED = hidden_key("N", "app.next_seed", "Next seed")


class SteppingScreen(BoardScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "do('step', -1)", "Back"),
        Binding("right", "do('step', 1)", "Step"),
        Binding("tab", "do('seek_idea', 1)", "Skip", tooltip="Next step that is not trivial"),
        hidden_key("shift+tab", "do('seek_idea', -1)", "Previous step that is not trivial"),
        hidden_key("left_square_bracket", "do('step', -1)", "Back"),
        hidden_key("right_square_bracket", "do('step', 1)", "Step"),
        hidden_key("s", "do('seek', 'sat', 'total', 'count')", "Next SAT or counting step"),
        Binding("g", "do('seek', 'guess')", "Guess", tooltip="Next guess"),
        hidden_key("o", "do('show_outcome')", "What the guess, or the cursor's cell, could show"),
        hidden_key("O", "do('show_rival')", "What the next rival could show"),
        hidden_key("i", "do('think')", "Think longer about the guess, or stop"),
        hidden_key("home", "do('go', -1)", "To the start"),
        hidden_key("end", f"do('go', {sys.maxsize})", "To the end"),
        hidden_key("colon", "choose_step", "To a step by its number"),
    ]
    AFTER_POINTING = "ask"

    def action_choose_step(self) -> None:
        def go(answer: str) -> None:
            if not answer.isdecimal() or len(answer) > 9:
                raise BadInput("Give a step's number.")
            self.action_do("go", int(answer) - 1)

        self.app.push_screen(Prompt("Go to step", "", go))

    def on_step_log_chosen(self, event: StepLog.Chosen) -> None:
        self.action_do("go", event.index)

    def on_board_view_clicked(self, event: BoardView.Clicked) -> None:
        self.minesat.act(self.session, "point", event.cell, then="ask")


class WatchScreen(SteppingScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        NEXT_SEED,
        Binding("space", "do('toggle_running')", "Run", tooltip="Run or pause"),
        Binding("t", "do('take_over')", "Play", tooltip="Take over"),
        hidden_key("plus,equals_sign", "do('change_speed', 1)", "Faster"),
        hidden_key("minus", "do('change_speed', -1)", "Slower"),
        hidden_key("p", "do('toggle_pause_on_guess')", "Pause before each guess, or not"),
        hidden_key("u", "do('undo')", "Undo a move, and take over"),
    ]

    def on_screen_suspend(self) -> None:
        self.action_do("pause")


class PlayScreen(BoardScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        NEXT_SEED,
        *ARROWS,
        Binding("enter,space", "do('click')", "Open/chord"),
        Binding("f", "do('click', 'flag or chord')", "Flag"),
        Binding("u", "do('undo')", "Undo"),
        Binding("i", "do('hint')", "Hint"),
        Binding("a", "do('hand_over')", "Agent", tooltip="Hand over to the agent"),
    ]
    CELL_KEYS = "Press w to ask about the cell under the cursor, or i for a hint."
    CONTROLS = (
        "Move with the arrows. Enter opens a cell, or chords on a number; f flags. With the mouse, "
        "click to open and right-click to flag. Each press of i gives a stronger hint."
    )

    def on_board_view_clicked(self, event: BoardView.Clicked) -> None:
        self.action_do("click", "flag or chord" if event.secondary else "open", event.cell)


class ReviewScreen(SteppingScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        NEXT_SEED,
        Binding(
            "m", "do('seek_mistake', 1)", "Mistake", tooltip="Next mistake, and then the summary"
        ),
        hidden_key("space", "do('toggle_running')", "Play the game back in its own time, or pause"),
        hidden_key("plus,equals_sign", "do('change_speed', 1)", "Faster"),
        hidden_key("minus", "do('change_speed', -1)", "Slower"),
        hidden_key("M", "do('seek_mistake', -1)", "Previous mistake"),
        Binding("t", "do('try_again')", "Try", tooltip="Try this move again"),
        Binding("enter", "do('reveal')", "Show", tooltip="Show the better move"),
        Binding("E", "do('look_at_clicks')", "Clicks", tooltip="Where your clicks were wasted"),
        hidden_key("p", "do('seek_slow')", "Pace: the next slow stretch"),
        hidden_key("T", "do('play_on')", "Play on from here, in a copy of the game"),
        hidden_key("u", "do('undo')", "Undo a move, and play on"),
        hidden_key("tab", "do('seek_mistake', 1)", "Next mistake, and then the summary"),
        hidden_key("v", "do('toggle_solver_view')", "Proofs as the solver sees them, or not"),
    ]


class PositionScreen(SteppingScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "cursor(0, -1)", "Move", key_display="←↓↑→", tooltip="Cursor left"),
        *ARROWS[1:],
        Binding("right_square_bracket", "do('step', 1)", "Step"),
        hidden_key("g", "do('seek', 'guess')", "To where a guess is due"),
        Binding("0", "do('type', '0')", "Type", key_display="0-8", tooltip="Type a clue"),
        *(Binding(digit, f"do('type', '{digit}')", show=False) for digit in DIGITS[1:]),
        hidden_key("space", f"do('type', '{HIDDEN}')", "Type a hidden cell"),
        hidden_key("f", f"do('type', '{FLAG}')", "Type a flag"),
        hidden_key("asterisk", f"do('type', '{MINE}')", "Type a known mine"),
        hidden_key("slash", f"do('type', '{WALL}')", "Type a wall"),
        hidden_key(
            "enter", "do('next_row')", "To the next row; or keep a doubtful cell as it was read"
        ),
        hidden_key("a", "do('accept_reading')", "Keep all doubtful cells as they were read"),
        hidden_key("backspace", "do('rub_out')", "Go back a cell, and hide it"),
        hidden_key("delete", f"do('put', '{HIDDEN}')", "Hide the cell"),
        Binding("m", "total", "Total", tooltip="Set the number of mines"),
        hidden_key("C", "cut", "Say which edges are cut"),
        hidden_key("H", "do('name_hit')", "This is the mine that I hit: was it my fault?"),
        Binding("z", "do('undo')", "Undo", tooltip="Undo an edit"),
    ]
    CELL_KEYS = "Move to a cell to ask about it, or type over it. Paste to replace the board."

    def action_cut(self) -> None:
        cut = ",".join(self.view.position.cut if self.view else ())
        question = "Cut edges: any of top, bottom, left and right, or none"
        self.app.push_screen(Prompt(question, cut, partial(self.action_do, "set_cut")))

    def action_total(self) -> None:
        def set_total(answer: str) -> None:
            if answer and not (answer.isdecimal() and len(answer) < 9):
                raise BadInput("Give a whole number, or nothing if the total is unknown.")
            self.action_do("set_total", int(answer) if answer else None)

        total = self.view and self.view.position.mines
        self.app.push_screen(Prompt("Mines in all", "" if total is None else str(total), set_total))


class QuizScreen(BoardScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        *ARROWS,
        Binding("enter,space", "do('choose')", "Choose/go on"),
        Binding("f", "do('flag')", "Flag"),
        Binding("i", "do('show_solution')", "Answer", tooltip="Show the answer"),
    ]
    CELL_KEYS = "Any right answer counts."
    HAS_LADDER = False

    def on_board_view_clicked(self, event: BoardView.Clicked) -> None:
        self.action_do("flag" if event.secondary else "choose", event.cell)


class RetryScreen(QuizScreen):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "do('go_on')", "Review")]


class LessonScreen(BoardScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape,enter,L", "do('open_lesson')", "Back"),
        Binding("left", "do('turn', -1)", "Previous lesson"),
        Binding("right", "do('turn', 1)", "Next lesson"),
    ]
    CELL_KEYS = "Only the cells that matter are shown. The rest are drawn as walls."
    HAS_LADDER = False


class PlanScreen(BoardScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "do('step', -1)", "Back"),
        Binding("right,space", "do('step', 1)", "Step"),
        hidden_key("home", "do('go', 0)", "To the start"),
        hidden_key("end", f"do('go', {sys.maxsize})", "To the end"),
        Binding("escape", "do('go_on')", "Close"),
    ]
    CELL_KEYS = "Left and Right go back and on."
    HAS_LADDER = False


class ClicksScreen(PlanScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("p", "do('show_plan')", "Shortest play"),
        hidden_key("E", "do('go_on')", "Close"),
    ]


SCREENS: dict[str, type[BoardScreen]] = {
    "watch": WatchScreen,
    "play": PlayScreen,
    "review": ReviewScreen,
    "position": PositionScreen,
    "retry": RetryScreen,
    "drill": QuizScreen,
    "lesson": LessonScreen,
    "clicks": ClicksScreen,
    "plan": PlanScreen,
}
