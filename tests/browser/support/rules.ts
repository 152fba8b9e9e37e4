// Rule files for tests, and ways of handing several files to the page.

import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { crc32 } from "node:zlib";
import type { Page } from "playwright-core";
import { onTestFinished } from "vitest";

type Files = Record<string, string | Uint8Array>;

/** A rule in which each cell of state 1 turns into `next`, and then stays. */
export function ruleFile(name: string, next = 2): string {
  const table = `n_states:4\nneighborhood:vonNeumann\nsymmetries:permute\nvar a={0,1,2,3}\nvar b=a\nvar c=a\nvar d=a`;
  return `@RULE ${name}\n@TABLE\n${table}\n1,a,b,c,d,${next}\n@NAMES\n1 <b>seed</b>\n2 moss\n@COLORS\n2 0 160 0\n`;
}

export function patternIn(rule: string, cells = "3A!"): string {
  return `x = 3, y = 1, rule = ${rule}\n${cells}\n`;
}

/** An archive whose files are stored as they are. */
export function zip(files: Files): Uint8Array {
  const numbers = (size: 2 | 4, ...values: number[]) =>
    Buffer.from((size === 2 ? Uint16Array : Uint32Array).from(values).buffer);
  let [entries, index] = [Buffer.alloc(0), Buffer.alloc(0)];
  for (const [path, content] of Object.entries(files)) {
    const [name, data] = [Buffer.from(path), Buffer.from(content)];
    const about = [
      numbers(2, 20, 0, 0, 0, 33),
      numbers(4, crc32(data), data.length, data.length),
      numbers(2, name.length, 0),
    ];
    index = Buffer.concat([
      index,
      numbers(4, 0x02014b50),
      numbers(2, 20),
      ...about,
      numbers(2, 0, 0, 0),
      numbers(4, 0, entries.length),
      name,
    ]);
    entries = Buffer.concat([entries, numbers(4, 0x04034b50), ...about, name, data]);
  }
  const count = Object.keys(files).length;
  return Buffer.concat([
    entries,
    index,
    numbers(4, 0x06054b50),
    numbers(2, 0, 0, count, count),
    numbers(4, index.length, entries.length),
    numbers(2, 0),
  ]);
}

/** Writes the files to a new folder, which lasts for the test. */
export async function folderOf(files: Files): Promise<string> {
  const folder = await mkdtemp(join(tmpdir(), "boundless-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  for (const [path, content] of Object.entries(files)) {
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await writeFile(join(folder, path), content);
  }
  return folder;
}

/** Drops files or folders from the disk, as the system does. */
export async function dropPaths(page: Page, ...files: string[]): Promise<void> {
  const devtools = await page.context().newCDPSession(page);
  const drag = { x: 300, y: 300, data: { items: [], files, dragOperationsMask: 1 } };
  for (const type of ["dragEnter", "dragOver", "drop"] as const)
    await devtools.send("Input.dispatchDragEvent", { type, ...drag });
}
