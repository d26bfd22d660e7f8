"""The JSON that minesat prints or sends, as typed records. In it, cells count from 1.

grades.py, progress.py and views.py are slow to import, so they are imported by themselves.
"""

from minesat.schemas.boards import (
    NO_SOLUTION,
    generated_json,
    plan_json,
    sample_json,
    solutions_json,
)
from minesat.schemas.races import RaceRow, race_json
from minesat.schemas.reasoning import (
    advice_json,
    ending_json,
    rollouts_json,
    step_json,
    thought_json,
)
from minesat.schemas.reviews import last_click_json, review_json, reviews_json
