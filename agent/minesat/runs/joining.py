"""Stored runs that played the same boards, as the one comparison that they amount to."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from msgspec.structs import replace

from minesat.errors import BadInput
from minesat.runs.results import Result, Round, Unplayed
from minesat.runs.running import add_stored
from minesat.runs.settings import ArmSettings, RunSettings
from minesat.runs.statistics import TIGHTEST_AT
from minesat.runs.store import Store
from minesat.runs.summary import Summary, reviews_of

Place = tuple[int, int]  # a run's number, and that of one of its arms


class JoinedRuns:
    """The first agent of the first run is the baseline. `labels` give agents other names."""

    def __init__(self, stores: Sequence[Store], labels: Mapping[str, str]) -> None:
        self._stores = stores
        runs = [store.settings.relabelled(labels) for store in stores if store.settings]
        for store, run in zip(stores, runs, strict=True):
            if why := _why_not_alike(runs[0], run):
                raise BadInput(f"{store.path} did not play the boards of {stores[0].path}: {why}")
        self._places: list[Place] = [
            (number, arm)
            for by_run in zip(*map(_arms_by_board, runs), strict=True)
            for number, arms in enumerate(by_run)
            for arm in arms
        ]
        reviews = [
            reviews_of(run, str(store.path)) for run, store in zip(runs, stores, strict=True)
        ]
        self._reviews = {
            arm: reviews[run][own] for arm, (run, own) in enumerate(self._places) if reviews[run]
        }
        counts = [*map(_games_counted, stores)]
        self.games, self.are_uneven = min(counts), min(counts) < max(counts)
        self.settings = replace(
            runs[0],
            kind="compare",
            adjust=all(run.adjust for run in runs),
            # A run that may have stopped by its results needs intervals that hold wherever it did.
            sequential=any(run.sequential for run in runs),
            tightest_at=runs[0].tightest_at or TIGHTEST_AT,
            on_illegal="lose" if any(run.on_illegal == "lose" for run in runs) else "stop",
            move_timeout=next(filter(None, (run.move_timeout for run in runs)), None),
            version=", ".join(dict.fromkeys(run.version for run in runs)),
            signature=", ".join(dict.fromkeys(run.signature for run in runs)),
            arms=tuple(self._arms(runs)),
            record=False,
            stages=False,
            games_asked=None,
        )

    def _arms(self, runs: Sequence[RunSettings]) -> Iterator[ArmSettings]:
        """An agent whose name an earlier run has is also named by its file."""
        board = runs[0].arms[0]
        for number, place in self._places:
            arm = runs[number].arms[place]
            board = board if number else arm
            is_taken = any(other.name == arm.name for run in runs[:number] for other in run.arms)
            name = f"{arm.name} ({self._stores[number].path})" if is_taken else arm.name
            label = ", ".join(
                [name, *(each.label for each in (board.also_swept, board.swept) if each)]
            )
            yield replace(
                arm, name=name, label=label, swept=board.swept, also_swept=board.also_swept
            )

    def added_to(self, summary: Summary) -> Iterator[Round]:
        """Yield each round, once it is in the summary. No game that was paid for is passed over."""
        summary.reviews = self._reviews
        for each in self._rounds():
            summary.add(each)
            yield each
        summary.settled = False

    def _rounds(self) -> Iterator[Round]:
        """As far as every run has got. A game that any run left unplayed is left out of all."""
        arm_at = {place: arm for arm, place in enumerate(self._places)}
        unplayed = [store.unplayed() for store in self._stores]
        played = [store.rounds(0, self.games) for store in self._stores]
        for game in range(self.games):
            rounds = [
                gaps.get(game) or next(rest) for gaps, rest in zip(unplayed, played, strict=True)
            ]
            outages = [
                outage._replace(arm=arm_at[number, outage.arm])
                for number, each in enumerate(rounds)
                if isinstance(each, Unplayed)
                for outage in each.outages
            ]
            yield (
                Unplayed(outages)
                if outages
                else sorted(
                    self._renumbered(result, arm_at[number, result.arm])
                    for number, each in enumerate(rounds)
                    if not isinstance(each, Unplayed)
                    for result in each
                )
            )

    def _renumbered(self, result: Result, arm: int) -> Result:
        return result._replace(arm=arm, adjusted=result.adjusted if self.settings.adjust else None)


def _games_counted(store: Store) -> int:
    """Not those that the workers had begun when a sequential test stopped."""
    assert store.settings is not None
    summary = Summary(store.settings)
    for _ in add_stored(summary, store) if store.settings.sequential else ():
        pass
    return summary.games + summary.unplayed if summary.settled else store.games_reached()


def _arms_by_board(run: RunSettings) -> list[list[int]]:
    def values(number: int) -> object:
        return run.arms[number].swept, run.arms[number].also_swept

    return [list(arms) for _, arms in groupby(range(len(run.arms)), values)]


def _why_not_alike(first: RunSettings, other: RunSettings) -> str | None:
    ours, theirs = _boards_of(first), _boards_of(other)
    if first.layouts and not first.layouts.digest:
        return "an older run does not say what its file of layouts held"
    if len(ours) != len(theirs):
        return f"it has {len(theirs)} kinds of board, and not {len(ours)}"
    return next(
        (f"it has {b}, and not {a}" for a, b in zip(ours, theirs, strict=True) if a != b), None
    )


def _boards_of(run: RunSettings) -> list[str]:
    """In words, which are alike just when the boards are."""
    boards = []
    for arm in (run.arms[arms[0]] for arms in _arms_by_board(run)):
        source = f"{arm.rules}, {arm.rule}, seed {run.seed}"
        if file := run.layouts:
            reading = "".join(f", {name} {value}" for name, value in file.reading or ())
            source = f"the layouts {file.digest}{reading}"
        boards.append(source + (", first click {},{}".format(*arm.first) if arm.first else ""))
    return boards
