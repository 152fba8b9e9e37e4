import { expect, test } from "./support/harness.ts";

test("the app opens from a sub-path", async ({ host, visit }) => {
  const page = await visit((await host({ base: "/some/where/" })).url);
  expect(await page.title()).toContain("Boundless");
});
