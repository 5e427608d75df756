"""The kernels of the Dreyfus-Wagner algorithm, which finds the cheapest tree through some nodes.

S. E. Dreyfus and R. A. Wagner, "The Steiner problem in graphs", Networks 1 (1971).

A node is a group of cities that free routes already join. The nodes to connect are the terminals,
and a set of terminals, or of tickets, is a bit mask. Every array is of int32.
"""

from ttrai_bots.compiled.kernel import kernel
from ttrai_bots.compiled.struct import Array

FREE = 0
CLOSED = 1 << 28
"""The cost of a route that cannot be used, and of whatever cannot be joined."""


@kernel
def merge_cities(ends: Array, costs: Array, nodes: Array) -> int:
    """Write each city's node to `nodes`, and count the nodes. `ends[route]` holds its two cities."""
    for city in range(len(nodes)):
        nodes[city] = city
    for route in range(len(costs)):
        if costs[route] == FREE:
            one, other = nodes[ends[route, 0]], nodes[ends[route, 1]]
            for city in range(len(nodes)):
                if nodes[city] == max(one, other):
                    nodes[city] = min(one, other)
    count = 0
    for city in range(len(nodes)):
        if nodes[city] == city:
            nodes[city] = count
            count += 1
        else:
            nodes[city] = nodes[nodes[city]]
    return count


@kernel
def _lower_through(row: Array, cost: int, onward: Array) -> None:
    """Lower each entry of `row` to `cost + onward`, where that is less."""
    if cost < CLOSED:
        for node in range(len(row)):
            row[node] = min(row[node], cost + onward[node])


@kernel
def fill_distances(links: Array, costs: Array, distances: Array) -> None:
    """Floyd-Warshall, into `distances`, which starts as CLOSED. `links[route]` holds its two nodes."""
    for node in range(len(distances)):
        distances[node, node] = 0
    for route in range(len(costs)):
        one, other = links[route, 0], links[route, 1]
        distances[one, other] = distances[other, one] = min(distances[one, other], costs[route])
    for via in range(len(distances)):
        for node in range(len(distances)):
            if node != via:
                _lower_through(distances[node], distances[node, via], distances[via])


@kernel
def _highest_bit(mask: int) -> int:
    place = 0
    while mask >> (place + 1):
        place += 1
    return place


@kernel
def fill_trees(distances: Array, terminals: Array, trees: Array) -> None:
    """Write to `trees[group, node]` the cost of the cheapest tree through the group and the node.

    `trees` starts as CLOSED. It leaves out the last terminal, which can always serve as the node.
    """
    for group in range(1, len(trees)):
        row = trees[group]
        rest = group & (group - 1)
        if rest == 0:
            _lower_through(row, 0, distances[terminals[_highest_bit(group)]])
            continue
        # The tree either forks at the node...
        part = rest
        while part:
            left, right = trees[part], trees[group ^ part]
            for node in range(len(row)):
                row[node] = min(row[node], left[node] + right[node])
            part = (part - 1) & rest
        # ...or runs from it to a fork.
        for fork in range(len(row)):
            _lower_through(row, row[fork], distances[fork])


@kernel
def fill_forests(trees: Array, terminals: Array, groups: Array, forests: Array, splits: Array) -> None:
    """Write to `forests[tickets]` the cheapest way to finish them, in one tree or several.

    `groups[tickets]` is the set of their terminals. `splits[tickets]` gets the part that has a
    forest of its own, or stays 0 if they share one tree.
    """
    for tickets in range(1, len(forests)):
        root = _highest_bit(groups[tickets])
        best = trees[groups[tickets] ^ (1 << root), terminals[root]]
        rest = tickets & (tickets - 1)
        part = rest
        while part:
            if forests[part] + forests[tickets ^ part] < best:
                best = forests[part] + forests[tickets ^ part]
                splits[tickets] = part
            part = (part - 1) & rest
        forests[tickets] = best


@kernel
def _fork_at(trees: Array, group: int, node: int) -> int:
    """One side of the fork that the group's tree makes at the node, or 0 if it makes none there."""
    rest = group & (group - 1)
    part = rest
    while part and trees[part, node] + trees[group ^ part, node] != trees[group, node]:
        part = (part - 1) & rest
    return part


@kernel
def _follow_route(links: Array, costs: Array, row: Array, node: int, used: Array) -> int:
    """Mark the route by which a tree leaves the node, and give the node at its far end."""
    for route in range(len(costs)):
        if node == links[route, 0] or node == links[route, 1]:
            far = links[route, 0] + links[route, 1] - node
            if far != node and costs[route] + row[far] == row[node]:
                used[route] = 1
                return int(far)
    raise AssertionError("the table of trees does not belong to these routes")


@kernel
def trace_tree(links: Array, costs: Array, trees: Array, branches: Array, used: Array) -> None:
    """Mark in `used` the routes of the tree through the group and the node in `branches[0]`.

    `branches` has room for one such pair for each terminal.
    """
    waiting = 1
    while waiting:
        waiting -= 1
        group, node = int(branches[waiting, 0]), int(branches[waiting, 1])
        while trees[group, node] > 0:
            part = _fork_at(trees, group, node)
            if part:
                branches[waiting, 0], branches[waiting, 1] = part, node
                waiting += 1
                group ^= part
            else:
                node = _follow_route(links, costs, trees[group], node, used)
