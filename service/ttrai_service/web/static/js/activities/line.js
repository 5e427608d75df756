// Lay a line: choose a track, and then the colour of the trains for it.

import { h } from "../lib/dom.js";
import { PLAIN_COLORS } from "../parts/cards.js";
import { sayAlong } from "./saying.js";
import { pointToWay, wayChoices } from "./scene.js";
import { Trip } from "./trip.js";

const FORMS = [
  [false, "Any way"],
  [true, "Shortest way"],
];

export async function openLine(stage) {
  let shortest = false;
  let line;

  const trip = new Trip(stage, () => lay([]));
  const check = (steps, more) => trip.call("LayLine", { shortest, steps: steps.map(typed), ...more });

  async function lay(steps, tried) {
    line = await check(steps);
    if (tried !== undefined && turnedBack()) showColors(tried);
    else showWays();
  }

  async function chooseTrack(track) {
    line = await check(line.steps, { next_track: track });
    if (turnedBack()) showWays();
    else showColors(track);
  }

  const turnedBack = () => line.feedback.verdict === "try_again";
  const trains = () =>
    line.steps.map((step, place) => ({
      ...step,
      from_city: line.cities[place],
      trains: trip.scene.track(step.track).length,
    }));

  function showWays() {
    const { done, feedback, steps, hint } = line;
    const ways = trip.scene.waysFrom(line.cities.at(-1), line.choices);
    trip.scene.draw(line, { trains: trains(), ways, pick: stage.action(chooseTrack) });
    const onward = [
      stage.choice("next", "Another line", trip.another, { kind: "primary" }),
      h("a.button", { href: "#/try/way", onclick: () => sayAlong(line.cities) }, "Say where you went"),
    ];
    stage.show({
      feedback,
      done,
      question: !done && `Go from ${line.cities.at(-1)} to ${line.to_city}.`,
      choices: done ? onward : wayChoices(stage, ways, chooseTrack),
      hint: !done && (() => pointToWay(stage, trip.scene, ways, hint.track)),
      undo: steps.length > 0 && (() => lay(steps.slice(0, -1))),
      again: trip.another,
    });
  }

  function showColors(track) {
    const { color } = trip.scene.track(track);
    const example = PLAIN_COLORS.includes(color) ? color : PLAIN_COLORS[0];
    trip.scene.draw(line, { trains: trains(), lit: [track] });
    stage.show({
      feedback: turnedBack() ? line.feedback : null,
      question: example === color ? "Which colour matches?" : "Gray takes any colour. Pick one!",
      choices: stage.colorChoices(PLAIN_COLORS, (color) => lay([...line.steps, { track, color }], track)),
      hint: () => stage.point(example, example),
      undo: () => lay(line.steps),
      again: trip.another,
    });
  }

  stage.offerModes(FORMS, shortest, (chosen) => {
    shortest = chosen;
    return trip.restart();
  });
  await trip.open();
}

function typed({ track, color }) {
  return { track, color: `COLOR_${color.toUpperCase()}` };
}
