// The site in Firefox and WebKit, through WebDriver. WebKit needs a display.

import assert from "node:assert/strict";
import { test } from "node:test";

import { finder, inEachBrowser } from "../../web/tests/drivers.js";
import { hostSite } from "./site.js";

inEachBrowser((opened) => {
  test("a step of the tutorial, an error, a choice, a rehearsal and a reload", async (t) => {
    const [browser, site] = [opened(), await hostSite()];
    t.after(site.stop);
    const find = finder(browser);
    const press = async (name) => (await find(`//button[.="${name}"][not(ancestor::*[@aria-disabled])]`)).click();
    /** Goes to the page, the studio or the game. */
    async function enter(depth) {
      await browser.switchTo().defaultContent();
      for (let level = 0; level < depth; level += 1)
        await browser.switchTo().frame(await find("//iframe[not(@hidden)]"));
    }
    async function inStudio(words) {
      await enter(1);
      await find(`//p[contains(., "${words}")]`);
      await enter(0);
    }

    await browser.manage().window().setRect({ width: 1270, height: 900 });
    await browser.get(site.url);
    await inStudio("The world compiles.");
    await press("Add it");
    await press("Play it");
    await find('//body[not(contains(@class, "working"))]');
    await enter(2);
    await press("Give way");
    await find('//p[contains(., "turn up your collar")]');

    await enter(0);
    await press("Rehearse it");
    await inStudio("The rehearsal is done.");
    await (await find('//*[contains(@class, "cm-content")]')).sendKeys("%");
    await find('//*[contains(@class, "cm-lint-marker-error")]');
    await find('//*[.="Saved in this browser"]');

    await browser.navigate().refresh();
    await inStudio("The world has");
    assert.match(await (await find('//*[contains(@class, "cm-content")]')).getText(), /verb give_way/);
  });
});
