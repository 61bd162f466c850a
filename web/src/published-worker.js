// Plays a published story. The first message holds the engine and the world; each later one is a
// request, with a port for its reply.

/** @param {string} base64 */
const bytesOf = (base64) => Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));

/** Reads what base85.rs writes. @param {string} text */
function fromBase85(text) {
  const groups = Math.ceil(text.length / 5);
  const bytes = new DataView(new ArrayBuffer(4 * groups));
  // A last group that is short is filled up with the highest digit.
  const digits = text.padEnd(5 * groups, "y");
  for (let group = 0; group < groups; group++) {
    let number = 0;
    for (let at = 5 * group; at < 5 * group + 5; at++) {
      const code = digits.charCodeAt(at);
      number = 85 * number + code - 35 - Number(code > 60) - Number(code > 92);
    }
    bytes.setUint32(4 * group, number);
  }
  return new Uint8Array(bytes.buffer, 0, text.length - groups);
}

/** @param {BufferSource} deflated */
function inflated(deflated) {
  // Not through a `Blob`, which WebKit cannot read in the worker of a page from `file://`.
  return new Response(new Response(deflated).body?.pipeThrough(new DecompressionStream("deflate"))).arrayBuffer();
}

/**
 * @param {{modules: [string, string], unpacker: string, runtime: string, world: string, seed: string}} contents
 *   `modules` are the addresses of runtime.js and lzma.js, since a worker cannot use the page's import map.
 * @returns {Promise<(request: object) => object>}
 */
async function openStory({ modules, unpacker, runtime, world, seed }) {
  /** @type {[typeof import("./runtime.js"), typeof import("./lzma.js")]} */
  const [{ DramaturgError, loadRuntime }, { unpacked }] = await Promise.all([import(modules[0]), import(modules[1])]);
  const engine = await loadRuntime(await unpacked(await inflated(bytesOf(unpacker)), fromBase85(runtime)));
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
