/** Listing a folder that was dropped. */

import { failure } from "../../problems/problem.ts";
import { exactCount } from "../shell/numbers.ts";

export interface Found {
  readonly file: File;
  /** From the folder that was given, whose own name comes first. */
  readonly path: string;
}

/** More than this is a home folder or a disk, dropped by mistake. */
const MOST_ENTRIES = 20_000;

/** What a system keeps beside a person's files. */
export function isHidden(name: string): boolean {
  return name.startsWith(".") || name === "__MACOSX";
}

async function childrenOf(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const [reader, children] = [folder.createReader(), [] as FileSystemEntry[]];
  for (;;) {
    // Chromium gives a hundred at a time.
    const some = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (some.length === 0) return children;
    children.push(...some.filter(({ name }) => !isHidden(name)));
  }
}

export async function walk(roots: readonly FileSystemEntry[]): Promise<Found[]> {
  const entries = [...roots];
  // The loop goes on through the entries that it adds.
  for (const entry of entries) {
    if (entry.isDirectory) entries.push(...(await childrenOf(entry as FileSystemDirectoryEntry).catch(unreadable)));
    if (entries.length > MOST_ENTRIES) throw failure("folder-too-large", { most: exactCount(MOST_ENTRIES) });
  }
  // A broken link in the folder is no reason to refuse the rest.
  const found = entries
    .filter((entry) => entry.isFile)
    .map(
      (entry) =>
        new Promise<Found[]>((resolve) =>
          (entry as FileSystemFileEntry).file(
            (file) => resolve([{ file, path: entry.fullPath.slice(1) }]),
            () => resolve([]),
          ),
        ),
    );
  return (await Promise.all(found)).flat();
}

function unreadable(): never {
  throw failure("unreadable-folder");
}
