# Ann has laid two blue cards for a tunnel, and must now pay one more or take them back.
map: europe
players:
  - name: Ann
    routes: [Frankfurt - München]
    stations: [Roma]
    hand: {blue: 3, red: 2, locomotive: 1}
    tickets: [Berlin - Roma, Paris - Wien]
  - name: Bob
    routes: [Venezia - Roma]
    hand_size: 6
    ticket_count: 3
face_up: [green, green, black, yellow, white]
ticket_deck_size: 34
tunnel:
  route: München - Venezia
  laid: {blue: 2}
  turned_up: [blue, red, white]
