"""The view at the end of a game: its result, and for a loss by a mistake the better move."""

from minesat.app.derived import Engine
from minesat.app.state import GameState
from minesat.app.view import Ending, Instruction, View
from minesat.board import FLAG
from minesat.coach import Recap
from minesat.coach.judged_click import best_move
from minesat.coach.recap import MISSED
from minesat.explanations.drawing import scene_of_game
from minesat.explanations.words import Line
from minesat.explanations.words.wording import count_of
from minesat.players import repeats, replay_settings

TO_MISTAKES = Instruction("{next_mistake} goes to each mistake, and {clicks} looks at your clicks.")
TO_MOVES = Instruction("{back} goes back over it, and {clicks} looks at your clicks.")


def ending_view(state: GameState, engine: Engine) -> View:
    game, recap = engine.game, Recap(engine.review)
    scene, (ending, *details) = scene_of_game(game), recap.lines()
    position, lines = scene.position, [Line(ending, scene.marks)]
    if game.won:
        position, lines = position.changed(dict.fromkeys(scene.marks, FLAG)), [Line(ending)]
    if game.exploded and recap.verdicts:  # a chord may have opened more, which the player never saw
        position = game.record.position(state.index - 1)
    if game.exploded and recap.lost_by == "mistake":
        fatal = recap.verdicts[state.index - 1]
        better = best_move(position, fatal.cell, fatal.best, state.preferences.solver_view)
        better = [line.over(scene.marks).with_role(game.exploded, "hit") for line in better]
        lines = [Line(ending), *better] if better else lines
    if recap.verdicts and state.kind == "review" and state.client == "terminal":
        lines.append(Line(TO_MISTAKES if recap.mistakes else TO_MOVES))
    lines += [Line(text, detail=game.over) for text in details] + _way_to_replay(state, recap)
    return View(
        state.setup.title,
        state.index,
        position,
        recap.result.title(),
        lines,
        state.moves,
        at_end=game.over,
        ending=_card(state, recap) if game.over else None,
    )


def _card(state: GameState, recap: Recap) -> Ending:
    verdict = f"with {count_of(len(recap.mistakes), 'mistake')}" if recap.verdicts else ""
    verdict = {"luck": "by bad luck", "mistake": "by a mistake", None: verdict}[recap.lost_by]
    seconds = None if recap.scores.helped else recap.scores.time
    mistakes = tuple((number, MISSED[topic]) for number, topic in recap.topics.items())
    return Ending(recap.game.won, seconds, state.new_best, verdict, mistakes)


def _way_to_replay(state: GameState, recap: Recap) -> list[Line]:
    game, is_own = recap.game, bool(recap.verdicts)
    if game.over and game.layout and state.client == "terminal":
        player = (state.player or state.agent).settings()
        exact = not (is_own or state.reopened) and repeats(player)
        command = state.setup.command(replay_settings(player), game.layout.first)
        return [
            Line(f"{'Replay' if exact else 'The agent on this board'}: {command}", detail=is_own)
        ]
    if game.over and not state.setup.layout:
        return [Line(f"Seed {state.setup.seed} deals this board again.", detail=is_own)]
    return []
