import json
import random

import pytest

import oracle
from minesat import BadInput, Position
from minesat.formats import Reading, Source, read_board
from minesat.messages import for_people

ROWS = ["01??F", "02???", "01?2?", "0112?"]
CLEAN = Position.parse("\n".join(ROWS))


def read(text, **hints):
    data = text if isinstance(text, bytes) else text.encode()
    return read_board(Source("board", data), Reading(**hints))


def joined(rows, between, before="", after=""):
    return "\n".join(before + between.join(row) + after for row in rows)


def labelled(rows, between, start=1, corner=" "):
    head = between.join([corner, *(str(n + start) for n in range(len(rows[0])))])
    return "\n".join([head, *(between.join([str(n), *row]) for n, row in enumerate(rows, start))])


def markdown(rows):
    return joined([rows[0], ["---"] * len(rows[0]), *rows[1:]], " | ", "| ", " |")


EMOJI = {"?": "⬜", "F": "🚩", **{str(n): f"{n}\ufe0f\u20e3" for n in range(9)}}
FORMS = {
    "spaces": lambda rows: joined(rows, " "),
    "wide spaces": lambda rows: joined(rows, "   "),
    "no-break spaces": lambda rows: joined(rows, "\u00a0"),
    "tabs": lambda rows: joined(rows, "\t"),
    "commas": lambda rows: joined(rows, ", "),
    "trailing commas": lambda rows: joined(rows, ",", after=","),
    "quoted semicolons": lambda rows: joined(rows, '";"', '"', '"'),
    "bars": lambda rows: joined(rows, "|", "|", "|"),
    "markdown": markdown,
    "list of strings": lambda rows: json.dumps(rows),
    "list of lists": lambda rows: "grid = " + repr([list(row) for row in rows]),
    "indented list": lambda rows: json.dumps(
        [[int(s) if s.isdigit() else s for s in r] for r in rows], indent=2
    ),
    "indented": lambda rows: joined(rows, "", "    ", "  "),
    "fenced under a title": lambda rows: (
        f"Help with board 12 please\n\n```text\n{joined(rows, '')}\n```\nThanks!"
    ),
    "blank lines and comments": lambda rows: (
        "# from my phone\n" + "\n\n".join(rows) + "  # stuck here\n# end"
    ),
    "lower case": lambda rows: joined(rows, " ").replace("?", "h").lower(),
    "hashes": lambda rows: "# a comment\n" + joined(rows, "").replace("?", "#"),
    "crosses": lambda rows: joined(rows, "").replace("?", "x"),
    "emoji": lambda rows: "\n".join("".join(EMOJI[symbol] for symbol in row) for row in rows),
    "crlf and a mark": lambda rows: ("\r\n".join(rows) + "\r\n").encode("utf-8-sig"),
    "utf-16": lambda rows: joined(rows, "\t").encode("utf-16"),
    "utf-16 with no mark": lambda rows: joined(rows, "").encode("utf-16-le"),
    "labels": lambda rows: labelled(rows, " "),
    "labels from 0": lambda rows: labelled(rows, "\t", 0, ""),
    "labels in a sheet": lambda rows: labelled(rows, ",", corner=""),
    "row labels": lambda rows: "\n".join(f"{n}: {row}" for n, row in enumerate(rows, 1)),
    "rows and columns": lambda rows: f"{len(rows)}\n{len(rows[0])}\n{joined(rows, '')}",
    "rows and columns on a line": lambda rows: f"{len(rows)} {len(rows[0])}\n{joined(rows, ' ')}",
}


@pytest.mark.parametrize("form", FORMS)
def test_a_grid_reads_the_same_however_it_is_typed(form):
    assert read(FORMS[form](ROWS)).position == CLEAN


@pytest.mark.parametrize("form", FORMS)
def test_any_grid_in_any_form_is_read_right_or_refused(form):
    read_right = 0
    for seed in range(150):
        position = oracle.random_position(seed, with_total=False)
        if position.width < 3 or position.height < 2:
            continue  # too small to tell a header or a label from a row
        try:
            found = read(FORMS[form](position.rows)).position
        except BadInput:
            continue
        assert found == position, FORMS[form](position.rows)
        read_right += 1
    assert read_right > 65


@pytest.mark.parametrize(
    ("text", "rows", "total", "note"),
    [
        ("..1x\n..1x", ["001?", "001?"], None, "'.' is read as zero"),
        ("..1.\n0.1.", ["??1?", "0?1?"], None, "'.' is read as hidden"),
        ("2 4 1\n- - 1 -\n0 - 1 -", ["??1?", "0?1?"], 1, "'-' is read as hidden"),
        ("1\n_1_\n___", ["?1?", "???"], 1, "1 is taken as the total"),
        ("-1*?\n-12?", ["01F?", "012?"], None, "as a flag"),
        ("?1  1?\n?1  1?\n?1111?", ["?1001?", "?1001?", "?1111?"], None, "blank is read as zero"),
        ("?1 1?\n11 11\n\n11\n?1", ["?101?", "11011", "00000", "11000", "?1000"], None, "blank"),
        ("?,1,0,\n1,1,0,", ["?10", "110"], None, "margins"),
        ("2 3 1\n? 1 ?\n? ? ?", ["?1?", "???"], 1, None),
        ("?m1\n???", ["??1", "???"], None, "known mine"),
        ("........\n...111..\n...1x1..", ["00000000", "00011100", "0001?100"], None, "zero"),
        ("[ ][1][?]\n[ ][1][?]", ["01?", "01?"], None, "zero"),
        ("[0, 1, None]\n[0, 1, None]", ["01?", "01?"], None, None),
        ("[[ 0.  1. nan]\n [ 0.  1. nan]]", ["01?", "01?"], None, None),
        ("c = 3;\ng = array2d(1..r, 1..c, [0,1,X,0,1,X]);", ["01?", "01?"], None, "hidden"),
        (
            f"{' ' * 21}1\n   1 2 3 4 5 6 7 8 9 0\n1  {'? ' * 10}\n2  1{' ?' * 9}",
            ["?" * 10, "1" + "?" * 9],
            None,
            "labels",
        ),
        ("  1 2 3\n1 ? 1 ?", ["?1?"], None, "labels"),
        ("2x2x1\n1: HH\n2: 11", ["??", "11"], 1, "labels"),
        ("5x1x1\nH | H | 1 | H | H", ["??1??"], 1, None),
        ("|?|1|?|\n|-|-|-|\n|?|?|?|", ["?1?", "???"], None, "line 2"),
        ("?1?\n???\n\n?2?\n???", ["?1?", "???", "?2?", "???"], None, "one board"),
        ("|1|2|3|\n|---|---|---|\n|?|?|?|\n|1|1|1|", ["???", "111"], None, "labels"),
        ("1X1\n111", ["1?1", "111"], None, "hidden"),
        ("########\n?1?\n???", ["?1?", "???"], None, "passed over: line 1"),
        ("###1\n#21#\n####", ["???1", "?21?", "????"], None, "hidden"),
        ("XXX\n11.", ["???", "110"], None, "zero"),
        ("___\n121\n???", ["000", "121", "???"], None, "zero"),
        ("⬜⬜\n⬜⬜\n__", ["??", "??", "00"], None, "zero"),
        ("1\n?", ["1", "?"], None, None),
        ("-----\n?????\n?121?\n-----", ["?????", "?121?"], None, "passed over: lines 1 and 4"),
        ("My board\n--------\n1-1\n---", ["1?1", "???"], None, "passed over: line 1"),
        ("- | - | -\n- | - | -\n1 | 2 | 1", ["???", "???", "121"], None, "hidden"),
        (
            "language ESSENCE' 1.0\n$ [[1,1]] 2 2\n$\nletting game be [ $ rows\n[-1,1],$1\n[1,1]]",
            ["?1", "11"],
            None,
            "hidden",
        ),
        ("3x2x1\nHMH\n111", ["???", "111"], 1, None),
    ],
)
def test_other_spellings_and_what_is_said_of_them(text, rows, total, note):
    board = read(text)
    assert (board.position.rows, board.position.mines) == (rows, total)
    assert note in " ".join(map(for_people, board.notes)) if note else not board.notes


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("???\n?1\n???", "line 2 has 2 cells"),
        ("?1?\n???\n??z", "line 3, cell 3: unknown symbol 'z'"),
        ("z1?\n???", "line 1, cell 1: unknown symbol 'z'"),
        ("???\nsome words\n?1?", "line 2"),
        ("####\n##1\n1###\n#1##", "line 2 has 3 cells"),
        ("#####\n#121\n#???", "line 1 has 5 cells"),
        ("???\n???\n121 <- my row", "line 3 is like a row"),
        ("?.0\n???", "--hidden . or --zero ."),
        ("???\n?4?\n___", "line 3 may be a row or not"),
        ("---\n???\n???\n111\n---", "line 1 may be a row or not"),
        ("#DIV/0!,1,?,?\n?,?,?,?\n?,1,?,?", "line 1 is like a row"),
        ("?,?,?,?\n#N/A,1,?,?\n?,1,?,?", "line 2"),
        ("?x1\n???", "--hidden x or --mine x"),
        ("?,1,\n1,1,", "3x2 or 2x2"),
        (",,,1,?,\n,,,1,1,\n,,,,,", "put the size"),
        (",,1,?,\n,,1,?,\n,,1,?,", "put the size"),
        (",?,1,,\n,1,1,,\n,,,,", "put the size"),
        ("?,?,n/a,?\n?,1,?,?\n?,?,?,?", "line 1 is like a row"),
        ("Bob: 1221\n????\n????", "line 1 is like a row"),
        ("# cut: lefft\n???\n11?", "lefft"),
        ("top: ? ? ?\n? 1 ?", "line 1 is like a row"),
        ("# 1 ?\n? ? ?", "--hidden '#' or --wall '#'"),
        ("3**\n***", "--hidden '*' or --mine '*'"),
        ("[[0 1 ... 1]\n ...\n [0 1 ... 1]]", "unknown symbol"),
        ("?19\n???", "unknown symbol '9'"),
        ("4x2x1\nHHH\nH1H", "header says 4 columns and 2 rows, but the grid has 3"),
        ("3 2\n...\n.1.", "header says 2 columns and 3 rows"),
        ("99999x99999x5\nHH", "header says"),
        ("2x1x5\nHH", "5 mines do not fit"),
        ("?1 ?\n????\n????", "a blank beside a hidden cell"),
        ("?" * 256, "1 to 255"),
        ("?\n" * 6000, "255"),
        ("", "empty"),
    ],
    ids=lambda value: repr(value[:20]),
)
def test_what_cannot_be_told_is_refused_with_its_cause(text, complaint):
    with pytest.raises(BadInput) as refusal:
        read(text)
    assert complaint in refusal.value.for_people()


def test_options_settle_what_is_ambiguous():
    assert read("?.0", symbols={".": "0"}).position.cells == "?00"
    assert read("?z1", symbols={"z": "?"}).position.cells == "??1"
    assert read("2 3 1\n? 1 ?\n? ? ?", header=True).position.mines == 1
    assert read("2 3 1\n? 1 ?\n? ? ?", header=False).position.height == 3


def test_garbage_is_refused_or_read_but_never_crashes():
    chance, refused = random.Random(1), 0
    samples = [form(ROWS) for form in FORMS.values()] + [
        "?b=33&m=g0",
        "3x3:0,0,u008",
        "||:bomb:||",
        '{"rows": ["*."]}',
        b"\2\2\0\1\1\1",
    ]
    for _ in range(4_000):
        sample = chance.choice(samples)
        data = bytearray(sample if isinstance(sample, bytes) else sample.encode())
        for _ in range(chance.randint(1, 4)):
            start = chance.randrange(len(data) + 1)
            data[start : start + chance.randint(0, 6)] = chance.choice(
                [chance.randbytes(1), b"", b"\n", b" ", b"9", b"["]
            )
        try:
            board = read(bytes(data), expect=chance.choice(["position", "layout", "either"]))
            assert board.position or board.layout
        except BadInput:
            refused += 1
    assert 1_000 < refused < 4_000


@pytest.mark.parametrize(
    "line", ["# Cut: Left", '"# cut: left",,', "cut: left", "# cut left", "// cut = left.\r"]
)
def test_a_cut_line_counts_however_it_is_typed(line):
    board = read(f"{line}\n?,?,?\n1,1,?")
    assert (board.position.cut, board.position.cells, board.notes) == (("left",), "???11?", [])


@pytest.mark.parametrize(
    ("text", "cells"),
    [
        ("```????\n????\n1221```", "????????1221"),
        ("?,1.0,0.0\n?,1.0,0.0", "?10?10"),
        ("```text\n????\n1221\n```", "????1221"),
        ("| ? | 1 | 0 |\n|-|-|-|\n| ? | 1 | 0 |", "?10?10"),
        ("000\n111\n***\n***\n...", "000111******???"),
    ],
)
def test_no_row_is_lost_to_a_fence_a_heading_or_a_rule(text, cells):
    assert read(text).position.cells == cells


def test_a_symbol_of_the_users_own_starts_no_comment():
    assert read("[[$, 1], [1, 1]]", symbols={"$": "?"}).position.cells == "?111"


@pytest.mark.parametrize(
    "text",
    ["?1\n" * 200_000, "[\n" + "1,\n" * 200_000 + "]", "?" * 2**22, "[[1]]\n" + "a b\n" * 200_000],
    ids=["lines", "array", "line", "remarks"],
)
def test_a_text_past_the_limits_is_refused_before_it_is_cut_into_lines(text, monkeypatch):
    monkeypatch.delattr("minesat.formats.typed.choice.lines_of")
    with pytest.raises(BadInput, match=r"has over [\d,]+ (lines|characters), which is the limit"):
        read(text)


def test_the_largest_array_may_have_a_line_for_each_cell():
    assert read(json.dumps([["?"] * 255] * 255, indent=2)).position.size == 255**2
