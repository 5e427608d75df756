"""Reasons for claims, tunnels and stations."""

from collections.abc import Iterator
from dataclasses import replace

from ttrai.board.longest_path import longest_path
from ttrai.board.map import Route
from ttrai.board.moves import PayTunnel
from ttrai.board.position import BoardPosition, Player, Tunnel
from ttrai.board.rules import FINAL_ROUND_TRAINS
from ttrai.cards import Cards
from ttrai_bots.board.planning.forest import Loan, cheapest_plan
from ttrai_bots.board.planning.last_turn import as_scored
from ttrai_bots.board.planning.threats import rejoin, rivals_for, threat_to
from ttrai_bots.board.planning.ticket_plan import PLAN_WORK, ways_in
from ttrai_bots.board.reasons.situation import Situation
from ttrai_bots.board.reasons.words import counted, named_tickets

_NOTABLE_DETOUR = 2


def _with_own(position: BoardPosition, own: Player) -> BoardPosition:
    """The position, had the seat these pieces on the board."""
    players, owners = list(position.players), bytearray(position.owners)
    players[position.seat] = own
    for route in own.routes:
        owners[route.index] = position.seat
    return replace(position, players=tuple(players), owners=bytes(owners))


def _planned_track(situation: Situation, route: Route) -> Route | None:
    return next((one for one in situation.plan.routes if one.index in (route.index, route.twin)), None)


def _threat(situation: Situation, route: Route) -> Iterator[str]:
    position, plan = situation.position, situation.plan
    rivals = rivals_for(position, route)
    if not rivals or not plan.optimal:
        return
    threat = threat_to(position, plan, route, plan.trains, PLAN_WORK)
    if threat.tickets_lost:
        cost = f"you would lose {named_tickets(threat.tickets_lost)}"
    elif threat.detour_trains >= _NOTABLE_DETOUR:
        cost = f"going round would take {threat.detour_trains} more trains"
    else:
        return
    near = [
        (seat, city) for seat in rivals for city in (route.a, route.b) if city in situation.networks[seat]
    ]
    if near:
        seat, city = near[0]
        yield f"{position.names[seat]} has reached {city}, and if they took it, {cost}."
    else:
        yield f"If {position.names[rivals[0]] if len(rivals) == 1 else 'a rival'} took it, {cost}."


def _beside_the_plan(situation: Situation, route: Route) -> str:
    """What a route that the plan does not hold would do to it, as a clause that follows its points."""
    plan, own = situation.plan, situation.own
    if not plan.routes:
        return ""
    claimed = own._replace(routes=(*own.routes, route), trains=own.trains - route.length)
    after = rejoin(_with_own(situation.position, claimed), plan, plan.routes, PLAN_WORK)
    if lost := [ticket for ticket in plan.tickets if ticket not in after.tickets]:
        return f", but leaves too few trains for {named_tickets(lost)}"
    if after.trains >= plan.trains:
        return ", though no ticket needs it" if plan.optimal else ""
    kept = {index for one in after.routes for index in (one.index, one.twin)}
    served = situation.served_by(one for one in plan.routes if one.index not in kept)
    way = f", on another way for {named_tickets(served) if served else 'your tickets'}"
    extra = after.trains + route.length - plan.trains
    if not plan.optimal:
        return way
    beside = f"{counted(extra, 'train')} longer than" if extra > 0 else "as short as"
    return f"{way}, {beside} your plan's"


def _longest_path(situation: Situation, route: Route) -> Iterator[str]:
    position = situation.position
    reached, bonus = situation.networks[position.seat], position.map.longest_path_bonus
    if not bonus or (route.a not in reached and route.b not in reached):
        return
    paths = list(situation.longest_paths)
    before, after = paths.pop(position.seat), longest_path((*situation.own.routes, route))
    if before < max(paths) <= after:
        enough = "enough" if situation.last_turn else "enough so far"
        yield f"It makes your longest path {after}, {enough} for the bonus of {bonus}."
    elif after > before and not situation.last_turn:
        yield f"It makes your longest path {after}, against {max(paths)}."


def _block(situation: Situation, route: Route) -> Iterator[str]:
    position = situation.position
    twin = None if route.twin is None else position.map.routes[route.twin]
    for seat in rivals_for(position, route):
        ends = situation.networks[seat].get(route.a), situation.networks[seat].get(route.b)
        way_round = twin and position.doubles_open and position.is_open(twin, seat)
        if all(ends) and ends[0] != ends[1] and not way_round:
            yield f"It takes the link between two of {position.names[seat]}'s lines."
            return


def about_claim(situation: Situation, route: Route) -> Iterator[str]:
    planned = None if situation.last_turn else _planned_track(situation, route)
    if achievement := situation.achievement(route):
        purpose = f", and {achievement}"
    elif planned:
        purpose = situation.on_the_way([planned])
    else:
        purpose = "" if situation.last_turn else _beside_the_plan(situation, route)
    yield f"{route} scores {route.points}{purpose}."
    yield from _threat(situation, planned) if planned else _longest_path(situation, route)
    yield from _block(situation, route)
    if situation.own.trains - route.length <= FINAL_ROUND_TRAINS and not situation.last_turn:
        done = (*situation.complete, *situation.completed_by(route))
        unfinished = [ticket for ticket in situation.position.tickets if ticket not in done]
        cost = f", with {named_tickets(unfinished)} unfinished" if unfinished else ""
        yield f"It starts the final round{cost}."


def about_stand_ins(route: Route, pay: Cards) -> Iterator[str]:
    if sum(pay) > route.length:
        yield f"With stand-ins it takes {sum(pay)} cards for {counted(route.length, 'space')}."


def about_paying(situation: Situation, tunnel: Tunnel) -> Iterator[str]:
    yield f"Paying {counted(tunnel.extra, 'card')} more saves the turn."
    yield from about_claim(situation, tunnel.route)


def about_declining(situation: Situation, tunnel: Tunnel) -> Iterator[str]:
    if not any(isinstance(move, PayTunnel) for move in replace(situation.position, allowed=None).legal_moves):
        yield f"Your hand cannot pay {counted(tunnel.extra, 'card')} more for {tunnel.route}."
    elif situation.last_turn:
        yield f"Declining gives up {tunnel.route}{situation.purpose(tunnel.route)}."
    else:
        yield f"Declining loses the turn, but another try may cost less than {tunnel.extra} extra."
        if planned := _planned_track(situation, tunnel.route):
            yield f"You still need {tunnel.route}{situation.purpose(planned)}."


def _borrows(position: BoardPosition, loan: Loan) -> str:
    owner = position.names[position.owners[loan.route.index]]
    return f"A station in {loan.city} borrows {loan.route} from {owner}"


def _use_of_station(situation: Situation, city: str) -> str:
    position, own = situation.position, situation.own
    completed = situation.completed_by(station=city)
    lending = [loan for loan in as_scored(position, station=city).loans if loan.city == city]
    if completed and lending:
        return f"{_borrows(position, lending[0])}, which completes {named_tickets(completed)}."
    if situation.last_turn:
        return f"A station in {city} completes no ticket."
    for loan in situation.plan.loans:
        if not loan.built and city in (loan.route.a, loan.route.b):
            return f"{_borrows(position, loan._replace(city=city))}{situation.on_the_way([loan.route])}."
    built = _with_own(position, own._replace(stations=(*own.stations, city)))
    before, after = cheapest_plan(position, work=PLAN_WORK), cheapest_plan(built, work=PLAN_WORK)
    for loan in after.loans:
        if loan.city == city and after.merit[:2] > before.merit[:2]:
            if regained := [ticket for ticket in after.tickets if ticket not in before.tickets]:
                return f"{_borrows(position, loan)}, which brings {named_tickets(regained)} within reach."
            served = [ticket for ticket, way in ways_in(built, after).items() if loan.route in way]
            saved = counted(before.trains - after.trains, "train")
            purpose = f" for {named_tickets(served)}" if served else ""
            return f"{_borrows(position, loan)}, which saves {saved}{purpose}."
    return f"A station in {city} shortens no ticket's way as the board stands."


def about_station(situation: Situation, city: str) -> Iterator[str]:
    yield _use_of_station(situation, city)
    if points := situation.position.map.unbuilt_station_points:
        yield f"Building it costs {counted(points, 'point')}."
