"""A game, with the agent or a person at the board."""

from minesat import Agent, coach, explanations, odds
from minesat.board import DIGITS, HIDDEN, MINE, Cell
from minesat.explanations import Line
from minesat.formats.saved import write_game
from minesat.game.game import chord_cells
from minesat.history import Action
from minesat.limits import checkpoint
from minesat.solver.step import Proof
from minesat_tui.game_setup import Setup
from minesat_tui.sessions.base import Ending, Session, View


class GameSession(Session):
    def __init__(self, setup: Setup, agent: Agent) -> None:
        super().__init__(agent)
        self.setup = setup
        self.history = self.game_history = setup.history(agent)
        self.playing = False
        self.verdicts: dict[int, coach.Verdict] = {}

    def take_over(self) -> None:
        self.playing = True

    def hand_over(self) -> None:
        self.playing = False
        self.go(self.index)

    def click(self, cell: Cell, flag: bool = False) -> None:
        """Open, chord or flag, as the cell allows. What was to come after is forgotten."""
        position = self.game_history.position(self.index)
        action = Action(None, (cell,) if position[cell] == HIDDEN else ())
        if position[cell] in DIGITS:
            action = Action(None, tuple(chord_cells(position, cell)))
        elif flag and position[cell] != MINE:
            action = Action(None, (), (cell,))
        if (action.open or action.mark) and not self._over:
            self._rewind(self.index)
            self.game_history.act(action)
            self.has_own_work = True
            self.index += 1

    def undo(self) -> None:
        self._rewind(max(self.index - 1, 0))

    def saved(self) -> str:
        history = self.game_history
        layout = history.game.layout if history.game else self.setup.deal(history.first)
        turns = history.turns[: self.index if self.playing else None]
        return write_game(layout, [turn.action for turn in turns])

    def _rewind(self, index: int) -> None:
        self.game_history.rewind(index)
        self.verdicts = {turn: verdict for turn, verdict in self.verdicts.items() if turn < index}
        self.index = index

    @property
    def _over(self) -> bool:
        return self.game_history.finished and self.index == len(self.game_history.turns)

    def _verdict(self, index: int) -> coach.Verdict:
        if index not in self.verdicts:
            history = self.game_history
            opened = history.turns[index].action.open
            self.verdicts[index] = coach.judge(history.position(index), opened, self.agent)
        return self.verdicts[index]

    def view(self) -> View:
        history, index, title = self.game_history, self.index, self.setup.title
        if self._over:
            return self._ending()
        position, turns = history.position(index), tuple(history.turns[: index + 1])
        if self.playing or index == len(turns):
            heading = "Your move" if self.playing else "Stopped (Right goes on)"
            return View(title, index, position, heading, [], turns[:index])
        action, kinds = turns[index].action, {n: v.kind for n, v in self.verdicts.items()}
        if action.rung:
            return self._agent_turn(title, kinds)
        lines, guess = [Line("You changed a flag.", group=action.mark)], None
        if action.open:
            verdict = self._verdict(index)
            lines = [Line(explanations.explain_verdict(verdict), group=action.open)]
            if verdict.risk == 1 and isinstance(proof := verdict.analysis.why(verdict.cell), Proof):
                lines += explanations.explain_proof(proof)
            guess = verdict.analysis.guess if verdict.kind == "forced" else None
        heading = f"Step {index + 1}: you {explanations.headline(action)}"
        return View(title, index, position, heading, lines, turns, guess=guess, verdicts=kinds)

    def _ending(self) -> View:
        history, game, risks = self.game_history, self.game_history.game, []
        assert game is not None
        for index, turn in enumerate(history.turns):
            checkpoint()
            if turn.action.rung == "guess":
                counted = turn.step.guess.odds if turn.step and turn.step.guess else None
                risks.append((counted or odds(history.position(index))).risk(turn.action.open[0]))
            elif not turn.action.rung and turn.action.open:
                verdict = self._verdict(index)
                risks += [verdict.risk] * (verdict.kind in ("forced", "needless"))
        kinds = {index: verdict.kind for index, verdict in self.verdicts.items()}
        lines = [Line(explanations.outcome(game, risks))]
        if kinds:
            counts = [list(kinds.values()).count(kind) for kind in ("proved", "forced", "needless")]
            text = "Your clicks: {} proved, {} forced, {} needless. Left goes back over them."
            lines.append(Line(text.format(*counts)))
        command = self.setup.command(self.agent, game.layout.first)
        lines.append(Line(f"{'The agent on this board' if kinds else 'Replay'}: {command}"))
        mines = [game.layout.cell(index) for index in game.layout.mine_indices]
        return View(
            self.setup.title,
            self.index,
            history.latest,
            "Won" if game.won else "Lost",
            lines,
            tuple(history.turns),
            at_end=True,
            ending=Ending(mines, game.exploded),
            verdicts=kinds,
        )
