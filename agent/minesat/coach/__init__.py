"""The judge of a click, and what rests on it: reviews, hints, drills and saved games."""

from minesat.coach.chance_graph import Point
from minesat.coach.drills import OWN_GAMES, Answer, Drill, drill_summary, own_questions, question_in
from minesat.coach.hints import HINT_DEGREES, hint
from minesat.coach.last_click import LastClick
from minesat.coach.lessons import TOPICS, with_plain_mines
from minesat.coach.pace import Stretch, pace_of, slow_stretches
from minesat.coach.questions import Question
from minesat.coach.recap import Recap, scores_in_words
from minesat.coach.review import Review
from minesat.coach.saved_games import (
    delete_saved_game,
    games_folder,
    is_unfinished,
    last_unfinished,
    read_saved_game,
    saved_game_files,
    setup_of,
    without_copies,
)
from minesat.coach.seen_boards import note_seen
