// Brings in what the package shares with the rest of the project, before it is compiled and packed.

import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, rmSync } from "node:fs";

rmSync("dist", { recursive: true, force: true });
mkdirSync("dist");
const xtask = (...args) => execFileSync("cargo", ["xtask", ...args], { stdio: "inherit" });
xtask("runtime", "--out", "dist/dramaturg.wasm");
xtask("compiler", "--out", "dist/compiler.wasm");
xtask("notices", "dramaturg-wasm", "dramaturg-project", "--out", "dist/THIRD-PARTY-LICENSES");
copyFileSync("../../web/src/runtime.js", "src/runtime.js");
copyFileSync("../toolchain/toolchain.js", "src/toolchain.js");
for (const licence of ["LICENSE-APACHE", "LICENSE-MIT"]) copyFileSync(`../../${licence}`, `dist/${licence}`);
