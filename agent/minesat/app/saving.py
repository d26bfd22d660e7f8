"""The one place that saves games and a drill's answers: after each command, from the state."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from minesat.app.derived import engine_of, is_dealt
from minesat.app.state import GameState, QuizState, State
from minesat.coach.saved_games import Autosave
from minesat.coach.seen_boards import ANYONE, note_seen, viewers_of
from minesat.errors import BadInput
from minesat.formats.saved_game import write_game


def saved_text(state: GameState, shown: int) -> str:
    """A move that the agent has only announced is no part of the game."""
    layout = engine_of(state).game.layout or state.setup.deal(state.setup.first_click)
    return write_game(layout, state.moves[: state.played], state.info._replace(shown=shown))


def marked_if_seen(state: GameState, was_playing: bool) -> GameState:
    """A board that has been shown before, other than in this very game, sets no record."""
    unaided = (was_playing or state.kind == "play") and not state.info.help
    if not is_dealt(state) or (unaided and not state.autosave):
        return state
    layout = engine_of(state).game.layout
    assert layout is not None and state.info.id is not None
    viewer, earlier = state.info.id if unaided else ANYONE, viewers_of(layout, state.info.seed)
    if viewer not in earlier:
        note_seen(layout, state.info.seed, viewer)
    seen = unaided and earlier - {viewer}
    return replace(state, info=state.info.with_help("seen")) if seen else state


class Saver:
    def __init__(self) -> None:
        self.games: dict[str, tuple[GameState, Autosave]] = {}  # as each was last saved
        self.answers_noted: dict[str, int] = {}  # of each drill

    def save(self, state: State) -> None:
        """A game that could not be saved is tried again, even if it is no longer on show."""
        for game, file in self.games.values():
            if file.problem and game.id != state.id:
                _write(game, file)
        if isinstance(state, QuizState) and state.drill:
            self._note_answers(state)
        if isinstance(state, GameState) and state.autosave:
            old, file = self.games.get(state.id) or (None, Autosave(state.file))
            self.games[state.id] = state, file
            if file.problem or old is None or _contents(old) != _contents(state):
                _write(state, file)

    def _note_answers(self, state: QuizState) -> None:
        """Those that cannot be written now are tried again after the next command."""
        if new := state.answers[self.answers_noted.get(state.id, 0) :]:
            from minesat.coach.progress.drill_log import note_answers  # slow to import

            with suppress(OSError):
                note_answers(new)
                self.answers_noted[state.id] = len(state.answers)

    def rescue(self, folder: Path) -> None:
        """Write the games that could not be saved in their own folder to another."""
        for game, file in self.games.values():
            if file.problem:
                _write(game, file, folder)

    @property
    def problem(self) -> str | None:
        return next(filter(None, (file.problem for _, file in self.games.values())), None)


def _contents(state: GameState) -> object:
    return state.info, state.moves[: state.played]


def _write(state: GameState, file: Autosave, folder: Path | None = None) -> None:
    if not is_dealt(state):
        file.delete()
        return
    try:
        file.write(saved_text(state, state.played), folder)
    except BadInput as error:
        file.problem = error.for_screens()
