import runpy
from pathlib import Path, PureWindowsPath

import pytest
from packaging.tags import Tag

from minesat.clicks import _sweep
from minesat.game import _field
from minesat.solver._kernel import grid
from minesat.solver.logic import cnf

ROOT = Path(__file__).parents[1]


@pytest.mark.parametrize("module", [grid, _field, _sweep, cnf])
def test_the_compiled_modules_are_not_stale(module):
    source_digest = runpy.run_path(str(ROOT / "hatch_build.py"))["source_digest"]
    folder = ROOT.joinpath("agent", *module.__name__.split(".")[:-1])
    assert int(source_digest(folder), 16) == module.BUILT_FROM, "run make install"


def test_a_wheel_built_on_windows_names_its_kernel_with_slashes():
    artifact = runpy.run_path(str(ROOT / "hatch_build.py"))["artifact"]
    assert artifact(PureWindowsPath(r"minesat\game\_field.pyd")) == "/agent/minesat/game/_field.pyd"


@pytest.mark.parametrize(
    ("abi", "platform", "wanted"),
    [
        ("cp311", "manylinux_2_34_x86_64", True),
        ("cp314", "macosx_11_0_arm64", True),
        ("cp315", "manylinux_2_34_x86_64", False),
        ("cp314t", "manylinux_2_34_x86_64", False),
        ("cp312", "manylinux_2_28_x86_64", False),
        ("cp312", "musllinux_1_2_x86_64", False),
        ("cp312", "win_amd64", False),
    ],
)
def test_approxmc_is_a_dependency_only_where_it_has_a_wheel(abi, platform, wanted, monkeypatch):
    monkeypatch.setattr("packaging.tags.sys_tags", lambda: [Tag(abi[:5], abi, platform)])
    hook, metadata = runpy.run_path(str(ROOT / "hatch_build.py"))["DependencyHook"], {}
    hook(str(ROOT), {"dependencies": ["rich"]}).update(metadata)
    assert metadata["dependencies"] == ["rich", *["pyapproxmc==4.4.2"] * wanted]


def test_a_missing_python_h_says_what_to_install(monkeypatch, tmp_path):
    compile_modules = runpy.run_path(str(ROOT / "hatch_build.py"))["compile_modules"]
    monkeypatch.setattr("sysconfig.get_path", lambda name: str(tmp_path))
    with pytest.raises(SystemExit, match=r"Python\.h.*python3\.\d+-dev"):
        compile_modules()
