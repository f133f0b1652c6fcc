import os
import shutil
import subprocess
import sys
from pathlib import Path

import mazegraph
from mazegraph.raster.kernel import kernel

PROGRAM = """
import logging
logging.basicConfig(level=logging.INFO, format="%(name)s: %(message)s")
import numpy as np
from mazegraph.march.straightening import in_sight
assert in_sight(np.ones((2, 2), bool), (0.0, 0.0), (1.0, 1.0))
"""


def messages(program=PROGRAM, **environment):
    done = subprocess.run(
        [sys.executable, "-c", program],
        env=os.environ | environment,
        capture_output=True,
        text=True,
        check=True,
    )
    return done.stderr.splitlines()


def test_only_the_first_run_compiles_even_if_the_package_cannot_be_written(tmp_path):
    package = tmp_path / "site" / "mazegraph"
    shutil.copytree(Path(mazegraph.__file__).parent, package, ignore=shutil.ignore_patterns("__pycache__"))
    (package / "route" / "__pycache__").touch()  # a file in the way stops even root, as permissions do not
    home = {"HOME": str(tmp_path), "XDG_CACHE_HOME": str(tmp_path), "NUMBA_CACHE_DIR": ""}
    (first,) = messages(PYTHONPATH=str(package.parent), **home)
    assert first.startswith("mazegraph.progress: compiling")
    assert messages(PYTHONPATH=str(package.parent), **home) == []


def test_a_kept_kernel_runs_without_the_compiler():
    messages()
    messages(PROGRAM + "import sys; assert 'numba.np.linalg' not in sys.modules")


def test_a_kernel_with_nowhere_to_be_kept_still_runs():
    assert kernel(eval("lambda x: x + 1"))(1) == 2


CALLER = """
from called import step
from mazegraph.raster.kernel import kernel

@kernel
def caller():
    return step()

print(caller())
"""


def run_caller(folder, step):
    called = f"from mazegraph.raster.kernel import kernel\n@kernel\ndef step():\n    return {step}\n"
    (folder / "called.py").write_text(called)
    if not (folder / "caller.py").exists():
        (folder / "caller.py").write_text(CALLER)
    return int(subprocess.check_output([sys.executable, "-B", folder / "caller.py"]))


def test_a_kernel_follows_a_change_in_one_that_it_calls(tmp_path):
    assert [run_caller(tmp_path, step) for step in (1, 2)] == [1, 2]


def test_a_cache_that_is_cut_short_or_cannot_be_written_is_passed_over(tmp_path):
    run_caller(tmp_path, 1)
    for kept in tmp_path.glob("__pycache__/*.nb?"):
        kept.write_bytes(kept.read_bytes()[:40])
    assert run_caller(tmp_path, 1) == 1
    for kept in list(tmp_path.glob("__pycache__/*.nb?")):
        kept.unlink()
        kept.mkdir()
    assert run_caller(tmp_path, 1) == 1


def test_old_code_is_not_run_after_a_write_that_failed_halfway(tmp_path):
    run_caller(tmp_path, 1)
    old = {kept: kept.read_bytes() for kept in tmp_path.glob("__pycache__/*.nbc")}
    run_caller(tmp_path, 2)
    for kept, code in old.items():  # The index is new, and the code that it points to was never replaced.
        kept.write_bytes(code)
    assert run_caller(tmp_path, 2) == 2
