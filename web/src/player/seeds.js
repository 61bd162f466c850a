// Seeds travel as strings of digits, since a number cannot hold them all.

/** Short enough to read out to a friend. */
export function randomSeed() {
  return String(Math.floor(Math.random() * 1_000_000));
}

/** @param {string} text */
export function isSeed(text) {
  return /^\d{1,20}$/.test(text) && BigInt(text) < 2n ** 64n;
}

/** The seed that the page's address asks for with `?seed=N`, or else a new one. */
export function firstSeed() {
  const asked = new URLSearchParams(location.search).get("seed") ?? "";
  return isSeed(asked) ? { seed: asked, chosen: true } : { seed: randomSeed(), chosen: false };
}
