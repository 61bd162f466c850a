// A published page. The engine runs in a worker, so no story can freeze the page.

import { firstSeed } from "./player/seeds.js";
import { mountPlayer, showFailure } from "./player/player.js";
import { applySettings } from "./player/settings.js";
import { DramaturgError } from "./runtime.js";

/** @import { Transport } from "./player/types.js" */

/**
 * What `publish` writes into the page.
 * @typedef {{worker: string, runtime: string, world: string, pictures: [string, string][]}} Contents
 */

/**
 * @param {Contents} contents
 * @param {string} seed
 * @returns {Transport}
 */
function workerTransport({ worker: source, runtime, world, pictures }, seed) {
  const worker = new Worker(URL.createObjectURL(new Blob([source], { type: "text/javascript" })));
  const urls = new Map(pictures);
  /** @type {Promise<never>} */
  const crash = new Promise((_, reject) => {
    worker.addEventListener("error", () => reject(new Error("This browser could not run the story's engine.")));
  });
  worker.postMessage({ runtime, world, seed });

  /** @param {object} request */
  const ask = (request) =>
    new Promise((resolve, reject) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = ({ data: { ok, error } }) => {
        port1.close();
        if (error) reject(error.kind ? new DramaturgError(error) : new Error(error.message));
        else resolve(ok);
      };
      worker.postMessage(request, [port2]);
    });
  return { call: (request) => Promise.race([ask(request), crash]), pictureUrl: (path) => urls.get(path) };
}

try {
  applySettings();
  const contents = JSON.parse(document.getElementById("contents")?.textContent ?? "");
  const { seed, chosen } = firstSeed();
  await mountPlayer(document.body, workerTransport(contents, seed), { opening: chosen ? "seeded" : "new" });
} catch (error) {
  showFailure(document.body, error);
}
