/**
 * Where the shelf's parts are kept. Each has a key of its own, so two tabs never write over each other, and the key has
 * the version of the format, so a later one can lie beside it.
 */

import { failure } from "../../problems/problem.ts";

const PREFIX = "boundless.part.1.";

export interface KeptPart {
  /** Later parts have ids that come later in order. */
  readonly id: string;
  readonly name: string;
  /** An RLE file. */
  readonly text: string;
}

/** The newest first. A damaged one is left out, and so is everything where storage is denied. */
export function keptParts(): KeptPart[] {
  const read = (key: string): KeptPart[] => {
    const { name, text } = attempt(() => JSON.parse(localStorage.getItem(key) ?? "")) ?? {};
    return typeof name === "string" && typeof text === "string" ? [{ id: key.slice(PREFIX.length), name, text }] : [];
  };
  const keys = attempt(() => Object.keys(localStorage)) ?? [];
  return keys
    .filter((key) => key.startsWith(PREFIX))
    .sort()
    .reverse()
    .flatMap(read);
}

function attempt<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

export function newId(): string {
  return `${Date.now().toString(36)}-${Math.random().toString(36).slice(2, 8)}`;
}

export function keep({ id, name, text }: KeptPart): void {
  try {
    localStorage.setItem(PREFIX + id, JSON.stringify({ name, text }));
  } catch {
    throw failure("shelf-full");
  }
}

export function discard({ id }: KeptPart): void {
  localStorage.removeItem(PREFIX + id);
}
