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
 * A module that gives the bytes. Base64 would hide their repeats from gzip, and cost a fifth more. So each byte is a
 * character, shifted so that the common small ones are printable, and the rest are escaped to keep the module ASCII.
 */
function inlined(bytes) {
  const shift = 48;
  const escaped = (character) => `%${character.charCodeAt(0).toString(16).padStart(2, "0")}`;
  const text = bytes.map((byte) => byte + shift).toString("latin1").replace(/[^ -~]|["%<\\]/g, escaped);
  return `export function bytes() {
  const text = unescape("${text}");
  return new Uint8Array(text.length).map((_, index) => text.charCodeAt(index) - ${shift});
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
