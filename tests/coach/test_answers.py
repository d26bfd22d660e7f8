"""Positions put as questions, and answers read and marked."""

import json
from pathlib import Path

import pytest

import minesat as library
from minesat import BadInput, Position, grade, parse_move, prompt

BLANK = Position(12, 12, "1" + "?" * 143, 20)


@pytest.mark.parametrize(
    "text",
    [
        "3,4",
        "(3, 4).",
        "Answer: 3,4",
        "**Final Answer:** `(3, 4)`",
        "5,6 is a mine, and 7,8 might be.\nANSWER: 3, 4",
        "The answer is row 3, column 4.",
        "I would open column 4 of row 3",
        "Answer: R3C4",
        'So: {"open": [[3, 4]]}',
        '```json\n{"action": "open", "row": 3, "col": 4}\n```',
        "$$\\boxed{(3,4)}$$",
        "<answer>3,4</answer>",
        "<think>Answer: 5,6</think>I click 3,4.",
        "Answer: (3,4) because (5,6) is a mine.",
        "Answer: 5,6\nHmm, that is a mine.\nAnswer: 3,4",
        "Answer: 5,6. Wait, that is a mine. I'll open 3,4 instead.",
        "Final answer: 3,4. After that, I would open 5,6.",
        "Do not open 5,6. Open 3,4.",
        "If I open 5,6 I may lose, so I choose 3,4.",
        "Open 3,4 rather than 5,6.",
        "The cell (3,4) is safe.",
        "The 1 at 1,1 touches 2,2.\n\n3,4",
        "The numbers run 1,2,1 here, at a risk of 1,5%.\nMy move: [3][4]",
        '{"col": 4, "row": 3}',
        "Answer: 3,4\n\nI picked this instead of 2,2. Next I will open 5,6.",
        "Answer: 3,4\nAlternative answer: 5,6",
        "Answer: (3,4); (2,2) has a 33% risk.",
        "Open 3,4, and 2,2 can be flagged later.",
        "Answer: 2,2\nOn second thought, 3,4.",
        "Answer: 2,2\n\nHmm, that is risky. 3,4 is better.",
        "Let's try 2,2 as a mine. Then the 1 is satisfied. Therefore 3,4 is safe.",
        "[THINK]Answer: 2,2[/THINK]The format is e.g. Answer: 2,3. I open 3,4.",
        "Answer: ~~2,2~~ 3,4\nIt is actually safer than 2,2.",
        "Reply in the form Answer: ROW,COLUMN\nAnswer:\n3,4",
    ],
)
def test_the_final_choice_is_found(text):
    move = parse_move(text, BLANK)
    assert (move.open, move.certain, move.note) == (((2, 3),), False, text)


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("", "names no cell"),
        ("I cannot help with that.", "names no cell"),
        ("<think>Answer: 3,4", "names no cell"),
        ("3,4 is a mine.", "does not say which"),
        ("3,4 is not safe.", "does not say which"),
        ("3,4 and 5,6 are next to the 1.", "does not say which"),
        ("Never click 3,4", "does not say which"),
        ("Answer: 3,4 or 5,6", "undecided between 3,4 and 5,6"),
        ("Open 3,4. Or open 5,6.", "several"),
        ("Answer: flag 3,4", "not a cell to open"),
        ("Try 3,4.\nFinal answer: I do not know", "not a cell to open"),
        ("Answer: 3,4. Wait, no, that is wrong.", "second thoughts"),
        ("Using 0-indexed cells, open (2, 3)", "counting from 1"),
        ("Right-click 2,2.", "does not say which"),
        ("Open 2,2 and you lose.", "does not say which"),
        ("The choice is to open 2,2. However, 3,4 has lower risk.", "goes on to another"),
        ("Answer: 13,4", "off the board"),
        ("Answer: 0,4", "off the board"),
        ("Answer: 1,1", "not hidden"),
    ],
)
def test_where_it_cannot_tell_it_says_so(text, why):
    with pytest.raises(BadInput, match=why):
        parse_move(text, BLANK)


def test_a_prompt_has_the_whole_position_and_no_answer():
    position = library.positions("expert", seed=1)[0].position
    asked = prompt(position)
    rows = [line[4:].replace(" ", "") for line in asked.splitlines() if line[2:3] == ":"]
    assert rows == position.rows and "99 mines" in asked
    with pytest.raises(BadInput):
        parse_move(asked, position)


def test_a_grade_is_what_a_review_says():
    game, verdicts = library.Game("beginner", seed=4, rule="modern"), set()
    game.open((2, 2))
    for _ in library.Agent().steps(game):
        position = game.position.swapped("*", "?")
        for cell in [] if game.over else position.hidden()[::9]:
            trial = library.Game("beginner", seed=4, rule="modern")
            trial.open((2, 2), *position.find("012345678"))
            trial.open(cell)
            move, found = library.review(trial)["moves"][-1], grade(position, cell)
            best = move["best"] and (move["best"][0] - 1, move["best"][1] - 1)
            assert found[:4] == (move["verdict"], move["risk"], move["cost"], best)
            verdicts.add(found.verdict)
        if len(verdicts) > 1:
            break
    assert len(verdicts) > 1
    assert grade(position, library.Move((cell,))) == grade(position, cell)
    with pytest.raises(BadInput, match="already open"):
        grade(game.position, (2, 2))


def test_a_file_of_answers_is_marked_by_the_reasoning_needed(minesat):
    lines = []
    for needs in ("clue", "sat", "guess"):
        made = minesat(f"positions --count 2 --level beginner --seed 1 --needs {needs} --prompts")
        lines += map(json.loads, made.out.splitlines())
    same = library.positions("beginner", count=2, seed=1, needs="clue")
    assert [
        json.loads(json.dumps(each)) | {"prompt": prompt(each.position)} for each in same
    ] == lines[:2]
    answers = [
        {"open": [lines[0]["safe"][0]]},
        {"text": "Bananas\u2028and more"},
        {"text": "I open row {}, column {}.".format(*lines[2]["safe"][0])},
        {"open": [lines[3]["mines"][0]]},
        {"open": [lines[4]["guess"]["cell"]]},
        {"open": [["99", 1.0]]},
    ]
    Path("q").write_text("\n".join(map(json.dumps, lines)))
    written = "\r\n".join(json.dumps(answer, ensure_ascii=False) for answer in answers)
    Path("a").write_text(written + "\n\n", "utf-8-sig")
    found = minesat("grade q a --json").json
    assert [found[key] for key in ("answers", "right", "unreadable", "illegal")] == [6, 3, 1, 1]
    assert [some["right"] for some in found["by_needs"].values()] == [1, 1, 1]
    assert found["interval"][0] < 0.5 < found["interval"][1] and 0.25 <= found["excess_risk"] < 0.4
    assert "99,1 is off the board" in minesat("grade q a").out
    Path("a").write_text("{}\n" * 5)
    assert "has 6 questions, and a has 5" in minesat("grade q a").err
    Path("a").write_text('{"text": ""}\n' * 5 + "3,4")
    assert "a, line 6" in minesat("grade q a").err
