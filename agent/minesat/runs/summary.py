"""A run's tallies so far, from which every report is made."""

from functools import cached_property

from minesat.game import Setup, replay_command
from minesat.messages import Setting, quoted_for_shell
from minesat.players import replay_settings
from minesat.runs.pairing import LOOK_EVERY, Comparison, Pairing
from minesat.runs.results import Result, Round, Unplayed
from minesat.runs.settings import RunSettings
from minesat.runs.statistics import ALPHA
from minesat.runs.totals import ArmTotals

STRONG = ("safest", "lookahead", "deep")  # for which the luck adjustment is known to pay
# A run with no `tightest_at` has the plain test: of this size, and always luck-adjusted.
PLAIN_TEST_SIZE = 20_000


def reviews_of(settings: RunSettings, name: str) -> dict[int, list[str]]:
    """For each arm whose moves are recorded: the command that opens the run, and its options."""
    command = f"minesat review {quoted_for_shell(f'./{name}' if name.startswith('-') else name)}"
    return {
        arm: [command, *([Setting("agent", arm + 1).for_people()] if settings.arms[1:] else [])]
        for arm in range(len(settings.arms) if settings.record else 0)
    }


class Summary:
    def __init__(self, settings: RunSettings, stored_at: str | None = None) -> None:
        self.reviews = reviews_of(settings, stored_at or "RUN")
        self.settings, arms, sized = settings, settings.arms, settings.tightest_at is not None
        self.arms = [ArmTotals() for _ in arms]
        self.games = self.resumed = self.unplayed = 0  # each counts rounds
        self.settled = False  # a sequential test has its answer
        self._pairings: list[Pairing] = []
        boards = [(arm.swept, arm.also_swept) for arm in arms]
        for rival, board in enumerate(boards):
            if settings.kind == "compare" and (first := boards.index(board)) != rival:
                baseline = rival - 1 if settings.stages else first
                strong = all(arms[n].agent.get("strategy") in STRONG for n in (baseline, rival))
                self._pairings.append(Pairing(baseline, rival, strong or not sized, sized))

    @cached_property
    def _players(self) -> list[list[Setting]]:
        return [replay_settings(arm.agent) for arm in self.settings.arms]

    def add(self, results: Round) -> None:
        if isinstance(results, Unplayed):
            self.unplayed += 1
            for outage in results.outages:
                self.arms[outage.arm].add_outage(outage)
            return
        self.games += 1
        for arm, result in zip(self.arms, results, strict=True):
            arm.add(result)
            if result.arm in self.reviews and not (result.won or result.forfeit):
                arm.note_example_loss(result)
        for pairing in self._pairings:
            pairing.add(results[pairing.baseline], results[pairing.rival])
        if self.settings.sequential and self.games % LOOK_EVERY == 0:
            self.settled = all(each.verdict != "unclear" for each in self.comparisons())

    def comparisons(self) -> list[Comparison]:
        alpha, sequential = ALPHA / max(len(self._pairings), 1), self.settings.sequential
        tightest_at = (self.settings.tightest_at or PLAIN_TEST_SIZE) if sequential else None
        return [pairing.comparison(alpha, tightest_at) for pairing in self._pairings]

    def replay_of(self, result: Result) -> str:
        """The command that shows a game again; or with no record, plays its board again."""
        if result.arm in self.reviews:
            command, *whose = self.reviews[result.arm]
            return " ".join([command, Setting("game", result.game + 1).for_people(), *whose])
        arm, layouts = self.settings.arms[result.arm], self.settings.layouts
        player = [*self._players[result.arm]]
        if result.forfeit == "timeout":
            player.append(Setting("move_timeout", self.settings.move_timeout))
        if layouts is None:
            assert arm.rules is not None and result.seed is not None
            return Setup(arm.rules, result.seed, arm.first_click).command(player)
        source = [Setting("layout", layouts.file), Setting("line", result.game + 1)]
        return replay_command(
            [*source, *(Setting(*pair) for pair in layouts.reading or ())], arm.first_click, player
        )
