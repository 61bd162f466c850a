// The player inside the studio. It has a frame of its own, so that the author's style sheet reaches nothing else.

import { mountPlayer, showFailure } from "../player/player.js";
import { OutOfReach } from "../player/transport.js";
import { unwrapReply } from "../runtime.js";
import { RETRY, askForJson, get } from "./api.js";
import { pictureUrl } from "./transport.js";

/** @import { Transport } from "../player/transport.js" */

const page = Number(new URLSearchParams(location.search).get("page"));
/** @param {Error} error */
const outOfReach = (error) => Promise.reject(new OutOfReach(error.message));
/** @type {Transport} */
const transport = {
  call: async (request) => unwrapReply(await askForJson("play", { page, request }).catch(outOfReach)),
  pictureUrl,
};
const onSettled = () => parent.postMessage("settled", location.origin);
const mounting = mountPlayer(document.body, transport, { embedded: true, onSettled });

/**
 * The story is in the core, so after any failure the frame can start afresh, once that answers.
 * @param {unknown} error
 */
async function recover(error) {
  showFailure(document.body, error);
  do await new Promise((resolve) => setTimeout(resolve, RETRY));
  while (!(await get("status").catch(() => undefined)));
  location.reload();
}
mounting.catch(recover);

addEventListener("message", ({ origin, data }) => {
  if (origin === location.origin && data === "refresh") mounting.then((player) => player.refresh()).catch(recover);
});
