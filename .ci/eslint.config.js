import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target/", "**/node_modules/", ".ci/venv/"] },
  js.configs.recommended,
  { files: ["src/app/web/page/*.js", "tests/black_box/browser/*.mjs"], languageOptions: { globals: globals.browser } },
  { ignores: ["src/app/web/page/*.js"], languageOptions: { globals: globals.node } },
];
