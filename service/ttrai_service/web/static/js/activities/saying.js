// Say where you are going: each leg's heading, and the states and provinces on it.

import { h } from "../lib/dom.js";
import { arrow } from "./art.js";
import { Trip } from "./trip.js";

const IN_WORDS = { N: "north", E: "east", S: "south", W: "west" };
const inWords = (heading) => [...heading].map((letter) => IN_WORDS[letter]).join("-");

let lineLaid = null;

/** Makes the next visit ask about this line, and not the shortest way. */
export function sayAlong(cities) {
  lineLaid = cities;
}

export async function openSaying(stage) {
  let along;

  const trip = new Trip(stage, () => {
    along = lineLaid && { cities: lineLaid, from_city: "", to_city: "" };
    lineLaid = null;
    return answer([]);
  });

  async function answer(answers) {
    const way = await trip.call("SayWay", { ...along, answers });
    const { question, feedback, done, hint } = way;
    const say = (choice) => answer([...way.answers, choice]);
    const isHeading = question?.kind === "heading";
    trip.scene.draw(way, { lit: way.tracks, crow: question && [question.from_city, question.to_city] });
    stage.show({
      feedback,
      done,
      question: done ? `You got to ${way.to_city}!` : ask(question),
      choices: done
        ? stage.choice("next", "Another trip", trip.another, { kind: "primary" })
        : (isHeading ? compass : regions)(stage, question, say),
      hint: !done && (() => stage.point(hint, isHeading ? inWords(hint) : hint)),
      undo: way.answers.length > 0 && (() => answer(way.answers.slice(0, -1))),
      again: trip.another,
    });
  }

  await trip.open();
}

function ask({ kind, from_city, to_city, named }) {
  if (kind === "heading") return `Which way from ${from_city} to ${to_city}?`;
  return named.length ? `What comes after ${named.at(-1)}?` : `Where is ${from_city}?`;
}

function compass(stage, { choices }, say) {
  const point = (heading, place) =>
    stage.choice(heading, [arrow((360 * place) / choices.length), heading], () => say(heading), {
      "aria-label": inWords(heading),
      "data-heading": heading,
    });
  return h("div.compass", choices.map(point));
}

function regions(stage, { choices }, say) {
  return choices.map((region) => stage.choice(region, region, () => say(region)));
}
