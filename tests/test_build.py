"""The project's setup.py, on two small modules, with a compiler that only pretends."""

import os
import shutil
import subprocess
import sys

from tests.cli.running import ROOT

COMPILER = """#!/bin/sh
case "$*" in *"$REFUSED".c*) exit 1 ;; esac
while [ "$1" != -o ]; do shift; done
: > "$2"
"""


def test_one_failed_module_leaves_none_compiled(tmp_path):
    shutil.copy(ROOT / "setup.py", tmp_path)
    (package := tmp_path / "rdsolve/engines/common").mkdir(parents=True)
    for name in ("one.py", "one.pxd", "two.py", "two.pxd"):
        (package / name).write_text("")
    for folder in (package, *package.parents[:2]):
        (folder / "__init__.py").write_text("")
    (compiler := tmp_path / "cc").write_text(COMPILER)
    compiler.chmod(0o755)

    def build(refused):
        env = os.environ | {"CC": compiler, "LDSHARED": compiler, "REFUSED": refused}
        line = [sys.executable, "setup.py", "-q", "build_ext", "--inplace", "--force"]
        run = subprocess.run(line, cwd=tmp_path, env=env, capture_output=True, check=True)
        return len(list(tmp_path.rglob("*.so"))), b"could not be compiled" in run.stderr

    assert build("") == (0, True)
    assert not list(tmp_path.rglob("one.c")), "nothing is translated for a compiler that fails"
    assert build("none") == (6, False)
    assert build("two") == (0, True)
