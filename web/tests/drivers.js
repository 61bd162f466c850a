// Firefox and WebKit, through WebDriver. WebKit needs a display.

import { after, before, describe } from "node:test";

import { Builder, By, until } from "selenium-webdriver";
import firefox from "selenium-webdriver/firefox.js";
import { DriverService } from "selenium-webdriver/remote/index.js";

import { folderOf, onPath } from "./program.js";

export const PATIENCE = Number(process.env.PATIENCE_MS ?? 30_000);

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

/** Gives a function that waits for an element. */
export const finder = (browser) => (xpath) =>
  browser.wait(until.elementLocated(By.xpath(xpath)), PATIENCE, `no ${xpath}`);

/** Declares the same tests for each. They are given a function that gives the open browser. */
export function inEachBrowser(declare) {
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

      declare(() => browser);
    });
  }
}
