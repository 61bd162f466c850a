// The installed package in a real browser, as plain modules, and where a development server would put them.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { basename } from "node:path";
import { test } from "node:test";
import * as inNode from "dramaturg";
import { newPage } from "./chromium.js";

const PACKAGE = "/node_modules/dramaturg/dist";

async function tell({ Story, World }, compiled) {
  const story = new Story(await World.fromBytes(new Uint8Array(compiled)), 7);
  story.setControl("Ada", "random");
  while (story.advance().step !== "ended");
  return story.save();
}

test("a browser tells the story that Node does", async (t) => {
  const server = createServer(async (request, response) => {
    const name = basename(request.url);
    // Scripts are in every folder and the engine in one. All else is the front page, as from a development server.
    const isThere = name.endsWith(".js") || request.url === `${PACKAGE}/dramaturg.wasm`;
    const file = isThere ? await readFile(new URL(name, import.meta.resolve("dramaturg"))) : "<!doctype html>";
    response.writeHead(200, { "content-type": name.endsWith(".js") ? "text/javascript" : "text/html" }).end(file);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close());

  const compiled = [...(await readFile(`${process.env.WORLDS}/ferry.world`))];
  const page = await newPage(t);
  await page.goto(`http://127.0.0.1:${server.address().port}/`);
  const tellFrom = (folder) => page.evaluate(`import("${folder}/index.js").then((it) => (${tell})(it, [${compiled}]))`);
  const save = await tell(inNode, compiled);
  assert.equal(await tellFrom(PACKAGE), save);
  assert.equal(await tellFrom("/node_modules/.vite/deps"), save);
  await assert.rejects(tellFrom("/elsewhere"), /not WebAssembly.*optimizeDeps.*\{ wasm \}/);
});
