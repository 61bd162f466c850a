export { DramaturgError } from "./runtime.js";
export { Story } from "./story.js";
export type * from "./types.js";
export { World, type WorldOptions } from "./world.js";
