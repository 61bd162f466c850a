// The page of `dramaturg play --web`.

import { fetchText, httpTransport } from "#web/http.js";
import { block, h } from "#web/player/dom.js";
import { firstSeed } from "#web/player/seeds.js";
import { plate } from "#web/player/pictures.js";
import { mountPlayer, showFailure } from "#web/player/player.js";
import { applySettings } from "#web/player/settings.js";
import { say, setWording } from "#web/player/wording.js";

/** @import { Cover } from "../types/sitting.js" */
/** @import { Opening } from "./player/title.js" */
/** @typedef {{cover: Cover, opening: {kind: Opening}, styled: boolean, is_language_chosen: boolean}} Offer */

/** @param {Offer[]} offers */
function showCatalogue(offers) {
  if (offers[0]) setWording(offers[0].cover.wording);
  const volumes = offers.map(({ cover }, index) =>
    h(
      "li",
      { class: "volume" },
      plate(cover.title, cover.picture && `/worlds/${index}/cover`),
      h("h2", {}, h("a", { href: `?world=${index}` }, cover.title)),
      block("p", {}, cover.about),
    ),
  );
  const heading = [h("h1", {}, document.title), h("p", { class: "aside" }, say("page.choose_story"))];
  document.body.append(h("main", { class: "dramaturg catalogue" }, heading, h("ul", { role: "list" }, volumes)));
}

/**
 * @param {Offer} offer
 * @param {number} index
 * @param {string | undefined} catalogue
 */
async function play({ cover, opening, styled, is_language_chosen }, index, catalogue) {
  setWording(cover.wording);
  if (styled) document.head.append(h("link", { rel: "stylesheet", href: `/worlds/${index}/style.css` }));
  const { seed, chosen } = firstSeed();
  const seat = JSON.parse(await fetchText(`/worlds/${index}/seats?seed=${seed}`, { method: "POST" }));
  const kind = opening.kind === "new" && chosen ? "seeded" : opening.kind;
  await mountPlayer(document.body, httpTransport(seat), {
    opening: kind,
    catalogue,
    isLanguageChosen: is_language_chosen,
  });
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
