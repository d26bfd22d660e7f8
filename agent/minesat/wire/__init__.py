"""Every JSON form that minesat prints or sends. In them, cells count from 1."""

from typing import TYPE_CHECKING

from minesat.wire.boards import NO_SOLUTION, generated_json, plan_json, sample_json, solutions_json
from minesat.wire.reasoning import (
    Json,
    advice_json,
    ending_json,
    rollouts_json,
    step_json,
    thought_json,
)
from minesat.wire.requests import arguments_for
from minesat.wire.reviews import last_click_json, review_json, reviews_json
from minesat.wire.views import choices_json, kept_json, view_json

if TYPE_CHECKING:
    from minesat.arena import Summary
    from minesat.formats import Source
    from minesat.progress import Progress


def report_json(summary: "Summary") -> Json:
    from minesat.wire.runs import run_json  # it needs the arena, which is slow to import

    return run_json(summary)


def stats_json(progress: "Progress") -> Json:
    from minesat.wire.progress import progress_json  # slow to import too

    return progress_json(progress)


def stats_csv(progress: "Progress") -> str:
    from minesat.wire.progress import progress_csv

    return progress_csv(progress)


def grades_json(questions: "Source", answers: "Source") -> Json:
    from minesat.coach.grading import marked_answers  # slow to import too
    from minesat.wire.grades import marks_json

    return marks_json(marked_answers(questions, answers))
