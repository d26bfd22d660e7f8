"""Compiles the Cython modules in place: as hatchling's build hook, or run as a script."""

import hashlib
import os
import shlex
import shutil
import sys
import sysconfig
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

SOURCES = Path(__file__).parent / "agent"
# No fused multiply-add: a seeded game must round, and so play, the same on every machine.
# The kernel never lets an integer wrap, as the sanitizers check, so the compiler may assume it.
FLAGS = [] if sys.platform == "win32" else ["-O3", "-g0", "-ffp-contract=off", "-fno-wrapv"]
DIRECTIVES = {
    "language_level": 3,
    "boundscheck": False,
    "cdivision": True,
    "auto_pickle": False,
    "binding": False,
}


def has_compiler() -> bool:
    command = os.environ.get("CC") or sysconfig.get_config_var("CC") or "cc"
    return sys.platform == "win32" or shutil.which(shlex.split(command)[0]) is not None


def source_digest(folder: Path) -> str:
    """Built into each module, so that the tests can tell a stale binary."""
    sources = sorted([*folder.glob("*.pyx"), *folder.glob("*.pxd")])
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:15]


def compile_modules() -> list[Path]:
    from Cython.Build import cythonize
    from setuptools import Distribution, Extension

    if not has_compiler():
        os.environ["CC"] = f"{shlex.quote(sys.executable)} -m ziglang cc"
        os.environ["LDSHARED"] = f"{os.environ['CC']} -shared"
    extra = shlex.split(os.environ.get("MINESAT_CFLAGS", ""))
    extensions = [
        Extension(
            ".".join(path.relative_to(SOURCES).with_suffix("").parts),
            [os.path.relpath(path)],
            define_macros=[("SOURCE_DIGEST", f"0x{source_digest(path.parent)}ULL")],
            extra_compile_args=FLAGS + extra,
            extra_link_args=extra,
        )
        for path in sorted(SOURCES.rglob("*.pyx"))
    ]
    with tempfile.TemporaryDirectory() as scratch:
        modules = cythonize(
            extensions, build_dir=scratch, compiler_directives=DIRECTIVES, quiet=True
        )
        build = Distribution({"ext_modules": modules}).get_command_obj("build_ext")
        build.build_lib, build.build_temp, build.force = str(SOURCES), scratch, True
        build.parallel = 2
        build.ensure_finalized()
        build.run()
        return [Path(output) for output in build.get_outputs()]


class CompileHook(BuildHookInterface):  # type: ignore[type-arg]
    def dependencies(self) -> list[str]:
        return [] if has_compiler() else ["ziglang>=0.13"]

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        binaries = compile_modules()
        build_data.update(pure_python=False, infer_tag=True)
        if version != "editable":
            build_data["artifacts"] += [f"/agent/{p.relative_to(SOURCES)}" for p in binaries]
            build_data["force_include"]["seeds"] = "minesat_tui/seeds"


if __name__ == "__main__":
    compile_modules()
