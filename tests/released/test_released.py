"""What users' programs and files rely on, reached only as they reach it.

promised.json holds each release's flags, JSON keys and names. Entries are added to it when they are
released, and taken out only with an upgrade step in CHANGELOG.md.
"""

import hashlib
import inspect
import json
import re
import sqlite3
from pathlib import Path

import pytest

import minesat as library

SAMPLES = Path(__file__).parents[1] / "samples"
PROMISED = json.loads(Path(__file__).with_name("promised.json").read_text())


def digest(text):
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def flags_of(minesat, capfd, command):
    """Each flag in the command's help, and each of its choices as --flag=choice."""
    with pytest.raises(SystemExit):
        minesat(f"{command} --help")
    text = capfd.readouterr().out
    heads = [line.split("  ")[1] for line in text.splitlines() if line.startswith("  -")]
    found = {flag for head in heads for flag in re.findall(r"--?[a-z][\w-]*", head)}
    for flag, choices in re.findall(r"(--[\w-]+) \{([^}]*)\}", "\n".join(heads)):
        found |= {f"{flag}={choice}" for choice in choices.split(",")}
    return found


def keys_of(value, path=""):
    """Every key's path, with the type of what stands there unless that is null."""
    if isinstance(value, dict):
        return {key for name, part in value.items() for key in keys_of(part, f"{path}.{name}")}
    if isinstance(value, list):
        return {f"{path}[]"}.union(*(keys_of(part, f"{path}[]") for part in value))
    kind = "number" if type(value) in (int, float) else type(value).__name__
    return {path} if value is None else {path, f"{path}: {kind}"}


def printed_keys(minesat, line):
    Path("stuck.txt").write_text("4x3x3\nF?1?\n???1\n?2??\n")
    Path("certain.txt").write_text("?????\n11211\n")
    Path("boards.jsonl").write_text('{"rows": ["*.", ".."], "first": [2, 2]}\n')
    Path("mine.py").write_text("from minesat import Agent as Mine\n")
    for command in line.split(" && "):
        status, out, err = minesat(command)
        assert status == 0, err
    return set().union(*(keys_of(json.loads(record)) for record in out.splitlines()))


def arguments_of(name):
    thing = library
    for part in name.split("."):
        thing = getattr(thing, part)
    return [
        [
            argument.name,
            argument.kind == argument.KEYWORD_ONLY,
            None if argument.default is argument.empty else repr(argument.default),
        ]
        for argument in inspect.signature(thing).parameters.values()
    ]


@pytest.mark.parametrize("command", PROMISED["flags"])
def test_every_flag_is_kept(minesat, capfd, command):
    assert set(PROMISED["flags"][command]) - flags_of(minesat, capfd, command) == set()


@pytest.mark.parametrize("line", PROMISED["keys"])
def test_every_json_key_is_kept(minesat, line):
    assert set(PROMISED["keys"][line]) - printed_keys(minesat, line) == set()


def test_every_exported_name_is_kept():
    assert set(PROMISED["names"]) <= set(library.__all__)
    assert all(hasattr(library, name) for name in library.__all__)


@pytest.mark.parametrize("name", PROMISED["arguments"])
def test_every_argument_is_kept_and_new_ones_are_optional(name):
    promised, today = PROMISED["arguments"][name], arguments_of(name)
    positional = [argument for argument in promised if not argument[1]]
    assert today[: len(positional)] == positional
    assert all(argument in today for argument in promised)
    assert all(argument[2] is not None for argument in today if argument not in promised)


def test_the_exported_classes_behave_as_they_did():
    position = library.Position.parse("9x1x2\n?1?1????F")
    assert position == library.Position(9, 1, "?1?1????F", 2) and {position}
    assert (position.width, position.height, position.mines) == (9, 1, 2)
    assert (position.rows, position[0, 1], position.hidden()[1]) == (["?1?1????F"], "1", (0, 2))
    assert str(position) == "9x1x2\n?1?1????F"
    found = library.odds(position)
    assert isinstance(found, library.Odds) and found.risk((0, 2)) == pytest.approx(0.8)
    assert (found.safe, found.mines, found.layouts) == ((), (), 5)
    assert (found.exact, found.counter) == (True, "exact")
    assert library.Agent().decide(position) == library.Move(((0, 4),), False)
    for error in (library.BadInput, library.ImpossiblePosition):
        assert issubclass(error, ValueError) and issubclass(error, library.MinesatError)
    assert issubclass(library.OutOfBudget, library.MinesatError)
    for mistake in (
        lambda: position[5, 5],
        lambda: found.risk((-1, 0)),
        lambda: library.Agent(strategy="best"),
        lambda: library.Agent(strategy=3),
        lambda: library.Position.parse("z"),
    ):
        with pytest.raises(library.BadInput):
            mistake()
    with pytest.raises(library.ImpossiblePosition):
        library.odds(library.Position.parse("?3?"))


def layout_dealt(minesat, options):
    """The mines, from the board that `watch` prints at the end."""
    out = minesat(f"watch --plain --strategy random --prover count {options}").out
    board = out.split("\n\n")[1]
    return re.sub(r"[0-9?]", ".", board.replace("X", "*"))


@pytest.mark.parametrize("options", PROMISED["deals"])
def test_a_seed_keeps_its_layout(minesat, options):
    assert digest(layout_dealt(minesat, options)) == PROMISED["deals"][options]


def boards_generated(minesat, options):
    lines = minesat(f"generate --seed 1 {options}").out.splitlines()
    return repr([json.loads(line)["rows"] for line in lines])


@pytest.mark.parametrize("options", PROMISED["generated"])
def test_a_seed_keeps_its_generated_boards(minesat, options):
    assert digest(boards_generated(minesat, options)) == PROMISED["generated"][options]


def test_a_run_keeps_its_games_seeds(minesat):
    minesat("eval --level beginner --seed 1 --games 2 --workers 1 --csv games.csv")
    header, *rows = (line.split(",") for line in Path("games.csv").read_text().splitlines())
    assert header[:8] == ["game", "seed", "won", "guesses", "opened", "cpu_ms", "adjusted", "agent"]
    assert [row[1] for row in rows] == ["3316356330981164", "8232782446381918"]


def test_a_game_saved_in_format_1_opens_whole(minesat):
    saved = SAMPLES / "game-format-1.json"
    assert minesat("convert --to text", saved).out.split() == json.loads(saved.read_text())["rows"]
    final = minesat("convert --to mine", saved).out
    assert final.split() == ["6x6x6", "111011", "1M112M", "1111M2", "000233", "1111MM", "1M1122"]


def test_a_run_stored_in_format_1_opens_whole(minesat):
    sqlite3.connect("run.db").executescript((SAMPLES / "run-format-1.sql").read_text())
    arms = minesat("report run.db --json").json["arms"]
    assert [(arm["label"], arm["games"], arm["wins"]) for arm in arms] == [
        ("safest", 10, 5),
        ("lookahead", 10, 6),
    ]
    assert "Verdict" in minesat("report run.db").out
