// The manual's links lead somewhere, and the README leads to every page of it.

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";

const DOCS = readdirSync("docs")
  .filter((name) => name.endsWith(".md"))
  .map((name) => join("docs", name));

function linksIn(page: string): { file: string; anchor?: string }[] {
  const targets = readFileSync(page, "utf8").matchAll(/\]\((?!https:)([^)#]*)(?:#([^)]+))?\)/g);
  return Array.from(targets, ([, path, anchor]) => ({ file: path ? join(dirname(page), path) : page, anchor }));
}

/** As GitHub makes them from the headings. */
function anchorsIn(page: string): string[] {
  const headings = readFileSync(page, "utf8").matchAll(/^#+ (.+)/gm);
  return Array.from(headings, ([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );
}

test("every link in the manual leads to a file and a heading that are there", () => {
  const links = ["README.md", "README.zh-CN.md", ...DOCS].flatMap((page) =>
    linksIn(page).map((link) => ({ page, ...link })),
  );
  expect(links.length).toBeGreaterThan(DOCS.length);
  const broken = links.filter(({ file, anchor }) => !existsSync(file) || (anchor && !anchorsIn(file).includes(anchor)));
  expect(broken).toEqual([]);
});

test("the README leads to every page of the manual", () => {
  expect(linksIn("README.md").map(({ file }) => file)).toEqual(expect.arrayContaining(DOCS));
});
