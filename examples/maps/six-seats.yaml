# The USA board as some frontends play it: six players, and a deck that never runs out.
base: usa
max_players: 6
deck: endless
