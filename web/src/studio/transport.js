// How the studio's pages reach its core. This is the only module that knows of the server, so a host that runs the
// core in a worker puts another in its place.

/**
 * Passes a request to the core's `Studio::call`. It throws if the core cannot be reached.
 * @param {string} request
 * @param {string} body JSON.
 * @returns {Promise<{ answer: string } | { refusal: string }>} The answer is JSON.
 */
export async function call(request, body) {
  const response = await fetch(`/call/${request}`, { method: "POST", body }).catch(() => {
    throw new Error("the studio has stopped");
  });
  const text = await response.text();
  if (response.status >= 500) throw new Error(text);
  return response.ok ? { answer: text } : { refusal: text };
}

/**
 * The page that holds the game, and runs game.js.
 * @param {number} page The number that the studio's page has made up for itself.
 */
export const gameUrl = (page) => `/game?page=${page}`;

/** @param {string} path As the world names it. */
export const pictureUrl = (path) => `/game/picture?${new URLSearchParams({ path })}`;

/** Shows the last rehearsal in full. The request `report` gives the same page, as a string. */
export const openReport = () => void open("/report", "_blank", "noopener");

/**
 * Shows a line in the host's own editor, and gives whether it has one.
 * @type {(place: { file: string, line: number, column: number }) => boolean}
 */
export const showInEditor = () => false;
