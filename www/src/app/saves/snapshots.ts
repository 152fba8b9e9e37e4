/** Between the universe and the store. */

import type { App } from "../shell/app.ts";
import { type Entry, readSave } from "./store.ts";
import { t } from "./strings.ts";

/** Includes what Reset and stepping back need. */
export function snapshot({ stage }: App): Promise<string> {
  return stage.request("export", { format: "snapshot", view: stage.state.camera.view, past: true });
}

export function entryFor(app: App, id: string, name: string, edited: boolean): Entry {
  const { playing, options, status } = app.stage.state;
  const { generation = 0n, population = 0n } = status ?? {};
  return {
    id,
    name,
    edited,
    generation,
    population,
    playing,
    speed: options.speed,
    loop: app.loop,
    savedAt: Date.now(),
  };
}

export async function restore(app: App, entry: Entry): Promise<boolean> {
  const text = await readSave(entry.id);
  if (text === undefined) throw new Error(t("gone"));
  const opened = await app.open(text, entry.name);
  if (!opened) return false;
  app.stage.set({ speed: entry.speed });
  app.loop = entry.loop;
  return true;
}

export function reportStorageFailure(app: App, error: unknown): void {
  const full = error instanceof Error && error.name === "QuotaExceededError";
  app.toast(t(full ? "full" : "denied"), {
    level: "warning",
    sticky: true,
    offer: { title: t("toFileShort"), run: () => app.run("save-file") },
  });
}
