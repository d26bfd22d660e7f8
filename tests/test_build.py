import runpy
from pathlib import Path

import pytest

from minesat.game import _field
from minesat.solver._kernel import grid

ROOT = Path(__file__).parents[1]


@pytest.mark.parametrize("module", [grid, _field])
def test_the_compiled_modules_are_not_stale(module):
    source_digest = runpy.run_path(str(ROOT / "hatch_build.py"))["source_digest"]
    folder = ROOT.joinpath("agent", *module.__name__.split(".")[:-1])
    assert int(source_digest(folder), 16) == module.BUILT_FROM, "run make install"
