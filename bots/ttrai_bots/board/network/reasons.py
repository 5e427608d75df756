"""Why the network likes a move, told from the features that it saw."""

from ttrai.board.moves import BoardMove, DrawCard, DrawTickets, Keep
from ttrai.board.position import BoardPosition
from ttrai_bots.board.reasons import Motive, explain
from ttrai_bots.board.simulator.state import BY_TRAINS
from ttrai_bots.compiled.struct import Array

NOTABLE_DETOUR = 2


def _about_draw(move: BoardMove, draw: Array, choices: Array) -> tuple[Motive, list[str]]:
    if isinstance(move, DrawTickets):
        prospects = choices["position"]["own"]["prospects"]
        share = prospects["planned_share"] + prospects["near_share"]
        return Motive.POINTS, [f"{share:.0%} of those unseen lie on or near your routes and plan"]
    missing = int(max(draw["missing"].tolist()))
    if isinstance(move, DrawCard) and missing:
        return Motive.TICKETS, [f"{missing} still missing"]
    return Motive.POINTS, []


def _about_claim(claim: Array) -> tuple[Motive, list[str]]:
    facts = []
    if claim["points_completed"]:
        facts.append(f"it completes tickets worth {claim['points_completed']:.0f}")
    elif claim["points_at_risk"]:
        facts.append(f"losing it would cost tickets worth {claim['points_at_risk']:.0f}")
    elif claim["detour"] >= NOTABLE_DETOUR:
        facts.append(f"going round it would take {claim['detour']:.0f} more trains")
    if claim["takes_longest"]:
        facts.append("it gives you the longest path")
    elif claim["trail_gain"] and claim["own_ends"]:
        facts.append("it lengthens your longest path")
    if claim["rival_detour"] >= NOTABLE_DETOUR:
        facts.append(f"it probably costs a rival a detour of {claim['rival_detour']:.0f} trains")
    return Motive.TICKETS if claim["planned"].any() or claim["points_completed"] else Motive.POINTS, facts


def _about_commit(move: BoardMove, commit: Array) -> tuple[Motive, list[str]]:
    trains, given_up = commit["trains_added"][BY_TRAINS], commit["given_up_points_added"]
    facts = []
    if isinstance(move, Keep):
        facts.append(
            f"they need about {trains:.0f} more trains" if trains > 0 else "they need no more trains"
        )
    elif trains < 0:
        facts.append(f"it saves {-trains:.0f} trains")
    if given_up:
        facts.append(
            f"{abs(given_up):.0f} points {'are out of' if given_up > 0 else 'come back within'} reach"
        )
    return Motive.TICKETS, facts


def explain_choice(position: BoardPosition, move: BoardMove, choices: Array, code: int) -> str:
    """`choices` is the `Choices` record of the position. A move that is not in it gets the plain reason."""
    listed = choices["moves"][: choices["count"]].tolist()
    draws, claims = choices["draw_count"], choices["claim_count"]
    place = listed.index(code) if code in listed else len(listed)
    motive, facts = Motive.POINTS, list[str]()
    if place < draws:
        motive, facts = _about_draw(move, choices["draws"][place], choices)
    elif place < draws + claims:
        motive, facts = _about_claim(choices["claims"][place - draws])
    elif place < draws + claims + choices["commit_count"]:
        motive, facts = _about_commit(move, choices["commits"][place - draws - claims])
    return explain(position, move, motive, f": {'; '.join(facts)}" if facts else "")
