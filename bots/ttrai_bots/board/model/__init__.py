"""The networks and scripts that choose moves, and the evaluator through which a search calls them."""
