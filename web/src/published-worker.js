// Plays a published story. The first message holds the engine and the world; each later one is a
// request, with a port for its reply.

import { DramaturgError, loadRuntime } from "./runtime.js";

/** @param {string} base64 */
async function unpack(base64) {
  const packed = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/**
 * @param {{runtime: string, world: string, seed: string}} contents
 * @returns {Promise<(request: object) => unknown>}
 */
async function openStory({ runtime, world, seed }) {
  const engine = await loadRuntime(await unpack(runtime));
  const reader = engine.openReader(engine.openWorld(await unpack(world)), BigInt(seed));
  return (request) => engine.call(reader, request);
}

/** @param {unknown} error */
function asFailure(error) {
  if (error instanceof DramaturgError) return { kind: error.kind, message: error.message };
  return { message: `The story's engine has stopped (${error}).` };
}

self.onmessage = ({ data: contents }) => {
  const opened = openStory(contents);
  self.onmessage = async ({ data: request, ports: [port] }) => {
    try {
      port?.postMessage({ ok: (await opened)(request) });
    } catch (error) {
      port?.postMessage({ error: asFailure(error) });
    }
  };
};
