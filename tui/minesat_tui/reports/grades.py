"""Marked answers to positions, as tables."""

from collections.abc import Iterator

from minesat.explanations.words import printable
from minesat.schemas.grades import GradesJson, TallyJson
from minesat_tui.reports.content import Table, rate_in_words


def _row(name: str, tally: TallyJson) -> list[str]:
    excess = "" if tally["excess_risk"] is None else f"{100 * tally['excess_risk']:.1f} points"
    right = f"{tally['right']:,}: {rate_in_words(tally['rate'], tally['interval'])}"
    return [
        name,
        f"{tally['answers']:,}",
        right,
        f"{tally['illegal']:,}",
        f"{tally['unreadable']:,}",
        excess,
    ]


def grades_tables(grades: GradesJson) -> Iterator[Table]:
    rows = [*(_row(name, tally) for name, tally in grades["by_needs"].items()), _row("all", grades)]
    header = ["Needs", "Answers", "Right (95% Wilson)", "Illegal", "Unreadable", "Excess risk"]
    yield Table("Answers, by the reasoning needed", rows, header)
    whys = enumerate((mark["why"] for mark in grades["marks"]), 1)
    if faulty := [[f"Answer {number:,}", printable(why)] for number, why in whys if why]:
        yield Table("The first that could not be judged", faulty[:5])
