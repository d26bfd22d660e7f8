"""The judge of a click, and what rests on it: reviews, hints, drills and the shelf of games."""

from minesat.coach.course import Point
from minesat.coach.drills import OWN_GAMES, Drill, own_questions, question_in
from minesat.coach.hints import HINT_DEGREES, hint
from minesat.coach.last_click import LastClick
from minesat.coach.lessons import TOPICS, with_plain_mines
from minesat.coach.pace import Stretch, pace_of, slow_stretches
from minesat.coach.questions import Question
from minesat.coach.recap import Recap, Season, scores_in_words
from minesat.coach.review import Review
from minesat.coach.shelf import kept_game, kept_games, shelf_folder
