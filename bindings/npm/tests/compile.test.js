// The entry point that compiles.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Story, World } from "dramaturg";
import { CompileError, compile } from "dramaturg/compile";

const WORLD = 'world "Café" { protagonist Zoë; picture "art/door.png" }';
const CAST = `stage Hall { }
actor Zoë { location Hall }
on once_upon_a_time { text "The door opens." }`;

test("the files of a world compile to one that plays", async () => {
  const files = {
    "world.drama": WORLD,
    "parts/cast.drama": Buffer.from(`\ufeff${CAST}`, "utf16le"),
    "art/door.png": "",
  };
  const { bytes, warnings } = await compile(files);
  const world = await World.fromBytes(bytes);
  assert.deepEqual([world.title, world.picture, warnings], ["Café", "art/door.png", []]);
  assert.equal(new Story(world, 1).advance().text, "The door opens.");
});

test("errors are thrown with their places", async () => {
  const error = await compile(`${CAST}\nworld "Café" { protagonist Zoe }`).catch((thrown) => thrown);
  assert.ok(error instanceof CompileError);
  const [{ code, file, line, column }] = error.diagnostics;
  assert.deepEqual([code, file, line, column], ["unknown-name", "world.drama", 4, 28]);
  assert.match(error.message, /did you mean `Zoë`/);
  await assert.rejects(compile({ "world.drama": 7 }), TypeError);
});

test("the entry point that plays does not reach the compiler", () => {
  const reached = new Set([import.meta.resolve("dramaturg")]);
  for (const url of reached) {
    const source = url.endsWith(".js") ? readFileSync(new URL(url), "utf8") : "";
    for (const [, path] of source.matchAll(/"(\.\/\w+\.(?:js|wasm))"/g)) reached.add(new URL(path, url).href);
  }
  const names = [...reached].map((url) => url.split("/").at(-1));
  assert.ok(names.includes("dramaturg.wasm"));
  assert.deepEqual(
    names.filter((name) => /compile|toolchain/.test(name)),
    [],
  );
});
