import { ownModule } from "./modules.js";
import { startToolchain } from "./toolchain.js";

/** A fault in a world, as `dramaturg check --format json` gives it. */
export interface Diagnostic {
  severity: "error" | "warning";
  /** A stable name for this kind of fault, such as `unknown-name`. */
  code: string;
  message: string;
  /** What to do about it. */
  help: string | null;
  file: string;
  /** From 1. */
  line: number;
  /** In characters, from 1. */
  column: number;
}

/** The world has errors. The message shows each under its line of source. */
export class CompileError extends Error {
  override readonly name = "CompileError";
  /** The errors, and any warnings found with them. */
  readonly diagnostics: Diagnostic[];

  constructor(message: string, diagnostics: Diagnostic[]) {
    super(message);
    this.diagnostics = diagnostics;
  }
}

export interface Compiled {
  /** What `dramaturg build` writes, for `World.fromBytes`. */
  bytes: Uint8Array;
  warnings: Diagnostic[];
}

export interface CompileOptions {
  /** The package's `compiler.wasm`, if your bundler or host does not leave it beside this module. */
  wasm?: BufferSource | WebAssembly.Module;
}

const ownCompiler = () =>
  ownModule(new URL("./compiler.wasm", import.meta.url), "compiler", "compiler.wasm", "compile(source, { wasm })");

/**
 * Compiles one source text, or a world's files by their paths from its folder: `.drama` files, `locale/*.po`,
 * and the pictures and style sheet that it names. Those last are only looked for, so they may be empty.
 * @throws {CompileError}
 */
export async function compile(
  source: string | Record<string, string | Uint8Array>,
  options: CompileOptions = {},
): Promise<Compiled> {
  const files = Object.entries(typeof source === "string" ? { "world.drama": source } : (source ?? {}));
  if (files.length === 0 || !files.every(([, file]) => typeof file === "string" || file instanceof Uint8Array)) {
    throw new TypeError("a world is a string, or an object that has a string or a Uint8Array for each path");
  }
  const wasm = options.wasm ?? (await ownCompiler());
  const call = await startToolchain(wasm instanceof WebAssembly.Module ? wasm : await WebAssembly.compile(wasm));
  call({ op: "change", removed: [] }, files);
  const reply = call({ op: "compile" });
  const [world] = reply.files;
  if (!world) throw new CompileError(reply.value.report, reply.value.diagnostics);
  return { bytes: world[1], warnings: reply.value.diagnostics };
}
