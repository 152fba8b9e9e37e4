/**
 * One shader on a WebGPU device, with its buffers. The engine says what to run, and this knows nothing of cells.
 * `src/engines/engine/gpu/card.rs` has the contract, and `native.rs` beside it is the same for `wgpu`.
 *
 * Rust calls these methods, so none may throw. What goes wrong is kept, and `poll` tells of it.
 */

import type { Program } from "#wasm/boundless.js";

/** A device, and why it was lost once it has been. */
export interface Opened {
  readonly device: GPUDevice;
  loss?: string;
}

export interface Shader {
  readonly code: string;
  readonly entries: readonly string[];
  readonly passBytes: number;
  readonly mostPasses: number;
}

interface Parts {
  readonly device: GPUDevice;
  readonly layout: GPUBindGroupLayout;
  readonly pipelines: readonly GPUComputePipeline[];
  readonly passes: GPUBuffer;
}

const WORD = 4;
/** The buffers are three generations, then the report, then the one that is read back. */
const GENERATIONS = [0, 1, 2];
const REPORT = 3;
const READ_BACK = 4;
const FILTERS: readonly GPUErrorFilter[] = ["validation", "out-of-memory", "internal"];

export class WebProgram implements Program {
  #opened: Opened | null | undefined;
  #parts: Parts | undefined;
  #buffers: GPUBuffer[] = [];
  /** By source and sink. */
  #groups: (GPUBindGroup | null)[][] = [];
  #checks: Promise<GPUError | null>[] = [];
  #seconds: number | undefined;
  #fault: string | undefined;

  /** `track` is handed each piece of work, and resolves to how many seconds it took. */
  constructor(
    opening: Promise<Opened | null>,
    private readonly shader: Shader,
    private readonly track: (work: Promise<unknown>, isCompiling: boolean) => Promise<number>,
  ) {
    this.#await(this.#compile(opening), true);
  }

  poll(): number | string | null | undefined {
    return this.#opened === null ? null : (this.#opened?.loss ?? this.#fault ?? this.#seconds);
  }

  largestBuffer(): number {
    const limits = this.#parts?.device.limits;
    return limits ? Math.floor(Math.min(limits.maxStorageBufferBindingSize, limits.maxBufferSize) / WORD) : 0;
  }

  allocate(generation: number, report: number): void {
    this.#guard(({ device, layout, passes }) => {
      for (const buffer of this.#buffers) buffer.destroy();
      const { STORAGE, COPY_SRC, COPY_DST, MAP_READ } = GPUBufferUsage;
      const make = (words: number, usage = STORAGE | COPY_SRC | COPY_DST) =>
        device.createBuffer({ size: words * WORD, usage });
      this.#buffers = [...GENERATIONS.map(() => make(generation)), make(report), make(report, MAP_READ | COPY_DST)];
      const group = (source: number, sink: number): GPUBindGroup => {
        const storage = [source, sink, REPORT].map((at) => ({ buffer: this.#buffer(at) }));
        const resources = [{ buffer: passes, size: this.shader.passBytes }, ...storage];
        return device.createBindGroup({
          layout,
          entries: resources.map((resource, binding) => ({ binding, resource })),
        });
      };
      this.#groups = GENERATIONS.map((source) =>
        GENERATIONS.map((sink) => (source === sink ? null : group(source, sink))),
      );
    });
  }

  write(buffer: number, at: number, words: Uint32Array<ArrayBuffer>): void {
    this.#guard(({ device }) => device.queue.writeBuffer(this.#buffer(buffer), at * WORD, words));
  }

  submit(list: Uint32Array<ArrayBuffer>, buffer: number, at: number, words: number): void {
    let mapping: Promise<void> | undefined;
    this.#guard(({ device, pipelines, passes }) => {
      const readBack = this.#buffer(READ_BACK);
      readBack.unmap();
      device.queue.writeBuffer(passes, 0, list);
      const encoder = device.createCommandEncoder();
      const compute = encoder.beginComputePass();
      for (let offset = 0; offset < list.byteLength; offset += this.shader.passBytes) {
        const [entry = 0, source = 0, sink = 0, groups = 0] = list.subarray(offset / WORD);
        compute.setPipeline(pipelines[entry] as GPUComputePipeline);
        compute.setBindGroup(0, this.#groups[source]?.[sink] ?? null, [offset]);
        compute.dispatchWorkgroups(groups);
      }
      compute.end();
      encoder.copyBufferToBuffer(this.#buffer(buffer), at * WORD, readBack, 0, words * WORD);
      device.queue.submit([encoder.finish()]);
      mapping = readBack.mapAsync(GPUMapMode.READ, 0, words * WORD).catch((error) => {
        // The engine has lost interest in a buffer that it has replaced.
        if (this.#buffers.includes(readBack)) throw error;
      });
    });
    const checks = Promise.all(this.#checks.splice(0)).then((errors) => {
      for (const error of errors) this.#fault ??= error?.message;
    });
    this.#await(Promise.all([checks, mapping]), false);
  }

  read(words: Uint32Array): boolean {
    try {
      words.set(new Uint32Array(this.#buffer(READ_BACK).getMappedRange(0, words.byteLength)));
      return true;
    } catch (error) {
      this.#fail(error);
      return false;
    }
  }

  free(): void {
    for (const buffer of this.#buffers.splice(0)) buffer.destroy();
  }

  async #compile(opening: Promise<Opened | null>): Promise<void> {
    this.#opened = await opening;
    if (!this.#opened) return;
    const { device } = this.#opened;
    const { code, entries, passBytes, mostPasses } = this.shader;
    const layout = device.createBindGroupLayout({
      entries: (["uniform", "read-only-storage", "storage", "storage"] as const).map((type, binding) => ({
        binding,
        visibility: GPUShaderStage.COMPUTE,
        buffer: { type, hasDynamicOffset: binding === 0 },
      })),
    });
    const whole = device.createPipelineLayout({ bindGroupLayouts: [layout] });
    const module = device.createShaderModule({ code });
    const pipelines = await Promise.all(
      entries.map((entryPoint) =>
        device.createComputePipelineAsync({ layout: whole, compute: { module, entryPoint } }),
      ),
    );
    const usage = GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST;
    this.#parts = { device, layout, pipelines, passes: device.createBuffer({ size: passBytes * mostPasses, usage }) };
  }

  #buffer(at: number): GPUBuffer {
    return this.#buffers[at] as GPUBuffer;
  }

  /** WebGPU reports most errors later, and goes on as if the call had not been made. The next submission hears of them. */
  #guard(work: (parts: Parts) => void): void {
    const parts = this.#parts;
    if (!parts || this.#fault !== undefined) return;
    for (const filter of FILTERS) parts.device.pushErrorScope(filter);
    try {
      work(parts);
    } catch (error) {
      this.#fail(error);
    }
    // Only a device that is lost rejects these, and that is heard of anyway.
    this.#checks.push(...FILTERS.map(() => parts.device.popErrorScope().catch(() => null)));
  }

  #await(work: Promise<unknown>, isCompiling: boolean): void {
    this.#seconds = undefined;
    const ended = work.catch((error) => this.#fail(error));
    void this.track(ended, isCompiling).then((seconds) => {
      this.#seconds = seconds;
    });
  }

  #fail(error: unknown): void {
    this.#fault ??= error instanceof Error ? error.message : String(error);
  }
}
