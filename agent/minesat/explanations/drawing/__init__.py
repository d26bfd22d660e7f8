"""One scene and one palette, and the pictures that are drawn from them."""

from minesat.display import picture_of
from minesat.explanations.drawing import records  # which answers for each kind of record
from minesat.explanations.drawing.diagrams import (
    Diagram,
    diagram_of_lesson,
    diagrams_of,
    diagrams_of_outcomes,
    diagrams_of_proofs,
)
from minesat.explanations.drawing.key import KeyEntry, key_of, whole_key
from minesat.explanations.drawing.outlines import outlines_of, path_of
from minesat.explanations.drawing.palette import (
    FILLED,
    GROUP_COLOURS,
    LOST,
    SCHEMES,
    WON,
    Paint,
    paint_of,
)
from minesat.explanations.drawing.scene import (
    Face,
    Scene,
    scene_of_answer,
    scene_of_game,
    scene_of_layout,
)
