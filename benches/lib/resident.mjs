// The memory that a browser's page really holds. It is read with `ps`, so it needs Unix.

import { execFileSync } from "node:child_process";

/**
 * @param {import("playwright-core").Browser} browser one that has a single page open
 * @returns {Promise<() => number>} gives the resident bytes of that page's process, which holds its workers too
 */
export async function residentMeter(browser) {
  const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  const renderers = processInfo.filter(({ type }) => type === "renderer").map(({ id }) => id);
  return () => {
    const sizes = execFileSync("ps", ["-o", "rss=", "-p", renderers.join()], { encoding: "utf8" });
    return Math.max(...sizes.trim().split(/\s+/).map(Number)) * 1024;
  };
}

/**
 * @param {number} bytes
 * @returns {string}
 */
export function megabytes(bytes) {
  return `${Math.round(bytes / 1e6)}`;
}
