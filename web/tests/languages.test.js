// Speech, translations, and scripts that are not Latin.

import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";

import {
  DESKTOP,
  PHONE,
  assertAccessible,
  begin,
  folderOf,
  inCheckout,
  pick,
  press,
  publish,
  serve,
  settled,
  storyText,
  visit,
} from "./harness.js";

const WELL = inCheckout("crates/server/tests/well");
const well = publish(WELL);
const BEGIN = { en: "Begin", ar: "ابدأ", ja: "はじめる", ru: "Начать" };

const rootOf = (page) => page.evaluate(() => [document.documentElement.lang, document.documentElement.dir]);
const directionOf = (locator) => locator.evaluate((element) => getComputedStyle(element).direction);

async function pickLanguage(page, within, tag) {
  await page.locator(`${within} .language select`).selectOption(tag);
  await page.locator(`html[lang=${tag}] .dramaturg :is(.title-page, .prompt)`).waitFor({ state: "attached" });
}

test("speech has its speaker's name or portrait, and emphasis is shown", async (t) => {
  const { page } = await begin(t, [WELL]);
  const [claim, retort] = [page.locator(".passage.dialogue"), page.locator(".passage", { hasText: "jug" })];
  assert.equal(await claim.locator("p").textContent(), "Omar: That water is mine.");
  assert.equal(await claim.locator(".speech em").textContent(), "mine");
  const faces = (passage) => passage.locator(".portrait").evaluateAll((all) => all.map((each) => each.outerHTML));
  const [[omar], [zoe, again]] = [await faces(claim), await faces(retort)];
  assert.ok(omar === again && omar !== zoe);
  const [portrait, speech] = [".portrait", ".speech"].map((part) => retort.locator(part).last().boundingBox());
  assert.ok((await portrait).x + (await portrait).width <= (await speech).x);
  await assertAccessible(page, "speech");
});

test("the language changes in mid-reply, and is kept for the next visit", async (t) => {
  const page = await visit(t, well.url);
  await press(page, "Begin");
  const english = await storyText(page);
  const face = await page.locator(".company .face").first().innerHTML();
  await pick(page, /^Pour/);
  await page.locator(".running-head select").focus();
  await pickLanguage(page, ".running-head", "ru");
  assert.equal((await storyText(page))[1], "Омар: Эта вода моя.");
  assert.equal(await page.locator(".company .face").first().innerHTML(), face);
  await page.locator(".running-head select:focus").waitFor();
  await pick(page, /^Омар/, /^Да/);
  await press(page, "Отмена");
  assert.match(await page.locator(".asking").textContent(), /выбор отменён.*Уйти/s);

  await press(page, "Сохранения");
  await pickLanguage(page, ".saves", "en");
  await page.getByRole("heading", { name: "Saves" }).waitFor();
  assert.deepEqual(await storyText(page), english);
  await pickLanguage(page, ".saves", "ja");
  await settled(page);
  await page.reload();
  await page.getByRole("heading", { name: "井戸" }).waitFor();
  assert.equal(await page.title(), "井戸");
});

test("a page opens in the language of its address, else of the command, else of the browser", async (t) => {
  const russian = { locale: "ru-RU" };
  const { url } = await serve(t, ["play", "--web", WELL, "--language", "ja"]);
  for (const [address, language] of [
    [well.url, "ru"],
    [url, "ja"],
    [`${url}?language=ar`, "ar"],
    [`${well.url}?language=xx`, "ru"],
  ]) {
    const page = await visit(t, address, russian);
    await page.getByRole("button", { name: BEGIN[language] }).waitFor();
    await page.close();
  }
});

test("Arabic runs from the right, whatever name comes first", async (t) => {
  const page = await visit(t, well.url);
  await pickLanguage(page, ".title-page", "ar");
  await press(page, BEGIN.ar);
  assert.deepEqual(await rootOf(page), ["ar", "rtl"]);
  const retort = page.locator(".prose p").nth(2);
  assert.match(await retort.textContent(), /^Zoë/);
  assert.equal(await directionOf(retort), "rtl");
  assert.equal(await page.locator(".passage.opening").count(), 0);
  await page.locator(".choice").first().click();
  const zoe = page.locator(".choice", { hasText: "Zoë" });
  const gap = await zoe.evaluate((choice) => {
    const words = document.createRange();
    words.selectNodeContents(choice.querySelector(".label"));
    return choice.getBoundingClientRect().right - words.getBoundingClientRect().right;
  });
  assert.ok(gap < 120, `${gap} px from its number`);
});

test("a world that names no language still has its Hebrew from the right", async (t) => {
  const source = `world "W" { protagonist A }
    stage S { }
    actor A { location S }
    on once_upon_a_time { text "Tom פותח את השער הגדול.\\n\\nThe sign says שלום." }`;
  const { page } = await begin(t, [folderOf({ "w.drama": source })]);
  const paragraphs = await page.locator(".prose p").all();
  assert.deepEqual(await Promise.all(paragraphs.map(directionOf)), ["rtl", "ltr"]);
});

for (const language of ["ru", "ar", "ja"]) {
  test(`every page is wholly in its language, and fits: ${language}`, async (t) => {
    const page = await visit(t, `${well.url}?language=${language}`, { hurried: true });
    let views = 0;
    async function check() {
      const labels = await page.locator("[aria-label]").evaluateAll((all) => all.map((each) => each.ariaLabel));
      const words = `${await page.locator(".dramaturg").textContent()} ${labels}`;
      assert.equal(words.replaceAll(/Zoë|Dramaturg|English|Polski/g, "").match(/[a-z]+/gi), null);
      for (const viewport of [PHONE, DESKTOP]) {
        await page.setViewportSize(viewport);
        const panes = page.locator("html, .page, .stage, .leaf, .title-page, .running-head");
        assert.ok(await panes.evaluateAll((all) => all.every((pane) => pane.scrollWidth <= pane.clientWidth)));
        const file = `${language}-${views++}.png`;
        if (process.env.SCREENSHOTS) await page.screenshot({ path: path.join(process.env.SCREENSHOTS, file) });
      }
    }
    await page.getByRole("button", { name: BEGIN[language] }).waitFor();
    await check();
    await press(page, BEGIN[language]);
    await check();
    await assertAccessible(page, "the story");
    const tabs = page.locator(".running-head nav .tab");
    const leaving = page.locator(".choice").nth(1);
    for (const control of [tabs.nth(1), tabs.nth(2), tabs.nth(3), tabs.nth(0), leaving]) {
      await control.click();
      await settled(page);
      await check();
    }
  });
}
