"""An agent for another Python environment. It needs nothing from minesat, so it can live anywhere.

minesat eval --agent "exec:/other/venv/bin/python examples/standalone.py"
"""

import json
import random
import sys


def decide(rows: list[str], dice: random.Random) -> tuple[int, int]:
    """Put your own agent here. This one opens any hidden cell. Cells count from 1."""
    cells = enumerate(rows, 1)
    return dice.choice([(r, c) for r, row in cells for c, sign in enumerate(row, 1) if sign == "?"])


for line in sys.stdin:
    question = json.loads(line)
    if "rows" in question:  # the other kind of line tells how a game ended
        dice = random.Random(f"{question['random']} {question['rows']}")
        print(json.dumps({"open": [decide(question["rows"], dice)]}), flush=True)
