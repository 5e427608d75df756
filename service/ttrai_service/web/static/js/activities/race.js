// The race, against a friend at the same screen or a bot.

import { h } from "../lib/dom.js";
import { wagon } from "./art.js";
import { pointToWay, wayChoices } from "./scene.js";
import { Trip } from "./trip.js";

const FRIEND = "friend";
const RIVALS = [
  ["easy", "Easy robot"],
  ["best", "Clever robot"],
  [FRIEND, "A friend"],
];
const BOT_RACER = "Red";
/** Long enough to see that the robot's train is a turn of its own. */
const BOT_PAUSE_MS = 450;

export async function openRace(stage) {
  let [rival] = RIVALS[0];
  let race, legShown, undone;

  const trip = new Trip(stage, async () => {
    undone = [];
    await goTo([], 0);
  });
  const legOver = () => race.legs.length > legShown + 1 || race.winners.length > 0;
  const botToMove = () => rival !== FRIEND && race.to_move === BOT_RACER && !legOver();
  const suggest = async (bot) => (await trip.call("Race", { turns: race.turns, bot })).suggestion;

  async function goTo(turns, leg = legShown) {
    race = await trip.call("Race", { turns });
    legShown = leg;
    show();
    if (!botToMove()) return;
    const [track] = await Promise.all([suggest(rival), pause()]);
    await goTo([...race.turns, track]);
  }

  async function lay(track) {
    undone.push([race.turns, legShown]);
    await goTo([...race.turns, track]);
  }

  function show() {
    const leg = race.legs[legShown];
    const trains = leg.racers.flatMap(({ name, stretches }) =>
      stretches.map((stretch) => ({ ...stretch, color: name.toLowerCase() })),
    );
    const tools = { undo: undone.length > 0 && (() => goTo(...undone.pop())), again: trip.another };
    const feedback = { message: tally(leg) };
    if (legOver()) {
      trip.scene.draw(race, { trains });
      const done = legShown === race.legs.length - 1;
      const next = done
        ? stage.choice("next", "Race again", trip.another, { kind: "primary" })
        : stage.choice("next", `Now ${race.legs[1].starter} starts`, () => goTo(race.turns, 1), {
            kind: "primary",
          });
      return stage.show({
        feedback,
        question: [legResult(leg), done && matchResult(race)],
        done,
        choices: next,
        ...tools,
      });
    }
    const mover = leg.racers.find(({ name }) => name === race.to_move);
    const mine = !botToMove();
    const ways = mine ? trip.scene.waysFrom(mover.city, race.choices) : [];
    const fork = ways.length > 1;
    const layOne = mine && (() => lay(race.choices[0]));
    trip.scene.draw(race, { trains, ways, pick: stage.action(lay) });
    stage.show({
      feedback,
      question: fork ? `${mover.name}, which way to ${race.to_city}?` : `${mover.name}'s turn`,
      choices: fork
        ? wayChoices(stage, ways, lay)
        : stage.choice("lay", [wagon(mover.name.toLowerCase()), "Lay a train"], layOne, {
            kind: "primary",
            "aria-label": "Lay a train",
          }),
      hint: fork && (async () => pointToWay(stage, trip.scene, ways, await suggest("best"))),
      ...tools,
    });
  }

  stage.offerModes(RIVALS, rival, (chosen) => {
    rival = chosen;
    return trip.restart();
  });
  await trip.open();
}

function pause() {
  const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
  return new Promise((resolve) => setTimeout(resolve, still ? 0 : BOT_PAUSE_MS));
}

function tally({ racers, sections }) {
  const one = ({ name, stranded }, seat) =>
    h("span", wagon(name.toLowerCase()), `${sections[seat]}`, stranded && h("small", "no way left"));
  return h("span.trains-laid", racers.map(one));
}

function legResult({ winner }) {
  return winner ? `${winner} got there first! ` : "Nobody got there. ";
}

function matchResult({ winners }) {
  return winners.length > 1
    ? "You share the match. Well raced!"
    : `${winners[0]} wins the match. Well raced!`;
}
