version: 1
base: europe
trains: 40
opening_deal: {keep: 3}
route_points: {7: 18}
add_cities: [[Dublin, Ireland, 53.35, -6.26]]
remove_routes: [[Berlin, Frankfurt, red], [Lisboa, Cadiz]]
add_routes: [{city_a: Dublin, city_b: Lisboa, length: 7, ferry_locomotives: 2}]
remove_tickets: [[Angora, Athina]]
add_tickets: [[Dublin, Madrid, 10]]
