// Completes the site in a folder that already holds its WebAssembly and their licences: `node build/site.js DIR`.

import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

import esbuild from "esbuild";

import { startToolchain } from "../../bindings/toolchain/toolchain.js";
import { unpacked } from "../../web/src/lzma.js";
import { readManual } from "./manual.js";
import { pages } from "./pages.js";

/** @param {string} relative From playground/. */
const own = (relative) => fileURLToPath(new URL(`../${relative}`, import.meta.url));
const out = path.resolve(process.argv[2] ?? "");
/** @param {string} name */
const inSite = (name) => path.join(out, name);

/** @type {esbuild.Plugin} The studio's views are bundled as they are, but for the one module that knows of a server. */
const swapTransport = {
  name: "transport",
  setup: (build) =>
    build.onResolve({ filter: /\/transport\.js$/ }, ({ resolveDir, path: imported }) => {
      const isServed = path.resolve(resolveDir, imported) === own("../web/src/studio/transport.js");
      return isServed ? { path: own("src/studio/transport.js") } : undefined;
    }),
};

/** @satisfies {esbuild.BuildOptions} */
const OPTIONS = { bundle: true, minify: true, outdir: out, absWorkingDir: own("."), logLevel: "warning" };

const { metafile } = await esbuild.build({
  ...OPTIONS,
  entryPoints: [
    { in: "src/main.js", out: "main" },
    { in: "src/main.css", out: "main" },
    { in: "src/worker.js", out: "worker" },
    { in: "src/unpacking-worker.js", out: "unpacking-worker" },
    { in: "src/studio/studio.js", out: "studio" },
    { in: "../web/src/studio/studio.css", out: "studio" },
    { in: "src/studio/game.js", out: "game" },
    { in: "../web/src/page.css", out: "game" },
  ],
  format: "esm",
  metafile: true,
  plugins: [swapTransport],
});

const module = await unpacked(fs.readFileSync(inSite("unpacker.wasm")), fs.readFileSync(inSite("toolchain.wasm.lzma")));
const toolchain = await startToolchain(await WebAssembly.compile(module));
const wording = toolchain({ op: "wording" }).value;
// So that the game's frame can forbid every other address to a world's style sheet, even this site's.
const gameStyle = `data:text/css;charset=utf-8;base64,${fs.readFileSync(inSite("game.css"), "base64")}`;
fs.rmSync(inSite("game.css"));
for (const [name, html] of Object.entries(pages(wording, gameStyle))) fs.writeFileSync(inSite(name), html);
fs.writeFileSync(inSite("manual.json"), JSON.stringify(readManual(own(".."))));
fs.cpSync(own("../docs/images"), inSite("images"), { recursive: true });

const packages = Object.keys(metafile.inputs).flatMap(
  (input) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(input)?.[0] ?? [],
);
for (const folder of [...new Set(packages)].sort().map(own)) {
  const { name, version, license } = JSON.parse(fs.readFileSync(path.join(folder, "package.json"), "utf8"));
  const notices = fs.readdirSync(folder).filter((file) => /^licen[cs]e/i.test(file));
  const texts = notices.map((file) => fs.readFileSync(path.join(folder, file), "utf8"));
  fs.appendFileSync(
    inSite("THIRD-PARTY-LICENSES"),
    [`\n==== ${name} ${version} (${license}) ====`, ...texts].join("\n\n"),
  );
}

// Not whatever else the folder has gained since an earlier build.
const needed = [
  ...["index.html", "studio.html", "game.html", "manual.json"],
  ...["toolchain.wasm.lzma", "runtime.wasm.lzma", "unpacker.wasm"],
  ...Object.keys(metafile.outputs)
    .map((file) => path.basename(file))
    .filter((name) => name !== "game.css"),
  ...fs.readdirSync(own("../docs/images")).map((file) => `images/${file}`),
].sort();
const hash = createHash("sha256");
for (const file of needed) hash.update(fs.readFileSync(inSite(file)));
const release = JSON.stringify({ version: hash.digest("hex").slice(0, 16), files: needed });
await esbuild.build({ ...OPTIONS, entryPoints: ["src/service-worker.js"], define: { "globalThis.RELEASE": release } });

const code = needed
  .filter((file) => /\.(html|css|js|wasm|lzma)$/.test(file))
  .map((file) => fs.readFileSync(inSite(file)));
/** @param {Uint8Array[]} files */
const size = (files) => `${(files.reduce((sum, file) => sum + file.length, 0) / 1e6).toFixed(2)} MB`;
console.error(`Its code is ${size(code)}, or ${size(code.map((file) => gzipSync(file)))} if the server uses gzip.`);
