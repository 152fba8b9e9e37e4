/**
 * The part of the embed's WebAssembly that is fetched only when it is needed: writing files, and looking for the
 * settling generation. scripts/lib/halve.mjs cuts it off. The app's module is whole, and its late part is empty.
 */

export class LatePart {
  loaded = __STUDIO__;
  private loading: Promise<void> | null = null;

  /** `first` is the exports of the module that it completes. */
  constructor(
    private readonly first: object,
    private readonly read: () => Promise<BufferSource>,
  ) {}

  /** A failure is not remembered, so the next to ask tries again. */
  load(): Promise<void> {
    this.loading ??= this.instantiate().finally(() => {
      this.loading = null;
    });
    return this.loading;
  }

  private async instantiate(): Promise<void> {
    if (!this.loaded)
      await WebAssembly.instantiate(await this.read(), { first: this.first as WebAssembly.ModuleImports });
    this.loaded = true;
  }
}

export async function download(url: string): Promise<ArrayBuffer> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`Could not load ${url}: the server answered ${response.status}.`);
  return response.arrayBuffer();
}
