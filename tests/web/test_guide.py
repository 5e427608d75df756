import json

from tests.guide.test_guides import SAMPLE
from ttrai_bots import strategy_guide

TOPICS = ("Pairs", "Go first", "Blocks", "Colours", "More tickets", "Seats")


def choose_file(visitor, label, content):
    file = {"name": "mine.json", "mimeType": "text/plain", "buffer": content.encode()}
    visitor.find(f'input[data-key="{label}"]').set_input_files(file)


def test_each_topic_of_a_guide_is_shown_on_the_board(visitor):
    guide = strategy_guide("usa", 2)
    visitor.open("#/guide/switzerland/3")
    visitor.see(".finding", "abroad")
    visitor.check_layout("guide-countries")
    visitor.labelled("Map").select_option("usa")
    visitor.see(".finding", "Seattle")
    visitor.labelled("Players").select_option("2")
    visitor.see(".findings", f"From {guide.games:,} games")
    assert guide.tickets[0].ticket[0] in visitor.see(".finding[aria-pressed=true]")
    visitor.see(".ticket-line")
    visitor.check_layout("guide-tickets")
    for topic in TOPICS:
        visitor.click(topic)
        visitor.see(".finding")
        visitor.check_layout(f"guide-{topic}")
    visitor.click("Go first")
    visitor.page.reload()
    visitor.see(".findings h2", "Routes that go first")
    a, b = guide.routes[3].cities
    visitor.click_route(visitor.route(f"{a} - {b}"))
    visitor.see(".finding[aria-pressed=true]", f"{a} \u2013 {b}")


def test_a_saved_guide_opens_and_outlasts_a_bad_file_and_a_cancelled_guide(visitor):
    visitor.open("#/guide")
    choose_file(visitor, "Open a guide", json.dumps(SAMPLE))
    visitor.see(".findings", f"From {SAMPLE['games']:,} games")
    choose_file(visitor, "Open a guide", "players: 2")
    assert "not a saved guide" in visitor.complaint()
    choose_file(visitor, "Use a map file", "{base: usa, trains: 30}")
    visitor.see("progress")
    visitor.check_layout("guide-making")
    with visitor.refused():
        visitor.click("Cancel")
        assert visitor.download("Save") == SAMPLE
