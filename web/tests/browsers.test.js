// The served player and a published page in Firefox and WebKit, through WebDriver. WebKit needs a display.

import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";

import { Builder, By, until } from "selenium-webdriver";
import firefox from "selenium-webdriver/firefox.js";
import { DriverService } from "selenium-webdriver/remote/index.js";

import { FERRY, folderOf, onPath, publish, serve } from "./program.js";

const PATIENCE = 30_000;

/** Each starts a driver on loopback, with a home folder of its own, and gives the browser that it should open. */
const BROWSERS = {
  Firefox: {
    driver: () => new firefox.ServiceBuilder(onPath("geckodriver")),
    capabilities: () => new firefox.Options().setBinary(onPath("firefox-esr")).addArguments("-headless"),
  },
  WebKit: {
    driver: () => new DriverService.Builder(onPath("WebKitWebDriver")),
    capabilities: () => ({ browserName: "MiniBrowser" }),
  },
};

/** Makes two choices, reloads, and plays on from them to the ending. */
async function playAndComeBack(browser, url) {
  const find = (xpath) => browser.wait(until.elementLocated(By.xpath(xpath)), PATIENCE, `no ${xpath}`);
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

for (const [name, { driver, capabilities }] of Object.entries(BROWSERS)) {
  describe(name, () => {
    let service, browser;
    before(async () => {
      service = driver()
        .setLoopback(true)
        .setEnvironment({ ...process.env, HOME: folderOf() })
        .build();
      const address = await service.start();
      browser = await new Builder().usingServer(address).withCapabilities(capabilities()).build();
    });
    after(async () => {
      await browser?.quit().catch(() => {});
      await service?.kill();
    });

    test("the served player", async (t) => playAndComeBack(browser, (await serve(t, ["play", "--web", FERRY])).url));
    test("a published page, from file://", () => playAndComeBack(browser, publish(FERRY).url));
  });
}
