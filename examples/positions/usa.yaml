# The position of usa.json, as a player might type it.
players:
  - name: Ann
    routes:
      - omaha-chicago
      - Pittsburgh - New York (green)
      - Montréal - Sault Ste. Marie
    hand: [orange, orange, orange, pink, pink, wild]
    tickets: [Denver - Pittsburgh, Los Angeles - New York]
  - name: Bob
    routes: [El Paso - Houston, Raleigh - Washington DC, Nashville - St Louis]
    hand_size: 7
    known_cards: {black: 2}
    ticket_count: 3
face_up: [red, blue, blue, wild, white]
