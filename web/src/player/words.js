// Messages, made fit to show.

/** @param {string} text */
export function capitalised(text) {
  return text.replace(/^\p{Ll}/u, (letter) => letter.toUpperCase());
}

/** @param {unknown} error */
export function messageOf(error) {
  return capitalised(error instanceof Error ? error.message || error.name : String(error));
}
