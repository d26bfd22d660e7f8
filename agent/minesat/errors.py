"""What can go wrong. Every message is one line that names the cause and the place."""

import warnings
from pathlib import Path
from typing import Any, ClassVar

from minesat.messages import Part, Setting, for_people, for_programs, for_screens


class MinesatError(Exception):
    """The base of every error that minesat raises on purpose. str() words it for programs."""

    def __init__(self, *phrase: Part) -> None:
        self.phrase = tuple(part if isinstance(part, Part) else str(part) for part in phrase)
        super().__init__(for_programs(self.phrase))

    def for_people(self) -> str:
        return for_people(self.phrase)

    def for_screens(self) -> str:
        return for_screens(self.phrase)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), self.phrase, self.__dict__


class BadInput(MinesatError, ValueError):
    """A file, a setting or an outside program is not what it must be."""


class OffBoard(BadInput, IndexError):
    """A cell is not on the board."""


class WrongType(BadInput, TypeError):
    """An argument is of the wrong kind."""


class UnsureReading(BadInput):
    """A picture has a board, but not one that can be answered as it was read."""


class ImpossiblePosition(MinesatError, ValueError):
    def __init__(self, *phrase: Part) -> None:
        super().__init__(*phrase or ["no layout of mines fits this position"])


class OutOfBudget(MinesatError):
    """The answer is unknown, because the work allowed ran out."""


class Cancelled(MinesatError):
    """Whoever asked no longer wants the answer."""


class AgentFault(MinesatError):
    """A player broke the rules, crashed or contradicted itself."""


class Forfeit(AgentFault):
    """A fault of an outside agent that need cost no more than its game."""

    kind: ClassVar[str]


class IllegalMove(Forfeit):
    kind = "illegal"


class Crash(Forfeit):
    kind = "crash"


class MoveTimeout(Forfeit):
    kind = "timeout"


class Unavailable(MinesatError):
    """An agent raises this when its service is down. It is asked again, and loses no game by it.

    `retry_after` is the seconds for which the service asked to be left alone. If it is `permanent`,
    as a wrong key is, the run stops at once.
    """

    def __init__(
        self, *phrase: Any, retry_after: float | None = None, permanent: bool = False
    ) -> None:
        super().__init__(*phrase or ["it is unavailable"])
        self.retry_after, self.permanent = retry_after, permanent


class NoEffect(MinesatError, UserWarning):
    """A warning that a setting was given where nothing uses it."""


def warn_unused(name: str, *why: Part) -> None:
    warnings.warn(NoEffect(Setting(name), " has no effect ", *why), stacklevel=3)


def too_slow(seconds: float, *more: str) -> MoveTimeout:
    return MoveTimeout(f"it took more than {seconds:g} s over a move", *more)


def described(error: BaseException) -> str:
    """What someone else's code raised, and where."""
    import traceback  # slow to import

    place = traceback.extract_tb(error.__traceback__)[-1]
    file = Path(place.filename)
    ours = place.filename.startswith("<") or Path(__file__).parent in file.parents
    where = "" if ours else f" ({file.name}, line {place.lineno})"
    return f"{type(error).__name__}: {' '.join(str(error).split())[:300]}{where}"
