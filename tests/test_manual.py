"""The README's examples and the manual's Python run as written, and its links lead somewhere."""

import contextlib
import re
import shlex
from pathlib import Path

import pytest

from tests.service.servers import Server

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
DEFAULT_ADDRESS = "127.0.0.1:50051"


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL)


@pytest.fixture
def beside_the_examples(tmp_path, monkeypatch):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "python")], ids=lambda page: page.name
)
def test_the_python_examples_run(page, beside_the_examples, tmp_path, capsys):
    with contextlib.ExitStack() as running:
        examples = blocks(page, "python")
        if any(DEFAULT_ADDRESS in example for example in examples):
            address = running.enter_context(Server(tmp_path)).address
            examples = [example.replace(DEFAULT_ADDRESS, address) for example in examples]
        for example in examples:
            exec(example, {})
            assert capsys.readouterr().out


def test_the_readmes_commands_run(beside_the_examples, run_ttrai):
    lines = [
        line for block in blocks(PAGES[0], "sh") for line in block.splitlines() if line.startswith("ttrai ")
    ]
    assert lines
    for line in lines:
        result = run_ttrai(*shlex.split(line, comments=True)[1:])
        assert (result.exit_code, bool(result.stdout)) == (0, True), line


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"
