// Reaches a story that the local server plays.

import { unwrapReply } from "./runtime.js";

/** @import { Transport } from "./player/types.js" */

/**
 * The body of the server's answer. Anything but success is thrown, in words for the player.
 * @param {string} url
 * @param {RequestInit} [init]
 */
export async function fetchText(url, init) {
  const response = await fetch(url, init).catch(() => {
    throw new Error("The server has stopped. Start it again, and then reload this page.");
  });
  if (!response.ok) throw new Error(await response.text());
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
