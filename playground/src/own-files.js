// Fetches the site's own files.

/** @param {string} name */
const failure = (name) => new Error(`\`${name}\` could not be loaded. Check the connection, and try again`);

/** @param {string} name */
export async function fetchOwn(name) {
  const response = await fetch(name).catch(() => undefined);
  if (!response?.ok) throw failure(name);
  return response;
}

/**
 * The WebAssembly comes packed, so that it is small whether or not the server compresses it.
 * @param {"toolchain" | "runtime"} name
 * @returns {Promise<Uint8Array<ArrayBuffer>>}
 */
export async function fetchModule(name) {
  const file = `${name}.wasm.lzma`;
  const parts = await Promise.all(["unpacker.wasm", file].map(async (each) => (await fetchOwn(each)).arrayBuffer()));
  const worker = new Worker("unpacking-worker.js");
  return new Promise((resolve, reject) => {
    worker.onmessage = ({ data: bytes }) => (bytes.length > 0 ? resolve(bytes) : reject(failure(file)));
    worker.onerror = () => reject(new Error("the browser could not start a worker"));
    worker.postMessage(parts, parts);
  }).finally(() => worker.terminate());
}
