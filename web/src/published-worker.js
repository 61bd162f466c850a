// Plays a published story. The first message holds the engine and the world; each later one is a
// request, with a port for its reply.

/**
 * What `bindings/unpacker` exports.
 * @typedef {{memory: WebAssembly.Memory, buffer: (length: number) => number, unpack: () => number}} Unpacker
 */

/** @param {string} base64 */
const bytesOf = (base64) => Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));

/**
 * @param {BufferSource} unpacker Deflated.
 * @param {Uint8Array} packed In LZMA.
 */
async function unpacked(unpacker, packed) {
  // Not through a `Blob`, which WebKit cannot read in the worker of a page from `file://`.
  const stream = new Response(unpacker).body?.pipeThrough(new DecompressionStream("deflate"));
  const { instance } = await WebAssembly.instantiate(await new Response(stream).arrayBuffer());
  const { memory, buffer, unpack } = /** @type {Unpacker} */ (/** @type {unknown} */ (instance.exports));
  /** @param {number} length */
  const view = (length) => {
    // First, since growing the memory replaces its buffer.
    const address = buffer(length);
    return new Uint8Array(memory.buffer, address, length);
  };
  view(packed.length).set(packed);
  return view(unpack());
}

/**
 * @param {{loader: string, unpacker: string, runtime: string, world: string, seed: string}} contents
 *   `loader` is the address of runtime.js, since a worker cannot use the page's import map.
 * @returns {Promise<(request: object) => object>}
 */
async function openStory({ loader, unpacker, runtime, world, seed }) {
  /** @type {typeof import("./runtime.js")} */
  const { DramaturgError, loadRuntime } = await import(loader);
  const engine = await loadRuntime(await unpacked(bytesOf(unpacker), bytesOf(runtime)));
  const reader = engine.openReader(engine.openWorld(bytesOf(world)), BigInt(seed));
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
