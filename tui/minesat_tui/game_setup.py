"""Which game is on: enough to deal it, name it, and give the command that replays it."""

import secrets
import shlex
from dataclasses import asdict, dataclass, replace

from minesat import Agent
from minesat.board import Cell, Rules, cell_name
from minesat.game import MAX_SEED, Layout
from minesat.history import Action, GameHistory


def drawn_seed() -> int:
    return secrets.randbelow(1_000_000)


def board_name(rules: Rules) -> str:
    return f"{(rules.level_name or '').title()} {rules}".strip()


@dataclass(frozen=True)
class Setup:
    rules: Rules
    seed: int
    first: Cell | None = None
    no_guess: bool = False
    layout: Layout | None = None  # in place of a deal, with
    source: tuple[str, ...] = ()  # the options that name it
    actions: tuple[Action, ...] = ()  # already made

    @classmethod
    def of_layout(
        cls, layout: Layout, source: tuple[str, ...], actions: tuple[Action, ...] = ()
    ) -> "Setup":
        rules = Rules(layout.width, layout.height, layout.mines)
        return cls(rules, drawn_seed(), layout.first, False, layout, source, actions)

    def deal(self, first: Cell) -> Layout:
        if self.layout:
            return replace(self.layout, first=first)
        if self.no_guess:
            from minesat.puzzles import no_guess_layout

            return no_guess_layout(self.rules, self.seed, first)
        return Layout.deal(self.rules, self.seed, first)

    def history(self, agent: Agent) -> GameHistory:
        rules = self.rules
        history = GameHistory(rules, rules.mines, self.first or rules.first_click, self.deal, agent)
        history.replay(self.actions)
        return history

    def next(self) -> "Setup":
        first = None if self.layout else self.first
        return Setup(self.rules, (self.seed + 1) & MAX_SEED, first, self.no_guess)

    @property
    def title(self) -> str:
        if self.layout:
            return f"{board_name(self.rules)}, from {self.source[1].rpartition('/')[2][:30]}"
        kind = f"{self.rules.rule}{', no guess' * self.no_guess}"
        return f"{board_name(self.rules)}, {kind}, seed {self.seed}"

    def command(self, agent: Agent, first: Cell | None = None) -> str:
        from minesat.arena.summary import agent_options

        rules, words, first = self.rules, list(self.source), first or self.first
        if not self.layout:
            size = ["--size", f"{rules.width}x{rules.height}", "--mines", str(rules.mines)]
            words = ["--level", rules.level_name] if rules.level_name else size
            words += [
                "--rule",
                rules.rule,
                "--seed",
                str(self.seed),
                *["--no-guess"] * self.no_guess,
            ]
        if first and (self.layout or first != rules.first_click):
            words += ["--first", cell_name(first)]
        return shlex.join(["minesat", "watch", *words, *agent_options(asdict(agent))])
