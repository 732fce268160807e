// Checks host/foundry with tsc, against the published types of each Foundry that it is for.
//
// The types are fetched alone. As a dependency they would bring some forty packages, three of them
// from GitHub, for parts of Foundry that the module does not use.

import { execFileSync, spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const PACKAGE = "@league-of-foundry-developers/foundry-vtt-types";
const SHA256 = {
  "12.331.5": "068053c07edfe981b20fe59e9aac0daec4c00a0374dfc394861097a29e8cbce2",
  "13.345.1": "a7408059ae909c00d25a2c9da62b2151bc9c4660357052d4b65b077afcf91403",
};
const OPTIONS = "--allowJs --checkJs --noEmit --strict --skipLibCheck --target es2023 --module esnext --moduleResolution bundler";
const path = (relative) => fileURLToPath(new URL(relative, import.meta.url));

/** They import themselves by the name fvtt-types, so they are unpacked as a package of that name. */
function typesOf(version) {
  const cwd = path(`../../.tools/foundry-types/${version}`);
  const unpacked = join(cwd, "node_modules/fvtt-types");
  if (!existsSync(unpacked)) {
    mkdirSync(join(cwd, "node_modules"), { recursive: true });
    const archive = execFileSync("npm", ["pack", "--loglevel=error", `${PACKAGE}@${version}`], { cwd, encoding: "utf8" }).trim();
    const digest = createHash("sha256").update(readFileSync(join(cwd, archive))).digest("hex");
    if (digest !== SHA256[version]) throw new Error(`${archive} has the SHA-256 ${digest}, and not the one that is locked.`);
    execFileSync("tar", ["xzf", archive], { cwd });
    renameSync(join(cwd, "package"), unpacked);
  }
  return join(unpacked, "src/index.d.mts");
}

const folder = path("../../host/foundry");
const files = readdirSync(folder).filter((name) => /\.[jt]s$/.test(name)).map((name) => join(folder, name));
for (const version of Object.keys(SHA256)) {
  // Each takes several seconds, so they run side by side, and not at all if nothing has changed.
  const remembered = ["--incremental", "--tsBuildInfoFile", path(`../../.tools/foundry-types/${version}/checked.json`)];
  const command = [path("node_modules/typescript/bin/tsc"), ...OPTIONS.split(" "), ...remembered, typesOf(version), ...files];
  spawn(process.execPath, command, { stdio: "inherit" }).on("close", (status) => {
    if (status === 0) return;
    console.error(`The module does not fit the types of Foundry ${version}.`);
    process.exitCode = 1;
  });
}
