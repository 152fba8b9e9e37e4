// Firefox, headless, through Puppeteer.

import { existsSync } from "node:fs";
import puppeteer from "puppeteer-core";
import { which } from "../../../scripts/lib/shell.mjs";
import { type Engine, WINDOW } from "./driver.ts";

// Ubuntu's `firefox` is a snap, which cannot read a profile in /tmp.
const executablePath = [which("firefox-esr"), "/Applications/Firefox.app/Contents/MacOS/firefox"].find(
  (path) => path && existsSync(path),
);

export const firefox: Engine = {
  missing: executablePath ? undefined : "firefox-esr",

  async launch() {
    const browser = await puppeteer.launch({ browser: "firefox", executablePath, defaultViewport: WINDOW, timeout: 0 });
    let page = await browser.newPage();
    const known = await browser.pages();
    return {
      open: (address) => page.goto(address, { timeout: 0 }),
      run: (script, ...args) => page.evaluate(script, ...args),
      async drag(first, ...rest) {
        await page.mouse.move(first.x, first.y);
        await page.mouse.down();
        for (const { x, y } of rest) await page.mouse.move(x, y);
        await page.mouse.up();
      },
      press: (key) => page.keyboard.press(key),
      async followPopup() {
        const popup = (await browser.pages()).find((each) => !known.includes(each));
        page = popup ?? page;
        return popup !== undefined;
      },
      close: () => browser.close(),
    };
  },
};
