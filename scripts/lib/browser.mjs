// Finds, installs and starts the Chromium that the tests and the benchmark drive.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { attempt, fail, root, say, which } from "./shell.mjs";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome", "microsoft-edge"];
const PLACES = [
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  "/Applications/Chromium.app/Contents/MacOS/Chromium",
  "C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe",
  "C:\\Program Files (x86)\\Microsoft\\Edge\\Application\\msedge.exe",
];

const DISABLED_FEATURES = [
  // Each window would start processes for its address bar and for a next page, which cost more than most tests do.
  "PreloadTopChromeWebUI,SpareRendererForSitePerProcess,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,WebUIOmniboxPopup",
  // Chromium reads only the last such list, so this one repeats Playwright's.
  "AimEnabled,AvoidCorsURLLoaderRestartOnRedirect,AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose",
  "HttpsFirstBalancedModeAutoEnable,HttpsUpgrades,LensOverlay,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints",
  "PaintHolding,PreconnectToSearch,SuppressFullscreenFromUnfocusedView,ThirdPartyStoragePartitioning",
  "TcpPortRandomizationWin,msEdgeUpdateLaunchServicesPreferredVersion,msForceBrowserSignIn",
];

/** @returns {Promise<string | undefined>} */
async function findBrowser() {
  const chosen = process.env.BOUNDLESS_BROWSER;
  if (chosen) return existsSync(chosen) ? chosen : fail(`BOUNDLESS_BROWSER names ${chosen}, which does not exist.`);
  const { chromium } = await import("playwright-core");
  return [...NAMES.map(which), ...PLACES, chromium.executablePath()].find((path) => path && existsSync(path));
}

/** @returns {Promise<void>} */
export async function ensureBrowser() {
  if (await findBrowser()) return;
  say("Installing Chromium for the tests");
  // In a container the system's package is the better choice, since it brings the libraries that it needs.
  if (process.getuid?.() === 0 && which("apt-get")) {
    attempt("apt-get", ["update", "-qq"]);
    attempt("apt-get", ["install", "-qq", "--yes", "chromium"], {
      env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" },
    });
    if (await findBrowser()) return;
  }
  attempt(process.execPath, [join(root, "node_modules/playwright-core/cli.js"), "install", "--no-shell", "chromium"]);
  if (await findBrowser()) return;
  fail(`The tests need Chromium or Chrome, and it could not be installed. Do one of these, then try again:
  - install it (Debian: sudo apt install chromium; elsewhere: https://www.google.com/chrome)
  - set BOUNDLESS_BROWSER to the path of one that you have`);
}

/**
 * @param {string[]} [flags] further command-line flags
 * @param {{ gpu?: boolean }} [options] whether it may use the graphics card
 * @returns {Promise<import("playwright-core").Browser>}
 */
export async function launchBrowser(flags = [], { gpu = false } = {}) {
  const { chromium } = await import("playwright-core");
  const unwanted = [...(gpu ? [] : ["gpu"]), "quic", "background-networking", "component-update", "sync"];
  const quiet = unwanted.map((name) => `--disable-${name}`);
  const args = [...quiet, `--disable-features=${DISABLED_FEATURES.join()}`, ...flags];
  return chromium.launch({ executablePath: await findBrowser(), args });
}
