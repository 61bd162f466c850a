// Puts our licences beside the bundle, and those of the libraries inside it.

import { copyFileSync, readFileSync, readdirSync, writeFileSync } from "node:fs";

for (const licence of ["LICENSE-APACHE", "LICENSE-MIT"]) copyFileSync(`../../${licence}`, `dist/${licence}`);

/** @type {{ packages: Record<string, { version: string, license: string, dev?: boolean }> }} */
const { packages } = JSON.parse(readFileSync("package-lock.json", "utf8"));
const notices = ["This extension is built with these libraries."];
for (const [folder, { version, license, dev }] of Object.entries(packages)) {
  if (folder === "" || dev) continue;
  notices.push(`==== ${folder.split("node_modules/").pop()} ${version} (${license}) ====`);
  for (const file of readdirSync(folder).filter((name) => /licen[cs]e|notice/i.test(name))) {
    notices.push(readFileSync(`${folder}/${file}`, "utf8").trimEnd());
  }
}
writeFileSync("dist/THIRD-PARTY-LICENSES", `${notices.join("\n\n")}\n`);
