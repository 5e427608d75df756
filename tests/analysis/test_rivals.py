import threading

import pytest

from tests.analysis.positions import position_of
from ttrai import Budget, InvalidInput
from ttrai_bots.board.analysis.rivals import read_rivals

ANN = {"tickets": [["Denver", "El Paso"], ["New York", "Atlanta"]]}
WEST_COAST = {"routes": [["Seattle", "Portland"], ["Portland", "San Francisco", "green"]]}


def read(bob, **keys):
    return read_rivals(position_of(ANN, bob, **keys), samples=300).rivals[0]


def test_a_rivals_routes_point_to_their_ticket_and_to_the_route_that_it_lacks():
    bob = read(WEST_COAST)
    likely = next(one for one in bob.tickets if {one.ticket.a, one.ticket.b} == {"Seattle", "Los Angeles"})
    assert likely.probability > 2 * 2 / 28 and likely.trains_needed == 3
    assert {"San Francisco", "Los Angeles"} in [{one.route.a, one.route.b} for one in bob.routes[:5]]


def test_the_chances_add_up_to_the_tickets_held_and_leave_out_the_readers_own():
    tickets = read(WEST_COAST).tickets
    assert len(tickets) == 28 and all(one.probability > 0 for one in tickets)
    assert sum(one.probability for one in tickets) == pytest.approx(2)


def test_a_rivals_tickets_in_the_file_are_not_peeked_at():
    assert read(WEST_COAST | {"tickets": [["Boston", "Miami"], ["Duluth", "Houston"]]}) == read(WEST_COAST)


@pytest.mark.parametrize(("trains", "cards", "turns"), [(8, 6, 1), (8, 3, 3), (9, 7, 2), (2, 0, 0)])
def test_the_earliest_end_counts_the_draws_and_the_claims(trains, cards, turns):
    bob = read(
        {"routes": [["El Paso", "Houston"]], "hand_size": cards}, map={"base": "usa", "trains": trains + 6}
    )
    assert bob.earliest_end == turns <= bob.likely_end


def test_a_stopped_reading_answers_with_what_it_has():
    stop = threading.Event()
    stop.set()
    assert read_rivals(position_of(ANN), budget=Budget(playouts=1, stop=stop)).samples == 1


def test_too_many_samples_are_refused():
    with pytest.raises(InvalidInput, match="samples"):
        read_rivals(position_of(ANN), samples=10**9)
