import { camelCased } from "./keys.js";
import { ownModule } from "./modules.js";
import { loadRuntime, type Runtime } from "./runtime.js";
import type { Declarations } from "./types.js";

export interface WorldOptions {
  /** The package's `dramaturg.wasm`, if your bundler or host does not leave it beside this module. */
  wasm?: BufferSource | WebAssembly.Module;
}

const engine = () =>
  ownModule(
    new URL("./dramaturg.wasm", import.meta.url),
    "engine",
    "dramaturg.wasm",
    "World.fromBytes(bytes, { wasm })",
  );

/**
 * A storyworld, ready for play. It never changes, and any number of stories can share it.
 * Actors, props, stages and verbs go by their identifiers in the source.
 */
export class World {
  readonly title: string;
  /** What saves know the world by. */
  readonly id: string;
  readonly about: string;
  /** The cover's path from the world's folder. */
  readonly picture: string | null;
  /** The actor whom a new story has a human play. */
  readonly protagonist: string;
  readonly actors: readonly string[];
  readonly props: readonly string[];
  readonly stages: readonly string[];
  /** The tags of the languages that it can be read in. The one that it is written in comes first. */
  readonly languages: readonly string[];
  /** Those whom a player may pick from, the usual one first. */
  readonly protagonists: readonly string[];
  /** @internal Each world has an instance of the engine, so the garbage collector can free it whole. */
  readonly runtime: Runtime;
  /** @internal */
  readonly handle: number;

  private constructor(runtime: Runtime, handle: number) {
    const facts = runtime.call(handle, { op: "world" });
    this.title = facts.title;
    this.id = facts.id;
    this.about = facts.about;
    this.picture = facts.picture;
    this.protagonist = facts.protagonist;
    this.actors = facts.actors;
    this.props = facts.props;
    this.stages = facts.stages;
    this.languages = facts.languages;
    this.protagonists = facts.protagonists;
    this.runtime = runtime;
    this.handle = handle;
  }

  /** Its verbs, tags, traits, variables and kinds, with their types. */
  declarations(): Declarations {
    return camelCased(this.runtime.call(this.handle, { op: "declarations" })) as Declarations;
  }

  /** Reads a world that `dramaturg build` compiled. */
  static async fromBytes(bytes: Uint8Array | ArrayBuffer, options: WorldOptions = {}): Promise<World> {
    if (typeof bytes?.byteLength !== "number")
      throw new TypeError("a compiled world is a Uint8Array or an ArrayBuffer");
    const runtime = await loadRuntime(options.wasm ?? (await engine()));
    return new World(runtime, runtime.openWorld(new Uint8Array(bytes)));
  }
}
