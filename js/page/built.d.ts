/** The source of page/worker.js with what it imports. The build writes it, as JSON, in place of this name. */
declare const TILEBASE_WORKER: string;

declare module "*/dist/inlined.js" {
  export function bytes(): Uint8Array<ArrayBuffer>;
}
