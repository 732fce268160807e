// Copies the page's libraries, with their licences, from node_modules to static/vendor.
// With --check it only compares, and fails if a copy differs.

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";

const VENDOR = new URL("../../host/rolltray/web/static/vendor/", import.meta.url);
const MODULES = new URL("node_modules/", import.meta.url);

// What an import calls it: our name for it, its package, and its ES module there.
const LIBRARIES = {
  preact: ["preact", "preact", "dist/preact.module.js"],
  "preact/hooks": ["hooks", "preact", "hooks/dist/hooks.module.js"],
  "@preact/signals": ["signals", "@preact/signals", "dist/signals.module.js"],
  "@preact/signals-core": ["signals-core", "@preact/signals-core", "dist/signals-core.module.js"],
  htm: ["htm", "htm", "dist/htm.module.js"],
};

const read = (path) => readFileSync(new URL(path, MODULES), "utf8");

// A browser needs a path in each import. An import map would be an inline script, which the page's policy forbids.
const withPaths = (code) => code.replace(/from"([^"]+)"/g, (_, name) => `from"./${LIBRARIES[name][0]}.js"`);

const files = Object.entries(LIBRARIES).flatMap(([imported, [name, folder, path]]) => {
  const { version } = JSON.parse(read(`${folder}/package.json`));
  const code = withPaths(read(`${folder}/${path}`)).replace(/\/\/# sourceMappingURL=.*/, "").trim();
  return [
    [`${name}.js`, `// ${imported} ${version}. Its licence is in ${name}.LICENSE.txt.\n${code}\n`],
    [`${name}.d.ts`, `export ${name === "htm" ? "{ default }" : "*"} from "${imported}";\n`],
    [`${name}.LICENSE.txt`, read(`${folder}/LICENSE`)],
  ];
});

mkdirSync(VENDOR, { recursive: true });
for (const [name, text] of files) {
  const path = new URL(name, VENDOR);
  if (!process.argv.includes("--check")) writeFileSync(path, text);
  else if (readFileSync(path, "utf8") !== text) throw new Error(`vendor/${name} is out of date: run "npm --prefix tools/js run vendor".`);
}
