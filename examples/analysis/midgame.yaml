# Ann is building across the middle of the board, and Bob down the east coast.
to_move: Ann
players:
  - name: Ann
    routes: [Omaha - Chicago, Denver - Omaha, Los Angeles - Phoenix]
    hand: {orange: 3, white: 3, green: 1, locomotive: 1}
    tickets: [Denver - Pittsburgh, Los Angeles - New York]
  - name: Bob
    routes: [[Montreal, New York], [New York, Washington, black], Washington - Raleigh, El Paso - Houston]
    hand_size: 7
    known_cards: {blue: 2}
    ticket_count: 2
face_up: [red, blue, green, locomotive, white]
