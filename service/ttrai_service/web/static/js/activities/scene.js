// The part of the board that matters, with the trains laid on it and the tracks that may be tapped.

import { parsePicture } from "../board/picture.js";
import { h, svg } from "../lib/dom.js";
import { plural } from "../lib/words.js";
import { arrow, car, FLAG } from "./art.js";

/** Room for a city's name. */
const MARGINS = { x: 135, y: 85 };
const CAR_GAP = 3;
const LONGEST_CAR = 60;

export class Scene {
  #under = svg("g.under");
  #over = svg("g.over");
  #seen = new Set();

  /** `board` is the reply to GetMap. */
  constructor(board) {
    this.board = board;
    this.element = parsePicture(board.svg);
    this.element.querySelector(".routes").before(this.#under);
    this.element.append(this.#over);
  }

  /**
   * `trains` are {track, from_city, trains, color}, `ways` are those of `waysFrom`, and `pick` takes a track
   * that is tapped. `lit` are tracks to point out, and `crow` two cities to join by an arrow.
   */
  draw({ from_city, to_city }, { trains = [], ways = [], pick, lit = [], crow }) {
    const offered = ways.map(({ track }) => track);
    const tracks = [...trains.map(({ track }) => track), ...offered, ...lit];
    this.#frame([from_city, to_city, ...tracks.flatMap((track) => this.track(track).route.slice(0, 2))]);
    for (const route of this.element.querySelectorAll(".route")) {
      route.classList.toggle("in-play", tracks.includes(+route.dataset.route));
    }
    const band = (kind) => (track) => svg(`path.${kind}`, { d: this.track(track).path, "data-track": track });
    this.#under.replaceChildren(...offered.map(band("offered")), ...lit.map(band("lit")));
    this.#over.replaceChildren(
      ...trains.flatMap((stretch) => this.#cars(stretch)),
      ...(crow ? [this.#crow(...crow)] : []),
      this.#pin("start", from_city),
      this.#pin("goal", to_city),
      ...(pick ? this.#targets(ways, pick) : []),
    );
  }

  point(track) {
    for (const band of this.#under.children) band.classList.toggle("hinted", +band.dataset.track === track);
  }

  track(index) {
    const track = this.board.routes[index];
    return { ...track, color: track.route[2] };
  }

  /** Tracks from a city, each with where it leads. The two of a double that look alike share a `key`. */
  waysFrom(city, tracks) {
    return tracks.map((index) => {
      const { route, length, color } = this.track(index);
      const to = route[0] === city ? route[1] : route[0];
      const degrees = this.#degrees(this.#city(city), this.#city(to)) + 90;
      return { track: index, to, length, color, degrees, key: `${to} ${length} ${color}` };
    });
  }

  #city(name) {
    return this.board.cities.find((city) => city.name === name);
  }

  #degrees(from, to) {
    return (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  }

  /** The view only ever widens, so that the board does not jump about. */
  #frame(cities) {
    for (const name of cities) this.#seen.add(this.#city(name));
    const [[left, width], [top, height]] = ["x", "y"].map((axis) => {
      const places = [...this.#seen].map((city) => city[axis]);
      const least = Math.min(...places) - MARGINS[axis];
      return [least, Math.max(...places) + MARGINS[axis] - least];
    });
    this.element.setAttribute("viewBox", `${left} ${top} ${width} ${height}`);
  }

  #cars({ track, from_city, trains, color }) {
    const { path, length } = this.track(track);
    const line = svg("path", { d: path });
    const [whole, city] = [line.getTotalLength(), this.#city(from_city)];
    const away = (along) =>
      Math.hypot(...["x", "y"].map((axis) => line.getPointAtLength(along)[axis] - city[axis]));
    const backwards = away(whole) < away(0);
    const room = whole / length;
    return Array.from({ length: trains }, (_, place) => {
      const along = room * ((backwards ? length - 1 - place : place) + 0.5);
      const middle = line.getPointAtLength(along);
      const degrees = this.#degrees(middle, line.getPointAtLength(along + 1));
      // Turned no more than a quarter, so that a symbol is never upside down.
      const transform = `translate(${middle.x} ${middle.y}) rotate(${((degrees + 270) % 180) - 90})`;
      return car(color, Math.min(room - CAR_GAP, LONGEST_CAR), { transform });
    });
  }

  #crow(...names) {
    const [from, to] = names.map((name) => this.#city(name));
    const tip = Math.hypot(to.x - from.x, to.y - from.y) - 20;
    const transform = `translate(${from.x} ${from.y}) rotate(${this.#degrees(from, to)})`;
    return svg("path.crow", { transform, d: `M14-5H${tip - 24}v-11L${tip} 0l-24 16v-11H14z` });
  }

  #pin(kind, name) {
    const { x, y } = this.#city(name);
    const sign =
      kind === "goal" ? svg("path", { d: FLAG, transform: "scale(0.85)" }) : svg("circle", { r: 6 });
    return svg(`g.${kind}`, { transform: `translate(${x} ${y})` }, svg("circle.disc", { r: 17 }), sign);
  }

  /** Wide targets lie under narrow ones, so a near miss counts and each track of a double can be hit. */
  #targets(ways, pick) {
    const target = (track) => ({ "data-track": track, onclick: () => pick(track) });
    const along = (kind) =>
      ways.map(({ track }) => svg(kind, { d: this.track(track).path, ...target(track) }));
    const ends = ways.map(({ track, to }) =>
      svg("circle.target", { cx: this.#city(to).x, cy: this.#city(to).y, r: 24, ...target(track) }),
    );
    return [...along("path.target.wide"), ...ends.reverse(), ...along("path.target")];
  }
}

/** A large button for each way that looks different. */
export function wayChoices(stage, ways, pick) {
  const different = ways.filter((way, place) => ways.findIndex(({ key }) => key === way.key) === place);
  const one = ({ key, track, to, length, color, degrees }) => {
    const cars = Array.from({ length }, (_, place) =>
      car(color, 32, { transform: `translate(${35 * place})` }),
    );
    const train = svg("svg.train", { viewBox: `-18 -13 ${35 * Math.max(length, 6) + 1} 26` }, cars);
    const label = `${to}, ${plural(length, `${color} space`)}`;
    return stage.choice(key, [arrow(degrees), h("span", to, train)], () => pick(track), {
      "aria-label": label,
    });
  };
  return h("div.ways", different.map(one));
}

/** Gives a hint, on the board and among the buttons. */
export function pointToWay(stage, scene, ways, track) {
  const way = ways.find((one) => one.track === track);
  scene.point(track);
  stage.point(way.key, way.to);
}
