"""Writes one of our own games as Board Game Arena's replay prints it, quirks included."""

from ttrai.board.importing.log import DIGITS
from ttrai.board.legal import color_paid
from ttrai.board.moves import BuildStation, Claim, DeclineTunnel, DrawCard, Keep, PayTunnel
from ttrai.board.referee import BoardGame
from ttrai.board.replay import Replay
from ttrai.board.scoring import completed_tickets
from ttrai.board.supply import loose_cards

RESET = "Three locomotives have been revealed, visible train cards are replaced"
RESHUFFLE = "The train car deck has been reshuffled"
ACCENTS = {"Montreal": "Montréal", "Munchen": "München", "Zurich": "Zürich"}


def digits(cards):
    return ",".join(str(DIGITS.index(card)) for card in cards)


def write_log(game: BoardGame, *, as_sent=False):
    """The log, and the ticket offers that it does not show. `as_sent` puts `You` lines after their moves."""
    record, lines, offers = game.record(), [RESET] * game.start.resets, []
    replay = Replay.begin(record)
    for number, event in enumerate(record.history, 2):
        seat, name = event.seat, game.names[event.seat]
        holding, offered = replay.holdings[seat], replay.holdings[seat].offered
        before = completed_tickets(replay.players[seat].routes, holding.tickets)
        waiting = replay.tunnel
        replay.step()
        done = [
            one
            for one in completed_tickets(replay.players[seat].routes, holding.tickets)
            if one not in before
        ]
        completed = [f"You completed a new destination : {ticket}" for ticket in done]
        said = _lines(event, name, completed, waiting or replay.tunnel)
        if as_sent:
            said.sort(key=lambda line: line.startswith("You "))
        if isinstance(event.move, Keep):
            shown, kept = [one.to_json() for one in offered], event.move.to_json()["keep"]
            offers.append({"player": name, "move": number, "offered": shown, "kept": kept})
        if said:
            lines += [f"Move {number} :22:05:34", *said]
    lines += _final_scoring(game) if game.over else []
    log = "\n".join(lines)
    for plain, accented in ACCENTS.items():
        log = log.replace(plain, accented)
    return log, offers


def _lines(event, name, completed, tunnel):
    move, after = event.move, [RESHUFFLE] * event.reshuffled + [RESET] * event.resets
    if isinstance(move, Keep):
        return [
            f"{name} keeps {event.kept} destination(s)",
            *completed,
            f"{name} keeps {event.kept} destination(s)",
        ]
    if move == DrawCard():
        seen = f"You take hidden train car card(s) {digits([event.card])}"
        return [seen, *after, f"{name} takes 1 hidden train car card(s)"]
    if isinstance(move, DrawCard):
        return [f"{name} takes {digits([move.color])}", *after]
    if isinstance(move, Claim) and move.route.tunnel:
        attempt = [RESHUFFLE] * event.reshuffled + _attempt(name, move, event.tunnel_cards, tunnel)
        claim = [] if tunnel else [_claim(name, move.route, loose_cards(move.pay))]
        return [*completed, *attempt, *claim, *[RESET] * event.resets]
    if isinstance(move, Claim):
        return [*completed, _claim(name, move.route, loose_cards(move.pay)), *after]
    if isinstance(move, PayTunnel):
        cards = sorted(loose_cards(tunnel.laid) + loose_cards(move.pay))
        return [*completed, _claim(name, tunnel.route, cards), *after]
    if isinstance(move, DeclineTunnel):
        return [f"{name} skip tunnel claim", *after]
    if isinstance(move, BuildStation):
        return [f"{name} builds a Train Station on {move.city} {_paid(loose_cards(move.pay))}", *after]
    return []


def _paid(cards):
    return f"with {len(cards)} train car(s) : {digits(cards)}"


def _claim(name, route, cards):
    return (
        f"{name} gains {route.points} point(s) by claiming route from {route.a} to {route.b} {_paid(cards)}"
    )


def _attempt(name, claim, turned_up, tunnel):
    if not turned_up:
        return ["No train car card in deck or discard, tunnel is free"]
    route, extra = claim.route, tunnel.extra if tunnel else 0
    color = digits([color_paid(claim.pay)])
    return [
        f"{name} tries to build a tunnel from {route.a} to {route.b} with color {color}",
        f"{extra} extra cards over the {len(turned_up)} train car cards revealed from the deck "
        "are needed to claim the route",
    ]


def _final_scoring(game):
    lines, scores = [], game.score().players
    for score, player in zip(scores, game.players, strict=True):
        unaided = completed_tickets(player.routes, score.completed)
        lines += [
            f"You completed a new destination : {ticket} using station(s) : {', '.join(player.stations)}"
            for ticket in score.completed
            if ticket not in unaided
        ]
    for score, holding in zip(scores, game.holdings, strict=True):
        for ticket in reversed(holding.tickets):
            verb, cities = "gains" if ticket in score.completed else "loses", f"{ticket.a} to {ticket.b}"
            lines.append(f"{score.name} reveals {cities} destination")
            lines.append(f"{score.name} {verb} {ticket.points} points with {cities} destination")
    for score in scores:
        if (points := game.map.longest_path_bonus) and score.longest_path == max(
            s.longest_path for s in scores
        ):
            lines.append(f"{score.name} gains {points} points with longest continuous path : 9 train cars")
        if (points := game.map.globetrotter_bonus) and len(score.completed) == max(
            len(s.completed) for s in scores
        ):
            lines.append(f"{score.name} gains {points} points with Globetrotter : 2 completed destinations")
    for score, player in zip(scores, game.players, strict=True) if game.map.stations else ():
        left = game.map.stations - len(player.stations)
        lines.append(f"{score.name} gains {score.station_points} points with {left} remaining station(s)")
    return [*lines, "End of game"]
