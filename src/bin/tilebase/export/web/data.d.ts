/** The table. `tilebase export` writes it into table.js, as JSON, in place of this name. */
declare const TILEBASE_DATA: {
  rows: number;
  columns: number;
  goal: number[];
  distances: string;
};

/** A board: its cells, row by row, with 0 for the blank, and how many make a row. */
interface Position {
  width: number;
  cells: readonly number[];
}

/** A way to the goal, as the blank's moves, and a length that no way is below. It is optimal if it has that length. */
interface Plan {
  path: string;
  lower: number;
}

/** Takes a plan, or null for an unsolvable board, and whether the search goes on for a better one. */
type Offer = (plan: Plan | null, goesOn: boolean) => void;

/** What the page asks of the table that `export` gives it, or of the engine. */
interface Backend {
  summary: string;
  /** The sizes that may be typed, in words. */
  typable: string;
  /** Why nothing can be played here, if that is so. */
  obstacle?: string;
  /** How many boards are at each distance, if a shuffle chooses a distance. Else it chooses a side among `sides`. */
  boardsAtDistance?: number[];
  sides?: number[];
  shuffle(choice: number): Position;
  goalOf(position: Position): readonly number[];
  /** Throws a `RangeError` with the cause, if the text is no board. */
  read(text: string): Position;
  /** Makes one offer or more, now or later, or tells `fail` why it can't. A further call outdates this one. */
  findPlans(position: Position, offer: Offer, fail: (cause: string) => void): void;
  /** Outdates the latest `findPlans`, where that may answer later. */
  dropSearch?(): void;
  /** The distance, where it can be had at once for any board. */
  distance?(cells: readonly number[]): number;
}
