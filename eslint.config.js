import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-shadow": "error", "no-var": "error", "prefer-const": "error" } },
  // The module runs in browsers and in Node, so it gets the globals of neither.
  { files: ["src/bin/tilebase/export/web/table.js"], languageOptions: { globals: { TILEBASE_DATA: "readonly" } } },
  { files: ["src/bin/tilebase/export/web/{address,keys,page,presses,view}.js", "tests/web/*.js"], languageOptions: { globals: globals.browser } },
  { files: ["examples/browser_*.js"], languageOptions: { globals: globals.browser } },
  { files: ["js/src/*.js"], languageOptions: { globals: globals["shared-node-browser"] } },
  { files: ["js/page/*.js"], languageOptions: { globals: { ...globals.browser, TILEBASE_WORKER: "readonly" } } },
  { files: ["examples/*.mjs", "js/build.js", "tests/{web,wasm}/*.js"], languageOptions: { globals: globals.nodeBuiltin } },
];
