// Builds dist/: the engine's WebAssembly as a module, and the page that plays any size.
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";

process.chdir(import.meta.dirname);
const WEB = "../src/bin/tilebase/export/web";

function buildEngine() {
  const flags = ["--profile=wasm", "--target=wasm32-unknown-unknown", "--manifest-path=../c/Cargo.toml"];
  const vectors = `target.wasm32-unknown-unknown.rustflags=["-Ctarget-feature=+simd128"]`;
  // With one kind of library to make, Cargo optimises across crates.
  const command = ["rustc", "--locked", "--crate-type=cdylib", "--message-format=json-render-diagnostics", "--config", vectors];
  // Otherwise the linker pads every address to five bytes.
  const linker = ["--", "-Clink-arg=--compress-relocations"];
  const messages = execFileSync("cargo", [...command, ...flags, ...linker], { encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });
  const files = messages.trim().split("\n").flatMap((message) => JSON.parse(message).filenames ?? []);
  return readFileSync(files.find((file) => file.endsWith(".wasm")));
}

/**
 * A module that gives the bytes. Base64 would hide their repeats from gzip, and cost a fifth more. So each of the commoner
 * bytes is one printable character, and each other is one of two escapes and such a character.
 */
function inlined(bytes) {
  const printable = Array.from({ length: 95 }, (_, code) => String.fromCharCode(32 + code)).filter((it) => !'"<\\'.includes(it));
  const [letters, counts] = [printable.slice(0, -2), new Array(256).fill(0)];
  bytes.forEach((byte) => counts[byte]++);
  const common = [...counts.keys()].sort((byte, other) => counts[other] - counts[byte]);
  const codes = ["", ...printable.slice(-2)].flatMap((escape) => letters.map((letter) => escape + letter));
  const codeOf = new Map(common.map((byte, place) => [byte, codes[place]]));
  // The escapes are the last two characters of ASCII, and each picks a page of the table.
  const table = new Array(3 * 128).fill(0);
  codeOf.forEach((code, byte) => (table[128 * (code.length > 1 ? code.charCodeAt(0) - 124 : 0) + code.at(-1).charCodeAt(0)] = byte));
  return `export function bytes() {
  const text = "${Array.from(bytes, (byte) => codeOf.get(byte)).join("")}";
  const table = [${table}];
  let at = 0;
  return new Uint8Array(${bytes.length}).map(() => {
    const code = text.charCodeAt(at++);
    return table[code > 124 ? 128 * (code - 124) + text.charCodeAt(at++) : code];
  });
}
`;
}

/** Joins modules into one script, as `tilebase export` does. */
function joined(...files) {
  return files.map((file) => readFileSync(file, "utf8").replace(/^import .*\n|^export /gm, "")).join("");
}

function buildPage() {
  const worker = joined("src/arguments.js", "src/engine.js", "page/worker.js");
  const script = joined(
    "dist/inlined.js",
    "src/arguments.js",
    "src/engine.js",
    ...["mistakes", "searches", "backend"].map((name) => `page/${name}.js`),
    ...["moves", "plans", "game", "session", "words", "view", "address", "keys", "presses", "page"].map((name) => `${WEB}/${name}.js`),
  ).replace("TILEBASE_WORKER", () => JSON.stringify(worker));
  return readFileSync(`${WEB}/page.html`, "utf8")
    .replace(`<link rel="stylesheet" href="page.css">`, () => `<style>\n${readFileSync(`${WEB}/page.css`, "utf8")}</style>`)
    .replace(`<script type="module" src="page.js"></script>`, () => `<script type="module">\n${script}</script>`);
}

mkdirSync("dist", { recursive: true });
writeFileSync("dist/inlined.js", inlined(buildEngine()));
writeFileSync("dist/puzzle.html", buildPage());
for (const licence of ["LICENSE-APACHE", "LICENSE-MIT"]) copyFileSync(`../${licence}`, licence);
