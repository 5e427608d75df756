// A stand-in for your frontend: a small game with its own board, state and rules. It knows nothing of ttrai.

const COLORS = ["red", "orange", "yellow", "green", "blue", "purple", "black", "white"] as const;
export type Card = (typeof COLORS)[number] | "locomotive";
export type Ticket = { from: string; to: string; points: number };
export type Track = { from: string; to: string; length: number; color: Card | "gray" };
export type Player = { name: string; trains: number; hand: Card[]; tracks: Track[]; tickets: Ticket[] };
export type Action =
  { kind: "draw" } | { kind: "take"; slot: number } | { kind: "claim"; track: Track; cards: Card[] };

export const TRAINS = 12;
export const TRACKS: Track[] = [
  { from: "Lisboa", to: "Porto", length: 2, color: "gray" },
  { from: "Lisboa", to: "Porto", length: 2, color: "gray" },
  { from: "Lisboa", to: "Faro", length: 2, color: "yellow" },
  { from: "Lisboa", to: "Madrid", length: 3, color: "purple" },
  { from: "Porto", to: "León", length: 2, color: "green" },
  { from: "Porto", to: "Madrid", length: 3, color: "orange" },
  { from: "Faro", to: "Sevilla", length: 1, color: "gray" },
  { from: "Sevilla", to: "Madrid", length: 3, color: "red" },
  { from: "Sevilla", to: "Madrid", length: 3, color: "black" },
  { from: "Sevilla", to: "València", length: 3, color: "white" },
  { from: "León", to: "Madrid", length: 2, color: "blue" },
  { from: "León", to: "Bilbao", length: 2, color: "white" },
  { from: "Bilbao", to: "Madrid", length: 2, color: "gray" },
  { from: "Bilbao", to: "València", length: 3, color: "green" },
  { from: "Madrid", to: "València", length: 2, color: "yellow" },
];
export const TICKETS: Ticket[] = [
  { from: "Lisboa", to: "Bilbao", points: 5 },
  { from: "Faro", to: "León", points: 6 },
  { from: "Porto", to: "València", points: 5 },
  { from: "Sevilla", to: "Bilbao", points: 5 },
];

export class Game {
  deck = shuffled(COLORS.flatMap((color) => copies(color, 12)).concat(copies("locomotive", 14)));
  discards: Card[] = [];
  row = this.deck.splice(0, 5);
  players: Player[];
  turn = 0;
  cardsDrawn = 0;
  /** Set once the final round has begun. */
  turnsLeft?: number;

  constructor(names: string[]) {
    const tickets = shuffled(TICKETS);
    this.players = names.map((name) => ({
      name,
      trains: TRAINS,
      hand: this.deck.splice(0, 4),
      tracks: [],
      tickets: tickets.splice(0, 2),
    }));
  }

  get mover(): Player {
    return this.players[this.turn % this.players.length];
  }

  /** This game is too short to use up the deck, so there is always a card to draw. */
  actions(): Action[] {
    const draws: Action[] = [
      { kind: "draw" },
      ...this.row.map((_, slot) => ({ kind: "take" as const, slot })),
    ];
    return this.cardsDrawn ? draws : [...TRACKS.flatMap((track) => this.claims(track)), ...draws];
  }

  play(action: Action): void {
    const { mover } = this;
    if (action.kind === "claim") {
      for (const card of action.cards) this.discards.push(...mover.hand.splice(mover.hand.indexOf(card), 1));
      mover.tracks.push(action.track);
      mover.trains -= action.track.length;
    } else {
      const top = this.deck.splice(0, 1);
      mover.hand.push(...(action.kind === "take" ? this.row.splice(action.slot, 1, ...top) : top));
      if (++this.cardsDrawn < 2) return;
    }
    this.cardsDrawn = 0;
    this.turn++;
    if (this.turnsLeft !== undefined) this.turnsLeft--;
    else if (mover.trains <= 2) this.turnsLeft = this.players.length;
  }

  /** One for each colour that could pay, with as few locomotives as will do. */
  private claims(track: Track): Action[] {
    const { hand, trains, tracks } = this.mover;
    const taken = this.players.some((player) => player.tracks.includes(track));
    const ownsTwin = tracks.some(({ from, to }) => from === track.from && to === track.to);
    if (taken || ownsTwin || track.length > trains) return [];
    const held = (color: Card) => hand.filter((card) => card === color);
    return (track.color === "gray" ? COLORS : [track.color])
      .map((color) => [...held(color), ...held("locomotive")].slice(0, track.length))
      .filter((cards) => cards.length === track.length)
      .map((cards) => ({ kind: "claim", track, cards }));
  }
}

function copies(card: Card, count: number): Card[] {
  return Array(count).fill(card);
}

function shuffled<T>(items: T[]): T[] {
  const left = [...items];
  return items.flatMap(() => left.splice(Math.floor(Math.random() * left.length), 1));
}
