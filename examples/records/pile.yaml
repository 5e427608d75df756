# One round as Ann saw it. Bob's hand and draws are left out.
version: 1
game: pile
players: [Ann, Bob]
rounds: 1
deal:
  turned_up: [red, red, blue]
  hands:
    - {red: 4, blue: 2, green: 2, white: 1, black: 1, yellow: 1, locomotive: 1}
    - null
history:
  - {player: Ann, move: 4 red, drawn: [orange, green]}
  - {player: Bob, move: different red blue purple white orange}
  - {player: Ann, move: 3 green, drawn: [purple, black, red, white]}
  - {player: Bob, move: 3 yellow}
  - {player: Ann, move: different red blue white black yellow locomotive orange purple, drawn: {green: 1, red: 1, yellow: 1, orange: 1, purple: 1}}
  - {player: Bob, move: 2 black}
  - player: Ann
    move: different red blue white black yellow green orange purple
    round_end: {scores: [0, 5]}
