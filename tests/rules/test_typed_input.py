"""A file as people really type and save it gives exactly the clean file's answer."""

import json
from pathlib import Path

import pytest

import ttrai
from tests.rules.staging import ROOT, faults, table
from ttrai import files
from ttrai.board import builtin_map
from ttrai.names import Names

CLEAN = (ROOT / "examples/positions/usa.json").read_text(encoding="utf-8")
TYPED = (ROOT / "examples/positions/usa.yaml").read_text(encoding="utf-8")
ANSWER = ttrai.read_position(json.loads(CLEAN))
SAMPLES = Path(__file__).with_name("typed")
DASHES = "-\u2010\u2011\u2012\u2013\u2014\u2015\u2212"


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("Los Angeles", "LOS  ANGELES "),
        ("Los Angeles", "losangeles"),
        ("Los Angeles", "Los\u00a0Angeles"),
        ("Montreal", "Montréal"),
        ("Montreal", "Montre\u0301al"),
        *(("Sault St. Marie", f"Sault {saint} Marie") for saint in ("St", "Ste.", "Saint", "sainte")),
        ("Saint Louis", "St. Louis"),
        ("Washington", "Washington DC"),
        ("Washington", "washington, d.c."),
        ("Los Angeles", "L.A."),
        ("New York", "nyc"),
        ("Washington", "DC"),
        ("purple", "Pink"),
        ("purple", "violet"),
        ("locomotive", "Rainbow"),
        ("locomotive", "locos"),
        *(
            ('["El Paso", "Houston"]', f'"{text}"')
            for text in (
                "El Paso to Houston",
                "from Houston TO El Paso",
                "El Paso -> Houston",
                "El Paso / Houston",
                "El Paso Houston",
                "El Paso - Houston (6 green)",
            )
        ),
        ('["Denver", "Pittsburgh"]', '"Denver to Pittsburgh (11 points)"'),
        ("locomotive", "wild"),
        ("locomotive", "JOKER"),
        ('"Washington"]', '"Washington", "grey"]'),
        *(
            ('["El Paso", "Houston"]', f'"El Paso{space}{dash}{space}Houston"')
            for dash in DASHES
            for space in ("", " ")
        ),
        ('["Denver", "Pittsburgh"]', '"pittsburgh--denver"'),
        ('["Denver", "Pittsburgh"]', '"Denver - Pittsburgh (11)"'),
        ('["Pittsburgh", "New York", "green"]', '["Pittsburgh - New York", "Green"]'),
        *(
            ('["Pittsburgh", "New York", "green"]', f'"Pittsburgh - New York{end}"')
            for end in (" green", ", green", " - green")
        ),
        (
            '{"orange": 3, "purple": 2, "locomotive": 1}',
            '["orange", "pink", "orange", "wild", "orange", "purple"]',
        ),
        ('"orange": 3', '"orange": " 3"'),
        ('"hand_size": 7', '"Hand Size": "7"'),
        ('"to_move": "Ann"', '"to_move": "ANN", "map": "USA", "rules": "Standard", "game": "Board"'),
    ],
)
def test_a_typed_form_reads_as_the_clean_one(clean, typed):
    assert clean in CLEAN
    assert ttrai.read_position(files.parse(CLEAN.replace(clean, typed).encode())) == ANSWER


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    ("name", "text"),
    [("p.json", CLEAN), ("p.yaml", TYPED), ("p.txt", TYPED), ("p.yml", CLEAN)],
    ids=lambda one: one[:6],
)
def test_json_and_yaml_read_the_same_as_any_editor_saves_them(tmp_path, name, text, encoding):
    (tmp_path / name).write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert ttrai.read_position(ttrai.read_file(tmp_path / name)) == ANSWER


@pytest.mark.parametrize("name", ["No", "007", "1e3", "true", "2024-01-01", "<b>Zoë</b>"])
def test_a_player_keeps_a_name_that_yaml_would_turn_into_something_else(name):
    assert ttrai.read_position(files.parse(TYPED.replace("Ann", name))).names[0] == name


@pytest.mark.parametrize("gap", ["null", "~", "Null"])
def test_null_in_a_yaml_row_is_an_empty_slot(gap):
    assert len(ttrai.read_position(files.parse(TYPED.replace("wild, white", f"{gap}, white"))).face_up) == 4


def test_a_misspelt_name_is_refused_with_the_nearest_match():
    (fault,) = faults(ttrai.read_position, table({"routes": ["Pitsburgh - Chicago"]}))
    assert "did you mean 'Pittsburgh'?" in fault and "Chicago" in fault
    assert "did you mean 'Miami'?" in faults(ttrai.read_position, table({"tickets": ["Boston - Maimi"]}))[0]


@pytest.mark.parametrize(
    ("file", "routes"),
    [
        ("english-names", ["Munchen - Wien", "Moskva - Smolensk"]),
        ("short-names", ["Boston - New York", "Las Vegas - Los Angeles", "Denver - Salt Lake City"]),
        ("route-with-to", ["Chicago - Omaha"]),
        ("wrong-blame", ["Denver - Omaha"]),
    ],
)
def test_routes_may_be_named_as_people_say_them(file, routes):
    position = ttrai.read_position(ttrai.read_file(SAMPLES / f"{file}.yaml"))
    assert list(map(str, position.players[0].routes)) == routes


def test_a_row_of_four_is_warned_of(run_ttrai):
    assert (
        "4 of its 5 cards, though the deck is not empty"
        in run_ttrai("moves", SAMPLES / "row-of-four.yaml").stderr
    )


@pytest.mark.parametrize(
    ("route", "cause"),
    [
        ("Denver - Omaha (mauve)", "unknown route colour 'mauve'"),
        ("Denver - Omaha (5 purple)", "has 4 spaces, not 5"),
        ("Denver - Omaha (tunnel)", "is not a tunnel"),
        ("Denvr to Omaha (purple)", "unknown city 'Denvr'"),
    ],
)
def test_the_part_of_a_route_that_is_wrong_gets_the_blame(route, cause):
    (fault,) = faults(ttrai.read_position, table({"routes": [route]}))
    assert cause in fault


@pytest.mark.parametrize(
    ("board", "typed", "hint"),
    [
        *(
            ("usa", city, None)
            for city in ("Austin", "Charlotte", "Dover", "Newark", "San Diego", "Lafayette")
        ),
        *(("europe", city, None) for city in ("Bern", "Nice", "Verona", "Dresden", "Bremen", "Dublin")),
        ("usa", "Pheonix", "Phoenix"),
        ("usa", "Portland, Oregon", "Portland"),
        ("europe", "Viena", "Vienna"),
        ("europe", "Constantin", "Constantinople"),
    ],
)
def test_a_hint_is_given_for_a_slip_and_never_for_another_city(board, typed, hint):
    (fault,) = faults(builtin_map(board).city, typed)
    assert fault == f"unknown city {typed!r}" + (f"; did you mean {hint!r}?" if hint else "")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ((SAMPLES / "nbsp.yaml").read_bytes(), "line 3 has a no-break space"),
        ("a:\n  b: 1\n\u00a0\u00a0c: 2".encode("utf-16"), "line 3 has a no-break space"),
        ("a:\n-\u00a0b\n".encode(), "line 2 has a no-break space"),
        ("a: 1\nb:\u202f2\nc: 3".encode(), "line 2 has a narrow no-break space"),
        ('{"a":\n\u00a0[1]}'.encode(), "line 2 has a no-break space"),
        (b"a:\n\tb: 1", "line 2 has a tab"),
    ],
    ids=range(6),
)
def test_a_space_that_is_no_space_is_named_with_its_line(tmp_path, content, cause):
    path = tmp_path / ("p.json" if content.startswith(b"{") else "p.yaml")
    path.write_bytes(content)
    (fault,) = faults(ttrai.read_file, path)
    assert cause in fault


def test_a_name_may_hold_a_dash_of_its_own_unless_that_makes_a_pair_ambiguous():
    cities = Names(
        "city", {name: name for name in ("Winston-Salem", "Salem", "Winston", "Salem-Keizer", "Keizer")}
    )
    assert cities.split("Salem - Winston-Salem") == ("Salem", "Winston-Salem")
    assert "two ways" in faults(cities.split, "Winston-Salem-Keizer")[0]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"a": [1,\n2,]}', "a comma with nothing after it at line 2"),
        ('// mine\n{"a": 1}', "a comment"),
        ("{\u201ca\u201d: 1}", "the quote mark \u201c"),
        ('```json\n{"a": 1}\n```', "it starts with ```"),
        (" ", "it is empty"),
    ],
)
def test_json_as_people_paste_it_is_refused_with_the_cause(text, cause):
    (fault,) = faults(files.parse_json, text)
    assert cause in fault


_LAUGHS = "a0: &a0 [x, x, x, x, x, x, x, x]\n" + "".join(
    f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 8)}]\n" for n in range(1, 12)
)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b'{"a": 1, "a": 2}', "'a' is repeated"),
        (b'{"at": "12:30", "list": [{"a": 1}, {"a" : 1, "a" : 1}]}', "'a' is repeated"),
        ('{"a": {"b": 1}, "a": 2}'.encode("utf-16"), "'a' is repeated"),
        (b"a: 1\nb:\n  c: 1\n  c: 2", "'c' is repeated in the mapping that starts at line 3"),
        (b'{"a": [1, 2}', "line 1, column 12"),
        (b"```yaml\na: 1\n```", "it starts with ```"),
        (b"a: 1\n---\nb: 2", "more than one"),
        (b"a: &a [*a]", "names nothing"),
        ("a: Montréal".encode("cp1252"), "save the file as UTF-8"),
        (b"[" + b"9" * 5000 + b"]", "too long"),
        (b" " * (files.MAX_BYTES + 1), "larger than the limit"),
        (b"- a\n" * files.MAX_YAML_BYTES, "limit for YAML"),
        (b"[" * 21 + b"]" * 21, "nested more than 20"),
        (b"[" * 100_000, "nested more than 20"),
        (b"a: " + b"[" * 300, "nested more than 20"),
        (b"a: &a 1\nb: [" + b"*a, " * 101 + b"]", "more than 100 YAML aliases"),
        (_LAUGHS.encode(), "more than 200,000 values"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_broken_or_past_a_limit_is_refused_with_the_cause(content, cause):
    assert cause in "\n".join(faults(files.parse, content))


def test_a_colon_in_a_text_is_not_taken_for_a_repeated_key():
    assert files.parse_json('{"game_id": "7:2", "a:b": [":"]}') == {"game_id": "7:2", "a:b": [":"]}
