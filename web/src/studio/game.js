// The player inside the studio. It has a frame of its own, so that the author's style sheet reaches nothing else.

import { httpTransport } from "../http.js";
import { mountPlayer, showFailure } from "../player/player.js";
import { RETRY } from "./api.js";

const address = `/game/${Number(new URLSearchParams(location.search).get("page"))}`;
const onSettled = () => parent.postMessage("settled", location.origin);
const mounting = mountPlayer(document.body, httpTransport(address), { embedded: true, onSettled });

/**
 * The story is on the server, so after any failure the frame can start afresh, once the server answers.
 * @param {unknown} error
 */
async function recover(error) {
  showFailure(document.body, error);
  do await new Promise((resolve) => setTimeout(resolve, RETRY));
  while (!(await fetch("/game").catch(() => undefined))?.ok);
  location.reload();
}
mounting.catch(recover);

addEventListener("message", ({ origin, data }) => {
  if (origin === location.origin && data === "refresh") mounting.then((player) => player.refresh()).catch(recover);
});
