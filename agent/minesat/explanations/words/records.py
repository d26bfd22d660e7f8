"""The words of each kind of record: what minesat.display asks for."""

from collections.abc import Sequence

from minesat.display import headline_of, words_of
from minesat.explanations.words.cells import explain_analysis, explain_doubt, explain_odds
from minesat.explanations.words.guess_headlines import headline_of_guess
from minesat.explanations.words.guesses import explain_guess
from minesat.explanations.words.lines import Line, at_a_glance
from minesat.explanations.words.pattern_lessons import PatternLesson
from minesat.explanations.words.proofs import explain_proof
from minesat.explanations.words.steps import explain_step
from minesat.explanations.words.wording import sentence
from minesat.solver.analysis import Analysis, Doubt
from minesat.solver.counting.odds import Odds
from minesat.solver.step import Guess, Proof, Step


def _text(lines: Sequence[Line]) -> str:
    return " ".join(line.text for line in lines)


words_of.register(Odds, lambda odds: _text([explain_odds(odds)]))
words_of.register(Proof, lambda proof: _text(explain_proof(proof)))
words_of.register(Guess, lambda guess: _text(explain_guess(guess)))
words_of.register(Step, lambda step: _text(explain_step(step)))
headline_of.register(Proof, lambda proof: at_a_glance(explain_proof(proof))[0].text)
headline_of.register(Guess, lambda guess: headline_of_guess(guess).text)
headline_of.register(Step, lambda step: at_a_glance(explain_step(step))[0].text)
words_of.register(Analysis, lambda analysis: _text(explain_analysis(analysis)))


@words_of.register(Doubt)
def _doubt_in_words(doubt: Doubt) -> str:
    opening, *cases = explain_doubt(doubt)  # none, if the likeliest reading settles the cell
    layouts = zip(cases, (doubt.with_mine, doubt.without), strict=False)
    return "\n\n".join([opening.text, *(f"{case.text}\n{layout}" for case, layout in layouts)])


words_of.register(PatternLesson, lambda lesson: f"{sentence(lesson.title)}. {lesson.text}")
