// A plain file server for the site in $SITE, on loopback and below a folder, as a shared host would have it.

import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";

import { inCheckout } from "../../web/tests/program.js";

export const SITE = process.env.SITE ?? inCheckout("target/site");
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };

export async function hostSite() {
  const requests = [];
  const server = http.createServer((request, response) => {
    const { pathname } = new URL(request.url, "http://site");
    requests.push(pathname);
    const file = path.join(SITE, pathname.replace("/playground/", "") || "index.html");
    if (!pathname.startsWith("/playground/") || !fs.existsSync(file)) return response.writeHead(404).end();
    response.setHeader("content-type", TYPES[path.extname(file)] ?? "application/octet-stream");
    fs.createReadStream(file).pipe(response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const stop = () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${server.address().port}/playground/`, requests, stop };
}
