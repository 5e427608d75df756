import json

import pytest

from tests.analysis.judges import NoisyJudge
from tests.analysis.test_review import BUDGET, hopeful, random_game
from tests.rules.site_log import write_log
from tests.web.visitor import EXAMPLES
from ttrai.board import import_log
from ttrai_bots.judging.review import review

RECORDS = EXAMPLES / "records"


def open_stored(visitor, record, found):
    visitor.open("#/review")
    work = json.dumps({"record": record, "review": found})
    visitor.page.evaluate("work => localStorage.setItem('ttrai.v1.review', work)", work)
    visitor.open("#/review/open")


def test_a_pasted_log_can_be_stepped_through(visitor):
    visitor.open("#/review")
    visitor.find("textarea").fill((RECORDS / "log.txt").read_text())
    visitor.check_layout("review-start")
    visitor.click("Open")
    visitor.see(".prompt", "Move 2 of")
    visitor.click("The end")
    visitor.see(".log", "claimed")
    visitor.see(".route[data-owner]")


def test_an_uploaded_record_is_judged_and_a_reload_keeps_the_verdict(visitor):
    visitor.open("#/review")
    with visitor.refused():
        visitor.upload({"players": ["Ann", "Bob"], "history": [{"player": "Cy", "move": "pass"}]})
        assert "Cy" in visitor.complaint()
    visitor.upload((RECORDS / "table.yaml").read_bytes(), "table.yaml")
    visitor.click("Start the review")
    summary = visitor.see("[aria-label=Summary]", "6 judged")
    visitor.page.reload()
    assert visitor.see("[aria-label=Summary]") == summary
    with visitor.refused():
        visitor.click("Next move")
        visitor.see(".aside", "Not judged")


def test_the_chart_steps_at_each_error_and_the_review_ends_with_the_result(visitor):
    game = random_game()
    record = import_log(*write_log(game), map=game.map).record
    found = review(record, bot=NoisyJudge(hopeful), budget=BUDGET).to_json()
    open_stored(visitor, record.to_json(), found)
    visitor.see(".chart figcaption", found["result"]["text"])
    visitor.see("[aria-label=Summary]", "Assumed: cards of the row")
    steps = visitor.page.eval_on_selector_all(
        ".plot line", "lines => lines.map((line) => Math.abs(line.y1.baseVal.value - line.y2.baseVal.value))"
    )
    assert steps and steps == pytest.approx([7] * len(steps), abs=0.01)
    visitor.click("Next error")
    visitor.see(".aside", "a loss of 7.0")
    visitor.check_layout("review-judged")


def test_a_review_that_was_stored_without_the_common_chances_still_opens(visitor):
    record = random_game().record()
    found = review(record, bot=NoisyJudge(hopeful), budget=BUDGET).to_json()
    for key in ("assumed", "charted", "result", "stopped"):
        del found[key]
    for decision in found["decisions"]:
        for key in ("chances", "chances_before", "log_number", "repeats"):
            del decision[key]
    open_stored(visitor, record.to_json(), found)
    visitor.click("Next error")
    visitor.see(".aside", "a loss of 7.0")
    visitor.see(".plot .sign")
