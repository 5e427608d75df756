"""What several tests ask of the page."""


def check_score_sheet(visitor):
    """Each player's lines add up to their total."""
    visitor.see("dialog .scores")
    for sheet in visitor.find("dialog .scores > li").all():
        total, *lines = (
            int(text.replace("\u2212", "-")) for text in sheet.locator(".total, dd").all_text_contents()
        )
        assert sum(lines) == total


def in_view(visitor, selector):
    """Whether the top of it can be seen without scrolling, with nothing lying over it."""
    seen = """one => {
        const {left, top, width} = one.getBoundingClientRect();
        return one.contains(document.elementFromPoint(left + width / 2, top + 8));
    }"""
    visitor.see(selector)
    return visitor.measure(visitor.find(selector).first, seen)
