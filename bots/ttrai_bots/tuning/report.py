"""A run's learning curve as a page, and its match in words."""

from ttrai.arena.folder import write_whole
from ttrai.game import Json
from ttrai.pages import render
from ttrai_bots.training.run import Run
from ttrai_bots.tuning.folder import REPORT

_RIVALS = {"beginning": "the weights that it began from", "builder": "builder", "hoarder": "hoarder"}


def describe_match(match: Json) -> str:
    low, high, even = match["win_share_low"], match["win_share_high"], match["even_share"]
    if low > even:
        verdict = "They are stronger."
    elif high < even:
        verdict = "They are weaker: keep the old ones."
    else:
        verdict = "That does not show them to be stronger: train for more steps, or play a longer match."
    return (
        f"Against the weights that they began from, the new ones won {match['win_share']:.1%} of "
        f"{match['games']:,} games (95% interval {low:.1%} to {high:.1%}; an even share is {even:.0%}). "
        f"{verdict}"
    )


def write_report(run: Run, map_name: str, match: Json | None = None) -> None:
    def line(figure: str) -> list[tuple[float, float]]:
        return [(point["step"], point[figure]) for point in run.curve]

    page = render(
        "ttrai_bots.tuning",
        "tuning.html",
        map=map_name,
        stage=run.stage,
        totals=run.totals,
        shares={label: line(f"win_share_v_{rival}") for rival, label in _RIVALS.items()},
        lead={_RIVALS["beginning"]: line("margin_v_beginning")},
        verdict=match and describe_match(match),
    )
    write_whole(run.folder / REPORT, page.encode())
