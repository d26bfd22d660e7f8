"""Reads back the files that spellings.py writes, and follows the advice in each refusal.

    python tests/spelling_trial.py 100000 --start 5000000 --beside COMMIT COMMIT

With --beside, those releases read the same files, and whatever they read rightly must be read
rightly today.
"""

import argparse
import json
import re
import runpy
import subprocess
import sys
from collections import Counter
from pathlib import Path

from minesat import BadInput
from minesat.formats import SYMBOL_SETTINGS, Reading, Source, read_board
from minesat.messages import Setting, for_people
from spellings import written

# It uses only what every release has, though they name it differently.
RELEASED_READER = """
import json, sys
from minesat import formats
options = getattr(formats, "Reading", None) or formats.Hints
for text, symbols in map(json.loads, sys.stdin):
    try:
        board = formats.read_board(formats.Source("board", text.encode()), options(symbols=symbols))
        print(json.dumps(None if getattr(board, "doubt", None) else str(board.position)))
    except Exception:
        print("null")
"""


def attempt(file):
    """The position, or else the words of the refusal."""
    try:
        reading = Reading(symbols=file.symbols, header=file.header)
        board = read_board(Source("board", file.text.encode()), reading)
    except BadInput as refusal:
        return refusal.phrase
    return board.doubt or board.position


def advice_in(refusal, file):
    """The file as it is once each suggestion is taken, and whether that one is the truth."""
    for name, value in (part for part in refusal if isinstance(part, Setting)):
        if name == "header":
            yield file._replace(header=value), False
        elif name in SYMBOL_SETTINGS and value is not None:
            symbols = file.symbols | {value: SYMBOL_SETTINGS[name]}
            yield file._replace(symbols=symbols), file.meanings.get(value) == symbols[value]
    for size in re.findall(r"\d+x\d+", for_people(refusal).partition("put the size")[2]):
        true_size = f"{file.position.width}x{file.position.height}"
        yield file._replace(text=f"{size}\n{file.text}"), size == true_size


def outcome(file, truthful=True):
    """Every suggestion must lead to a board, and the true ones to the true board."""
    found = attempt(file)
    if not isinstance(found, tuple):
        return "right" if found == file.position or not truthful else "MISREAD"
    later = {outcome(taken, truthful and true) for taken, true in advice_in(found, file)}
    if later <= {"right", "asked"}:
        return "asked" if later else "refused"
    return "MISREAD" if "MISREAD" in later else "ILL ADVISED"


def read_rightly_by(commit, files):
    built = runpy.run_path(str(Path(__file__).parents[1] / "benchmarks" / "release.py"))
    done = subprocess.run(
        [sys.executable, "-P", "-c", RELEASED_READER],
        input="\n".join(json.dumps([file.text, file.symbols]) for file in files.values()),
        env=built["environment_of"](built["built"](commit)),
        capture_output=True,
        check=True,
        text=True,
    )
    found = zip(files, map(json.loads, done.stdout.splitlines()), strict=True)
    return {seed for seed, position in found if position == str(files[seed].position)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("count", type=int)
    parser.add_argument("--start", type=int, default=0, help="the first seed")
    parser.add_argument("--beside", nargs="*", default=[], metavar="COMMIT")
    options = parser.parse_args()
    files = {seed: written(seed) for seed in range(options.start, options.start + options.count)}
    outcomes = {seed: outcome(file) for seed, file in files.items()}
    counts = Counter((files[seed].kind, result) for seed, result in outcomes.items())
    for (kind, result), count in sorted(counts.items()):
        print(f"{kind:10}{result:12}{count:8,}")
    faults = {result: [] for result in ("MISREAD", "ILL ADVISED")}
    for seed, result in outcomes.items():
        faults.get(result, []).append(seed)
    for commit in options.beside:
        right = read_rightly_by(commit, files)
        faults[f"ONLY {commit}"] = sorted(seed for seed in right if outcomes[seed] != "right")
        print(f"{commit} read {len(right):,} rightly")
    for fault, seeds in faults.items():
        print(f"{fault}: {len(seeds)}", *seeds[:20])
    sys.exit(any(faults.values()))


if __name__ == "__main__":
    main()
