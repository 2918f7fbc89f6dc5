import css from "@eslint/css";
import js from "@eslint/js";
import globals from "globals";

import cssRule from "./tasks/eslint/css.js";
import htmlRule, { parser, processor } from "./tasks/eslint/html.js";
import javascriptRule from "./tasks/eslint/javascript.js";

const oldest = { rules: { css: cssRule, html: htmlRule, javascript: javascriptRule } };

export default [
  { ignores: [".venv*/", "dist/"] },
  { plugins: { css, oldest } },
  {
    files: ["**/*.{js,mjs}"],
    rules: { ...js.configs.recommended.rules, eqeqeq: ["error", "smart"], "prefer-const": "error" },
  },
  { files: ["*.js", "tasks/**/*.{js,mjs}"], languageOptions: { globals: globals.node } },
  { files: ["{tests,benchmarks}/**/*.js"], languageOptions: { globals: globals.browser } },
  {
    files: ["src/**/*.{js,mjs}"],
    languageOptions: { ecmaVersion: 2022, globals: globals.browser },
    rules: { "oldest/javascript": ["error", "insecure"] },
  },
  {
    // The site is served over HTTPS, and parts of it run in workers.
    files: ["src/sawbones/site/**/*.{js,mjs}"],
    languageOptions: { globals: { ...globals.worker, ...globals.serviceworker } },
    rules: { "oldest/javascript": ["error", "secure"] },
  },
  {
    files: ["src/**/*.css"],
    language: "css/css",
    rules: {
      "css/no-empty-blocks": "error",
      "css/no-invalid-at-rules": "error",
      "css/no-invalid-named-grid-areas": "error",
      "css/no-invalid-properties": ["error", { allowUnknownVariables: true }],
      "oldest/css": "error",
    },
  },
  {
    files: ["src/**/*.html"],
    processor,
    languageOptions: { parser },
    rules: { "oldest/html": "error" },
  },
];
