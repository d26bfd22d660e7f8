"""The fewest clicks that clear a layout whose mines are known.

_chords.pxd says what a play costs, _sweep.pyx finds the cheapest, and fewest.py plays it.
"""

from minesat.clicks.fewest import ClickPlan, shortest_play, shortest_way
