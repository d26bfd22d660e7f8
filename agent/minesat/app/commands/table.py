"""The one table of commands. Keys, buttons, help and the manual's tables all come from it.

To add a command to both clients, add a row.
"""

import sys
from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from typing import Any, NamedTuple

from minesat.app.commands import (
    changing_methods,
    game,
    guessing,
    inspecting,
    navigation,
    position,
    quiz,
    review,
    running,
    stepping,
    ticking,
)
from minesat.app.derived import at_end, is_dealt
from minesat.app.state import OVERVIEW, Client, Preferences, Query, State
from minesat.app.view import Group, Instruction
from minesat.board import DIGITS, FLAG, HIDDEN, MINE, WALL, Cell
from minesat.errors import BadInput


class Command(NamedTuple):
    name: str
    kinds: str  # of the boards that have it, with spaces between
    keys: str  # with spaces between; none for what only the pointer, a form or the worker gives
    label: str  # on its button, and in help
    run: Callable[..., State] | None  # None for one that the client carries out by itself
    group: Group = "key"
    short: str = ""  # its label in the terminal's footer, if it is to be there
    about: str = ""  # for help, where the label does not say enough
    enabled: Callable[[Any], object] = lambda state: True
    why_not: str = ""  # said when it is asked for while it is not enabled
    on: Callable[[Any], bool] | None = None  # for one that toggles
    short_if_on: str = ""  # its label in the footer while it is on, if that is another
    takes: tuple[Any, ...] = ()  # the types of its arguments
    pauses: bool = True  # a running game
    waits: bool = True  # until the board is solved
    client: Client | None = None  # if only one has it


GAMES = "watch play review"
RUNNING = "watch review"
STEPS = "watch review position"
QUIZ = "drill retry"
PAGES = "clicks plan"
ASKED = f"{GAMES} position"
ALL = f"{ASKED} {QUIZ} {PAGES} lesson"
NO_GUESS = "No guess is due here."
EDIT_FIRST = Instruction("Choose {edit} first.")
GAME_OVER = "The game is over: go back first."
NO_METHODS = "Only the methods of minesat's own agent can be changed, and only before the end."
NEXT_LINE, PREVIOUS_LINE = "The next line of the proof", "The line before"

C = Command
Edit = partial(Command, waits=False)
Toggle = partial(Command, pauses=False)
Terminal = partial(Command, client="terminal")
Typing = partial(Edit, enabled=lambda state: state.can_edit, why_not=EDIT_FIRST)
AtGuess = partial(Command, enabled=guessing.has_guess, why_not=NO_GUESS)


def _cursor_rows() -> list[Command]:
    ways = {"Left": ("h", 0, -1), "Down": ("j", 1, 0), "Up": ("k", -1, 0), "Right": ("l", 0, 1)}
    rows = []
    for way, (letter, down, right) in ways.items():
        name, label = f"cursor_{way.lower()}", f"Cursor {way.lower()}"
        move, keys = (
            partial(inspecting.move_cursor, down=down, right=right),
            f"{letter} Shift+{way}",
        )
        rows += [
            Edit(name, "position", f"{way} {keys}", label, move, short="Move"),
            C(name, f"play {QUIZ}", f"{way} {keys}", label, move),
            C(name, RUNNING, keys, label, move),
        ]
    return rows


def _typing_row(name: str, key: str, symbol: str, label: str) -> Command:
    return Typing(
        f"type_{name}",
        "position",
        key,
        label,
        partial(position.type_symbol, symbol=symbol),
        short="Type" if symbol in DIGITS else "",
    )


# Where two rows of one kind of board share a key, it runs the first that is enabled.
# fmt: off
COMMANDS: tuple[Command, ...] = (
    # Going through the steps
    C("first", f"{RUNNING} {PAGES}", "Home", "To the start", partial(stepping.go, index=-1),
      "transport"),
    C("first", "position", "Home", "To the start", partial(stepping.go, index=-1), "menu"),
    C("back", f"{RUNNING} {PAGES}", "Left [", "Back a step", partial(stepping.step, by=-1),
      "transport", "Back"),
    C("back", "position", "[", "Back", partial(stepping.step, by=-1), "button",
      about="Back a step", enabled=lambda state: state.index != OVERVIEW),
    Toggle("run", RUNNING, "Space", "Run or pause", running.toggle_running, "transport", "Run",
           on=lambda state: state.running, short_if_on="Pause"),
    C("forward", RUNNING, "Right ]", "Next step", partial(stepping.step, by=1), "transport",
      "Step"),
    C("forward", PAGES, "Right ] Space", "Next step", partial(stepping.step, by=1), "transport",
      "Step"),
    C("forward", "position", "]", "Next step", partial(stepping.step, by=1), "primary", "Step",
      enabled=lambda state: not position.awaits_hit(state)),
    C("last", f"{RUNNING} {PAGES}", "End", "To the end", partial(stepping.go, index=sys.maxsize),
      "transport"),
    C("last", "position", "End", "To the end", partial(stepping.go, index=sys.maxsize)),
    Toggle("slower", RUNNING, "-", "Slower", partial(running.change_speed, by=-1), "transport"),
    Toggle("faster", RUNNING, "+ =", "Faster", partial(running.change_speed, by=1), "transport"),
    C("next_idea", "watch", "Tab >", "Next idea", partial(stepping.seek_idea, by=1), "primary",
      about="The next step that is not trivial", enabled=lambda state: not at_end(state)),
    C("next_idea", "position", "Tab >", "The next step that is not trivial",
      partial(stepping.seek_idea, by=1)),
    C("previous_idea", STEPS, "Shift+Tab <", "The last step that was not trivial",
      partial(stepping.seek_idea, by=-1)),
    C("next_sat", "watch position", "s", "The next step by SAT",
      partial(stepping.seek_stage, rungs=("sat",))),
    C("next_total", "watch position", "A", "The next step by SAT with the total",
      partial(stepping.seek_stage, rungs=("total",))),
    C("next_count", "watch position", "G", "The next step by model counting",
      partial(stepping.seek_stage, rungs=("count", "guess"))),
    C("next_guess", "watch", "g", "Next guess", partial(stepping.seek, rungs=("guess",)), "button",
      "Next guess", enabled=lambda state: not at_end(state)),
    C("next_guess", "review position", "g", "Next guess", partial(stepping.seek, rungs=("guess",)),
      "menu"),
    Terminal("choose_step", STEPS, ":", "Go to a step by its number", None),
    Toggle("go", f"{STEPS} {PAGES} lesson", "", "", stepping.go, takes=(int,)),
    C("why", f"{ASKED} {QUIZ} {PAGES} lesson", "y", "Why?", inspecting.toggle_whole_argument,
      "button", "Why?", "The whole argument, or only its headline", inspecting.has_more,
      on=lambda state: state.preferences.whole_argument, short_if_on="Headline"),

    # Playing
    C("open", "play", "Enter Space", "Open, or chord", partial(game.click, button="open"),
      short="Open/chord"),
    C("flag", "play", "f", "Flag", partial(game.click, button="flag or chord"), short="Flag"),
    C("click", "play", "", "",
      lambda state, button, cell: game.click(state, game.in_flag_mode(state, button), cell),
      takes=(game.Button, Cell)),
    C("hint", "play", "i", "Hint", inspecting.hint, "primary", "Hint",
      "A hint, stronger each time"),
    C("undo", "play", "u", "Undo", game.undo, "button", "Undo", enabled=lambda state: state.index),
    C("undo", "review", "u", "Undo", game.undo, "button", "",
      "Undo a move, and play on in a copy", lambda state: state.index),
    C("hand_over", "play", "a", "Hand over", game.hand_over, "menu", "Hand over",
      "Hand over to the agent"),
    C("take_over", "watch", "t", "Take over", lambda state: game.play_from(state, state.index),
      "button", enabled=lambda state: not at_end(state), why_not=GAME_OVER),
    C("undo", "watch", "u", "Undo a move, and take over", game.undo,
      enabled=lambda state: state.index),
    Toggle("pause_on_guess", "watch", "p", "Stop at guesses", running.toggle_pause_on_guess,
           "menu", on=lambda state: state.preferences.pause_on_guess),

    # Reviewing
    C("reveal", "review", "Enter", "Better move", review.reveal, "primary", "Better move",
      "Show the better move", review.can_reveal),
    C("next_mistake", "review", "m Tab", "Next mistake", partial(review.seek_mistake, by=1),
      "primary", "Next mistake", "The next mistake, and then the summary", review.has_mistakes,
      "This game has no mistake."),
    C("previous_mistake", "review", "M", "The mistake before", partial(review.seek_mistake, by=-1)),
    C("try_again", "review", "t", "Try again", review.try_again, "button", "Try again",
      "Try this move again", review.can_try_again,
      "Go back to a move first."),
    Toggle("shows_all", "review", "a", "Show all", review.toggle_shows_all, "button", "Show all",
           "Show every safe cell, mine and risk", on=lambda state: state.shows_all),
    C("clicks", "review", "E", "Wasted clicks", review.open_click_report, "menu",
      "Wasted clicks",
      "Where your clicks were wasted",
      lambda state: is_dealt(state) and not state.setup.skip_trivial),
    C("slow_stretch", "review", "p", "Slow stretch", review.seek_slow_stretch, "menu", "",
      "The next slow stretch", review.has_slow_stretch, "This game has no slow stretch to show."),
    C("play_on", "review", "T", "Play on from here", game.play_on,
      "menu", "", "Play on from here, in a copy",
      lambda state: not at_end(state), GAME_OVER),
    C("shortest_play", "clicks", "p", "Shortest play", review.open_shortest_play, "button",
      "Shortest play"),

    # Guesses
    AtGuess("think", STEPS, "i", "Think longer", guessing.toggle_thinking, "button",
            about="Think longer about the guess, or stop", on=lambda state: bool(state.thinking)),
    AtGuess("outcomes", STEPS, "o", "Outcomes", guessing.next_outcome, "menu",
            about="What the guess, or the cursor's cell, could show"),
    AtGuess("next_rival", STEPS, "O", "What the next rival could show", guessing.next_rival),
    AtGuess("outcomes_of", STEPS, "", "", guessing.show_outcomes_of, takes=(Cell,)),

    # Editing a position
    Edit("edit", "position", "e", "Edit", position.toggle_editing, "button",
         about="Edit the position, or stop", on=lambda state: state.editing, client="page"),
    *(_typing_row(digit, digit, digit, "Type a clue") for digit in DIGITS),
    _typing_row("hidden", "Space", HIDDEN, "Type a hidden cell"),
    _typing_row("flag", "f", FLAG, "Type a flag"),
    _typing_row("mine", "*", MINE, "Type a known mine"),
    _typing_row("wall", "/", WALL, "Type a wall"),
    Edit("type", "position", "", "", position.type_symbol, takes=(str,)),
    Typing("next_row", "position", "Enter",
           "To the next row, or confirm a doubtful cell", position.next_row),
    Typing("backspace", "position", "Backspace", "Go back a cell, and hide it", position.backspace),
    Typing("hide_cell", "position", "Delete", "Hide the cell",
           partial(position.put, symbol=HIDDEN)),
    Terminal("choose_total", "position", "m", "Set the number of mines", None, short="Set total"),
    Terminal("choose_cut", "position", "C", "Say which edges are cut", None),
    Edit("undo", "position", "z", "Undo", position.undo, "button", "Undo", "Undo an edit",
         lambda state: len(state.drafts) > 1),
    Edit("hide_picture", "position", "p", "Hide picture",
         lambda state: replace(state, picture_hidden=not state.picture_hidden), "menu",
         enabled=lambda state: state.draft.screenshot, on=lambda state: state.picture_hidden,
         client="page"),
    Edit("name_hit", "position", "H", "I hit this mine", position.name_hit, "primary",
         about="This is the mine that I hit: was it my fault?"),
    Edit("confirm_all", "position", "a", "Confirm all", position.confirm_all, "menu", "Confirm",
         "Confirm all that is in doubt", lambda state: state.draft.position.in_doubt),
    Edit("confirm", "position", "", "", position.confirm, takes=(str,)),
    Edit("set_total", "position", "", "", position.set_total, takes=(int | None,)),
    Edit("set_counter", "position", "", "", position.set_counter, takes=(int | None,)),
    Edit("set_cut", "position", "", "", position.set_cut, takes=(str,)),
    Edit("toggle_cut", "position", "", "", position.toggle_cut, takes=(str,)),

    # Questions and lessons
    C("answer", QUIZ, "Enter Space", "Answer with the cursor's cell", quiz.answer, short="Choose",
      enabled=quiz.is_open),
    C("next_round", "drill", "Enter Space", "Another round", quiz.next_question, "primary",
      "Another round", enabled=lambda state: state.finished),
    C("next_question", "drill", "Enter Space", "Next", quiz.next_question, "primary", "Next",
      "The next question",
      lambda state: (state.settled and not state.finished) or state.status == "stopped"),
    C("flag", QUIZ, "f", "Flag", quiz.flag, short="Flag", enabled=quiz.is_open),
    C("click", QUIZ, "", "", quiz.click, enabled=quiz.is_open, takes=(game.Button, Cell)),
    C("solution", QUIZ, "i", "Show answer", quiz.show_solution, "primary", "Show answer",
      "Show the answer", quiz.is_open),
    C("right_answer", "drill", "i", "Right answer", quiz.show_solution, "button", "Show answer",
      "Show the answer", lambda state: state.reply and not (state.reply.right or state.finished)),
    C("finish", "drill", "F", "End drill", quiz.finish, "menu", "End drill",
      "End the drill now, with its result",
      lambda state: state.question and state.answers and not state.finished),
    C("flag_mode", f"play {QUIZ}", "m", "Flag mode",
      lambda state: replace(state, flag_mode=not state.flag_mode), "button",
      about="Flag mode, in which a plain click flags", on=lambda state: state.flag_mode,
      enabled=lambda state: state.kind == "play" or not state.settled),
    C("lesson", "drill", "L", "Lesson", inspecting.open_lesson, "button"),
    C("lesson", f"{ASKED} retry {PAGES}", "L", "Lessons", inspecting.open_lesson, "menu",
      about="A lesson on the pattern in hand"),
    C("back", "lesson", "Left", "Previous", partial(inspecting.turn_lesson, by=-1), "button",
      "Previous lesson", "The lesson before"),
    C("forward", "lesson", "Right", "Next", partial(inspecting.turn_lesson, by=1), "button",
      "Next lesson", "The next lesson"),
    *(C("close", kind, keys, "Close", navigation.close, "primary", "Close",
        enabled=lambda state: state.earlier)
      for kind, keys in (("lesson", "Escape Enter L"), ("clicks", "Escape E"), ("plan", "Escape"),
                         ("retry", "Escape Enter Space"))),

    # Asking about the board
    *_cursor_rows(),
    Edit("click", STEPS, "", "", lambda state, _, cell: inspecting.inspect(state, cell),
         enabled=lambda state: state.kind == "position" or not at_end(state),
         takes=(game.Button, Cell)),
    Toggle("hover", "watch position", "", "", inspecting.hover, takes=(Cell | None,), waits=False),
    C("ask", ASKED, "w", "Explain the cell under the cursor", inspecting.ask),
    Toggle("knowledge", "watch position", "b", "Give the knowledge base more room, or less",
           inspecting.toggle_wide_knowledge, short="Knowledge base"),
    Toggle("point_at_fact", "watch position", "", "", inspecting.point_at_fact, takes=(int | None,),
           waits=False),
    C("next_fact", "watch position", "J", "Light the next row of the knowledge base",
      partial(inspecting.next_fact, by=1)),
    C("previous_fact", "watch position", "K", "Light the row before",
      partial(inspecting.next_fact, by=-1)),
    Edit("choose_methods", "watch position", "M", "Methods…", None, "menu", "Change method",
         "Choose the solver, the encoding, the counter and the strategy",
         changing_methods.can_set_methods, NO_METHODS),
    Edit("set_methods", "watch position", "", "", changing_methods.set_methods,
         takes=(dict[str, str],), enabled=changing_methods.can_set_methods, why_not=NO_METHODS),
    C("edit_position", "watch review", "e", "Edit position", game.edit_position, "menu",
      "Edit position", "Edit a copy of the position on show", lambda state: not at_end(state),
      GAME_OVER),
    C("knowledge", "play review", "b", "Show the knowledge base",
      partial(inspecting.query, asked=Query("knowledge"))),
    C("next_line", f"{RUNNING} {PAGES} lesson", ". Down", NEXT_LINE,
      partial(inspecting.select_line, by=1)),
    C("previous_line", f"{RUNNING} {PAGES} lesson", ", Up", PREVIOUS_LINE,
      partial(inspecting.select_line, by=-1)),
    C("next_line", f"play position {QUIZ}", ".", NEXT_LINE, partial(inspecting.select_line, by=1)),
    C("previous_line", f"play position {QUIZ}", ",", PREVIOUS_LINE,
      partial(inspecting.select_line, by=-1)),
    C("pick_line", ALL, "", "", inspecting.pick_line, takes=(int,)),
    C("solver_view", f"{STEPS} {QUIZ}", "v", "Solver's view", inspecting.toggle_solver_view,
      "menu", "Show clauses", "Proofs as the solver sees them, or not",
      on=lambda state: state.preferences.solver_view, short_if_on="Hide clauses"),
    C("solver_view", "play", "v", "Proofs as the solver sees them, or not",
      inspecting.toggle_solver_view),
    Edit("stop", ALL, "Escape", "Stop solving, and go back to the step", inspecting.stop),

    # Other boards, and the client's own
    Edit("next_board", GAMES, "N F2", "New game", game.next_board, "primary",
         about="A new game, on the next seed"),
    C("same_board", GAMES, "R", "This board again", game.same_board, "menu",
      about="Play this board again, from its first click", enabled=is_dealt),
    C("new_board", f"{ASKED} drill", "n", "Board…", None, "menu", "New board",
      "Choose a new board"),
    Edit("previous_board", f"{ASKED} drill", "P", "Last board", navigation.previous_board, "menu",
         about="Back to the board that you left", enabled=lambda state: state.earlier),
    Toggle("revisit", ALL, "", "", game.revisit, takes=(str, str), waits=False),
    C("save", ASKED, "S Ctrl+S", "Save", None, "menu"),
    Terminal("blank_board", ALL, "B", "Type in a board, on a blank one", None),
    Terminal("read_clipboard", ALL, "r", "Read a screenshot from the clipboard", None),
    Terminal("copy", ALL, "c", "Copy the position as text", None),
    Terminal("export", ALL, "x", "Export the screen as SVG", None),
    Terminal("scroll_down", ALL, "PageDown", "Scroll the text down", None),
    Terminal("scroll_up", ALL, "PageUp", "Scroll the text up", None),
    C("theme", ALL, "d", "Light or dark", None),
    C("help", ALL, "?", "Help", None, short="Help"),
    Terminal("quit", ALL, "q", "Quit", None, short="Quit"),

    # Given by the worker and the clients, and not by a person
    Toggle("tick", ALL, "", "", ticking.tick, waits=False),
    Toggle("prefer", ALL, "", "", lambda state, chosen: replace(state, preferences=chosen),
           takes=(Preferences,), waits=False),
    Toggle("enter", ALL, "", "", navigation.enter, waits=False),
    Edit("leave", ALL, "", "", navigation.leave),
    # A dialog or another window is in front. That stops a drill's clock, but not a game's.
    Edit("cover", QUIZ, "", "", navigation.leave),
    Edit("uncover", QUIZ, "", "", navigation.enter),
)
# fmt: on


@cache
def commands_of(kind: str, client: Client) -> list[Command]:
    return [row for row in COMMANDS if kind in row.kinds.split() and row.client in (None, client)]


def command_named(name: str, state: State) -> Command | None:
    """None for one that this board lacks, as when a click comes just after a game has ended."""
    if all(row.name != name or row.run is None for row in COMMANDS):
        raise BadInput(f"there is no command {name!r:.40}")
    return next((row for row in commands_of(state.kind, state.client) if row.name == name), None)
