// Reaches a story that the local server plays.

import { OutOfReach } from "#web/player/transport.js";
import { say } from "#web/player/wording.js";
import { unwrapReply } from "#web/runtime.js";

/** @import { Transport } from "./player/transport.js" */

const GONE = 410;

/**
 * The body of the server's answer. Anything but success is thrown, in words for the player.
 * @param {string} url
 * @param {RequestInit} [init]
 */
export async function fetchText(url, init) {
  const response = await fetch(url, init).catch(() => {
    throw new OutOfReach(say("page.no_server"));
  });
  if (response.status === GONE) throw new OutOfReach(say("page.no_seat"));
  if (!response.ok) throw new OutOfReach(await response.text());
  return response.text();
}

/**
 * @param {string} address Takes the player's requests by POST, and has her pictures at `ADDRESS/picture?path=…`.
 * @returns {Transport}
 */
export function httpTransport(address) {
  return {
    call: async (request) => unwrapReply(await fetchText(address, { method: "POST", body: JSON.stringify(request) })),
    pictureUrl: (path) => `${address}/picture?${new URLSearchParams({ path })}`,
  };
}
