"""What can go wrong. Every message is one line that names the cause and the place."""


class MinesatError(Exception):
    """The base of every error that minesat raises on purpose."""


class BadInput(MinesatError, ValueError):
    """A file, an option or an outside program is not what it must be."""


class ImpossiblePosition(MinesatError, ValueError):
    def __init__(self, message: str = "no layout of mines fits this position") -> None:
        super().__init__(message)


class OutOfBudget(MinesatError):
    """The answer is unknown, because the work allowed ran out."""


class Cancelled(MinesatError):
    """Whoever asked no longer wants the answer."""


class AgentFault(MinesatError):
    """An agent under evaluation broke the rules, crashed or contradicted itself."""
