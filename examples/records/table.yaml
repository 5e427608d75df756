# The start of a game as Ann wrote it down at the table. She cannot see Bob's cards or tickets.
players: [Ann, Bob]
deal:
  hands: {Ann: [blue, blue, orange, wild]}
  tickets: {Ann: [Denver - Pittsburgh, Los Angeles - New York, Boston - Miami]}
  face_up: [red, blue, green, wild, white]
history:
  - {player: Ann, move: {keep: [Denver - Pittsburgh, Los Angeles - New York]}}
  - {player: Bob, move: {keep: 3}}
  - {player: Ann, move: take blue, face_up: [red, black, green, wild, white]}
  - {player: Ann, move: draw deck, card: orange}
  - {player: Bob, move: draw deck}
  - {player: Bob, move: take green}
  - {player: Ann, move: claim Omaha - Chicago with 3 blue and 1 wild}
  - {player: Bob, move: claim Dallas - Houston with 1 red}
  - {player: Ann, move: draw tickets, offered: [Chicago - Santa Fe, Toronto - Miami, Denver - El Paso]}
  - {player: Ann, move: keep Chicago - Santa Fe}
  - {player: Bob, move: take wild, face_up: [red, black, orange, yellow, white]}
