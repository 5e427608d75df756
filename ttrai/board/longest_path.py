"""The longest path: a trail that may revisit cities, but uses no route twice."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from ttrai.board.map import Route
from ttrai.errors import InvalidInput
from ttrai.pauses import pause

_STEPS_A_PAUSE = 1_000
_SECONDS_A_ROUTE = 2e-5
"""What each of the solver's rounds costs beyond the time that it counts itself."""


@dataclass
class Effort:
    """What one score may still spend. The problem is NP-hard, so some mesh will always be too much.

    Nothing here reads a clock, so a position is scored on every machine or on none.
    """

    steps: int = 100_000
    """Of depth-first search: about 50 ms. Real boards take a few hundred."""
    solver_seconds: float = 0.25
    """Of CP-SAT's deterministic time: about half a second."""


def networks(routes: Iterable[Route]) -> dict[str, str]:
    """For each city on these routes, one city that stands for all those joined to it."""
    members: dict[str, list[str]] = {}
    for route in routes:
        one, other = members.setdefault(route.a, [route.a]), members.setdefault(route.b, [route.b])
        if one is not other:
            if len(one) < len(other):
                one, other = other, one
            one += other
            members.update(dict.fromkeys(other, one))
    return {city: joined[0] for city, joined in members.items()}


def split_networks(routes: Sequence[Route]) -> list[list[Route]]:
    """The routes in groups that are joined to each other."""
    network_of = networks(routes)
    groups: dict[str, list[Route]] = {}
    for route in routes:
        groups.setdefault(network_of[route.a], []).append(route)
    return list(groups.values())


def longest_path(routes: Sequence[Route], effort: Effort | None = None) -> int:
    """Its exact length in trains. Raises `InvalidInput` if that would take too much effort."""
    best, effort = 0, effort or Effort()
    for network in split_networks(routes):
        if sum(route.length for route in network) > best:
            best = max(best, _longest_in(network, effort))
    return best


class _TooManySteps(Exception):
    pass


def _longest_in(network: Sequence[Route], effort: Effort) -> int:
    exits: dict[str, list[tuple[int, str, int]]] = {}
    for place, route in enumerate(network):
        exits.setdefault(route.a, []).append((1 << place, route.b, route.length))
        exits.setdefault(route.b, []).append((1 << place, route.a, route.length))
    # A trail that cannot be made longer ends at cities with an odd number of routes, and with at most
    # two such cities one trail covers the whole network (Euler).
    ends = [city for city, ways in exits.items() if len(ways) % 2]
    if len(ends) <= 2:
        return sum(route.length for route in network)

    def onward(city: str, used: int) -> int:
        effort.steps -= 1
        if effort.steps < 0:
            raise _TooManySteps
        if not effort.steps % _STEPS_A_PAUSE:
            pause()
        best = 0
        for bit, neighbor, length in exits[city]:
            if not used & bit and (total := length + onward(neighbor, used | bit)) > best:
                best = total
        return best

    try:
        return max(onward(city, 0) for city in ends[1:])
    except _TooManySteps:
        return _solve(network, effort)


def _solve(network: Sequence[Route], effort: Effort) -> int:
    """The same by CP-SAT, for a mesh with too many trails to list.

    Routes form a trail when they are joined, and at most two cities have an odd number of them. The
    model states the second. Whenever its answer falls apart, it is told to join or drop each piece.
    """
    from ortools.sat.python import cp_model

    model = cp_model.CpModel()
    used = {route: model.new_bool_var(str(route.index)) for route in network}
    ends = []
    for city in networks(network):
        here = [used[route] for route in network if city in (route.a, route.b)]
        ends.append(model.new_bool_var(f"ends at {city}"))
        model.add(sum(here) == 2 * model.new_int_var(0, len(here) // 2, f"passes {city}") + ends[-1])
        if len(here) % 2:
            # Implied, but it is what lets the linear relaxation see that something must be left out.
            model.add(sum(here) <= len(here) - 1 + ends[-1])
    model.add(sum(ends) <= 2)
    model.maximize(sum(route.length * used[route] for route in network))

    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.linearization_level = 2
    solver.parameters.catch_sigint_signal = False
    while effort.solver_seconds > 0:
        pause()
        solver.parameters.max_deterministic_time = effort.solver_seconds
        if solver.solve(model) != cp_model.OPTIMAL:
            break
        effort.solver_seconds -= solver.deterministic_time + _SECONDS_A_ROUTE * len(network)
        pieces = split_networks([route for route in network if solver.value(used[route])])
        if len(pieces) == 1:
            return sum(route.length for route in pieces[0])
        for piece in pieces:
            cities = networks(piece)
            ends_in = {route: (route.a in cities) + (route.b in cities) for route in network}
            inside, outside = model.new_bool_var("inside"), model.new_bool_var("outside")
            for route, count in ends_in.items():
                if count != 1:
                    model.add_implication(used[route], inside if count else outside)
            model.add_bool_or([~inside, ~outside, *(used[route] for route in network if ends_in[route] == 1)])
    raise InvalidInput(
        f"a network of {len(network)} routes has too many loops to measure its longest path", "players"
    )
