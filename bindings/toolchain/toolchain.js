// Calls the WebAssembly toolchain. It needs no DOM, so it runs in a page, in a worker and in Node.

/** @typedef {[path: string, content: string | Uint8Array]} File */
/** @typedef {{value: any, files: [path: string, bytes: Uint8Array<ArrayBuffer>][]}} Reply */

/**
 * What `src/lib.rs` exports.
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {(length: number) => number} dramaturg_input
 * @property {() => number} dramaturg_call
 * @property {() => number} dramaturg_output
 */

/** The toolchain has understood, and has said no. After any other error its instance must not be used again. */
export class Refusal extends Error {}

const NEW_LINE = 10;

/**
 * Starts an instance, which holds the files of one project.
 * @param {WebAssembly.Module} module
 * @returns {Promise<(request: object, files?: File[]) => Reply>}
 */
export async function startToolchain(module) {
  const { exports } = await WebAssembly.instantiate(module);
  const wasm = /** @type {Exports} */ (/** @type {unknown} */ (exports));
  const encoder = new TextEncoder();
  /** @type {(address: number, length: number) => Uint8Array<ArrayBuffer>} */
  const bytesAt = (address, length) => new Uint8Array(wasm.memory.buffer, address >>> 0, length >>> 0);
  // JSON would carry half a surrogate pair as an escape, which is no text to Rust.
  /** @type {(key: string, value: unknown) => unknown} */
  const wellFormed = (_, value) => (typeof value === "string" ? value.replace(/\p{Cs}/gu, "\ufffd") : value);

  return (request, files = []) => {
    const bodies = files.map(([, content]) => (typeof content === "string" ? encoder.encode(content) : content));
    const listed = files.map(([path], at) => [path, bodies[at]?.length]);
    const parts = [encoder.encode(`${JSON.stringify({ request, files: listed }, wellFormed)}\n`), ...bodies];
    let address = wasm.dramaturg_input(parts.reduce((sum, part) => sum + part.length, 0));
    for (const part of parts) {
      bytesAt(address, part.length).set(part);
      address += part.length;
    }

    const length = wasm.dramaturg_call();
    const output = bytesAt(wasm.dramaturg_output(), length);
    let end = output.indexOf(NEW_LINE) + 1;
    /** @type {{value: any, refusal?: string, files: [string, number][]}} */
    const reply = JSON.parse(new TextDecoder().decode(output.subarray(0, end)));
    if (reply.refusal !== undefined) throw new Refusal(reply.refusal);
    return { value: reply.value, files: reply.files.map(([path, size]) => [path, output.slice(end, (end += size))]) };
  };
}
