/**
 * WebAssembly in the build for bundlers, which carries each file in a module, gzipped and in base64.
 * `scripts/lib/carried.mjs` writes those modules. A worker can import none of them, so it asks its page.
 */

const files = new Map<string, () => Promise<{ default: string }>>();

/** Returns what stands for the file's address. */
export function carry(name: string, load: () => Promise<{ default: string }>): string {
  files.set(name, load);
  return name;
}

/** Like `fetch`, for what `carry` has returned. */
export async function fetchCarried(name: string): Promise<Response> {
  const text = (await files.get(name)?.())?.default ?? (await askPage(name));
  const binary = atob(text);
  const packed = new Uint8Array(binary.length);
  for (let at = 0; at < binary.length; at += 1) packed[at] = binary.charCodeAt(at);
  return new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip")));
}

function askPage(name: string): Promise<string> {
  const { port1, port2 } = new MessageChannel();
  port1.postMessage(name);
  // To the page's other listener, this is a batch of no messages.
  postMessage([], { transfer: [port2] });
  return new Promise((resolve, reject) => {
    port1.onmessage = ({ data }) => (data ? resolve(data) : reject(new TypeError(name)));
  });
}

/** Lets a worker ask for the files. */
export function supplied(worker: Worker): Worker {
  worker.addEventListener("message", ({ ports: [port] }) => {
    if (!port) return;
    port.onmessage = async ({ data: name }) => {
      const module = await files
        .get(name)?.()
        .catch(() => null);
      port.postMessage(module?.default);
      port.close();
    };
  });
  return worker;
}
