// A progress report, as panels. Its figures are points of the final margin, lost in a game.

import { button, h, panel } from "../lib/dom.js";
import { capital, LEVELS, percent, plural, signed } from "../lib/words.js";

const HABITS_SHOWN = 4;
const RESULTS = { 0: "lost", 1: "won" };

function figure({ points, error }) {
  return signed(points, 1).replace("+", "") + (Number.isFinite(error) ? ` ±${error.toFixed(1)}` : "");
}

function wholePoints(points) {
  return signed(points).replace("+", "");
}

/** Rows of {label, points, error, own}, on one scale. */
function bars(rows) {
  const most = Math.max(1, ...rows.map(({ points }) => points));
  const row = (one) =>
    h(
      "li",
      { "aria-current": one.own },
      h("span", one.label),
      h("span.bar", h("span", { style: `width: ${percent(Math.max(0, one.points) / most, 1)}` })),
      h("span", figure(one)),
    );
  return h("ul.bars", rows.map(row));
}

/** A column for each game. One whose moves came out ahead of the coach's hangs below the line. */
function columns(games) {
  const all = games.map(({ points }) => points);
  const [top, bottom] = [Math.max(1, ...all), Math.min(0, ...all)];
  const share = (points) => percent(points / (top - bottom), 1);
  const column = ({ name, points }) =>
    h("span", {
      style: `margin-top: calc(var(--height) * ${(top - Math.max(points, 0)) / (top - bottom)}); height: ${share(Math.abs(points))}`,
      title: `${name}: ${wholePoints(points)}`,
    });
  return h(
    "figure.trend",
    h(
      "div",
      { role: "img", "aria-label": `Points lost in each game: ${all.map(wholePoints).join(", ")}` },
      h("small", wholePoints(top)),
      h("small", { style: `top: ${share(top)}` }, "0"),
      games.map(column),
    ),
    h("figcaption.quiet", "Points lost in each game, oldest first. Lower is better."),
  );
}

/** `opener(example)` gives a function that shows it on the board, if its game is still here. */
function habitPanel({ habits, games }, opener) {
  const example = (one) =>
    h(
      "li",
      h("span", h("b", `${one.game}, move ${one.label}: `), `${one.played}; better to ${one.better}.`),
      opener(one) && button("Show", opener(one), { kind: "small", "aria-label": `Show move ${one.label}` }),
    );
  const habit = (one, rank) => [
    h("h3", `${rank + 1}. ${one.text}`),
    h("p", `${figure(one)} points a game, in ${one.games} of ${plural(games.length, "game")}.`),
    h("ul.rows", one.examples.map(example)),
  ];
  return panel(
    "Habits",
    habits.slice(0, HABITS_SHOWN).map(habit),
    !habits.length && h("p", "No habit stands out from chance yet."),
  );
}

function gamePanel(games, forget) {
  const row = ({ id, name, result, points, errors, luck }) => {
    const facts = [
      Number.isFinite(result) && (RESULTS[result] ?? "shared the win"),
      `points lost: ${wholePoints(points)}`,
      plural(errors, "error"),
      `luck: ${signed(100 * luck)}%`,
    ];
    return h(
      "li",
      h("span", h("b", name), h("small", capital(facts.filter(Boolean).join(" · ")))),
      button("×", () => forget(id), { kind: "close", "aria-label": `Forget ${name}` }),
    );
  };
  const list = h("ul.rows", games.toReversed().map(row));
  return panel("Games", h("details", h("summary", `${plural(games.length, "game")}, the latest first`), list));
}

export function reportPanels(report, opener, forget) {
  const levels = report.levels.map((one, place) => ({ ...one, label: `${place + 1} ${LEVELS[place]}` }));
  const ranked = [{ ...report.lost, label: "You", own: true }, ...levels].sort((a, b) => a.points - b.points);
  const topics = report.topics.map((one) => ({ ...one, label: capital(one.topic.replaceAll("_", " ")) }));
  return [
    panel("Progress", h("p", report.summary), report.games.length > 1 && columns(report.games)),
    habitPanel(report, opener),
    panel("Where the points go", bars(topics), h("p.quiet", "Points a game. Each ± is a 95% interval.")),
    panel("Beside the levels", bars(ranked), h("p.quiet", "What each would have lost in your positions.")),
    gamePanel(report.games, forget),
  ];
}
