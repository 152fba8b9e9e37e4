// A plain static host for dist/ on loopback, for `npm start`, the tests and the benchmark.

import { once } from "node:events";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import sirv from "sirv";
import { root } from "./shell.mjs";

/**
 * @typedef {object} ServeOptions
 * @property {number} [port] a free one is chosen by default
 * @property {string} [base] the sub-path under which dist/ appears, with a slash at each end
 * @property {Record<string, string | Uint8Array>} [files] further files by absolute path, which take precedence
 * @property {Record<string, string>} [headers] sent with every response
 */

/**
 * @typedef {object} Site
 * @property {string} url where dist/ is, with a closing slash
 * @property {string[]} requests the paths asked for so far
 * @property {() => void} close
 */

/** @type {Record<string, string>} */
const TYPES = { ".html": "text/html; charset=utf-8", ".js": "text/javascript", ".css": "text/css" };

/**
 * @param {ServeOptions} [options]
 * @returns {Promise<Site>}
 */
export async function serve({ port = 0, base = "/", files = {}, headers = {} } = {}) {
  const dist = sirv(join(root, "dist"), { dev: true, etag: true });
  /** @type {string[]} */
  const requests = [];
  const server = createServer((request, response) => {
    const [path = "/"] = (request.url ?? "/").split("?");
    requests.push(path);
    for (const [name, value] of Object.entries(headers)) response.setHeader(name, value);
    if (Object.hasOwn(files, path)) {
      response.writeHead(200, { "Content-Type": TYPES[extname(path)] ?? "application/octet-stream" }).end(files[path]);
    } else if (path.startsWith(base)) {
      // A snippet from the Share dialog loads the element from here, as a module, into a page of another origin.
      response.setHeader("Access-Control-Allow-Origin", "*");
      request.url = path.slice(base.length - 1);
      dist(request, response);
    } else {
      response.writeHead(404).end();
    }
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  const address = /** @type {import("node:net").AddressInfo} */ (server.address());
  return {
    url: `http://127.0.0.1:${address.port}${base}`,
    requests,
    close: () => server.close().closeAllConnections(),
  };
}
