"""Writes one of our own games as Board Game Arena's replay prints it, quirks included."""

from ttrai.board.importing.log import DIGITS
from ttrai.board.moves import Claim, DrawCard, Keep
from ttrai.board.referee import BoardGame
from ttrai.board.replay import Replay
from ttrai.board.scoring import completed_tickets
from ttrai.board.supply import loose_cards

RESET = "Three locomotives have been revealed, visible train cards are replaced"
RESHUFFLE = "The train car deck has been reshuffled"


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
        replay.step()
        done = [
            one
            for one in completed_tickets(replay.players[seat].routes, holding.tickets)
            if one not in before
        ]
        said = _lines(event, name, [f"You completed a new destination : {ticket}" for ticket in done])
        if as_sent:
            said.sort(key=lambda line: line.startswith("You "))
        if isinstance(event.move, Keep):
            shown, kept = [one.to_json() for one in offered], event.move.to_json()["keep"]
            offers.append({"player": name, "move": number, "offered": shown, "kept": kept})
        if said:
            lines += [f"Move {number} :22:05:34", *said]
    lines += _final_scoring(game) if game.over else []
    return "\n".join(lines).replace("Montreal", "Montréal"), offers


def _lines(event, name, completed):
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
    if isinstance(move, Claim):
        route = move.route
        claim = f"by claiming route from {route.a} to {route.b} with {route.length} train car(s)"
        return [
            *completed,
            f"{name} gains {route.points} point(s) {claim} : {digits(loose_cards(move.pay))}",
            *after,
        ]
    return []


def _final_scoring(game):
    lines, scores = [], game.score().players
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
    return [*lines, "End of game"]
