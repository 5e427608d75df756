import pytest

from tests.maps.boards import refusal, tiny
from ttrai.board.maps import load_map
from ttrai.board.maps.loading import load_map_with_notes

CLEAN = """city_a,city_b,length,color
Alton,Bexley,2,red
Bexley,Corby,3,blue
Bexley,Corby,3,green
Corby,Dover,1,gray
"""
MAP = tiny(routes="routes.csv")


def saved(folder, content, name="routes.csv"):
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


FORMS = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";"),
    "tabs in UTF-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "Windows line ends": CLEAN.replace("\n", "\r\n"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "capitals": CLEAN.upper(),
    "empty rows": CLEAN.replace("\n", "\n,,,\n\n"),
    "title": "Routes of my map, second draft\n\n" + CLEAN.replace(",", ";"),
    "separator line": "sep=;\n" + CLEAN.replace(",", ";"),
    "quotes and spaces": "\n".join(
        ", ".join(f'"{cell}"' for cell in line.split(",")) for line in CLEAN.split()
    ),
    "empty columns": "".join(f",{line},,\n" for line in CLEAN.split()),
    "columns in another order": "\n".join(",".join(line.split(",")[::-1]) for line in CLEAN.split()),
    "headings in words": CLEAN.replace("city_a,city_b,length,color", "From,To,Length,Colour"),
    "decimals": CLEAN.replace(",3,", ",3.0,").replace(",2,", ",2.00E+00,"),
    "gray left blank": CLEAN.replace(",gray", ""),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_spreadsheet_reads_like_the_clean_file(tmp_path, form):
    assert load_map(MAP, saved(tmp_path, FORMS[form])) is load_map(tiny())


def test_coordinates_may_have_decimal_commas(tmp_path):
    saved(tmp_path, "city;lat;lon\nAlton;51,15;-0,97\nBexley\nCorby\nDover", "cities.csv")
    alton = load_map(tiny(cities="cities.csv"), tmp_path).cities[0]
    assert (alton.latitude, alton.longitude) == (51.15, -0.97)


def test_lines_are_counted_as_an_editor_shows_them(tmp_path):
    saved(tmp_path, f"Title\n\n{CLEAN}\nAlton,Paris,1,red\nCorby,Bexley,3,red\nAlton,Dover,7,red\n")
    faults = refusal(MAP, tmp_path).splitlines()
    assert [fault.split(":")[0] for fault in faults] == [f"routes.csv, line {line}" for line in (9, 10, 11)]
    assert "routes.csv, line 5 and routes.csv, line 6" in faults[1]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("", "the file is empty"),
        (CLEAN.split("\n", 1)[1], "no header row"),
        (CLEAN.replace("length", "size"), "line 1: the header lacks length"),
        (CLEAN.replace("color", "colr"), "unknown column 'colr'; did you mean 'color'"),
        (CLEAN.replace("color", "Length"), "length is given twice"),
        (CLEAN + "Alton,Dover, Kent,1,red", "line 6: it has more cells than the header"),
        (CLEAN.replace("Corby", "Córby").encode("cp1252"), "line 3: this is not UTF-8"),
        (CLEAN + "Alton,Dover,1,red\n" * 700, "at most 640 tracks"),
    ],
    ids=range(8),
)
def test_a_spreadsheet_that_cannot_be_trusted_says_why(tmp_path, content, words):
    assert words in refusal(MAP, saved(tmp_path, content))


def test_a_missing_spreadsheet_is_named(tmp_path):
    assert "cannot read" in refusal(MAP, tmp_path)


def test_the_authors_own_column_is_passed_over_with_a_note(tmp_path):
    loaded = load_map_with_notes(MAP, saved(tmp_path, CLEAN.replace("color", "color,remarks")))
    assert loaded.map is load_map(tiny())
    assert "'remarks'" in loaded.notes[0]


def test_an_edited_spreadsheet_is_read_afresh(tmp_path):
    before = load_map(MAP, saved(tmp_path, CLEAN))
    after = load_map(MAP, saved(tmp_path, CLEAN.replace(",2,", ",4,")))
    assert (before.routes[0].length, after.routes[0].length) == (2, 4)
