"""Promises that can be read off the page's files, so these need no browser."""

import re
from pathlib import Path

import ttrai_service

STATIC = Path(ttrai_service.__file__).parent / "web" / "static"


def files_with(pattern):
    sources = [path for path in STATIC.rglob("*") if path.is_file()]
    assert sources
    return [path.name for path in sources if re.search(pattern, path.read_text(encoding="utf-8"))]


def test_only_the_servers_picture_is_ever_parsed_as_markup():
    assert files_with(r"(inner|outer|Adjacent|set)HTML|document\.write|DOMParser") == ["picture.js"]


def test_the_page_names_no_other_site_and_has_one_way_to_the_server():
    assert files_with(r"https?://(?!www\.w3\.org/2000/svg)") == []
    assert files_with(r"\bfetch\(") == ["service.js"]


def test_the_page_reads_none_of_the_facts_that_only_a_rule_could_use():
    """To work out a move, a deal or a score, it would need one of these from the map or the position."""
    switches = "three_locomotive_reset|face_up_locomotive_ends_turn|doubles_need_four_players"
    assert (
        files_with(rf"{switches}|opening_deal|later_deal|\.twin\b|atlas\.trains|discards|borrowed_routes")
        == []
    )
