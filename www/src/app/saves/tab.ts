/**
 * Which desk is this tab's. Its id is in `sessionStorage`, and the tab holds its Web Lock. A duplicated tab has the id
 * but cannot get the lock, so it takes a new desk, and two tabs never write to one.
 */

import { DESK_LOCK, randomId } from "../../sim/vault/records.ts";

/**
 * `desk`: the desk's id. `demo`: the tab has shown nothing else. `autosave`: its record in the first release.
 * `journal`: a first visit's drawing, until that can be saved.
 */
type Key = "desk" | "demo" | "autosave" | "journal";

export function recall(key: Key): string | null {
  try {
    return sessionStorage.getItem(`boundless.1.${key}`);
  } catch {
    return null;
  }
}

export function remember(key: Key, value: string): void {
  try {
    sessionStorage.setItem(`boundless.1.${key}`, value);
  } catch {
    // After a reload the tab is then taken for a new one.
  }
}

/** Holds the lock for the life of the page. False if another tab has it, or there is no way to tell. */
function lock(desk: string): Promise<boolean> {
  return new Promise<boolean>((resolve, reject) => {
    const hold = (lock: Lock | null): unknown => (lock ? new Promise(() => resolve(true)) : resolve(false));
    navigator.locks.request(DESK_LOCK + desk, { ifAvailable: true }, hold).catch(reject);
  }).catch(() => false);
}

/** `wanted` if it is free, or else a new desk. */
export async function claimDesk(wanted: string | null): Promise<string> {
  if (wanted && (await lock(wanted))) return wanted;
  const desk = randomId();
  await lock(desk);
  return desk;
}
