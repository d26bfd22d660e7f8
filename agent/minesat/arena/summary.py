"""A run's figures, as the JSON that every report is made from."""

from minesat.arena.figures import ArmSummary
from minesat.arena.pairing import LOOK_EVERY, Pairing
from minesat.arena.plan import Json
from minesat.arena.results import Result
from minesat.arena.statistics import ALPHA
from minesat.board import Rules
from minesat.game import Setup, replay_command
from minesat.players import replay_settings
from minesat.terms import Setting

STRONG = ("safest", "lookahead", "deep")  # for which the luck adjustment is known to pay
FORMAT_1_TIGHTEST_AT = 20_000  # a comparison begun in that format keeps the test that it had


class Summary:
    def __init__(self, settings: Json) -> None:
        self.settings, arms = settings, settings["arms"]
        self.arms = [ArmSummary() for _ in arms]
        self.games = self.resumed = 0
        self.settled = False  # a sequential test has its answer
        self._sized = "tightest_at" in settings
        self._pairings: dict[tuple[int, int], Pairing] = {}
        values = [arm.get("swept") for arm in arms]
        for rival, value in enumerate(values):
            if settings["kind"] == "compare" and (baseline := values.index(value)) != rival:
                strong = all(arms[n]["agent"].get("strategy") in STRONG for n in (baseline, rival))
                self._pairings[baseline, rival] = Pairing(strong or not self._sized, self._sized)

    def add(self, results: list[Result]) -> None:
        self.games += 1
        for arm, result in zip(self.arms, results, strict=True):
            arm.add(result)
        for (baseline, rival), pairing in self._pairings.items():
            pairing.add(results[baseline], results[rival])
        if self.settings["sequential"] and self.games % LOOK_EVERY == 0:
            self.settled = all(pair["verdict"] != "unclear" for pair in self._comparisons())

    def _comparisons(self) -> list[Json]:
        alpha, arms = ALPHA / max(len(self._pairings), 1), self.settings["arms"]
        tightest_at = self.settings.get("tightest_at", FORMAT_1_TIGHTEST_AT)
        return [
            {"agent": arms[rival]["label"], "baseline": arms[baseline]["label"]}
            | {"swept": arms[rival].get("swept")}
            | pairing.figures(alpha, tightest_at if self.settings["sequential"] else None)
            for (baseline, rival), pairing in self._pairings.items()
        ]

    def report(self) -> Json:
        run: Json = {"on_illegal": "stop", "move_timeout": None} | self.settings
        run["resumed"] = self.resumed
        del run["arms"]
        tightest_at = run.get("tightest_at") if run["sequential"] else None
        arms: list[Json] = []
        for settings, arm in zip(named_arms(self.settings), self.arms, strict=True):
            size = {k: v for k, v in (run["layouts"] or {}).items() if k in settings}
            games = {
                "replay_losses": [_replay(settings, run, loss) for loss in arm.first_losses],
                "forfeits": [_forfeit(settings, run, lost) for lost in arm.first_forfeits],
                "interval_valid": bool(tightest_at) or not self.settled,
            }
            arms.append(arm.figures(tightest_at) | settings | size | run | games)
        if run["kind"] == "eval":
            return arms[0]
        return run | {
            "games": self.games,
            "arms": arms,
            "comparisons": self._comparisons(),
            "stopped_early": self.settled,
        }


def named_arms(settings: Json) -> list[Json]:
    """Each with its agent's `name` and its `swept` value, which format 1 left to be worked out."""
    arms: list[Json] = settings["arms"]
    if "name" in arms[0]:
        return arms
    if settings["kind"] != "sweep":
        return [arm | {"name": arm["label"], "swept": None} for arm in arms]
    name = str(arms[0]["agent"].get("name") or arms[0]["agent"].get("strategy"))
    what = "mines" if arms[0]["label"].endswith("mines") else "first"
    values = [arm["mines"] if what == "mines" else n for n, arm in enumerate(arms, 1)]
    return [
        arm | {"name": name, "swept": {"what": what, "value": value, "label": arm["label"]}}
        for arm, value in zip(arms, values, strict=True)
    ]


def _forfeit(arm: Json, run: Json, lost: Result) -> Json:
    how = {"kind": lost.forfeit, "reason": lost.reason, "replay": _replay(arm, run, lost)}
    return {"game": lost.game + 1, "seed": lost.seed} | how


def _replay(arm: Json, run: Json, loss: Result) -> str:
    """The command that shows a game again."""
    player = replay_settings(arm["agent"])
    if loss.forfeit == "timeout":
        player.append(Setting("move_timeout", run["move_timeout"]))
    first = (arm["first"][0] - 1, arm["first"][1] - 1) if arm["first"] else None
    if loss.seed is not None:
        rules = Rules(arm["width"], arm["height"], arm["mines"], arm["rule"])
        return Setup(rules, loss.seed, first).command(player)
    layouts = run["layouts"]
    source = [Setting("layout", layouts["file"]), Setting("line", loss.game + 1)]
    source += [Setting(*setting) for setting in layouts.get("reading", [])]
    return replay_command(source, first, player)
