"""What recompiles a kernel, what does not, and what a damaged cache costs."""

import os
import shutil
import subprocess
import sys

import numpy as np
import pytest
from numba import typeof

from ttrai_bots.compiled.fingerprint import fingerprint
from ttrai_bots.compiled.struct import Struct, scalar

KERNELS = '''
import enum
import numpy as np
from ttrai_bots.compiled.kernel import kernel

STEP = 1
POINTS = np.array([1, 2, 4])

class Phase(enum.IntEnum):
    OPENING = 3

def complain():
    return "that route is taken"

@kernel
def step(x):
    """Add a little."""
    return x + STEP + POINTS[0] + Phase.OPENING  # Why not?

@kernel
def twice(x):
    return step(step(x))
'''


def key(source, *arguments):
    names = {"__name__": "kernels"}
    exec(source, names)
    return fingerprint(names["twice"].py_func, tuple(map(typeof, arguments)))


@pytest.mark.parametrize(
    ("old", "new", "recompiles"),
    [
        ("that route is taken", "somebody has that route", False),
        ("Add a little.", "Add\n    a bit.", False),
        ("Why not?", "Because.", False),
        ("STEP = 1", "STEP = 2", True),
        ("STEP = 1", "STEP = 1.0", True),
        ("[1, 2, 4]", "[1, 2, 7]", True),
        ("OPENING = 3", "OPENING = 4", True),
        ("x + STEP", "x - STEP", True),
    ],
)
def test_only_what_reaches_machine_code_recompiles_it(old, new, recompiles):
    assert old in KERNELS
    assert (key(KERNELS, 0) != key(KERNELS.replace(old, new), 0)) == recompiles


def test_a_changed_record_layout_recompiles():
    class Narrow(Struct):
        trains = scalar(np.int8)

    class Wide(Struct):
        trains = scalar(np.int16)

    assert key(KERNELS, Narrow.new()) != key(KERNELS, Wide.new())


def compiles(folder, cache, first=""):
    folder.mkdir(exist_ok=True)
    (folder / "kernels.py").write_text(KERNELS)
    done = subprocess.run(
        [sys.executable, "-c", f"{first}\nfrom kernels import twice\nprint(twice(0))"],
        cwd=folder,
        env=os.environ | {"TTRAI_CACHE_DIR": str(cache)},
        capture_output=True,
        text=True,
        check=True,
    )
    assert done.stdout == "10\n"
    return "Compiling" in done.stderr


def test_code_for_the_processors_family_serves_another_installation(tmp_path):
    family = "from ttrai_bots.compiled.family import compile_for_family\ncompile_for_family()"
    assert compiles(tmp_path / "builder", tmp_path / "built", family)
    shutil.move(tmp_path / "built", tmp_path / "shipped")
    assert not compiles(tmp_path / "server", tmp_path / "shipped")


@pytest.mark.parametrize("kept", [0, 0.5])
def test_a_damaged_cache_is_rebuilt(tmp_path, kept):
    cache = tmp_path / "cache"
    compiles(tmp_path, cache)
    for file in cache.iterdir():
        os.truncate(file, int(kept * file.stat().st_size))
    assert [compiles(tmp_path, cache), compiles(tmp_path, cache)] == [True, False]
