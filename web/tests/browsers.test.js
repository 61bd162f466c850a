// The served player and a published page in Firefox and WebKit.

import assert from "node:assert/strict";
import { test } from "node:test";

import { PATIENCE, finder, inEachBrowser } from "./drivers.js";
import { FERRY, publish, serve } from "./program.js";

/** Makes two choices, reloads, and plays on from them to the ending. */
async function playAndComeBack(browser, url) {
  const find = finder(browser);
  const press = async (name) => {
    await (
      await find(`//button[starts-with(., "${name}")][not(@class="figure")][not(ancestor::*[@aria-disabled])]`)
    ).click();
  };
  await browser.get(url);
  await press("Begin");
  assert.equal(await (await find('//*[@class="prompt"]')).getCssValue("color").then(rgb), "20 80 120");
  const picture = await find('//*[@class="stage"]//img');
  await browser.wait(async () => (await picture.getProperty("naturalWidth")) > 0, PATIENCE, "no picture");
  for (const name of ["Offer", "Oren", "Pear", "Yes"]) await press(name);
  await find('//p[.="You offer Oren the pear."]');
  for (const name of ["Shout", "Say it"]) await press(name);
  await find('//p[.="You shout: Thief!"]');

  await browser.navigate().refresh();
  await press("Go on where you left off");
  await find('//p[.="You shout: Thief!"]');
  await press("Swim for it");
  await find('//p[.="The far bank is colder than the river."]');
}

/** Drivers differ in whether they give a colour's alpha. */
const rgb = (colour) => colour.match(/\d+/g).slice(0, 3).join(" ");

inEachBrowser((opened) => {
  test("the served player", async (t) => playAndComeBack(opened(), (await serve(t, ["play", "--web", FERRY])).url));
  test("a published page, from file://", () => playAndComeBack(opened(), publish(FERRY).url));
});
