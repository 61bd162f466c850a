// Brings in what the package shares with the rest of the project, before it is compiled and packed.

import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, rmSync } from "node:fs";

rmSync("dist", { recursive: true, force: true });
mkdirSync("dist");
execFileSync("cargo", ["xtask", "runtime", "--out", "dist/dramaturg.wasm"], { stdio: "inherit" });
execFileSync("cargo", ["xtask", "notices", "dramaturg-wasm", "--out", "dist/THIRD-PARTY-LICENSES"], {
  stdio: "inherit",
});
copyFileSync("../../web/src/runtime.js", "src/runtime.js");
for (const licence of ["LICENSE-APACHE", "LICENSE-MIT"]) copyFileSync(`../../${licence}`, `dist/${licence}`);
