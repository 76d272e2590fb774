/** Rows of tiles, or all the tiles in one array, with 0 for the blank. A flat board is square unless `size` is given. */
export type Board = ArrayLike<number> | ArrayLike<ArrayLike<number>>;

/** Cells in rows, or all in one array. */
type Cells<Cell> = ArrayLike<Cell> | ArrayLike<ArrayLike<Cell>>;

export interface Options {
  /**
   * A board, or a name. The default is "standard": 1, 2, 3 and so on, with the blank last. A cell with "?" may hold any
   * tile that the goal does not name, or the blank if that is not named.
   */
  goal?: Cells<number | "?"> | "standard" | "blank-first" | "snail";
  /** Rows and columns, each from 2 to 100, such as "3x5". */
  size?: string;
  /** "stm", the default, counts each tile that slides. "mtm" counts a slide of several tiles in one line as one move. */
  metric?: "stm" | "mtm";
  /**
   * Tiles whose homes share a label may stand in for each other. It is a label for each cell of the goal, with 0 at the
   * blank, or "rows", "columns", "fringe", "split-fringe", "diagonals" or "checkerboard".
   */
  alike?: string | Cells<number | string>;
}

/** A number of moves, or the least and the most, both included. */
export type Level = number | readonly [least: number, most: number];

export interface ShuffleOptions extends Pick<Options, "goal" | "size"> {
  /** A whole number of up to 64 bits. It gives the board that `tilebase sample` draws. */
  seed?: number | bigint;
  /**
   * The length of the board's shortest solution. Up to 10 cells, that is any that there is. On 4x4, the least is at most
   * 65. On other sizes over 12 cells, the most is at most 37. 12 cells have no such draw.
   */
  distance?: Level;
  /** In place of a distance, at any size: this many random moves from the goal, none of which undoes the one before. */
  walk?: Level;
}

export interface Solution {
  /** The blank's moves, as the letters u, d, l and r. */
  path: string;
  /** The tile that each letter slides. */
  tiles: number[];
  /** No solution is shorter. If this is the path's length, the path is optimal. */
  lower: number;
  /** If a `metric` was given, the path's length in it. */
  length?: number;
}

/**
 * Whether the board can reach the goal. It takes no search.
 * @throws {TypeError | RangeError} With the cause, for a bad board or option. So do the other functions.
 */
export function solvable(board: Board, options?: Options): boolean;

/** A flat board: by default a "3x3", uniform over the solvable ones but the goal. */
export function shuffle(options?: ShuffleOptions): number[];

/**
 * A solution, or null if there is none.
 *
 * An effort from 0 to 9 gives a short one at any size, and `timeLimit` the best that this machine finds in so many
 * milliseconds. With neither it is the first optimal one, for every board of up to 16 cells and any board near its goal.
 * Other boards then throw a `RangeError` that has the bound `lower`.
 */
export function solve(board: Board, options?: Options & { effort?: number; timeLimit?: number }): Solution | null;

/**
 * The tile to slide next, or null at the goal. It is quick at any size, and following hints always reaches the goal.
 * @throws {RangeError} If the board is unsolvable.
 */
export function hint(board: Board, options?: Options): number | null;
