// The few things that a request must give as typed messages.

export function typedColor(color) {
  return `COLOR_${color.toUpperCase()}`;
}

export function typedPair([city_a, city_b]) {
  return { city_a, city_b };
}

export function typedRoute(route) {
  return { ...typedPair(route), color: typedColor(route[2]) };
}
