"""The kernels of the Dreyfus-Wagner algorithm, which finds the cheapest tree through some nodes.

S. E. Dreyfus and R. A. Wagner, "The Steiner problem in graphs", Networks 1 (1971).

A node is a group of cities that free routes already join. What must be connected are the terminals.
Each is a row of nodes of which any one will do, as any border end does for a country, and is padded by
repeating one. A set of terminals, or of tickets, is a bit mask. Every array is of int32.
"""

import numpy as np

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
            row[node] = min(row[node], np.int32(cost + onward[node]))


@kernel
def _share_ways(one: Array, other: Array, cost: int) -> int:
    """Let each of two neighbours' rows of distances take the other's ways. Zero if neither gains."""
    changed = np.int32(0)
    for node in range(len(one)):
        here, there = one[node], other[node]
        one[node], other[node] = min(here, np.int32(there + cost)), min(there, np.int32(here + cost))
        changed = np.int32(changed | here ^ one[node] | there ^ other[node])
    return int(changed)


@kernel
def fill_distances(links: Array, costs: Array, distances: Array) -> None:
    """Bellman-Ford from all nodes at once, into `distances`, which starts as CLOSED.

    `links[route]` holds its two nodes. A board is so sparse that this beats Floyd-Warshall.
    """
    for node in range(len(distances)):
        distances[node, node] = 0
    changed = 1
    while changed:
        changed = 0
        for route in range(len(costs)):
            if FREE < costs[route] < CLOSED and links[route, 0] != links[route, 1]:
                changed |= _share_ways(distances[links[route, 0]], distances[links[route, 1]], costs[route])


@kernel
def nearest(row: Array, nodes: Array) -> int:
    """The one of these nodes that has the least entry in the row."""
    best = nodes[0]
    for node in nodes:
        best = node if row[node] < row[best] else best
    return int(best)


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
    forks = trees[0]  # No tree has the empty group, so its row is spare.
    for group in range(1, len(trees)):
        row = trees[group]
        rest = group & (group - 1)
        if rest == 0:
            for node in terminals[_highest_bit(group)]:
                _lower_through(row, 0, distances[node])
            continue
        # The tree either forks at the node...
        part = rest
        while part:
            left, right = trees[part], trees[group ^ part]
            for node in range(len(row)):
                row[node] = min(row[node], np.int32(left[node] + right[node]))
            part = (part - 1) & rest
        # ...or runs from it to a fork. A node that does better to run to another is no use as one.
        cheapest = 0
        for node in range(len(row)):
            forks[node] = row[node]
            cheapest = node if row[node] < row[cheapest] else cheapest
        _lower_through(row, row[cheapest], distances[cheapest])
        for fork in range(len(row)):
            if forks[fork] < row[cheapest] + distances[cheapest, fork] and forks[fork] == row[fork]:
                _lower_through(row, row[fork], distances[fork])


@kernel
def fill_forests(trees: Array, terminals: Array, groups: Array, forests: Array, splits: Array) -> None:
    """Write to `forests[tickets]` the cheapest way to finish them, in one tree or several.

    `groups[tickets]` is the set of their terminals. `splits[tickets]` gets the part that has a
    forest of its own, or stays 0 if they share one tree.
    """
    for tickets in range(1, len(forests)):
        root = _highest_bit(groups[tickets])
        row = trees[groups[tickets] ^ (1 << root)]
        best = row[nearest(row, terminals[root])]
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
