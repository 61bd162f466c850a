// Unpacks LZMA, which browsers cannot.

/** @typedef {{memory: WebAssembly.Memory, buffer: (length: number) => number, unpack: () => number}} Exports */

/**
 * Gives no bytes if the file is damaged.
 * @param {BufferSource} unpacker The module that `bindings/unpacker` is built to.
 * @param {Uint8Array} packed A `.lzma` file.
 */
export async function unpacked(unpacker, packed) {
  const { instance } = await WebAssembly.instantiate(unpacker);
  const { memory, buffer, unpack } = /** @type {Exports} */ (/** @type {unknown} */ (instance.exports));
  /** @param {number} length */
  const view = (length) => {
    // First, since growing the memory replaces its buffer.
    const address = buffer(length);
    return new Uint8Array(memory.buffer, address, length);
  };
  view(packed.length).set(packed);
  return view(unpack());
}
