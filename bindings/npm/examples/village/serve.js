// Serves the village to this machine: node serve.js VILLAGE.world [PORT]

import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname } from "node:path";

/** @type {Record<string, string>} */
const TYPES = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".wasm": "application/wasm" };

const [world, port = "8000"] = process.argv.slice(2);
if (!world) {
  console.error("usage: node serve.js VILLAGE.world [PORT]");
  process.exit(2);
}

const files = new Map([["/village.world", readFileSync(world)]]);
for (const [path, script] of [
  ["/", import.meta.url],
  ["/dramaturg/", import.meta.resolve("dramaturg")],
]) {
  for (const entry of readdirSync(new URL(".", script), { withFileTypes: true })) {
    if (entry.isFile()) files.set(path + entry.name, readFileSync(new URL(entry.name, script)));
  }
}

const server = createServer((request, response) => {
  const path = (request.url ?? "").split("?")[0].replace(/\/$/, "/index.html");
  const type = TYPES[extname(path)] ?? "application/octet-stream";
  response.writeHead(files.has(path) ? 200 : 404, { "content-type": type }).end(files.get(path));
});
server.listen(Number(port), "127.0.0.1", () => {
  console.log(`http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}/`);
});
