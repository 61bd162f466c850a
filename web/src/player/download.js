// Hands the reader a file.

import { h } from "#web/player/dom.js";
import { say } from "#web/player/wording.js";

/**
 * @param {string} name Any text.
 * @param {string} extension
 * @param {string} text
 */
export function download(name, extension, text) {
  const words = name.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? [say("notebook.story")];
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  h("a", { href, download: `${words.slice(0, 16).join("-")}.${extension}` }).click();
  // The browser reads it some time after the click.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
