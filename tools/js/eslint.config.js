import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["**/vendor/"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: { "no-unused-vars": ["error", { argsIgnorePattern: "^_" }] },
  },
  { files: ["tests/emulator/**"], languageOptions: { globals: globals.node } },
  { files: ["host/foundry/**"], rules: { "no-undef": "off" } }, // tsc knows Foundry's globals
];
