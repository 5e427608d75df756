# The opening choice: Ann must keep at least two of three tickets.
to_move: Ann
players:
  - name: Ann
    hand: [red, red, blue, locomotive]
    tickets: []
  - name: Bob
    hand_size: 4
    ticket_count: 3
offered_tickets: [Los Angeles - Chicago, Denver - Pittsburgh, Montreal - Atlanta]
face_up: [red, blue, green, black, white]
