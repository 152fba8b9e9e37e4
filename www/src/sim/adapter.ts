/** The graphics adapter that the GPU engine uses. */

/** Null where the browser has no WebGPU, or it has none to give. */
export async function findAdapter(): Promise<GPUAdapter | null> {
  return (await navigator.gpu?.requestAdapter({ powerPreference: "high-performance" })) ?? null;
}

/** Whether it is only a program on the processor. Not every browser says so, but the names of those are known. */
export function isSoftware({ info }: GPUAdapter): boolean {
  const names = `${info.architecture} ${info.description}`;
  return info.isFallbackAdapter || /swiftshader|llvmpipe|lavapipe|\bwarp\b|basic render/i.test(names);
}
