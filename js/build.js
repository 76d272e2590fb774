// Builds dist/: the engine as WebAssembly, the same bytes as a module, and the page that plays any size.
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
    "page/backend.js",
    ...["game", "words", "view", "presses", "page"].map((name) => `${WEB}/${name}.js`),
  ).replace("TILEBASE_WORKER", () => JSON.stringify(worker));
  return readFileSync(`${WEB}/page.html`, "utf8")
    .replace(`<link rel="stylesheet" href="page.css">`, () => `<style>\n${readFileSync(`${WEB}/page.css`, "utf8")}</style>`)
    .replace(`<script type="module" src="page.js"></script>`, () => `<script type="module">\n${script}</script>`);
}

const engine = buildEngine();
mkdirSync("dist", { recursive: true });
writeFileSync("dist/tilebase.wasm", engine);
writeFileSync(
  "dist/inlined.js",
  `export const bytes = () => Uint8Array.from(atob("${engine.toString("base64")}"), (byte) => byte.charCodeAt(0));\n`,
);
writeFileSync("dist/puzzle.html", buildPage());
for (const licence of ["LICENSE-APACHE", "LICENSE-MIT"]) copyFileSync(`../${licence}`, licence);
