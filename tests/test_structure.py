"""What keeps the source easy to find one's way in, where import-linter cannot see it."""

import re
from pathlib import Path

from radon.complexity import cc_visit

ROOT = Path(__file__).parents[1]
SOURCES = {
    path.relative_to(ROOT).as_posix(): path.read_text()
    for folder in ("agent", "tui", "web/minesat_web")
    for path in (ROOT / folder).rglob("*")
    if path.suffix in (".py", ".pyx", ".pxd")
}
LIBRARY = {name: text for name, text in SOURCES.items() if name.startswith("agent/")}


def holding(pattern, sources=SOURCES):
    return {name for name, text in sources.items() if re.search(pattern, text, re.MULTILINE)}


def test_the_library_knows_no_flags_and_never_imports_its_own_front():
    assert holding(r"--[a-z]", LIBRARY) == {"agent/minesat/messages.py"}
    assert holding(r"^\s*(from minesat import|import minesat)", LIBRARY) == set()


def test_only_the_knowledge_base_holds_a_grid():
    assert holding(r"_kernel\.grid import|\._grid\b") == {"agent/minesat/solver/knowledge.py"}


def test_no_function_has_a_cyclomatic_complexity_above_20():
    blocks = [
        (name, b) for name, text in SOURCES.items() if name.endswith(".py") for b in cc_visit(text)
    ]
    inner = [
        (name, closure) for name, block in blocks for closure in getattr(block, "closures", [])
    ]
    assert [(name, b.name, b.complexity) for name, b in blocks + inner if b.complexity > 20] == []
