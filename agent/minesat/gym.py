"""Minesweeper as a Gymnasium environment: gymnasium.make("minesat.gym:Minesweeper-v0")."""

from dataclasses import replace
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from minesat.api.training import observation
from minesat.board import COVERED as COVERED_SYMBOLS
from minesat.board import DIGITS, FLAG, HIDDEN, MINE, Position, pack, unpack
from minesat.checks import integer, require_choice
from minesat.errors import BadInput, OffBoard, OutOfBudget
from minesat.explanations.drawing import Scene
from minesat.explanations.words import marked
from minesat.game import PLAYER, Game, Setup
from minesat.solver.analysis import odds_of
from minesat.solver.counting.odds import Odds
from minesat.solver.methods import Methods

try:
    import gymnasium
except ImportError:
    raise ImportError("minesat.gym needs the gym extra: pip install '.[gym]'") from None

COVERED, EXPLODED = -1, 9  # on the board, beside the numbers 0 to 8
REWARDS = ("win", "progress", "risk")
ON_OPEN_CELL = ("ignore", "lose")
_METHODS = Methods()

Observation = NDArray[np.int8]
Info = dict[str, Any]


class MinesweeperEnv(gymnasium.Env[Observation, int]):
    """An action opens the cell row * width + column. docs/training.md has the options."""

    metadata: ClassVar[dict[str, Any]] = {  # type: ignore[misc]
        "render_modes": ["ansi", "rgb_array"],
        "render_fps": 4,
    }

    def __init__(
        self,
        level: str | None = None,
        *,
        width: int | None = None,
        height: int | None = None,
        mines: int | None = None,
        rule: str = "classic",
        reward: str = "win",
        on_illegal: str = "ignore",
        odds: bool = False,
        render_mode: str | None = None,
    ) -> None:
        require_choice("reward", reward, REWARDS)
        require_choice("on_illegal", on_illegal, ON_OPEN_CELL)
        if render_mode is not None:
            require_choice("render_mode", render_mode, self.metadata["render_modes"])
        self.game = Game(level, width=width, height=height, mines=mines, rule=rule, seed=0)
        self._rules = rules = self.game.setup.rules
        rules.kept_clear((rules.height // 2, rules.width // 2))  # an agent may start anywhere
        self._reward, self._on_illegal, self._gives_odds = reward, on_illegal, odds
        self.render_mode = render_mode
        shape, self._size = (rules.height, rules.width), rules.size
        self.observation_space = gymnasium.spaces.Box(COVERED, EXPLODED, shape, np.int8)
        self.action_space = gymnasium.spaces.Discrete(rules.size)  # type: ignore[assignment]
        # Bytes are much quicker to change one at a time, and the arrays are views of them.
        self._cells, self._allowed = bytearray(rules.size), bytearray(rules.size)
        self._board = np.frombuffer(self._cells, np.int8).reshape(shape)
        self._mask = np.frombuffer(self._allowed, np.int8)
        self._odds: Odds | None = None
        self._wasted, self._ended = 0, True

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        """A seed deals the board that Game and the commands deal for it.

        With a `position` among the options, it starts there, on any layout that fits.
        """
        if unknown := [name for name in options or () if name != "position"]:
            raise BadInput(f"reset takes only the option 'position', not {unknown[0]!r}")
        start = self._checked(options["position"]) if options else None
        if seed is not None:
            super().reset(seed=seed)
        board_seed = int(self.np_random.integers(2**53)) if seed is None else seed % 2**64
        self.game = Game.of(Setup(self._rules, board_seed))
        self._cells[:], self._allowed[:] = b"\xff" * self._size, b"\1" * self._size
        self._odds, self._wasted, self._ended = None, 0, False
        if start and start.find(DIGITS):
            self._begin_at(start)
        return self._board.copy(), self._info(False)

    def _checked(self, position: Position) -> Position:
        rules, (height, width) = self._rules, observation(position).shape
        if (width, height) != (rules.width, rules.height) or position.mines not in (
            None,
            rules.mines,
        ):
            total = "" if position.mines is None else f"/{position.mines}"
            raise BadInput(f"the position is {width}x{height}{total}, and the environment {rules}")
        position = replace(position.swapped(FLAG, HIDDEN), mines=rules.mines)
        if not odds_of(position, _METHODS).exact:
            raise OutOfBudget("layouts cannot be drawn evenly from a position that is over budget")
        if len(position.find(COVERED_SYMBOLS)) == rules.mines:
            raise BadInput("the position has no safe cell left to open")
        return position

    def _begin_at(self, position: Position) -> None:
        """A zero that the position shows with hidden neighbours leaves them hidden."""
        from minesat.puzzles import drawn_layout  # slow to import

        self.game = Game.of(Setup.of_layout(drawn_layout(position, self.game.seed)))
        opened, shut = (position.batch(position.find(kind)) for kind in (DIGITS, COVERED_SYMBOLS))
        self.game.make(PLAYER, opened, b"", shut)
        self._board[:] = observation(position)
        self._mask[:] = self._board.ravel() == COVERED

    def step(self, action: int) -> tuple[Observation, float, bool, bool, Info]:
        index, game = integer("the action", action), self.game
        if not 0 <= index < self._size:
            raise OffBoard(f"the action {index} is off the board: use 0 to {self._size - 1}")
        if self._ended:
            raise BadInput("there is no game under way: call reset()")
        if not self._allowed[index]:
            return self._wasted_step()
        reward = self._risk_reward(index) if self._reward == "risk" else 0.0
        clues = unpack(game.make(PLAYER, pack([index]), b""))
        cells, allowed, self._odds, self._ended = self._cells, self._allowed, None, game.over
        for clue in clues:
            cells[clue >> 4], allowed[clue >> 4] = clue & 15, 0
        if not clues:
            cells[index] = EXPLODED
        if self._reward == "win":
            reward = float(game.over and game.won)
        elif self._reward == "progress":
            reward = len(clues) / (self._size - self._rules.mines) if clues else -1.0
        return self._board.copy(), reward, game.over, False, self._info(False)

    def _wasted_step(self) -> tuple[Observation, float, bool, bool, Info]:
        """The cell is already open. An agent that keeps at it is cut off."""
        self._wasted += 1
        loses = self._on_illegal == "lose"
        truncated = not loses and self._wasted >= self._size
        self._ended = loses or truncated
        reward = 0.0 if self._reward == "win" else -1.0 if loses else -1 / self._size
        return self._board.copy(), reward, loses, truncated, self._info(True)

    def action_masks(self) -> NDArray[np.bool_]:
        """Under the name that maskable learners look for."""
        return self._mask.astype(bool)

    def _current_odds(self) -> Odds | None:
        """None before the first click, which is safe anywhere."""
        if self._odds is None and self.game.layout:
            self._odds = odds_of(self.game.position, _METHODS)
        return self._odds

    def _risk_reward(self, index: int) -> float:
        odds = self._current_odds()
        return odds.least_risk - odds.risk_at(index) if odds else 0.0

    def _info(self, illegal: bool) -> Info:
        won = self._ended and self.game.won
        info: Info = {"action_mask": self._mask.copy(), "won": won, "illegal": illegal}
        if self._gives_odds:
            odds = self._current_odds()
            risks = np.frombuffer(odds.packed_risks) if odds else np.zeros(self._size)
            info["odds"] = risks.reshape(self._board.shape).copy()
            info["odds_exact"] = odds is None or odds.exact
        return info

    def render(self) -> Any:
        if self.render_mode is None:
            return None
        hit = [self.game.exploded] if self.game.exploded else []
        position = self.game.position.changed(dict.fromkeys(hit, MINE))
        if self.render_mode == "ansi":
            return "\n".join(position.rows) + "\n"
        from minesat.explanations.drawing.bitmap import bitmap_of

        return np.array(bitmap_of(Scene(position, marked("hit", hit))))

    def __setstate__(self, state: dict[str, Any]) -> None:
        """A copy needs views of its own bytes."""
        vars(self).update(state)
        self._board = np.frombuffer(self._cells, np.int8).reshape(self._board.shape)
        self._mask = np.frombuffer(self._allowed, np.int8)


gymnasium.register("Minesweeper-v0", "minesat.gym:MinesweeperEnv")
