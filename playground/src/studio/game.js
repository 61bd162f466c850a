// The game's frame, which is the only one that a world's style sheet is put into.

import { h } from "../../../web/src/player/dom.js";
import "../../../web/src/studio/game.js";
import { host } from "./transport.js";

const href = host.styleUrl();
if (href) document.head.append(h("link", { rel: "stylesheet", href }));
