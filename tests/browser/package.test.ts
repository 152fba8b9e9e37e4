// The npm package, from its tarball, in projects that have no configuration.

import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { promisify } from "node:util";
import * as esbuild from "esbuild";
import type { Page } from "playwright-core";
import * as vite from "vite";
import { afterAll, beforeAll, describe } from "vitest";
import webpack from "webpack";
import { expect, test } from "./support/harness.ts";

const BODY = `<boundless-life id="life" pattern="glider"><life-label x="1" y="0">Here</life-label></boundless-life>
  <boundless-life id="linked" app="/life/">3o!</boundless-life>`;
const page = (script: string) => `<!doctype html><html lang="en"><title>Host</title>${script}${BODY}`;

const ENGINE = `import { search, Universe } from "boundless-life/engine";
globalThis.run = async () => {
  const universe = await Universe.load("r-pentomino");
  universe.step(1103);
  const { census } = await search({ seed: "a", soups: 20, threads: 1 });
  return universe.population + " " + census.some(({ name }) => name === "block");
};`;

const SOURCES = {
  "index.html": page(`<script type="module" src="/main.js"></script>`),
  "main.js": `import "boundless-life";\n${ENGINE}`,
  "server.js": `import "boundless-life";\n${ENGINE}\nrun().then(console.log);`,
  "plain.ts": `import "boundless-life";
    document.createElement("boundless-life").identify() satisfies Promise<{ period: bigint | null }>;`,
  "post.tsx": `import "boundless-life";
    import type { BoundlessLife } from "boundless-life";
    import { useRef } from "react";
    export function Post() {
      const life = useRef<BoundlessLife>(null);
      return (
        <boundless-life ref={life} className="wide" pattern="glider" speed={4} autoplay onframe={(event) => event.detail.generation + 1n}>
          <life-label x={1} y="0" track="1/4,1/4" key="a">input</life-label>
          <life-scene name="end" generation={60}>The end.</life-scene>
          {/* @ts-expect-error */}
          <boundless-life controls="some" />
          {/* @ts-expect-error */}
          <life-label to-x={1} points="0,0" />
        </boundless-life>
      );
    }`,
};

let project = "";
const run = (command: string, ...args: string[]) => execFileSync(command, args, { cwd: project, encoding: "utf8" });

/** Each builds `main.js` into the folder `out`. */
const BUNDLERS: Record<string, (out: string) => Promise<unknown>> = {
  Vite: (outDir) => vite.build({ root: project, logLevel: "error", build: { outDir } }),
  webpack: async (path) => {
    const stats = await promisify(webpack)({
      mode: "production",
      context: project,
      entry: "./main.js",
      output: { path },
    });
    const { errors, warnings } = stats.toJson({ all: false, errors: true, warnings: true });
    expect([...errors, ...warnings.filter(({ message }) => !/size limit|performance/.test(message))]).toEqual([]);
  },
  esbuild: async (outdir) => {
    const { warnings } = await esbuild.build({
      absWorkingDir: project,
      entryPoints: ["main.js"],
      bundle: true,
      outdir,
    });
    expect(warnings).toEqual([]);
  },
};

/** Uses everything that is fetched on demand. */
async function expectWorking(page: Page): Promise<void> {
  const life = page.locator("#life:defined");
  await life.locator("[part=label]").getByText("Here").waitFor();
  const found = await life.evaluate(async (life) => {
    await life.step(4);
    const late = await life.export("mc");
    const { speed } = await life.identify();
    const refusal = await life.load("x = 1, y = 1, rule = B9\no!").catch(({ message }) => message);
    await life.load("x = 2, y = 1, rule = WireWorld\nAC!");
    await life.step();
    return [late.slice(0, 4), speed, refusal, await life.state(0, 0), await run()];
  });
  expect(found).toEqual(["[M2]", "c/4 diagonal", expect.stringContaining("not a valid rule"), 2, "116 true"]);
  const buttons = (id: string) => page.locator(id).getByRole("button", { name: "Open in Boundless" }).count();
  expect([await buttons("#life"), await buttons("#linked")]).toEqual([0, 1]);
}

describe.skipIf(!existsSync("dist/bundled"))("the packed package (needs a full build)", () => {
  beforeAll(() => {
    project = mkdtempSync(join(tmpdir(), "boundless-package-"));
    // A copy without scripts is packed, since some versions of npm would build again whatever they are told.
    const manifest = JSON.parse(readFileSync("package.json", "utf8"));
    cpSync("dist", join(project, "source", "dist"), { recursive: true });
    writeFileSync(join(project, "source", "package.json"), JSON.stringify({ ...manifest, scripts: {} }));
    const tarball = run("npm", "pack", "--silent", "./source").trim();
    rmSync(join(project, "source"), { recursive: true });
    writeFileSync(join(project, "package.json"), '{ "private": true, "type": "module" }');
    run("npm", "install", "--offline", "--no-audit", "--no-fund", tarball);
    for (const [name, text] of Object.entries(SOURCES)) writeFileSync(join(project, name), text);
  });

  afterAll(() => rmSync(project, { recursive: true, force: true }));

  test.for(Object.keys(BUNDLERS))("runs when %s has bundled it, and names no folder", async (name, { host, visit }) => {
    const out = join(project, name);
    await BUNDLERS[name](out);
    const files: Record<string, string> = { "/index.html": page(`<script defer src="/main.js"></script>`) };
    for (const path of readdirSync(out, { recursive: true, encoding: "utf8" }).filter((path) => path.includes("."))) {
      files[`/${path}`] = readFileSync(join(out, path), "utf8");
    }
    const namesFolder = (path: string) => [project, resolve(".")].some((folder) => files[path].includes(`${folder}/`));
    expect(Object.keys(files).filter(namesFolder)).toEqual([]);
    const { url } = await host({ base: "/nothing/", files });
    await expectWorking(await visit(new URL("/index.html", url).href));
  });

  test("runs under Vite's development server", async ({ visit, onTestFinished }) => {
    const server = await vite.createServer({
      root: project,
      logLevel: "error",
      server: { host: "127.0.0.1", port: 0 },
    });
    onTestFinished(() => server.close());
    await server.listen();
    await expectWorking(await visit(server.resolvedUrls.local[0]));
  });

  test("runs in Node, bundled or not", async () => {
    const outfile = join(project, "bundled-server.cjs");
    await esbuild.build({ entryPoints: [join(project, "server.js")], bundle: true, platform: "node", outfile });
    expect([run(process.execPath, "server.js"), run(process.execPath, outfile)]).toEqual(["116 true\n", "116 true\n"]);
  });

  test("has types for React, which do not need it", () => {
    const tsc = [resolve("node_modules/typescript/bin/tsc"), "--ignoreConfig", "--noEmit", "--strict"];
    expect(run(process.execPath, ...tsc, "--module", "nodenext", "plain.ts")).toBe("");
    for (const name of ["@types/react", "csstype"]) {
      cpSync(join("node_modules", name), join(project, "node_modules", name), { recursive: true });
    }
    expect(run(process.execPath, ...tsc, "--module", "preserve", "--jsx", "react-jsx", "post.tsx")).toBe("");
  });
});
