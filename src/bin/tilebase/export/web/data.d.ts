/** The table. `tilebase export` writes it into table.js, as JSON, in place of this name. */
declare const TILEBASE_DATA: {
  rows: number;
  columns: number;
  goal: number[];
  distances: string;
};
