// The player inside the studio. It has a frame of its own, so that the author's style sheet reaches nothing else.

import { httpTransport } from "../http.js";
import { mountPlayer, showFailure } from "../player/player.js";

const address = `/game/${Number(new URLSearchParams(location.search).get("page"))}`;
const onSettled = () => parent.postMessage("settled", location.origin);
const mounting = mountPlayer(document.body, httpTransport(address), { embedded: true, onSettled });
mounting.catch((error) => showFailure(document.body, error));

addEventListener("message", async ({ origin, data }) => {
  if (origin === location.origin && data === "refresh") await (await mounting).refresh();
});
