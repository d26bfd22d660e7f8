"""The manual's examples, and those in each command's help, run as they are written."""

import doctest
import io
import os
import re
import runpy
import subprocess
import sys
from contextlib import redirect_stdout
from importlib import import_module
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

from minesat_tui.cli.parser import COMMANDS, parse

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, kind):
    return re.findall(rf"^```{kind}\n(.*?)^```", page.read_text(), re.DOTALL | re.MULTILINE)


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "console")], ids=lambda p: p.name)
def test_console_examples(page, tmp_path):
    for source in blocks(page, "python"):
        (tmp_path / source.split()[1]).write_text(source)
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    for block in blocks(page, "console"):
        for command, expected in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE):
            done = subprocess.run(
                command,
                shell=True,
                cwd=tmp_path,
                env=os.environ | {"PATH": path},
                capture_output=True,
                text=True,
            )
            assert done.returncode == 0 or expected.startswith("minesat: "), done.stderr
            pattern = (
                re.escape(expected)
                .replace(re.escape("...\n"), ".*")
                .replace(re.escape("..."), ".*")
            )
            assert re.fullmatch(pattern, done.stderr + done.stdout, re.DOTALL), done.stdout


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "pycon")], ids=lambda p: p.name)
def test_python_examples(page):
    failed, tried = doctest.testfile(str(page), module_relative=False)
    assert tried and not failed


def test_the_notebook_runs_and_its_stored_output_is_current(monkeypatch):
    def outputs(notebook):
        cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
        return [[output.get("text") or output.data for output in cell.outputs] for cell in cells]

    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    notebook = nbformat.read(ROOT / "docs" / "sat-class.ipynb", as_version=4)
    stored = outputs(notebook)
    NotebookClient(notebook, coalesce_streams=True, record_timing=False).execute()
    assert outputs(notebook) == stored and "image/svg+xml" in str(stored)


def test_the_notebook_s_exercises_check_their_answers():
    cells = nbformat.read(ROOT / "docs" / "sat-class.ipynb", as_version=4).cells
    answers = runpy.run_path(str(ROOT / "docs" / "sat_answers.py"))
    names, said = {}, {"Right": [], "Wrong": []}
    for cell in (cell for cell in cells if cell.cell_type == "code"):
        if "exercise" in cell.metadata.get("tags", ()):
            name, check = re.match(r"def (\w+)", cell.source)[1], cells[cells.index(cell) + 1]
            for verdict, answer in (("Wrong", lambda *_: []), ("Right", answers[name])):
                with redirect_stdout(printed := io.StringIO()):
                    exec(check.source, names | {name: answer})
                said[verdict].append(printed.getvalue())
        elif "Not done" not in str(cell.outputs) and "counter_seed" not in cell.source:
            exec(cell.source, names)
    assert all(len(texts) == 6 and all(t.startswith(v) for t in texts) for v, texts in said.items())
    assert ":exactly " in said["Right"][-1].splitlines()[-1]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\(([^)#:]*)(?:#([^)]*))?\)", page.read_text())
    assert links
    for name, anchor in links:
        target = page.parent / name if name else page
        assert target.exists(), name
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text().lower(), re.MULTILINE)
            assert anchor in ["-".join(re.findall(r"[\w-]+", heading)) for heading in headings]


@pytest.mark.parametrize("command", COMMANDS)
def test_each_commands_help_has_an_example_that_parses(command):
    examples = re.findall(
        r"^minesat ([^>\n]*)", import_module(f"minesat_tui.cli.{command}").__doc__, re.MULTILINE
    )
    assert examples and all(parse(example.split()).run for example in examples)


def test_completion_knows_the_options(minesat):
    assert "--strategy" in minesat("completion bash").out


def test_the_tables_of_keys_are_those_of_the_commands():
    assert (
        runpy.run_path(str(ROOT / "docs/keys.py"))["page"]() == (ROOT / "docs/keys.md").read_text()
    )


@pytest.mark.parametrize("command", [name for name in COMMANDS if COMMANDS[name]])
def test_help_begins_with_the_commonest_options(minesat, capfd, command):
    with pytest.raises(SystemExit):
        minesat(f"{command} --help")
    usage, _, first, *_ = capfd.readouterr().out.split("\n\n")
    assert (
        "\n" not in usage
        and re.findall(r"^  (--[\w-]+)", first, re.MULTILINE) == COMMANDS[command].split()
    )
