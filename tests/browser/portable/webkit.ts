// WebKitGTK, which has no headless mode, on a virtual display and through plain WebDriver.

import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { vi } from "vitest";
import { which } from "../../../scripts/lib/shell.mjs";
import { type Driver, type Engine, WINDOW } from "./driver.ts";

const KEY_CODES = { Enter: "\uE007", Escape: "\uE00C" };

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** Starts the display and the driver. Each leads a process group, which is added to `groups`. */
async function startDriver(home: string, groups: ChildProcess[]): Promise<string> {
  const screen = `${WINDOW.width}x${WINDOW.height}x24`;
  const display = spawn("Xvfb", ["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", screen], {
    stdio: ["ignore", "pipe", "ignore"],
    detached: true,
  });
  groups.push(display);
  const [number] = await once(display.stdout, "data");
  const env = {
    PATH: process.env.PATH,
    HOME: home,
    DISPLAY: `:${String(number).trim()}`,
    // There is no graphics card, and no desktop to talk to.
    WEBKIT_DISABLE_COMPOSITING_MODE: "1",
    NO_AT_BRIDGE: "1",
  };
  const port = await freePort();
  groups.push(
    spawn("WebKitWebDriver", [`--port=${port}`, "--host=127.0.0.1"], { env, stdio: "ignore", detached: true }),
  );
  const address = `http://127.0.0.1:${port}`;
  await vi.waitFor(() => fetch(`${address}/status`), { timeout: 60_000 });
  return address;
}

async function call(address: string, body?: object) {
  const response = await fetch(address, body && { method: "POST", body: JSON.stringify(body) });
  const { value } = await response.json();
  if (!response.ok) throw new Error(`${value.error}: ${value.message}`);
  return value;
}

async function startSession(address: string): Promise<Omit<Driver, "close">> {
  const { sessionId } = await call(`${address}/session`, { capabilities: { alwaysMatch: {} } });
  const ask = (path: string, body?: object) => call(`${address}/session/${sessionId}/${path}`, body);
  const act = (type: string, actions: object[]) => ask("actions", { actions: [{ type, id: type, actions }] });
  await ask("window/rect", WINDOW);
  const known = await ask("window/handles");
  return {
    open: (url) => ask("url", { url }),
    run: (script, ...args) => ask("execute/sync", { script: `return (${script})(...arguments)`, args }),
    drag(...spots) {
      const [first, ...rest] = spots.map(({ x, y }) => ({ type: "pointerMove", x: Math.round(x), y: Math.round(y) }));
      return act("pointer", [first, { type: "pointerDown", button: 0 }, ...rest, { type: "pointerUp", button: 0 }]);
    },
    press: (key) =>
      act(
        "key",
        ["keyDown", "keyUp"].map((type) => ({ type, value: KEY_CODES[key] ?? key })),
      ),
    async followPopup() {
      const handle = (await ask("window/handles")).find((each) => !known.includes(each));
      if (handle) await ask("window", { handle });
      return handle !== undefined;
    },
  };
}

export const webkit: Engine = {
  missing: which("WebKitWebDriver") && which("Xvfb") ? undefined : "webkit2gtk-driver and xvfb",

  async launch() {
    const home = mkdtempSync(join(tmpdir(), "boundless-"));
    const groups: ChildProcess[] = [];
    const close = async () => {
      for (const leader of groups.reverse()) {
        if (leader.exitCode !== null || leader.signalCode !== null) continue;
        process.kill(-leader.pid);
        await once(leader, "exit");
      }
      rmSync(home, { recursive: true, force: true, maxRetries: 10 });
    };
    try {
      return { ...(await startSession(await startDriver(home, groups))), close };
    } catch (error) {
      await close();
      throw error;
    }
  },
};
