// Loads the WebAssembly engine. It needs no DOM, so it runs in a page, in a worker and in Node.

/**
 * What `bindings/wasm` exports. Each function but the first two and the last gives the length of a reply.
 * @typedef {object} EngineExports
 * @property {WebAssembly.Memory} memory
 * @property {(length: number) => number} dramaturg_input
 * @property {() => number} dramaturg_output
 * @property {() => number} dramaturg_open_world
 * @property {(world: number, seed: bigint) => number} dramaturg_open_story
 * @property {(world: number, seed: bigint) => number} dramaturg_open_reader
 * @property {(handle: number) => number} dramaturg_call
 * @property {(handle: number) => number} dramaturg_clone
 * @property {(handle: number) => void} dramaturg_close
 */

/** A request that the engine refused. The story is as it was before. */
export class DramaturgError extends Error {
  /** @param {{kind: string, message: string}} failure */
  constructor({ kind, message }) {
    super(message);
    this.name = "DramaturgError";
    /** Such as `unknown`, `invalid` or `unreadable`. */
    this.kind = kind;
  }
}

/**
 * The value in a reply.
 * @param {string} reply
 * @returns {any}
 * @throws {DramaturgError}
 */
export function unwrapReply(reply) {
  const { ok, error } = JSON.parse(reply);
  if (error) throw new DramaturgError(error);
  return ok;
}

/** One instance of the engine. It holds any number of worlds and stories, each known by a handle. */
export class Runtime {
  #engine;

  /** @param {WebAssembly.Instance} instance */
  constructor(instance) {
    this.#engine = /** @type {EngineExports} */ (/** @type {unknown} */ (instance.exports));
  }

  /**
   * @param {Uint8Array} bytes A compiled world.
   * @returns {number}
   */
  openWorld(bytes) {
    this.#write(bytes);
    return this.#read(this.#engine.dramaturg_open_world());
  }

  /**
   * Starts a story that answers the whole protocol.
   * @param {number} world
   * @param {bigint} seed
   * @returns {number}
   */
  openStory(world, seed) {
    return this.#read(this.#engine.dramaturg_open_story(world, seed));
  }

  /**
   * Starts a story that answers only the web player's requests.
   * @param {number} world
   * @param {bigint} seed
   * @returns {number}
   */
  openReader(world, seed) {
    return this.#read(this.#engine.dramaturg_open_reader(world, seed));
  }

  /**
   * @param {number} handle
   * @param {object} request
   * @returns {any}
   */
  call(handle, request) {
    this.#write(new TextEncoder().encode(JSON.stringify(request)));
    return this.#read(this.#engine.dramaturg_call(handle));
  }

  /**
   * @param {number} handle
   * @returns {number}
   */
  clone(handle) {
    return this.#read(this.#engine.dramaturg_clone(handle));
  }

  /** @param {number} handle */
  close(handle) {
    this.#engine.dramaturg_close(handle);
  }

  /** @param {Uint8Array} bytes */
  #write(bytes) {
    this.#bytesAt(this.#engine.dramaturg_input(bytes.length), bytes.length).set(bytes);
  }

  /** @param {number} length */
  #read(length) {
    return unwrapReply(new TextDecoder().decode(this.#bytesAt(this.#engine.dramaturg_output(), length)));
  }

  /**
   * The buffer is fetched each time, since it is replaced when memory grows. Numbers arrive as signed.
   * @param {number} address
   * @param {number} length
   */
  #bytesAt(address, length) {
    return new Uint8Array(this.#engine.memory.buffer, address >>> 0, length >>> 0);
  }
}

/**
 * @param {BufferSource | WebAssembly.Module} wasm
 * @returns {Promise<Runtime>}
 */
export async function loadRuntime(wasm) {
  const module = wasm instanceof WebAssembly.Module ? wasm : await WebAssembly.compile(wasm);
  return new Runtime(await WebAssembly.instantiate(module));
}
