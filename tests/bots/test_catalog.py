"""Naming bots, their settings, and the kernel cache."""

import os
import subprocess
import sys

import pytest

import ttrai
from ttrai_bots import create_bot, suggest


@pytest.mark.parametrize(
    ("spec", "cause"),
    [
        ("exprt", "no bot 'exprt'"),
        ("expert:depth=3", "'depth=3' is not a setting"),
        ("expert:level=6", "from 1 to 5"),
        ("expert:horizon=0", "horizon must be from 1 to 1,000"),
        ("expert:handicap=nan", "handicap must be from"),
        ("expert:level=high", "level=high"),
        ("expert:level=1:level=2", "set twice"),
        ("quick:time_ms=-1", "time_ms"),
        ("quick:time_ms=nan", "time_ms"),
        ("quick:time_ms=5:playouts=5", "not both"),
    ],
)
def test_a_bad_bot_is_refused_with_the_cause(spec, cause):
    with pytest.raises(ttrai.InvalidInput, match=cause):
        create_bot(spec)


def test_a_bots_own_budget_overrides_the_one_given():
    position = ttrai.deal(["Ann", "Bob"], 1).position(0)
    assert 0 < suggest(position, "expert:playouts=40", ttrai.Budget(time_ms=60_000)).playouts <= 40


def run_kernels(folder, cache, step):
    (folder / "ttrai_callee.py").write_text(
        f"from ttrai_bots.compiled.kernel import kernel\n@kernel\ndef step(x):\n    return x + {step}\n"
    )
    script = folder / "caller.py"
    if not script.exists():
        script.write_text(
            "from ttrai_callee import step\nfrom ttrai_bots.compiled.kernel import kernel\n"
            "@kernel\ndef twice(x):\n    return step(step(x))\nprint(twice(0))\n"
        )
    environment = os.environ | {"TTRAI_CACHE_DIR": str(cache), "PYTHONDONTWRITEBYTECODE": "1"}
    done = subprocess.run(
        [sys.executable, script], env=environment, capture_output=True, text=True, check=True
    )
    return int(done.stdout), done.stderr


def test_a_cached_kernel_is_reused_until_one_that_it_calls_changes(tmp_path):
    runs = [run_kernels(tmp_path, tmp_path / "cache", step) for step in (1, 1, 5)]
    assert [(answer, "Compiling" in said) for answer, said in runs] == [(2, True), (2, False), (10, True)]


@pytest.mark.parametrize("collecting", [True, False])
def test_the_compiler_collects_garbage_if_the_program_does(tmp_path, collecting):
    script = tmp_path / "collector.py"
    script.write_text(
        "import gc\nfrom numba.core import event\nfrom ttrai_bots.compiled.kernel import kernel\n"
        "class Spy(event.Listener):\n"
        "    def on_start(self, _): pass\n"
        "    def on_end(self, _): print(gc.isenabled())\n"
        "@kernel\ndef same(x):\n    return x\n"
        f"gc.{'enable' if collecting else 'disable'}()\n"
        "with event.install_listener('numba:compile', Spy()):\n    same(0)\n"
        "print(gc.isenabled())\n"
    )
    environment = os.environ | {"TTRAI_CACHE_DIR": str(tmp_path / "cache")}
    said = subprocess.check_output([sys.executable, script], env=environment, text=True)
    during, after = said.split()
    assert during == after == str(collecting)


def test_kernels_run_where_nothing_can_be_cached(tmp_path):
    (tmp_path / "file").touch()
    answer, said = run_kernels(tmp_path, tmp_path / "file" / "cache", 1)
    assert answer == 2
    assert "TTRAI_CACHE_DIR" in said
