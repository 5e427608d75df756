// The topics of a guide, in words. A row is {label, note, words, figure}, and perhaps `tickets` or `cities`.

import { pairWords } from "../board/atlas.js";
import { h } from "../lib/dom.js";
import { capital, percent, plural, signed } from "../lib/words.js";
import { chip } from "../parts/cards.js";

const ORDINALS = ["First", "Second", "Third", "Fourth", "Fifth", "Sixth"];
const LEAD = "in points ahead of the average rival at the end";

function hasInterval({ low }) {
  return Number.isFinite(low);
}

/** For an interval that is as wide on both sides. */
function spread(figure, write) {
  return hasInterval(figure) ? `± ${write((figure.high - figure.low) / 2)}` : "(too few games)";
}

/** A loss is shown as what it costs, so it needs no sign. */
function effectRow({ points, wins }, label, note, more, write = signed) {
  const inPercent = (share) => (100 * share).toFixed();
  const winning = hasInterval(wins) && `${write(100 * wins.value)} ${spread(wins, inPercent)}% to win`;
  const words = [h("b", write(points.value, 1)), ` ${spread(points, (x) => x.toFixed(1))}`, h("small", winning)];
  return { label, note, words, figure: points, ...more };
}

function unsigned(number, digits) {
  return signed(number, digits).replace("+", "");
}

function ticketRows({ tickets }) {
  const faces = new Map(tickets.filter(({ worth }) => worth).map((one) => [pairWords(one.ticket), one]));
  return [...faces].map(([label, { ticket, points, worth }]) => {
    const note = `${ticket.length === 1 ? "from " : ""}${plural(points, "point")}`;
    return effectRow(worth, label, note, { tickets: [ticket] });
  });
}

function pairRows({ pairs }) {
  return pairs.filter(({ worth }) => worth).map(({ tickets, worth }) => {
    const lines = tickets.map((ticket) => h("span.line", pairWords(ticket)));
    return effectRow(worth, lines, "", { tickets });
  });
}

function firstRows({ routes }) {
  return routes
    .filter(({ early }) => early.value > 0)
    .map(({ cities, claimed, early }) => {
      const range = hasInterval(early) ? `${percent(early.low)} to ${percent(early.high)}` : "too few games";
      const words = [h("b", percent(early.value)), h("small", range)];
      const note = `claimed in ${percent(claimed.value)} of games`;
      return { label: pairWords(cities), note, words, figure: early, cities };
    });
}

/** By the low end of the interval, so that luck tops no list. */
function lossRows({ routes }) {
  return routes
    .filter(({ loss }) => loss && hasInterval(loss.points))
    .sort((a, b) => b.loss.points.low - a.loss.points.low)
    .map(({ cities, length, loss }) =>
      effectRow(loss, pairWords(cities), plural(length, "train"), { cities }, unsigned),
    );
}

function colorRows({ colors }) {
  const twoPlaces = (count) => count.toFixed(2);
  return colors.map(({ color, taken, spent }) => ({
    label: [chip(color), " ", capital(color)],
    note: `${twoPlaces(spent.value)} ${spread(spent, twoPlaces)} spent`,
    words: [h("b", twoPlaces(taken.value)), ` ${spread(taken, twoPlaces)}`],
    figure: taken,
  }));
}

function drawRows({ draws }) {
  return draws
    .filter(({ worth }) => hasInterval(worth.points))
    .map(({ tickets_finished, wide_network, most_trains, least_trains, worth }) => {
      const label = `Tickets ${tickets_finished ? "done" : "not done"}${wide_network ? ", wide network" : ""}`;
      return effectRow(worth, label, `trains left: ${most_trains} to ${least_trains}`);
    });
}

export const TOPICS = {
  tickets: {
    tab: "Tickets",
    title: "Opening tickets",
    about: `What keeping each gains over another ticket dealt with it, ${LEAD}.`,
    rows: ticketRows,
  },
  pairs: {
    tab: "Pairs",
    title: "The best and worst pairs",
    about: `What starting with these two gains over an ordinary start, ${LEAD}.`,
    rows: pairRows,
  },
  first: {
    tab: "Go first",
    title: "Routes that go first",
    about: "How often each is among the first quarter of a game's claims.",
    rows: firstRows,
  },
  losses: {
    tab: "Blocks",
    title: "Routes that hurt most to lose",
    about:
      `What it costs to find each taken just as you go to claim it, ${LEAD}. ` +
      "The surest come first, and those seldom claimed are left out.",
    rows: lossRows,
  },
  colors: {
    tab: "Colours",
    title: "Colours in demand",
    about: "How many of each a player takes face up in a game.",
    rows: colorRows,
  },
  draws: {
    tab: "More tickets",
    title: "When drawing more tickets pays",
    about:
      `What a draw gains over the best other move, ${LEAD}. The trains are those of whoever has fewest. ` +
      "A wide network already joins a tenth of the tickets that you do not hold.",
    rows: drawRows,
  },
  seats: {
    tab: "Seats",
    title: "What each seat is worth",
    about: `The same hands played from every seat, ${LEAD}.`,
    rows: ({ seats }) => seats.map(({ seat, worth }) => effectRow(worth, `${ORDINALS[seat]} to play`, "")),
  },
};
