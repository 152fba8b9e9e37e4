/** Joining the two parts of the embed's WebAssembly, which scripts/lib/halve.mjs has cut apart. */

/** `first` is the exports of the first part. */
export async function linkLate(first: object, late: BufferSource): Promise<void> {
  await WebAssembly.instantiate(late, { first: first as WebAssembly.ModuleImports });
}

export async function download(url: string): Promise<ArrayBuffer> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`Could not load ${url}: the server answered ${response.status}.`);
  return response.arrayBuffer();
}
