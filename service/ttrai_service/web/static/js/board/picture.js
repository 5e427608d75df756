// The board. The server draws it, and this adds what answers to the pointer: zoom, clicks and lights.

import { button, h, svg, whenReleased } from "../lib/dom.js";
import { justChanged } from "../lib/haste.js";
import { Mirror } from "../lib/mirror.js";
import { typedPair, typedRoute } from "../lib/typed.js";
import { sameRoute } from "./atlas.js";

const ZOOM_STEP = 1.6;
const MAX_ZOOM = ZOOM_STEP ** 3;
const REACH_PIXELS = 20;
const POINTS_ALONG_TRACK = [0.1, 0.3, 0.5, 0.7, 0.9];

export function parsePicture(text) {
  return document.adoptNode(new DOMParser().parseFromString(text, "image/svg+xml").documentElement);
}

export class BoardPicture {
  #viewport = h("div.viewport", { "data-acts": true, onclick: (event) => this.#click(event) });
  #ticketLines = svg("g.overlay");
  #overlay = svg("g.overlay");
  #zoom = 1;
  #lights = {};

  element = h(
    "div.picture",
    this.#viewport,
    h(
      "div.zoom",
      button("+", () => this.#zoomBy(ZOOM_STEP), { "aria-label": "Zoom in" }),
      button("−", () => this.#zoomBy(1 / ZOOM_STEP), { "aria-label": "Zoom out" }),
    ),
  );

  #drawing = new Mirror(
    "Map/DrawPosition",
    this.element,
    (reply) => whenReleased(this.#viewport, () => this.#hang(reply.svg)),
    "The board could not be drawn, so it is out of date. Trying again…",
  );

  constructor(atlas, onRoute, onCity) {
    Object.assign(this, { atlas, onRoute, onCity });
    this.#hang(atlas.svg);
  }

  /** Has the server draw the board again, if anything on it has changed. */
  draw({ map, rules, players }, tickets, plan = [], threats = []) {
    const owners = players.map(({ name, routes, stations }) => ({ name, routes, stations }));
    const request = {
      position: { json: { map, rules, players: owners, to_move: players[0].name } },
      tickets: { tickets: tickets.map(typedPair) },
      plan: plan.map(typedRoute),
      threats: threats.map(typedRoute),
      legend: false,
    };
    return this.#drawing.want(request);
  }

  /**
   * Changes any of: `claimable` and `recent` (routes), `marks` ({move, label, kind}), `lit` (tickets to
   * join by a line), `waiting` (the cities of unfinished tickets) and `citiesActive`.
   */
  light(changes) {
    const {
      claimable = [],
      recent = [],
      marks = [],
      lit = [],
      waiting = [],
    } = Object.assign(this.#lights, changes);
    for (const group of this.#groups()) {
      const { route } = this.#track(group);
      const among = (routes) => routes.some((one) => sameRoute(one, route));
      const open = !group.matches("[data-owner], .closed");
      group.classList.toggle("claimable", open && among(claimable));
      group.classList.toggle("recent", "owner" in group.dataset && among(recent));
      const mark = open && marks.find(({ move }) => move.claim && sameRoute(move.claim, route));
      group.dataset.mark = mark?.kind ?? "";
    }
    for (const city of this.#viewport.querySelectorAll(".city")) {
      city.classList.toggle("waiting", waiting.includes(city.dataset.city));
    }
    this.#viewport.classList.toggle("cities-active", Boolean(this.#lights.citiesActive));
    this.#ticketLines.replaceChildren(...lit.map((ticket) => this.#ticketLine(ticket)));
    this.#overlay.replaceChildren(...this.#pins(marks));
  }

  #hang(text) {
    const picture = parsePicture(text);
    picture.querySelector(".cities").before(this.#ticketLines); // So that a ring hides no name.
    picture.append(this.#overlay);
    const { scrollLeft, scrollTop } = this.#viewport;
    this.#viewport.replaceChildren(picture);
    this.#viewport.scrollTo(scrollLeft, scrollTop);
    const { width, height } = picture.viewBox.baseVal;
    this.element.style.setProperty("--shape", `${width} / ${height}`);
    this.light({});
    if (this.element.isConnected) justChanged(this.element.closest(".table"));
  }

  #groups() {
    return [...this.#viewport.querySelectorAll(".route")];
  }

  #track(group) {
    return this.atlas.routes[group.dataset.route];
  }

  #ticketLine(ticket) {
    const ring = (r) => (name) => svg("circle", { cx: this.atlas.city(name).x, cy: this.atlas.city(name).y, r });
    const { starts, ends } = this.atlas.ticket(ticket);
    if (ends) return svg("g.ticket-line", starts.map(ring(25)), ends.flatMap(({ cities }) => cities).map(ring(18)));
    const [from, to] = ticket.map((name) => this.atlas.city(name));
    const bend = [(from.x + to.x) / 2, (from.y + to.y) / 2 - Math.abs(from.x - to.x) / 8];
    const d = `M${from.x} ${from.y}Q${bend} ${to.x} ${to.y}`;
    return svg("g.ticket-line", svg("path.edge", { d }), svg("path", { d }), ticket.map(ring(25)));
  }

  /** Marks that fall on one spot stand side by side. */
  #pins(marks) {
    const spots = [];
    return marks.flatMap(({ move, label, kind }) => {
      const group = move.claim && this.#groups().find((one) => sameRoute(this.#track(one).route, move.claim));
      const spot = group ? pointAlong(group, 0.5) : move.station && this.atlas.city(move.station);
      if (!spot) return [];
      const shift = 40 * spots.filter(({ x, y }) => Math.hypot(x - spot.x, y - spot.y) < 30).length;
      spots.push(spot);
      const place = { transform: `translate(${spot.x + shift} ${spot.y})`, "data-kind": kind };
      return svg("g.pin", place, svg("circle", { r: 20 }), svg("text", { dy: "0.35em" }, label));
    });
  }

  #click(event) {
    const city = this.#lights.citiesActive && event.target.closest(".city");
    if (city) return this.onCity(city.dataset.city);
    const group = event.target.closest(".route") ?? this.#nearest(event);
    if (group) return this.onRoute(this.#track(group), group.dataset.owner);
  }

  /** A track is narrower than a finger, so a near miss counts. */
  #nearest({ clientX, clientY }) {
    const toScreen = this.#viewport.firstChild.getScreenCTM();
    const distance = (group) => {
      const points = POINTS_ALONG_TRACK.map((share) => pointAlong(group, share).matrixTransform(toScreen));
      return Math.min(...points.map(({ x, y }) => Math.hypot(x - clientX, y - clientY)));
    };
    const [[gap, group]] = this.#groups()
      .map((one) => [distance(one), one])
      .sort(([a], [b]) => a - b);
    return gap <= REACH_PIXELS ? group : null;
  }

  #zoomBy(factor) {
    const view = this.#viewport;
    const zoom = Math.min(MAX_ZOOM, Math.max(1, this.#zoom * factor));
    const keepCentre = (scroll, size) => ((scroll + size / 2) * zoom) / this.#zoom - size / 2;
    const scroll = [
      keepCentre(view.scrollLeft, view.clientWidth),
      keepCentre(view.scrollTop, view.clientHeight),
    ];
    this.#zoom = zoom;
    view.style.setProperty("--zoom", zoom);
    view.scrollTo(...scroll);
  }
}

function pointAlong(group, share) {
  const track = group.querySelector(".track");
  return track.getPointAtLength(share * track.getTotalLength());
}
