// What the screens need to know of each game. They hold no rules and no branches by game.

import { BoardEditor } from "./board/editor.js";
import { readOutlook } from "./board/outlook.js";
import { boardScoreSheet } from "./board/scores.js";
import { BoardTable } from "./board/table.js";
import { mapTitle } from "./lib/words.js";
import { PileEditor } from "./pile/editor.js";
import { pileScoreSheet } from "./pile/scores.js";
import { PileTable } from "./pile/table.js";

export const GAMES = {
  board: {
    title: "Board game",
    blurb: "Claim routes and complete tickets.",
    Table: BoardTable,
    Editor: BoardEditor,
    scoreSheet: boardScoreSheet,
    readOutlook,
  },
  pile: {
    title: "Pile game",
    blurb: "Shed your cards. Lowest score wins.",
    Table: PileTable,
    Editor: PileEditor,
    scoreSheet: pileScoreSheet,
  },
};

/** A built-in map's title, or else the game's. */
export function gameTitle({ game, map }) {
  return typeof map === "string" ? mapTitle(map) : GAMES[game].title;
}
