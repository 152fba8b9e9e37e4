import { expect, test } from "vitest";
import { Tied } from "./tied.ts";

function setUp() {
  const listeners = new Set();
  const stage = {
    state: { status: { work: "a", generation: 0n } },
    on(_, listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
  };
  const tied = new Tied(
    stage,
    ({ work }) => [work],
    (outdated) => ({ outdated }),
  );
  return { stage, listeners, tied };
}

test("a value lasts while its key does, and is not given after that, even before the change is announced", () => {
  const { stage, tied } = setUp();
  const first = tied.value;
  stage.state.status = { work: "a", generation: 9n };
  expect(tied.value).toBe(first);
  stage.state.status = { work: "b", generation: 9n };
  expect(tied.value).not.toBe(first);
  expect([first.outdated.aborted, tied.value.outdated.aborted]).toEqual([true, false]);
});

test("a value that nobody reads again is ended by the change, and leaves no listener", () => {
  const { stage, listeners, tied } = setUp();
  const { outdated } = tied.value;
  stage.state.status = { work: "b", generation: 0n };
  for (const listener of listeners) listener();
  expect([outdated.aborted, listeners.size]).toEqual([true, 0]);
});
