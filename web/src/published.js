// A published page. The engine runs in a worker, so no story can freeze the page.

import { firstSeed } from "#web/player/seeds.js";
import { mountPlayer, showFailure } from "#web/player/player.js";
import { applySettings } from "#web/player/settings.js";
import { OutOfReach } from "#web/player/transport.js";
import { say } from "#web/player/wording.js";
import { DramaturgError } from "#web/runtime.js";

/** @import { Transport } from "./player/transport.js" */

/**
 * What `publish` writes into the page.
 * @typedef {{unpacker: string, runtime: string, world: string, pictures: [string, string][]}} Contents
 */

/**
 * @param {Contents} contents
 * @param {string} seed
 * @returns {Transport}
 */
function workerTransport({ unpacker, runtime, world, pictures }, seed) {
  const worker = new Worker(import.meta.resolve("#web/published-worker.js"));
  const urls = new Map(pictures);
  /** @type {Promise<never>} */
  const failure = new Promise((_, reject) => {
    worker.addEventListener("error", () => reject(new OutOfReach(say("page.no_worker"))));
  });
  const modules = ["#web/runtime.js", "#web/lzma.js"].map((name) => import.meta.resolve(name));
  worker.postMessage({ modules, unpacker, runtime, world, seed });

  /** @type {(request: object) => Promise<any>} */
  const ask = (request) =>
    new Promise((resolve, reject) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = ({ data: { ok, error, crash } }) => {
        port1.close();
        if (crash) reject(new OutOfReach(say("page.crash", { cause: crash })));
        else if (error) reject(new DramaturgError(error));
        else resolve(ok);
      };
      worker.postMessage(request, [port2]);
    });
  return { call: (request) => Promise.race([ask(request), failure]), pictureUrl: (path) => urls.get(path) };
}

try {
  applySettings();
  const contents = JSON.parse(document.getElementById("contents")?.textContent ?? "");
  const { seed, chosen } = firstSeed();
  await mountPlayer(document.body, workerTransport(contents, seed), { opening: chosen ? "seeded" : "new" });
} catch (error) {
  showFailure(document.body, error);
}
