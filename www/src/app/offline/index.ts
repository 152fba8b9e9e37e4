/** Working offline, and installing. A new version waits until the user takes it, and the work is saved first. */

import { MonitorDown } from "lucide";
import { failure } from "../../problems/problem.ts";
import type { App } from "../shell/app.ts";
import { t } from "./strings.ts";

interface InstallPrompt extends Event {
  prompt(): Promise<unknown>;
}

async function update(app: App, worker: ServiceWorker): Promise<void> {
  app.work.settle();
  if (!(await app.work.save())) throw failure("update-unsaved");
  // Another tab may have taken the update already.
  if (worker.state === "installed") {
    const replaced = new Promise((resolve) => navigator.serviceWorker.addEventListener("controllerchange", resolve));
    worker.postMessage({ type: "SKIP_WAITING" });
    await replaced;
  }
  location.reload();
}

async function register(app: App): Promise<void> {
  const registration = await navigator.serviceWorker.register("./sw.js");
  const offer = (worker: ServiceWorker | null): void => {
    if (worker?.state !== "installed" || !navigator.serviceWorker.controller) return;
    app.toast(t("ready"), {
      sticky: true,
      offer: { title: t("update"), run: () => void app.attempt(() => update(app, worker)) },
    });
  };
  const watch = (): void => {
    const { installing } = registration;
    installing?.addEventListener("statechange", () => offer(installing));
  };
  registration.addEventListener("updatefound", watch);
  watch();
  offer(registration.waiting);
}

/** Nothing is fetched for later until the page has `started`. */
export function offline(app: App, started: Promise<void>): void {
  // The single-file build has no manifest, and no other files to keep.
  if (!document.querySelector("link[rel=manifest]")) return;

  // Without a service worker the page still runs, only not offline.
  started.then(() => register(app)).catch(() => {});

  let invitation: InstallPrompt | null = null;
  addEventListener("beforeinstallprompt", (event) => {
    // The browser's own banner would cover the bar.
    event.preventDefault();
    invitation = event as InstallPrompt;
  });
  const install = async (): Promise<void> => {
    await invitation?.prompt();
    invitation = null;
  };
  app.addActions({
    id: "install",
    group: "app",
    title: () => t("install"),
    icon: MonitorDown,
    place: "menu",
    enabled: () => invitation !== null,
    run: install,
  });
}
