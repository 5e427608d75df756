from tests.web.visitor import EXAMPLES

RECORDS = EXAMPLES / "records"


def test_a_pasted_log_can_be_stepped_through(visitor):
    visitor.open("#/review")
    visitor.find("textarea").fill((RECORDS / "log.txt").read_text())
    visitor.check_layout("review-start")
    visitor.click("Open")
    visitor.see(".prompt", "Move 1 of")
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
