// Plays a published story. The first message holds the engine and the world; each later one is a
// request, with a port for its reply.

/** @param {string} base64 */
async function unpack(base64) {
  const packed = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  // Not through a `Blob`, which WebKit cannot read in the worker of a page from `file://`.
  const stream = new Response(packed).body?.pipeThrough(new DecompressionStream("deflate"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/**
 * @param {{loader: string, runtime: string, world: string, seed: string}} contents
 *   `loader` is the address of runtime.js, since a worker cannot use the page's import map.
 * @returns {Promise<(request: object) => object>}
 */
async function openStory({ loader, runtime, world, seed }) {
  /** @type {typeof import("./runtime.js")} */
  const { DramaturgError, loadRuntime } = await import(loader);
  const engine = await loadRuntime(await unpack(runtime));
  const reader = engine.openReader(engine.openWorld(await unpack(world)), BigInt(seed));
  return (request) => {
    try {
      return { ok: engine.call(reader, request) };
    } catch (error) {
      if (error instanceof DramaturgError) return { error: { kind: error.kind, message: error.message } };
      throw error;
    }
  };
}

self.onmessage = ({ data: contents }) => {
  const opened = openStory(contents);
  self.onmessage = async ({ data: request, ports: [port] }) => {
    port?.postMessage(await opened.then((answer) => answer(request)).catch((error) => ({ crash: String(error) })));
  };
};
