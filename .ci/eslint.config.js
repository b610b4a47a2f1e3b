import js from "@eslint/js";
import globals from "globals";

const IN_PAGE = "src/app/check/games/browser/script/*.js";

export default [
  { ignores: ["target/", "**/node_modules/", ".ci/venv/"] },
  js.configs.recommended,
  { files: ["src/app/web/page/*.js", "tests/black_box/browser/*.mjs"], languageOptions: { globals: globals.browser } },
  { files: [IN_PAGE], languageOptions: { globals: globals.browser, sourceType: "script" } },
  { ignores: ["src/app/web/page/*.js", IN_PAGE], languageOptions: { globals: globals.node } },
];
