/** The little that a search needs of Node, which has threads of its own kind. It is undefined in a browser. */

export interface Thread {
  on(event: "message" | "error", listener: (value: never) => void): void;
  postMessage(message: unknown): void;
  terminate(): unknown;
}

interface Modules {
  "node:worker_threads": { parentPort: MessagePort | null; Worker: new (url: URL, options: object) => Thread };
  "node:os": { availableParallelism(): number };
}

// Asking for a module in this way keeps bundlers for browsers from looking for it.
const host = (globalThis as { process?: { getBuiltinModule?<Name extends keyof Modules>(name: Name): Modules[Name] } })
  .process;

export const node = host?.getBuiltinModule && {
  threads: host.getBuiltinModule("node:worker_threads"),
  cores: host.getBuiltinModule("node:os").availableParallelism(),
};
