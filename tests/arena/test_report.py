import csv
import json
from collections import Counter

import pytest
from click.testing import CliRunner

from tests.arena.running import QUICK_FLAGS, fake, records, run
from ttrai.games import read_record
from ttrai_service.cli import main


def sheet(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def tournament(*arguments):
    return CliRunner().invoke(main, ["tournament", "--workers", "1", *map(str, arguments)])


def test_names_and_a_bots_words_stay_text_in_the_page_and_in_spreadsheets(tmp_path):
    names = ["<b>=1+1", "=1+1", "@Zoë"]
    bots = [
        f"{bot}:name={name}" for bot, name in zip(["random", "greedy", fake("error")], names, strict=True)
    ]
    run(bots, tmp_path, games=12)
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert "&lt;b&gt;=1+1" in page and "<b>=1+1</b>" in page
    assert "<i>derailed" not in page and "&lt;i&gt;derailed" in page
    assert page.count("<b>=1+1") == 1, "the one is the bot =1+1 in bold"
    assert [row["name"] for row in sheet(tmp_path / "ratings.csv")] == ["<b>=1+1", "'=1+1", "'@Zoë"]
    cells = [cell for path in tmp_path.glob("*.csv") for row in sheet(path) for cell in row.values()]
    assert not any(cell.startswith(("=", "@", "+")) for cell in cells)


@pytest.mark.parametrize("map", ["usa", "europe"])
def test_the_board_games_tables_agree_with_its_records(map, tmp_path):
    table = run(["random", "random"], tmp_path, games=4, game="board", options={"map": map})
    kept, completed, winners_links = Counter(), Counter(), Counter()
    for content in records(tmp_path).values():
        record = read_record(json.loads(content))
        for seat, player in enumerate(record.score().players):
            position = record.position(seat)
            kept.update((ticket.a, ticket.b) for ticket in position.tickets)
            completed.update((ticket.a, ticket.b) for ticket in player.completed)
            if seat in record.score().winners:
                winners_links.update(frozenset((one.a, one.b)) for one in position.players[seat].routes)
    for row in sheet(tmp_path / "tickets.csv"):
        ticket = row["from"], row["to"]
        assert int(row["completed_n"]) == kept[ticket] == round(float(row["kept"] or 0) * int(row["kept_n"]))
        assert round(float(row["completed"] or 0) * kept[ticket]) == completed[ticket]
    for row in sheet(tmp_path / "routes.csv"):
        low, share, high = (float(row[f"claimed_by_the_winner{end}"]) for end in ("_low", "", "_high"))
        assert low <= share == winners_links[frozenset((row["from"], row["to"]))] / 4 <= high
    for bot, row in zip(table["bots"], sheet(tmp_path / "sources.csv"), strict=True):
        parts = [float(row[column.removesuffix("_n")]) for column in row if column.endswith("_n")]
        assert sum(parts) == pytest.approx(bot["mean_score"])
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert 'class="route"' in page and "<script" not in page and "src=" not in page


def test_a_tournament_of_nothing_but_forfeits_still_has_a_report(tmp_path):
    run([fake("cheat"), "random"], tmp_path, game="board", options={})
    assert "illegal move" in (tmp_path / "report.html").read_text(encoding="utf-8")


def test_json_holds_the_table_alone_in_the_order_of_the_bots():
    result = tournament("--bots", "random, greedy", "--games", 9, "--json", *QUICK_FLAGS)
    table = json.loads(result.stdout)
    assert table["games"] == 10 and table["elapsed_s"] > 0
    assert [bot["name"] for bot in table["bots"]] == ["random", "greedy"]
    for bot in table["bots"]:
        assert bot.keys() >= {"games", "win_share", "mean_score", "faults"}
        assert bot["elo_low"] < bot["elo"] < bot["elo_high"]


def test_the_closing_table_ranks_the_bots_and_gives_the_cause_of_faults():
    result = tournament("--bots", f'"{fake("crash")}:name=[red]a,b",greedy', "--games", 2, *QUICK_FLAGS)
    assert result.stdout.index("greedy") < result.stdout.index("[red]a,b")
    assert "forfeited 2 by crash" in result.stdout and "out of coal" in result.stdout


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--bots", "random"], "2 to 24"),
        (["--bots", "random,,random"], "no bot ''"),
        (["--bots", "random,random", "--players", 6], "players"),
        (["--bots", "random,random", "--game", "pile", "--map", "usa"], "map"),
        (["--bots", "random,random", "--time-ms", 5, "--playouts", 5], "not both"),
        (["--bots", "random,random", "--sprt", "5"], "two numbers"),
    ],
)
def test_bad_flags_exit_2_with_the_cause(flags, cause):
    result = tournament(*flags)
    assert result.exit_code == 2 and cause in result.stderr
