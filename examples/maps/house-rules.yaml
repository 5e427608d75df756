# The USA board as one table plays it.
name: house-rules
base: usa
trains: 40
globetrotter_bonus: 15
later_deal: {deal: 4}
remove_routes:
  - [Boston, New York, red]
add_routes:
  - [Las Vegas, Phoenix, 2, gray]
add_tickets:
  - [Las Vegas, Miami, 21]
