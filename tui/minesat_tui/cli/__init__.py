"""The minesat command: one file a subcommand, and here what they share on the way out."""

import gc
import os
import sys
import warnings
from collections.abc import Callable, Sequence
from typing import Any

from minesat_tui.cli.interrupts import dependable_ctrl_c, orderly_termination
from minesat_tui.output import BAD_INPUT, DONE, IMPOSSIBLE, INTERRUPTED, OUT_OF_BUDGET, warn


def main(arguments: Sequence[str] | None = None, loaded: Callable[[], None] = lambda: None) -> int:
    try:
        with dependable_ctrl_c(), orderly_termination():
            status = _run(sys.argv[1:] if arguments is None else list(arguments), loaded)
            sys.stdout.flush()
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:
        # Python flushes once more as it exits, which would fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            return DONE
        warn(f"minesat: {error.filename or 'output'}: {(error.strerror or str(error)).lower()}")
        return BAD_INPUT
    return status


def command() -> int:
    """`main`, in a process that does nothing else."""
    # What is imported lasts as long as the process. Searching it for garbage, as it loads and
    # again on the way out, would be a tenth of a short command's time.
    gc.disable()
    return main(loaded=_enable_gc)


def _enable_gc() -> None:
    gc.freeze()
    gc.enable()


def _run(arguments: list[str], loaded: Callable[[], None]) -> int:
    from minesat import ImpossiblePosition, MinesatError, OutOfBudget
    from minesat_tui.cli.options import check_outputs
    from minesat_tui.cli.parser import parse

    sys.set_int_max_str_digits(0)  # a large board's count has thousands of digits
    if hasattr(sys.stdout, "reconfigure"):
        sys.stdout.reconfigure(errors="replace")
    try:
        options = parse(arguments)
        check_outputs(options)
        loaded()
        with warnings.catch_warnings():
            _show_as_notes()
            return int(options.run(options) or DONE)
    except ImpossiblePosition as error:
        warn(f"minesat: {error.for_people()}")
        return IMPOSSIBLE
    except MinesatError as error:
        warn(f"minesat: {error.for_people()}")
        return OUT_OF_BUDGET if isinstance(error, OutOfBudget) else BAD_INPUT
    except MemoryError:
        warn("minesat: out of memory: lower --count-budget")
        return OUT_OF_BUDGET


def _show_as_notes() -> None:
    """The library warns of a keyword that has no effect. A command names the option, once."""
    from minesat.explanations.words import NoEffect

    show_others, shown = warnings.showwarning, set()

    def show(message: Warning | str, *where: Any) -> None:
        if not isinstance(message, NoEffect):
            show_others(message, *where)
        elif (text := message.for_people()) not in shown:
            shown.add(text)
            warn(f"minesat: note: {text}")

    warnings.showwarning = show  # type: ignore[assignment]
    warnings.simplefilter("always", NoEffect)
