// A project on its way out: as a zip, as a page that plays, or in a link.

import { h } from "../../../web/src/player/dom.js";
import { fetchModule } from "../own-files.js";
import { Refusal, inNewWorker } from "../toolchain.js";
import { base64 } from "./contents.js";
import { LONGEST_LINK } from "./opening.js";

/** @import { Content, Project } from "./project.js" */

/**
 * A name that every system allows for a file or a folder.
 * @param {string} name
 */
function fileName(name) {
  const words = name.match(/[\p{L}\p{M}\p{N}]+/gu) ?? ["world"];
  return [...words.join("-")].slice(0, 60).join("");
}

/**
 * @param {string} name
 * @param {string} extension
 * @param {Content} content
 */
export function download(name, extension, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  h("a", { href, download: `${fileName(name).toLowerCase()}.${extension}` }).click();
  // The browser reads it some time after the click.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {Pick<Project, "name" | "files">} project */
async function zipped({ name, files }) {
  const reply = await inNewWorker((toolchain) => toolchain.hold(files).call({ op: "zip", folder: fileName(name) }));
  return reply.files[0]?.[1] ?? "";
}

/** @param {Pick<Project, "name" | "files">} project */
export async function downloadZip(project) {
  download(project.name, "zip", await zipped(project));
}

/**
 * Downloads the page that `dramaturg publish` writes, and gives the files that had to be left out of it.
 * @param {Project} project
 * @returns {Promise<string[]>}
 */
export async function publish({ name, files }) {
  const runtime = await fetchModule("runtime");
  const reply = await inNewWorker((toolchain) => toolchain.hold(files).call({ op: "publish" }, [["runtime", runtime]]));
  download(name, "html", reply.files[0]?.[1] ?? "");
  return reply.value;
}

/** @param {Project} project */
export async function linkTo(project) {
  const payload = base64(await zipped(project))
    .replaceAll("+", "-")
    .replaceAll("/", "_")
    .replaceAll("=", "");
  const link = new URL(`#world=${payload}`, location.href).href;
  if (link.length <= LONGEST_LINK) return link;
  const [length, most] = [link.length, LONGEST_LINK].map((count) => count.toLocaleString("en"));
  throw new Refusal(
    `its link would have ${length} characters, and the limit is ${most}. Pictures take the most room. ` +
      "Send the zip from Download, or the page from Publish",
  );
}
