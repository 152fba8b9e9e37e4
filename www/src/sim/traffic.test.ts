import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Traffic } from "./traffic.ts";

const [waiter, other] = [{}, {}];

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

/** How long `waiter` waits. */
async function wait(traffic) {
  const start = performance.now();
  const waited = traffic.lull(waiter).then(() => performance.now() - start);
  await vi.runAllTimersAsync();
  return waited;
}

test("an engine does not wait for itself", async () => {
  const traffic = new Traffic();
  traffic.report(waiter, true);
  expect(await wait(traffic)).toBe(0);
  traffic.report(waiter, false);
  expect(await wait(traffic)).toBe(0);
});

test("it waits until another has been at rest for a moment", async () => {
  const traffic = new Traffic();
  traffic.report(other, true);
  setTimeout(() => traffic.report(other, false), 450);
  expect(await wait(traffic)).toBe(600);
});

test("it does not wait for ever", async () => {
  const traffic = new Traffic();
  traffic.report(other, true);
  expect(await wait(traffic)).toBe(2000);
});
