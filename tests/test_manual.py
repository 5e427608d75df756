"""The manual's examples run as written, its links lead somewhere, and its names exist."""

import contextlib
import pkgutil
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


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text(), flags=re.MULTILINE | re.DOTALL)


def is_there(name):
    try:
        pkgutil.resolve_name(name)
    except (ImportError, AttributeError):
        return False
    return True


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_dotted_python_name_can_be_imported(page):
    names = set(re.findall(r"`(ttrai(?:_bots|_service)?(?:\.\w+)+)[`(]", prose(page)))
    # The protos' package, the browser's storage keys and the loggers are named like modules.
    names = {
        name
        for name in names
        if not re.match(r"ttrai\.v\d\.", name) and f"logger `{name}`" not in prose(page)
    }
    assert sorted(name for name in names if not is_there(name)) == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_function_in_a_table_can_be_imported_from_a_module_that_its_page_names(page):
    modules = set(re.findall(r"(?:from |import |`)(ttrai(?:_bots|_service)?(?:\.\w+)*)", page.read_text()))
    first_cells = re.findall(r"^\|([^|]*)\|", prose(page), re.MULTILINE)
    functions = {name for cell in first_cells for name in re.findall(r"`([a-z_]+)\(", cell)}
    assert sorted(name for name in functions if not any(is_there(f"{one}.{name}") for one in modules)) == []


def test_each_public_module_exports_what_the_manual_says():
    table = prose(ROOT / "docs" / "python.md").partition("## What is public")[2]
    rows = re.findall(r"^\| `(ttrai[\w.]*)` \|(.*)", table, re.MULTILINE)
    names = [f"{module}.{name}" for module, cell in rows for name in re.findall(r"`(\w+)`", cell)]
    assert names and [name for name in names if not is_there(name)] == []
