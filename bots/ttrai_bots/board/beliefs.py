"""What the rivals are likely to hold, from public information alone."""

from ttrai.board.map import Ticket
from ttrai.board.position import BoardPosition
from ttrai.chance import derive_seed
from ttrai_bots.board.model.weights import shipped_evaluators
from ttrai_bots.board.search.root import Root


def sample_rival_tickets(
    position: BoardPosition, count: int, seed: int
) -> list[dict[int, tuple[Ticket, ...]]]:
    """Each rival's kept tickets, by seat, in so many of the worlds that `expert` would search."""
    root, first_seed, samples = Root(position, shipped_evaluators()), derive_seed(seed, "tickets") >> 1, []
    players = root.record["world"]["game"]["players"]
    tickets, counts = players["tickets"], players["ticket_count"]
    rivals = [seat for seat in range(len(position.players)) if seat != position.seat]
    for world in range(count):
        root.deal(first_seed + world)
        held = {seat: tickets[seat, : counts[seat]].tolist() for seat in rivals}
        samples.append({seat: tuple(position.map.tickets[index] for index in held[seat]) for seat in rivals})
    return samples
