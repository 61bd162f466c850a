// Takes the place of web/src/studio/transport.js, in the studio's frame and in the game's frame inside that.

/** @import * as Served from "../../../web/src/studio/transport.js" */
/** @import { StudioHost } from "./host.js" */

/** @type {(frame: Window) => StudioHost | undefined} */
const hostOf = (frame) => /** @type {{host?: StudioHost} | null} */ (frame.frameElement)?.host;

export const host = /** @type {StudioHost} */ (hostOf(window) ?? hostOf(parent));

/** @type {typeof Served.call} */
export const call = (request, body) => host.call(request, body);

/** @type {typeof Served.gameUrl} */
export const gameUrl = (page) => new URL(`game.html?page=${page}`, location.href).href;

/** @type {typeof Served.pictureUrl} */
export const pictureUrl = (path) => host.pictureUrl(path);

/** @type {typeof Served.openReport} */
export const openReport = () => void host.downloadReport();

/** @type {typeof Served.showInEditor} */
export const showInEditor = (place) => (host.showInEditor(place), true);
