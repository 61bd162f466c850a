// Projects from outside the browser's storage: files, a link, a bundled world, or a new world.

import { Refusal, inNewWorker } from "../toolchain.js";
import { decoded } from "./contents.js";
import { Project, filesOf, newKey } from "./project.js";

/** @import { File as Sent } from "../../../bindings/toolchain/toolchain.js" */

/** As the toolchain has them. They are also checked here, before anything is read. */
const MOST_BYTES = 256_000_000;
const MOST_FILES = 10_000;

/** Some browsers and messengers cut longer addresses short. */
export const LONGEST_LINK = 60_000;

/**
 * @param {{op: string} & Record<string, unknown>} request
 * @param {Sent[]} [sent]
 */
async function project(request, sent) {
  const { value: name, files } = await inNewWorker((toolchain) => toolchain.call(request, sent));
  return new Project(name, filesOf(files.map(decoded)));
}

/**
 * @param {File[]} picked
 * @returns {Promise<[string, Uint8Array<ArrayBuffer>][]>}
 */
export async function readPicked(picked) {
  const pathOf = (/** @type {File} */ file) => (file.webkitRelativePath || file.name).normalize();
  const files = picked.filter((file) => !pathOf(file).includes("/."));
  if (files.length > MOST_FILES) throw new Refusal(`that is more than ${MOST_FILES} files`);
  if (files.reduce((sum, file) => sum + file.size, 0) > MOST_BYTES) {
    throw new Refusal(`that is over the limit of ${MOST_BYTES / 1e6} MB`);
  }
  return Promise.all(files.map(async (file) => [pathOf(file), new Uint8Array(await file.arrayBuffer())]));
}

/** @param {File[]} picked A zip, a Storytron file, source files, or all that a folder holds. */
export async function fromFiles(picked) {
  return project({ op: "open" }, await readPicked(picked));
}

/** @param {string} payload A zip, in base64url. */
export async function fromLink(payload) {
  const damaged = new Refusal("the link is damaged or cut short. Ask its sender for it again, or for a zip");
  if (payload.length > LONGEST_LINK || !/^[\w-]+$/.test(payload) || payload.length % 4 === 1) throw damaged;
  const bytes = Uint8Array.from(atob(payload.replaceAll("-", "+").replaceAll("_", "/")), (each) => each.charCodeAt(0));
  const opened = await project({ op: "open" }, [["link.zip", bytes]]).catch((error) => {
    throw error instanceof Refusal && error.message.includes("damaged") ? damaged : error;
  });
  return Object.assign(opened, { link: `#world=${payload}` });
}

/** @param {string} name */
export const fromBundled = (name) => project({ op: "bundled", name });

/** @param {string} title */
export function fromStarter(title) {
  const words = title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  return project({ op: "starter", title, id: [...words.slice(0, 3), newKey()].join("-") });
}

/** @param {{title: string, source: string}} recipe */
export const fromRecipe = ({ title, source }) => new Project(title, filesOf([["world.drama", source]]));
