# All that a score needs: everyone's routes and tickets.
players:
  - name: Ann
    routes: [Denver - Omaha, Omaha - Chicago, Chicago - Pittsburgh orange, Pittsburgh - New York green]
    tickets: [Denver - Pittsburgh, Los Angeles - New York]
  - name: Bob
    routes: [El Paso - Houston, Houston - Dallas, Dallas - Oklahoma City, Oklahoma City - Kansas City]
    tickets: [Kansas City - Houston, Denver - El Paso]
