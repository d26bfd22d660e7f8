"""Rich's console, for standard output."""

from rich.console import Console


class OutputConsole(Console):
    def on_broken_pipe(self) -> None:
        """Rich would exit with 1, which here means an impossible position."""
        raise BrokenPipeError
