- player: Ann
  move: 2
  offered: [Houston - Kansas City, Miami - Toronto, Chicago - New Orleans]
  kept: [Chicago - New Orleans, Houston - Kansas City]
