// What the screens need to know of each game. They hold no rules and no branches by game.

import { BoardEditor } from "./board/editor.js";
import { readOutlook } from "./board/outlook.js";
import { boardScoreSheet } from "./board/scores.js";
import * as boardScribe from "./board/scribe.js";
import { BoardTable } from "./board/table.js";
import { PileEditor } from "./pile/editor.js";
import { pileScoreSheet } from "./pile/scores.js";
import * as pileScribe from "./pile/scribe.js";
import { PileTable } from "./pile/table.js";

export const GAMES = {
  board: {
    title: "Board game",
    blurb: "Claim routes and complete tickets.",
    Table: BoardTable,
    Editor: BoardEditor,
    scribe: boardScribe,
    scoreSheet: boardScoreSheet,
    readOutlook,
  },
  pile: {
    title: "Pile game",
    blurb: "Shed your cards. Lowest score wins.",
    Table: PileTable,
    Editor: PileEditor,
    scribe: pileScribe,
    scoreSheet: pileScoreSheet,
  },
};
