// The toolchain in a worker, where no world can freeze the page.

import { Refusal } from "../../bindings/toolchain/toolchain.js";
import { fetchModule } from "./own-files.js";

/** @import { File, Reply } from "../../bindings/toolchain/toolchain.js" */
/** @import { Files } from "./projects/project.js" */

export { Refusal };

/** The worker was stopped, or has crashed. The next request starts another, which holds nothing. */
export class Stopped extends Error {}

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiling;

function compiled() {
  compiling ??= fetchModule("toolchain").then((bytes) => WebAssembly.compile(bytes));
  compiling.catch(() => (compiling = undefined));
  return compiling;
}

export class Toolchain {
  /** @type {Promise<Worker> | undefined} */
  #worker;
  /** @type {{resolve: (reply: Reply) => void, reject: (error: Error) => void}[]} In the order of their replies. */
  #waiting = [];
  /** @type {Files} What the worker holds. */
  #held = new Map();
  /** When the request that is being answered was taken up. */
  #since = 0;

  /** For how many milliseconds the worker has been at one request. */
  get busyFor() {
    return this.#waiting.length > 0 ? performance.now() - this.#since : 0;
  }

  get isRunning() {
    return this.#worker !== undefined;
  }

  /**
   * @param {{op: string} & Record<string, unknown>} request
   * @param {File[]} files
   * @returns {Promise<Reply>}
   */
  call(request, files = []) {
    if (this.#waiting.length === 0) this.#since = this.#worker ? performance.now() : Infinity;
    const worker = (this.#worker ??= this.#start());
    worker.then(
      (started) => started.postMessage({ request, files }),
      (error) => worker === this.#worker && this.stop(error.message),
    );
    return new Promise((resolve, reject) => this.#waiting.push({ resolve, reject }));
  }

  /**
   * Has the worker hold these files, by sending those that differ.
   * @param {Files} files
   */
  hold(files) {
    if (files === this.#held) return this;
    const removed = [...this.#held.keys()].filter((path) => !files.has(path));
    const changed = [...files].filter(([path, file]) => this.#held.get(path)?.key !== file.key);
    this.#held = files;
    /** @type {File[]} */
    const contents = changed.map(([path, { content }]) => [path, content]);
    // If the worker stops, the request that needs the files fails too.
    this.call({ op: "change", removed }, contents).catch(() => {});
    return this;
  }

  stop(reason = "the work was stopped") {
    this.#worker?.then(
      (worker) => worker.terminate(),
      () => {},
    );
    [this.#worker, this.#held] = [undefined, new Map()];
    for (const { reject } of this.#waiting.splice(0)) reject(new Stopped(reason));
  }

  #start() {
    const starting = compiled().then((module) => {
      const worker = new Worker("worker.js");
      worker.postMessage(module);
      this.#since = performance.now();
      worker.onerror = () => starting === this.#worker && this.stop("the browser could not start a worker");
      worker.onmessage = ({ data: { reply, refusal, crash } }) => {
        if (starting !== this.#worker) return;
        if (crash) return this.stop(`the toolchain crashed (${crash})`);
        this.#since = performance.now();
        const next = this.#waiting.shift();
        if (reply) next?.resolve(reply);
        else next?.reject(new Refusal(refusal));
      };
      return worker;
    });
    return starting;
  }
}

/**
 * Does one job in a worker of its own, which no story can hold up.
 * @template Result
 * @param {(toolchain: Toolchain) => Promise<Result>} job
 */
export async function inNewWorker(job) {
  const toolchain = new Toolchain();
  return job(toolchain).finally(() => toolchain.stop());
}
