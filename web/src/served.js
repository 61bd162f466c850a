// The page of `dramaturg play --web`.

import { fetchText, httpTransport } from "#web/http.js";
import { h } from "#web/player/dom.js";
import { CATALOGUE } from "#web/player/english.js";
import { firstSeed } from "#web/player/seeds.js";
import { plate } from "#web/player/pictures.js";
import { mountPlayer, showFailure } from "#web/player/player.js";
import { applySettings } from "#web/player/settings.js";

/** @import { Cover } from "../types/sitting.js" */
/** @import { Opening } from "./player/title.js" */
/** @typedef {{cover: Cover, opening: {kind: Opening}, styled: boolean}} Offer */

/** @param {Offer[]} offers */
function showCatalogue(offers) {
  const volumes = offers.map(({ cover }, index) =>
    h(
      "li",
      { class: "volume" },
      plate(cover.title, cover.picture && `/worlds/${index}/cover`),
      h("h2", {}, h("a", { href: `?world=${index}` }, cover.title)),
      h("p", { dir: "auto" }, cover.about),
    ),
  );
  const heading = [h("h1", {}, CATALOGUE.title), h("p", { class: "aside" }, CATALOGUE.invitation)];
  document.body.append(h("main", { class: "dramaturg catalogue" }, heading, h("ul", { role: "list" }, volumes)));
}

/**
 * @param {Offer} offer
 * @param {number} index
 * @param {string | undefined} catalogue
 */
async function play({ cover, opening, styled }, index, catalogue) {
  document.title = cover.title;
  if (styled) document.head.append(h("link", { rel: "stylesheet", href: `/worlds/${index}/style.css` }));
  const { seed, chosen } = firstSeed();
  const seat = JSON.parse(await fetchText(`/worlds/${index}/seats?seed=${seed}`, { method: "POST" }));
  const kind = opening.kind === "new" && chosen ? "seeded" : opening.kind;
  await mountPlayer(document.body, httpTransport(seat), { opening: kind, catalogue });
}

try {
  applySettings();
  /** @type {Offer[]} */
  const offers = JSON.parse(await fetchText("/worlds"));
  const index = offers.length === 1 ? 0 : Number(new URLSearchParams(location.search).get("world") ?? NaN);
  if (offers[index]) await play(offers[index], index, offers.length > 1 ? "/" : undefined);
  else showCatalogue(offers);
} catch (error) {
  showFailure(document.body, error);
}
